// Estimates a mouth from formants: F1 rises as the jaw opens, and F2 as the tongue comes forward.

import { between, clamp } from "../dom.js";

const share = (hertz, low, high) => clamp(Math.log(hertz / low) / Math.log(high / low));

/** Jaw, tongue and lips, each from 0 to 1, for a place [F1, F2] in the reference man's voice. */
const mouthAt = ([f1, f2], round) => ({ open: share(f1, 310, 740), front: share(f2, 880, 2250), round });

export const RESTING = { open: 0.1, front: 0.5, round: 0.15 };
export const LIPS_SHUT = { ...RESTING, open: 0, shut: true };

const R_COLOURED_F3 = 2000;

export const mouthOfVowel = (vowel) => ({
  ...mouthAt(vowel.formants, Number(vowel.rounded)),
  curl: Number(vowel.formants[2] < R_COLOURED_F3),
});

/** A diphthong's mouth at its end, where the lips are round if the tongue is back. */
export function mouthAfterGlide(vowel) {
  const mouth = mouthAt(vowel.glide, 0);
  return { ...mouth, curl: 0, round: Number(mouth.front < 0.4) };
}

export const mouthBetween = (start, end, share) =>
  Object.fromEntries(Object.keys(start).map((part) => [part, between(start[part], end[part], share)]));

/** The lips that each advice asks for. */
export const ADVISED_LIPS = {
  round: { open: 0.15, front: 0.5, round: 1 },
  spread: { open: 0.1, front: 1, round: 0 },
};

/** The server gives F1, F2 and the probability that the lips are rounded. */
export const mouthOfSound = ([f1, f2, rounding]) => mouthAt([f1, f2], rounding);
