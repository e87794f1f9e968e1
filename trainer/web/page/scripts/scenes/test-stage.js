// The test: only what to say, and a present for each try. No map, no mouth and no verdict.

import { html, show } from "../dom.js";
import { hasPicture, vowelPicture } from "../drawings.js";
import { vowelName, vowelOf } from "../exercises.js";

export function testStage({ child, badge }) {
  const card = html("div", { class: "card cue" });

  function update(state) {
    const vowel = vowelOf(child, state.prompt ?? state.prompts.at(-1));
    card.dataset.vowel = vowel.ipa;
    show(
      card,
      vowelPicture(vowel),
      hasPicture(vowel) && html("b", {}, vowel.letter),
      html("small", {}, vowelName(vowel)),
    );
  }

  return { element: html("div", { class: "test-stage" }, card, badge.element), update };
}
