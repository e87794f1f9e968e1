// How a syllable is written for the child.

// Where a language has no open syllable for a short vowel, it is closed: "be" would be read as "bee".
const ENGLISH = { ɪ: "ip", eɪ: "ay", ɛ: "ep", æ: "ap", ʊ: "ŏŏk", ʌ: "up", aɪ: "ye", aʊ: "out", ɔɪ: "oy" };
const RHYMES = {
  en: { ...ENGLISH, i: "ee", ɑ: "ah", ɔ: "aw", oʊ: "oh", u: "oo", ɝ: "ur" },
  "en-GB": { ...ENGLISH, iː: "ee", ɑː: "ar", ɒ: "op", ɔː: "aw", əʊ: "oh", uː: "oo", ɜː: "ur" },
  de: { ɪ: "ipp", ʏ: "üpp", ɛ: "epp", œ: "öpp", a: "app", ɔ: "opp", ʊ: "upp", aː: "ah", oː: "oh", eː: "eh" },
  fr: { œ: "euf", ɔ: "otte", o: "ô" },
};
// Two English ones are rude words, and two are better known in another spelling.
const RESPELLINGS = { pee: "peep", poo: "poom", pye: "pie", mye: "my" };

export function syllable(language, consonant, vowel) {
  const rhyme = RHYMES[language]?.[vowel.ipa];
  if (rhyme) return RESPELLINGS[consonant + rhyme] ?? consonant + rhyme;
  // A letter of another script can't follow a Latin consonant.
  return consonant + (/^\p{Script=Latin}/u.test(vowel.letter) ? vowel.letter : vowel.ipa);
}
