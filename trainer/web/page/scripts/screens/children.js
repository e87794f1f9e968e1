// The first screen: who plays today?

import { get } from "../api.js";
import { html } from "../dom.js";
import { icon, toy } from "../drawings.js";
import { quitButton } from "../lifetime.js";
import { byName, t } from "../text.js";
import { header, homeOf, link } from "../widgets/controls.js";
import { languageMenu } from "../widgets/language-menu.js";
import { welcome } from "./first-visit.js";

export async function childrenScreen({ setup, reload }) {
  const children = (await get("children")).sort(byName);
  const card = (child) =>
    html("a", { class: "tile", href: homeOf(child) }, toy(child.animal), html("b", {}, child.name));
  const add = html("a", { class: "tile add", href: "#/new" }, icon("plus"), html("b", {}, t("children.add")));
  return [
    header(
      "vowelscope",
      toy("pip", { class: "avatar" }),
      children.length > 0 && link("#/caseload", "group", t("nav.caseload")),
      link("#/files", "open", t("nav.files")),
      link("#/microphone", "microphone", t("nav.microphone")),
      link("#/studio", "studio", t("studio.title")),
      link("#/recording", "recording", t("nav.recording")),
      languageMenu(reload),
      quitButton(),
    ),
    html(
      "main",
      { class: "children" },
      children.length
        ? [html("h2", {}, t("children.who")), html("div", { class: "cards" }, children.map(card), add)]
        : welcome(),
      html("small", {}, t(setup.demo ? "children.demo" : "children.private")),
    ),
  ];
}
