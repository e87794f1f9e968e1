// The stage of every vowel game with feedback: its scene, the map, and the two mouths.

import { html, set, show } from "../dom.js";
import { vowelOf } from "../exercises.js";
import { coach } from "../widgets/coach.js";
import { followGlide } from "../widgets/glide.js";
import { vowelMap } from "../widgets/vowel-map.js";
import { cueOf, vowelCue } from "./cue.js";
import { ROWS } from "./rows.js";
import { gates, maze } from "./steered.js";

const MOODS = { hit: "pip-happy", visit: "pip-happy", unheard: "pip-puzzled", loud: "pip-puzzled" };

/** The vowel that an attempt was taken for. */
function heardAs(outcome, verdict) {
  if (!verdict || !["hit", "miss", "demonstration"].includes(outcome)) return null;
  return verdict.hit ? verdict.target : verdict.nearest !== verdict.target ? verdict.nearest : null;
}

/** A scene that changes with each star, and with the meter through its CSS. */
function rowScene({ child, exercise }) {
  const element = html("div", { class: `row ${exercise.kind}` });
  return {
    element,
    update: (state) => show(element, ROWS[exercise.kind](child, exercise, state)),
    frame: ({ meter }) => element.style.setProperty("--meter", meter.toFixed(2)),
  };
}

export function vowelStage({ child, exercise, badge, send, signal }) {
  const exploring = exercise.kind === "explore";
  const scene = exploring ? null : ({ gates, maze }[exercise.kind] ?? rowScene)({ child, exercise });
  const row = scene?.element;
  const map = vowelMap(child.vowels, exploring && ((vowel) => send({ aim: vowel })));
  const mouths = coach(child, badge);
  const shown = exploring ? child.vowels.map((vowel) => vowel.ipa) : exercise.vowels;
  let flying = false;
  let drawn = null;
  let state = null;
  /** The verdict on show. Until it goes, the zone stays on the target that it is about. */
  let judged = null;
  let heard = null;

  function drawMap() {
    map.setPlaces(state, shown, judged?.target ?? state.prompt ?? state.prompts.at(-1));
  }

  function markHeard() {
    map.markHeard(judged?.hit ? null : heard);
    for (const slot of row?.querySelectorAll("[data-vowel]") ?? [])
      set(slot, { "data-heard": slot.dataset.vowel === heard });
  }

  function update(newState) {
    const cue = cueOf(child, exercise, newState);
    // The last attempt's mouth would mislead beside a new target.
    if (newState.prompt !== state?.prompt) mouths.showSound(null);
    state = newState;
    drawMap();
    if (cue || !judged) mouths.aimAt(cue, state);
    const progress = `${state.results} ${state.stuck}`;
    if (drawn !== progress) scene?.update(state);
    drawn = progress;
    set(element, { "data-stuck": state.stuck });
    markHeard();
  }

  function frame(message) {
    const { mouth, spot, inside } = message;
    scene?.frame(message);
    if (!spot) return;
    if (judged) {
      judged = heard = null;
      drawMap();
      markHeard();
    }
    map.fly(spot, inside, !flying);
    mouths.showSound(mouth);
    flying = true;
  }

  function answer(outcome, verdict) {
    judged = verdict;
    heard = heardAs(outcome, verdict);
    if (state) drawMap();
    markHeard();
    map.land(
      verdict?.spot,
      MOODS[outcome] ?? "pip",
      outcome !== "wander" && verdict?.in_zone === false && !verdict.hit,
    );
    if (outcome === "visit") mouths.aimAt(vowelCue(vowelOf(child, verdict.target)), state);
    else if (exploring && !state?.prompt) mouths.aimAt(null);
    mouths.showSound(
      verdict?.f1 ? [verdict.f1, verdict.f2, verdict.rounding] : null,
      outcome === "miss" && verdict.advice,
    );
    flying = false;
  }

  followGlide((share) => {
    mouths.glide(share);
    map.glide(share);
  }, signal);

  const element = html(
    "div",
    { class: "vowel-stage" },
    row,
    html("div", { class: "sea" }, map.element),
    mouths.element,
  );
  return { element, update, frame, answer };
}
