// How exercises look in menus, and the addresses that lead to them.

import { clamp, html, svg } from "./dom.js";
import { around, emoji, icon, picture, prop, toy, vowelPicture } from "./drawings.js";
import { t } from "./text.js";
import { plainSpelling, wordPicture, wordsOf } from "./words.js";

const EMBLEMS = {
  explore: () => [toy("map", around(50, 54, 90)), toy("pip", around(76, 26, 46))],
  voice: () => [prop("train", around(50, 50, 92))],
  loudness: () => [prop("lion", around(40, 44, 80)), prop("mouse", around(82, 80, 36))],
  pitch: () => [
    icon("up", around(14, 24, 28)),
    icon("down", around(14, 76, 28)),
    toy("cloud", around(72, 22, 56)),
    toy("pip-singing", around(60, 60, 66)),
  ],
  pattern: () => [
    svg("path", { d: "M12 78Q45 78 72 34", class: "pattern-road", "stroke-width": 20 }),
    toy("pip-singing", around(72, 30, 52)),
  ],
  gates: () => [
    [-4, 70].map((y) => svg("rect", { class: "wall", x: 66, y, width: 18, height: 34, rx: 8 })),
    toy("pip-singing", around(36, 50, 62)),
  ],
  maze: () => [
    ["hedge", "corridor"].map((look) =>
      svg("path", { class: look, d: "M50 250H160V70H270M160 160H250V250", transform: "scale(0.32)" }),
    ),
    toy("pip", around(20, 76, 40)),
    toy("star", around(84, 20, 30)),
  ],
  point: () => [
    icon("speaker", { ...around(24, 26, 44) }),
    picture("bee", around(70, 32, 50)),
    picture("moon", around(48, 74, 50)),
  ],
  ling: () => [icon("ear", around(36, 48, 70)), emoji("🐍", around(76, 72, 46))],
  hold: () => [svg("path", { d: "M50 74q-9 12 0 24", class: "string" }), toy("balloon", around(50, 40, 76))],
  contrast: () => [
    prop("pig", around(26, 70, 52)),
    prop("panda", around(74, 70, 52)),
    prop("apple", around(50, 22, 42)),
  ],
  sequence: () => [toy("lily", around(50, 76, 96)), prop("frog", around(50, 42, 70))],
  syllable: () => [prop("flower", around(50, 36, 72)), toy("pot", around(50, 80, 42))],
  word: () => [picture("book", around(50, 64, 84)), picture("cat", around(50, 32, 54))],
  pairs: () => [picture("boat", around(27, 56, 56)), picture("bird", around(74, 50, 56))],
  test: () => [toy("gift", around(50, 50, 92))],
};

export const emblem = (kind) =>
  svg("svg", { class: "emblem", viewBox: "0 0 100 100", "aria-hidden": true }, EMBLEMS[kind]());

/** A vowel of another language, or one that has left the set, is known by its IPA alone. */
export const vowelOf = (child, ipa) =>
  ipa && (child.vowels.find((vowel) => vowel.ipa === ipa) ?? { ipa, letter: ipa, word: "" });
export const vowelName = (vowel) => `/${vowel.ipa}/ ${vowel.word}`.trim();

/** The exercise's emblem, name and the pictures of its first few words or vowels. */
export function exerciseLabel(child, exercise) {
  const words = wordsOf(child, exercise.words ?? []);
  const vowels = exercise.vowels
    .filter((ipa) => !words.some((word) => word.vowel === ipa))
    .map((ipa) => vowelOf(child, ipa));
  const all = [
    ...words.map((word) => wordPicture(child, word)),
    ...vowels.map((vowel) => vowelPicture(vowel)),
  ];
  const pictures = html(
    "span",
    {
      class: "small-pictures",
      role: "img",
      "aria-label": [...words.map(plainSpelling), ...vowels.map(vowelName)].join(", "),
    },
    all.slice(0, 4),
    all.length > 4 && `+${all.length - 4}`,
  );
  return [
    emblem(exercise.kind),
    html("span", { class: "name" }, t(`exercise.${exercise.kind}`), all.length > 0 && pictures),
  ];
}

const STAGE_ICONS = { done: "tick", skipped: "skip" };

export const stageMark = (stage) =>
  stage in STAGE_ICONS &&
  html("span", { class: "mark", role: "img", "aria-label": t(`lesson.${stage}`) }, icon(STAGE_ICONS[stage]));

/** The games by what they teach. A child's screen shows one group at a time. */
export const GROUPS = {
  adventures: ["gates", "maze"],
  vowels: ["explore", "hold", "contrast", "sequence"],
  words: ["word", "syllable", "pairs", "test"],
  voice: ["voice", "loudness", "pitch", "pattern"],
  listening: ["point", "ling"],
};

/** A language without minimal pairs has no such game. */
export const kindsFor = (setup, child) =>
  Object.keys(setup.exercises).filter((kind) => kind !== "pairs" || child.pairs.length);

/** An exercise's vowels and words, for the pair with these ids. */
export const ofPair = (child, words) => ({ vowels: wordsOf(child, words).map((word) => word.vowel), words });

function weakestPair(child) {
  const ranks = (pair) => ofPair(child, pair).vowels.map((ipa) => child.weakest.indexOf(ipa));
  return [...child.pairs].sort((one, other) => Math.min(...ranks(one)) - Math.min(...ranks(other)))[0];
}

export const playAddress = (child, exercise) =>
  `#/child/${child.id}/play/${encodeURIComponent(JSON.stringify(exercise))}`;

/** A first choice for the child: the weakest vowels, all of them for a test, or the lesson's for an adventure. */
export function defaultExercise(setup, child, kind) {
  const [fewest, most] = setup.exercises[kind];
  if (kind === "point") return structuredClone(child.listening);
  const count = { sequence: 3, test: most }[kind] ?? fewest;
  const steady = child.weakest.filter((ipa) => !(ipa in child.glides));
  const planned = [...new Set(child.lesson.flatMap((step) => step.vowels))].filter((ipa) =>
    child.weakest.includes(ipa),
  );
  if (GROUPS.adventures.includes(kind)) {
    const vowels = [...new Set([...planned, ...steady, ...child.weakest])];
    return { kind, vowels: vowels.slice(0, clamp(planned.length, fewest, most)), words: [] };
  }
  const vowels = kind === "hold" && steady.length ? steady : child.weakest;
  const patterns = kind === "pattern" ? ["long", "short"] : [];
  const material =
    kind === "pairs" ? ofPair(child, weakestPair(child)) : { vowels: vowels.slice(0, count), words: [] };
  return { kind, ...material, seconds: 1, consonant: setup.consonants[0], context: "word", patterns };
}
