// A child's own screen: what to play next, the lesson, all the games, and the stickers won.

import { html } from "../dom.js";
import { icon, sticker, toy } from "../drawings.js";
import { defaultExercise, emblem, exerciseLabel, kindsFor, playAddress, stageMark } from "../exercises.js";
import { t } from "../text.js";
import { backLink, header, homeOf, link } from "../widgets/controls.js";
import { lessonOver } from "../widgets/reward.js";

const STICKERS_SHOWN = 12;

function lessonPath(child) {
  function step(exercise, index) {
    const stage = child.stages[index];
    if (stage === "foreign") return null;
    const title = `${t(`exercise.${exercise.kind}`)}: ${t(`lesson.${stage}`)}`;
    return html(
      "a",
      { class: "tile", href: playAddress(child, exercise), title, "data-stage": stage },
      emblem(exercise.kind),
      stageMark(stage),
    );
  }
  return html(
    "section",
    { class: "lesson-path" },
    child.lesson_over ? lessonOver() : html("h2", {}, t("home.lesson")),
    html("div", {}, child.lesson.map(step)),
  );
}

function stickerBook({ stickers }) {
  const first = Math.max(0, stickers - STICKERS_SHOWN);
  const places = Array.from({ length: STICKERS_SHOWN }, (_, index) =>
    html("span", {}, first + index < stickers && sticker(first + index)),
  );
  return html(
    "section",
    { class: "stickers", "data-count": stickers },
    html("h2", {}, t("home.stickers", { stickers })),
    html("div", {}, places),
  );
}

export function homeScreen({ setup, child }) {
  const home = homeOf(child);
  const game = (kind) => {
    const [, most] = setup.exercises[kind];
    const href = most ? `${home}/choose/${kind}` : playAddress(child, defaultExercise(setup, child, kind));
    return html(
      "a",
      { class: "tile", href, title: t(`about.${kind}`), "data-kind": kind },
      emblem(kind),
      html("b", {}, t(`exercise.${kind}`)),
    );
  };
  const next = html(
    "a",
    { class: "tile next", href: playAddress(child, child.next), "data-first-focus": true },
    html("span", { class: "button round large go" }, icon("play"), html("span", {}, t("play.next"))),
    exerciseLabel(child, child.next),
  );
  return [
    header(
      child.name,
      [backLink(null), toy(child.animal, { class: "avatar" })],
      link(`${home}/lesson`, "lesson", t("nav.lesson")),
      link(`${home}/goals`, "goal", t("nav.goals")),
      link(`${home}/report`, "report", t("nav.report")),
      link(`${home}/settings`, "settings", t("nav.settings")),
    ),
    html(
      "main",
      { class: "home" },
      child.unknown_set && html("p", { class: "form-problem" }, t("error.unknown_set")),
      html(
        "div",
        { class: "today" },
        next,
        child.stages.some((stage) => stage !== "foreign") && lessonPath(child),
      ),
      html("div", { class: "games" }, kindsFor(setup, child).map(game)),
      stickerBook(child),
    ),
  ];
}

/** Goes straight on to the lesson's next step, or to the suggestion. */
export function nextScreen({ child }) {
  location.replace(playAddress(child, child.next));
}
