// The scenes of the vowel games: a row of things, one for each prompt, that change as stars are won.

import { html, set } from "../dom.js";
import { icon, prop, toy, vowelPicture } from "../drawings.js";
import { vowelOf } from "../exercises.js";
import { LIPS_SHUT, mouthOfVowel } from "../widgets/articulation.js";
import { face } from "../widgets/mouth.js";
import { markedSpelling, wordPicture } from "../words.js";

const ANIMALS = ["pig", "panda", "rabbit", "fox"];

const slot = (stage, ...content) => html("div", { class: "slot", "data-stage": stage }, content);

/** One slot a prompt. Its stage is "waiting", "current", or how the prompt ended. */
const eachPrompt = (draw) => (child, _exercise, state) =>
  state.prompts.map((ipa, index) => {
    const stage = state.results[index] ?? (index === state.results.length ? "current" : "waiting");
    return slot(stage, draw(vowelOf(child, ipa), stage, state.words[index], child));
  });

const balloon = (vowel, stage) => [
  stage === "current" && html("div", { class: "outline" }, toy("balloon")),
  html("div", { class: "balloon" }, toy("balloon"), stage === "hit" ? toy("star") : vowelPicture(vowel)),
];

const lilyPad = (vowel, stage) => [
  toy("lily", { class: "lily" }),
  stage === "hit" ? toy("star", { class: "load" }) : vowelPicture(vowel, { class: "load" }),
];

function pond(child, exercise, state) {
  const slots = [
    slot("shore", toy("lily", { class: "lily" })),
    ...eachPrompt(lilyPad)(child, exercise, state),
  ];
  slots[state.results.length].append(prop("frog", { class: "frog" }));
  return slots;
}

const flowerPot = (_vowel, stage) => [
  stage === "hit" ? prop("flower", { class: "plant" }) : prop("sprout", { class: "plant" }),
  toy("pot", { class: "pot" }),
];

function garden(child, exercise, state) {
  const vowel = vowelOf(child, state.prompt ?? state.prompts[0]);
  const recipe = html("div", { class: "recipe" }, face(LIPS_SHUT), icon("arrow"), face(mouthOfVowel(vowel)));
  return [recipe, eachPrompt(flowerPot)(child, exercise, state)];
}

const painting = (_vowel, _stage, word, child) => html("div", { class: "frame" }, wordPicture(child, word));

/** The picture to name has the frame. The one that was heard jumps up, with Pip beside it. */
const pair = (child, exercise, state) =>
  exercise.vowels.map((ipa) => {
    const word = state.words.find((each) => each.vowel === ipa);
    const content = html(
      "div",
      { class: "partner" },
      wordPicture(child, word),
      html("b", {}, markedSpelling(word)),
    );
    return set(
      slot(state.prompt === ipa ? "current" : "waiting", content, toy("pip", { class: "listener" })),
      { "data-vowel": ipa },
    );
  });

/** Each animal asks for one vowel, and gets an apple for it. */
const picnic = (child, exercise, state) =>
  exercise.vowels.map((ipa, index) => {
    const apples = state.results.filter((result, step) => result === "hit" && state.prompts[step] === ipa);
    return slot(
      state.prompt === ipa ? "current" : "waiting",
      prop(ANIMALS[index], { class: "animal" }),
      html("div", { class: "bubble" }, vowelPicture(vowelOf(child, ipa))),
      html(
        "div",
        { class: "plate" },
        apples.map(() => prop("apple")),
      ),
    );
  });

export const ROWS = {
  hold: eachPrompt(balloon),
  contrast: picnic,
  sequence: pond,
  syllable: garden,
  word: eachPrompt(painting),
  pairs: pair,
};
