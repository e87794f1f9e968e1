// The games in which the child listens: pointing to what was heard, and Ling's six sounds.

import { html, redraw, set, show } from "../dom.js";
import { icon, pictureOf, vowelPicture } from "../drawings.js";
import { vowelName, vowelOf } from "../exercises.js";
import { t } from "../text.js";
import { mouthOfVowel } from "../widgets/articulation.js";
import { button, round } from "../widgets/controls.js";
import { face } from "../widgets/mouth.js";
import { plainSpelling, wordPicture } from "../words.js";

const BEFORE_THE_SOUND_MILLISECONDS = 900;
/** The toys that usually stand for the sounds. */
const LING_PICTURES = { m: "🍦", oo: "👻", ah: "✈️", ee: "🐭", sh: "😴", s: "🐍" };
export const LING_ICONS = { repeated: "tick", noticed: "ear", missed: "cross" };

export const lingPicture = (sound) => pictureOf(LING_PICTURES[sound], sound, {});

/** A child who can't hear it may look at the mouths. That still wins the star, but isn't counted as hearing. */
export function pointStage({ child, exercise, badge, send, playPrompt, signal }) {
  const [choices, lips] = [html("div", { class: "choices" }), html("div", { class: "lips-help" })];
  const look = button(() => help(true), "eye", t("hear.look"), round(t("hear.look"), "large"));
  let [state, heard, helped, timer] = [null, false, false, 0];

  function help(on) {
    helped = on;
    set(element, { "data-helped": on });
    show(lips, on ? face(mouthOfVowel(vowelOf(child, state.prompt))) : look);
  }

  async function play() {
    clearTimeout(timer);
    const asked = state.results.length;
    // A child may point before the sound has ended.
    heard = true;
    if (!(await playPrompt()) && asked === state.results.length) help(true);
  }

  function choice(ipa) {
    const [vowel, word] = [vowelOf(child, ipa), state.words.find((each) => each.vowel === ipa)];
    const onclick = () => send({ point: ipa, helped: helped || !heard });
    return html(
      "button",
      {
        class: "tile",
        onclick,
        "data-key": ipa,
        "aria-label": word ? plainSpelling(word) : vowelName(vowel),
      },
      word ? wordPicture(child, word) : vowelPicture(vowel),
      html("span", {}, html("b", {}, word ? plainSpelling(word) : vowel.letter), face(mouthOfVowel(vowel))),
    );
  }

  function update(newState) {
    const isNew = newState.results.length !== state?.results.length;
    state = newState;
    clearTimeout(timer);
    if (state.finished) return;
    if (isNew) heard = false;
    help(state.stuck || (helped && !isNew));
    redraw(choices, exercise.vowels.map(choice));
    timer = setTimeout(play, BEFORE_THE_SOUND_MILLISECONDS);
  }

  signal.addEventListener("abort", () => clearTimeout(timer));
  const again = button(play, "speaker", t("hear.prompt"), round(t("hear.prompt"), "large go"));
  const element = html(
    "div",
    { class: "point-stage" },
    html("div", { class: "speaking" }, again, lips, badge.element),
    choices,
  );
  return { element, update };
}

export function lingStage({ setup, send }) {
  const card = html("div", { class: "card cue" });
  const mark = (name) =>
    button(() => send({ point: name }), LING_ICONS[name], t(`ling.${name}`), { "data-key": name });

  function update({ prompt }) {
    if (prompt)
      show(set(card, { "data-sound": prompt }), lingPicture(prompt), html("b", {}, t(`ling.${prompt}`)));
  }

  const marks = html(
    "div",
    { class: "ling-marks" },
    html("p", {}, icon("adult"), " ", t("ling.how")),
    setup.ling.marks.map(mark),
  );
  return { element: html("div", { class: "test-stage ling-stage" }, card, marks), update };
}
