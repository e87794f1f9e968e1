// How words look: their pictures, and their spelling with the judged syllable marked.

import { address } from "./api.js";
import { html } from "./dom.js";
import { block, photo, pictureOf } from "./drawings.js";

const BLOCK_LETTERS = 2;

export const syllablesOf = (text) => text.match(/[^\s-]+/g) ?? [];

/** An own word is stored with hyphens between its syllables. One before a capital is real, as in Jean-Luc. */
export const withoutSyllables = (text) => text.replace(/(?<!\p{Ll})-|-(?!\p{Lu})/gu, "");

export const plainSpelling = (word) =>
  word.judged === null ? word.text : (word.written ?? withoutSyllables(word.text));

/** The judged syllable is underlined, if the written word has its letters. */
export function markedSpelling(word) {
  const [syllables, written] = [syllablesOf(word.text), plainSpelling(word)];
  if (word.judged === null || syllables.length < 2) return written;
  let end = 0;
  for (const syllable of syllables.slice(0, word.judged + 1)) {
    const start = written.indexOf(syllable, end);
    if (start < 0) return written;
    end = start + syllable.length;
  }
  const start = end - syllables[word.judged].length;
  return [written.slice(0, start), html("u", {}, written.slice(start, end)), written.slice(end)];
}

export function wordPicture(child, word, attributes = {}) {
  if (word.photo) return photo(address(`children/${child.id}/words/${word.id}/photo`), attributes);
  const text = plainSpelling(word);
  return (
    pictureOf(word.emoji, text, attributes) ??
    block([...text].slice(0, BLOCK_LETTERS).join(""), word.vowel, attributes)
  );
}

export const wordsOf = (child, ids) => ids.flatMap((id) => child.words.filter((word) => word.id === id));
