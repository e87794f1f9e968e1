// A child's own screen: what to play next, the lesson, all the games, and the stickers won.

import { html, redraw, show } from "../dom.js";
import { icon, toy } from "../drawings.js";
import {
  defaultExercise,
  emblem,
  exerciseLabel,
  GROUPS,
  kindsFor,
  playAddress,
  stageMark,
} from "../exercises.js";
import { stickerScene } from "../stickers.js";
import { t } from "../text.js";
import { backLink, header, homeOf, link } from "../widgets/controls.js";
import { lessonOver } from "../widgets/reward.js";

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

const stickerBook = (child) =>
  html(
    "a",
    { class: "stickers", href: `${homeOf(child)}/album`, "data-count": child.stickers },
    stickerScene(child.stickers),
    html("h2", {}, t("home.stickers", child)),
  );

/** Pictures for the groups, and under them the games of one. It is remembered for this visit. */
function gameMenu(setup, child, game) {
  const [groups, games] = [html("nav", { class: "groups" }), html("div", { class: "games" })];
  const [memory, offered] = [`group-${child.id}`, kindsFor(setup, child)];
  function open(chosen) {
    sessionStorage.setItem(memory, chosen);
    const tab = ([name, kinds]) => {
      const onclick = () => open(name);
      const attributes = {
        class: "tile",
        "aria-pressed": name === chosen,
        "data-key": name,
        "data-kinds": kinds.join(" "),
      };
      return html("button", { ...attributes, onclick }, emblem(kinds[0]), t(`group.${name}`));
    };
    redraw(groups, Object.entries(GROUPS).map(tab));
    show(games, GROUPS[chosen].filter((kind) => offered.includes(kind)).map(game));
  }
  open(sessionStorage.getItem(memory) ?? "vowels");
  return [groups, games];
}

export function homeScreen({ setup, child }) {
  const home = homeOf(child);
  const game = (kind) => {
    const [, most] = setup.exercises[kind];
    const href =
      most || kind === "pattern"
        ? `${home}/choose/${kind}`
        : playAddress(child, defaultExercise(setup, child, kind));
    return html(
      "a",
      { class: "tile", href, title: t(`about.${kind}`), "data-kind": kind },
      emblem(kind),
      html("b", {}, t(`exercise.${kind}`)),
      kind === "ling" && child.ling_today && stageMark("done"),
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
        stickerBook(child),
      ),
      gameMenu(setup, child, game),
    ),
  ];
}

/** Goes straight on to the lesson's next step, or to the suggestion. */
export function nextScreen({ child }) {
  location.replace(playAddress(child, child.next));
}
