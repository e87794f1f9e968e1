// Chooses the language of the page.

import { request } from "../api.js";
import { LANGUAGES, language, t } from "../text.js";
import { select } from "./controls.js";

export function languageMenu(reload) {
  const onchange = (event) => request("PATCH", "preferences", { language: event.target.value }).then(reload);
  return select(Object.entries(LANGUAGES), language, {
    "aria-label": t("nav.language"),
    "data-key": "page-language",
    onchange,
  });
}
