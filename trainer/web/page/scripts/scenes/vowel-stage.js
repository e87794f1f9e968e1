// The stage of every vowel game with feedback: its scene, the map, and the two mouths.

import { html, show } from "../dom.js";
import { vowelOf } from "../exercises.js";
import { syllable } from "../syllables.js";
import { coach } from "../widgets/coach.js";
import { vowelMap } from "../widgets/vowel-map.js";
import { ROWS } from "./rows.js";

const MOODS = { hit: "pip-happy", visit: "pip-happy", unheard: "pip-puzzled", loud: "pip-puzzled" };

function spelling(child, vowel, exercise) {
  if (exercise.kind === "word") return vowel.word || vowel.letter;
  return exercise.kind === "syllable" ? syllable(child.language, exercise.consonant, vowel) : vowel.letter;
}

export function vowelStage({ child, exercise, badge, send }) {
  const exploring = exercise.kind === "explore";
  const row = exploring ? null : html("div", { class: `row ${exercise.kind}` });
  const map = vowelMap(child.vowels, exploring && ((vowel) => send({ aim: vowel })));
  const mouths = coach(child, badge);
  const shown = exploring ? child.vowels.map((vowel) => vowel.ipa) : exercise.vowels;
  let flying = false;
  let drawn = null;
  let state = null;
  /** The verdict on show. Until it goes, the ring stays on the target that it is about. */
  let judged = null;

  function drawMap() {
    map.setPlaces(state, shown, judged?.target ?? state.prompt ?? state.prompts.at(-1));
  }

  function update(newState) {
    const vowel = vowelOf(child, newState.prompt ?? newState.prompts.at(-1));
    // The last attempt's mouth would mislead beside a new target.
    if (newState.prompt !== state?.prompt) mouths.showSound(null);
    state = newState;
    drawMap();
    if (vowel || !judged) mouths.aimAt(vowel, vowel && spelling(child, vowel, exercise), state);
    if (row && drawn !== state.results.join()) show(row, ROWS[exercise.kind](child, exercise, state));
    drawn = state.results.join();
  }

  function frame({ place, spot, inside, meter }) {
    row?.style.setProperty("--meter", meter.toFixed(2));
    if (!place) return;
    if (judged) {
      judged = null;
      drawMap();
    }
    map.fly(spot, inside, !flying);
    mouths.showSound(place);
    flying = true;
  }

  function answer(outcome, verdict) {
    judged = verdict;
    if (state) drawMap();
    const astray = ["miss", "demonstration"].includes(outcome) && verdict?.hit === false;
    map.land(verdict?.spot, MOODS[outcome] ?? "pip", astray);
    if (outcome === "visit") {
      const found = vowelOf(child, verdict.target);
      mouths.aimAt(found, found.letter, state);
    } else if (exploring && !state?.prompt) mouths.aimAt(null);
    mouths.showSound(verdict?.f1 ? [verdict.f1, verdict.f2] : null, outcome === "miss" && verdict.advice);
    flying = false;
  }

  const element = html(
    "div",
    { class: "vowel-stage" },
    row,
    html("div", { class: "sea" }, map.element),
    mouths.element,
  );
  return { element, update, frame, answer };
}
