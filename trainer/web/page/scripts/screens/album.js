// Every scene that a child's stickers have built, the newest first.

import { html } from "../dom.js";
import { scenesOf, stickerScene } from "../stickers.js";
import { t } from "../text.js";
import { backLink, header } from "../widgets/controls.js";

export function albumScreen({ child }) {
  const scenes = Array.from({ length: scenesOf(child.stickers + 1) }, (_, number) =>
    stickerScene(child.stickers, number),
  );
  return [
    header(t("home.stickers", child), backLink(child)),
    html("main", { class: "album" }, scenes.reverse()),
  ];
}
