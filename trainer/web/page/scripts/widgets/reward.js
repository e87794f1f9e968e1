// The end of a game: the stars, and a new sticker in its scene if it was won.

import { html } from "../dom.js";
import { toy } from "../drawings.js";
import { stickerScene } from "../stickers.js";
import { t } from "../text.js";
import { button, homeOf, link, round } from "./controls.js";

export const starRow = ({ prompts, results, stars }) =>
  html(
    "div",
    {
      class: "stars",
      role: "img",
      "aria-label": t("play.stars", { stars, goal: prompts.length }),
      "data-stars": stars,
    },
    prompts.map((_, index) => toy({ hit: "star", hidden: "gift" }[results[index]] ?? "star-empty")),
  );

export const lessonOver = () =>
  html("p", { class: "lesson-over", role: "status" }, toy("finish"), t("home.lesson_over"));

export function reward(child, state, again) {
  const prize = state.won ? stickerScene(state.stickers) : toy("pip");
  return html(
    "section",
    { class: "reward", "data-won": state.won },
    html("div", { class: "prize" }, prize),
    starRow(state),
    html("h2", { role: "status" }, t(state.won ? "play.won" : "play.over")),
    state.lesson_over && lessonOver(),
    html(
      "nav",
      {},
      link(
        homeOf(child),
        "home",
        t("nav.home"),
        round(t("nav.home"), state.lesson_over ? "large go" : "large"),
      ),
      button(again, "again", t("play.again"), round(t("play.again"), "large")),
      !state.lesson_over &&
        link(`${homeOf(child)}/next`, "play", t("play.next"), round(t("play.next"), "large go")),
    ),
  );
}
