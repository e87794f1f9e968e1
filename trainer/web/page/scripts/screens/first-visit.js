// Leads a newcomer through the microphone and a first child, to a first star.

import { html } from "../dom.js";
import { icon, toy } from "../drawings.js";
import { defaultExercise, playAddress } from "../exercises.js";
import { t } from "../text.js";
import { header, homeOf, link, round } from "../widgets/controls.js";
import { levelCheck } from "./microphone.js";
import { childForm } from "./settings.js";

const STEPS = { microphone: () => icon("microphone"), child: () => toy("fox"), star: () => toy("star") };

function steps(current) {
  const step = ([name, picture]) =>
    html(
      "li",
      { "aria-current": name === current && "step" },
      picture(),
      html("span", {}, t(`first.${name}`)),
    );
  return html("ol", { class: "steps" }, Object.entries(STEPS).map(step));
}

const screen = (step, back, content, ...tools) => [
  header(t("first.title"), link(back, "back", t("nav.back"), round(t("nav.back"))), tools),
  html("main", { class: "first-visit" }, steps(step), content),
];

const onward = (href, iconId, text) =>
  link(href, iconId, text, { class: "go onward", "data-first-focus": true });

/** For the first screen, while there is no child. */
export const welcome = () => [
  html("h2", {}, t("first.welcome")),
  steps(),
  onward("#/first-microphone", "arrow", t("choose.start")),
  link("#/new", "plus", t("children.add")),
];

/** It can be passed without a good level, since a microphone may come later. */
export async function firstMicrophoneScreen(context) {
  const { light, parts } = await levelCheck(context);
  const next = html("nav", {}, onward("#/first-child", "arrow", t("first.next")));
  return screen("microphone", "#/", html("section", { class: "sheet" }, parts, next), light);
}

export const firstChildScreen = ({ setup }) =>
  screen("child", "#/first-microphone", childForm(setup, null, { brief: true, after: "/first-star" }));

/** Any voice wins a star in the train game, whatever its vowel. */
export function firstStarScreen({ setup, child }) {
  const game = playAddress(child, defaultExercise(setup, child, "voice"));
  const story = [toy("pip-singing"), icon("longer"), toy("train"), icon("arrow"), toy("star")];
  const sheet = html(
    "section",
    { class: "sheet" },
    html("div", { class: "scene" }, story),
    html("h2", {}, t("first.ask", { name: child.name })),
    html("p", {}, t("first.train")),
    html("nav", {}, onward(game, "play", t("first.play"))),
  );
  return screen("star", homeOf(child), sheet);
}
