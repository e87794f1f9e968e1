// The stage of every vowel game with feedback: its scene, the map, and the two mouths.

import { html, show } from "../dom.js";
import { vowelOf } from "../exercises.js";
import { coach } from "../widgets/coach.js";
import { vowelMap } from "../widgets/vowel-map.js";
import { ROWS } from "./rows.js";

const MOODS = { hit: "pip-happy", visit: "pip-happy", unheard: "pip-puzzled" };

function spelling(vowel, exercise) {
  if (exercise.kind === "word") return vowel.word || vowel.letter;
  // A letter of another script can't follow a Latin consonant.
  const letter = /^\p{Script=Latin}/u.test(vowel.letter) ? vowel.letter : vowel.ipa;
  return exercise.kind === "syllable" ? exercise.consonant + letter : vowel.letter;
}

export function vowelStage({ child, exercise, badge, send }) {
  const exploring = exercise.kind === "explore";
  const row = exploring ? null : html("div", { class: `row ${exercise.kind}` });
  const map = vowelMap(child.vowels, exploring && ((vowel) => send({ aim: vowel })));
  const mouths = coach(child, badge);
  const shown = exploring ? child.vowels.map((vowel) => vowel.ipa) : exercise.vowels;
  let flying = false;
  let drawn = null;
  let prompt = null;

  function update(state) {
    const vowel = vowelOf(child, state.prompt ?? state.prompts.at(-1));
    map.setPlaces(state.targets, shown, vowel?.ipa);
    mouths.aimAt(vowel, vowel && spelling(vowel, exercise));
    // The last attempt's mouth would mislead beside a new target.
    if (state.prompt !== prompt) mouths.showSound(null);
    prompt = state.prompt;
    if (row && drawn !== state.results.join()) show(row, ROWS[exercise.kind](child, exercise, state));
    drawn = state.results.join();
  }

  function frame({ place, near, meter }) {
    row?.style.setProperty("--meter", meter.toFixed(2));
    if (!place) return;
    map.fly(place, near >= 0.5, !flying);
    mouths.showSound(place);
    flying = true;
  }

  function answer(outcome, verdict) {
    const place = verdict?.f1 && verdict.f2 ? [verdict.f1, verdict.f2] : null;
    map.land(place, MOODS[outcome] ?? "pip", outcome === "miss");
    if (exploring && !prompt) {
      const found = outcome === "visit" ? vowelOf(child, verdict.target) : null;
      mouths.aimAt(found, found?.letter);
    }
    mouths.showSound(place, outcome === "miss" ? verdict.advice : null);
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
