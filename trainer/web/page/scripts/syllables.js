// How a syllable is written for the child.

// English has no open syllable for a short vowel, so those are closed: "be" would be read as "bee".
const ENGLISH_RHYMES = {
  i: "ee",
  ɪ: "ip",
  eɪ: "ay",
  ɛ: "ep",
  æ: "ap",
  ɑ: "ah",
  ɔ: "aw",
  oʊ: "oh",
  ʊ: "ŏŏk",
  u: "oo",
  ʌ: "up",
  ɝ: "ur",
  aɪ: "ye",
  aʊ: "out",
  ɔɪ: "oy",
};
// Two that would end the lesson in giggles, and two that are better known in another spelling.
const ENGLISH_RESPELLINGS = { pee: "peep", poo: "poom", pye: "pie", mye: "my" };

export function syllable(language, consonant, vowel) {
  if (language === "en" && vowel.ipa in ENGLISH_RHYMES) {
    const spelling = consonant + ENGLISH_RHYMES[vowel.ipa];
    return ENGLISH_RESPELLINGS[spelling] ?? spelling;
  }
  // A letter of another script can't follow a Latin consonant.
  return consonant + (/^\p{Script=Latin}/u.test(vowel.letter) ? vowel.letter : vowel.ipa);
}
