// What the child is to say now: a picture, and the letter, syllable or word.

import { hasPicture, vowelPicture } from "../drawings.js";
import { vowelOf } from "../exercises.js";
import { syllable } from "../syllables.js";
import { markedSpelling, wordPicture } from "../words.js";

/** A letter isn't written again beside a block that shows it. */
export const vowelCue = (vowel) => ({
  vowel,
  picture: vowelPicture(vowel),
  spelling: hasPicture(vowel) && vowel.letter,
});

/** At a game's end, the last one. Null in free play with nothing aimed at. */
export function cueOf(child, exercise, state) {
  const vowel = vowelOf(child, state.prompt ?? state.prompts.at(-1));
  const word = state.words[state.results.length] ?? state.words.at(-1);
  if (!vowel) return null;
  if (word) return { vowel, picture: wordPicture(child, word), spelling: markedSpelling(word), isWord: true };
  const inSyllable = (exercise.kind === "test" ? exercise.context : exercise.kind) === "syllable";
  return {
    ...vowelCue(vowel),
    ...(inSyllable && { spelling: syllable(child.language, exercise.consonant, vowel) }),
  };
}

/** Tells the CSS how much room a spelling needs. */
export function fitted(element) {
  element.style.setProperty("--letters", [...element.textContent].length);
  return element;
}
