// The answer to an attempt as one picture. Each kind has a shape of its own, whatever its colour.

import { html, set, show } from "../dom.js";
import { icon, toy } from "../drawings.js";
import { t } from "../text.js";
import { ADVISED_LIPS } from "./articulation.js";
import { lips } from "./mouth.js";

export const DIRECTIONS = { open: "down", close: "up", front: "back", back: "arrow" };

const ADVICE_ICONS = {
  ...DIRECTIONS,
  steady: "steady",
  r: "curl",
  no_r: "flat-tongue",
  nose: "nose",
  mouth: "no-nose",
  nasal: "no-nose",
  added_syllable: "one-beat",
  pitch_break: "smooth",
  high_pitch: "note-down",
  low_pitch: "note-up",
  higher: "up",
  lower: "down",
  louder: "up",
  softer: "down",
  quiet: "pause",
  glide: "glide",
  longer: "longer",
  shorter: "shorter",
};

const PICTURES = {
  ready: () => toy("pip"),
  listening: () => toy("pip-singing"),
  release: () => toy("pip-quiet"),
  hit: () => toy("star"),
  visit: () => toy("pip-happy"),
  wander: () => toy("pip"),
  miss: (advice) =>
    advice in ADVISED_LIPS ? lips(ADVISED_LIPS[advice]) : icon(ADVICE_ICONS[advice] ?? "again"),
  short: () => icon("longer"),
  unheard: () => toy("unheard"),
  loud: () => toy("too-loud"),
  hidden: () => toy("gift"),
  demonstration: () => icon("adult"),
  watch: () => icon("adult"),
};

const WAITING = ["ready", "watch", "listening", "release"];

/** A small picture and its words, under the large one. */
const aside = (picture, text) => html("small", { class: "aside" }, picture, text);

export const uncounted = (outcome) => aside(PICTURES[outcome](), t(`answer.${outcome}`));

/** Of the remarks that cost no star, the child is shown only this one. The others are for the therapist. */
export const remarkFor = (verdict) =>
  verdict?.hit &&
  verdict.remarks.includes("added_syllable") &&
  aside(icon(ADVICE_ICONS.added_syllable), t("advice.added_syllable"));

export function answerBadge() {
  const element = html("div", { class: "answer", role: "status" });
  function answer(outcome, advice, below) {
    if (element.dataset.outcome === outcome && WAITING.includes(outcome)) return;
    set(element, { "data-outcome": outcome, "data-advice": outcome === "miss" && advice });
    const words = t(outcome === "miss" ? `advice.${advice ?? "again"}` : `answer.${outcome}`);
    show(element, html("div", { class: "badge" }, PICTURES[outcome](advice)), html("p", {}, words), below);
  }
  answer("ready");
  return { element, answer };
}
