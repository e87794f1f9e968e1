// Chooses an exercise's vowels by their pictures, and its words, length or consonant.

import { html, redraw } from "../dom.js";
import { hasPicture, icon, vowelPicture } from "../drawings.js";
import { ofPair, vowelName } from "../exercises.js";
import { patternPicture } from "../scenes/pattern-stage.js";
import { number, t } from "../text.js";
import { plainSpelling, wordPicture, wordsOf } from "../words.js";
import { select } from "./controls.js";

/** Changes `exercise` in place, and tells `onChange` whether it has enough vowels. */
export function exercisePicker(setup, child, exercise, onChange) {
  const [fewest, most] = setup.exercises[exercise.kind];
  const element = html("div", { class: "picker" });

  function toggle(ipa) {
    const others = exercise.vowels.filter((each) => each !== ipa);
    // When too many are chosen the oldest is dropped, so no tap is ever refused.
    const chosen = others.length < exercise.vowels.length && most > 1 ? others : [...others, ipa];
    const vowels = chosen.slice(-most);
    const words = wordsOf(child, exercise.words).filter((word) => vowels.includes(word.vowel));
    change({ vowels, words: words.map((word) => word.id) });
  }

  const wordsButton = (words, pressed, onclick) =>
    html(
      "button",
      {
        type: "button",
        class: "tile",
        "aria-pressed": pressed,
        "data-key": words.map(({ id }) => id).join(),
        onclick,
      },
      words.map((word) =>
        html("span", {}, wordPicture(child, word), html("small", {}, plainSpelling(word)), " "),
      ),
    );

  const pairTiles = () =>
    html(
      "div",
      { class: "word-tiles" },
      child.pairs.map((pair) =>
        wordsButton(wordsOf(child, pair), pair.join() === exercise.words.join(), () =>
          change(ofPair(child, pair)),
        ),
      ),
    );

  /** Folded away, since most games do well without it. */
  const folded = (title, content) =>
    html("details", { open: element.querySelector("details")?.open }, html("summary", {}, title), content);

  function ownPair() {
    const options = child.words.map((word) => [word.id, `${plainSpelling(word)} /${word.vowel}/`]);
    const withWord = (place, id) => exercise.words.map((each, index) => (index === place ? id : each));
    const menu = (id, place) =>
      select(options, id, {
        "aria-label": `${t("words.word")} ${place + 1}`,
        "data-key": `word-${place}`,
        onchange: ({ target }) => change(ofPair(child, withWord(place, target.value))),
      });
    return folded(t("choose.pair"), html("div", { class: "choice" }, exercise.words.map(menu)));
  }

  function wordTiles() {
    function tile(word) {
      const others = exercise.words.filter((id) => id !== word.id);
      const pressed = others.length < exercise.words.length;
      return wordsButton([word], pressed, () =>
        change({ words: pressed ? others : [...others, word.id].slice(-setup.words.most) }),
      );
    }
    const words = child.words.filter((word) => exercise.vowels.includes(word.vowel));
    return folded(
      t("choose.words", { most: setup.words.most }),
      html("div", { class: "word-tiles" }, words.map(tile)),
    );
  }

  function vowelButton(vowel) {
    const place = exercise.vowels.indexOf(vowel.ipa) + 1;
    const attributes = { "aria-pressed": place > 0, "aria-label": vowelName(vowel), "data-key": vowel.ipa };
    return html(
      "button",
      { type: "button", class: "tile", onclick: () => toggle(vowel.ipa), ...attributes },
      vowelPicture(vowel),
      html("span", {}, hasPicture(vowel) && html("b", {}, vowel.letter), html("small", {}, vowelName(vowel))),
      place > 0 && html("span", { class: "mark" }, exercise.kind === "sequence" ? place : icon("tick")),
    );
  }

  function patternButton([name, strokes]) {
    const others = exercise.patterns.filter((each) => each !== name);
    const pressed = others.length < exercise.patterns.length;
    const onclick = () => change({ patterns: pressed ? others : [...others, name] });
    return html(
      "button",
      { type: "button", class: "tile", "aria-pressed": pressed, "data-key": name, onclick },
      patternPicture(strokes),
      html("small", {}, t(`pattern.${name}`)),
    );
  }

  function choice(name, values, text) {
    const option = (value) => {
      const attributes = { "aria-pressed": exercise[name] === value, "data-key": `${name}-${value}` };
      return html(
        "button",
        { type: "button", class: "button", onclick: () => change({ [name]: value }), ...attributes },
        text(value),
      );
    };
    return html(
      "div",
      { class: "choice", role: "group" },
      html("span", {}, t(`choose.${name}`)),
      values.map(option),
    );
  }

  function change(changes) {
    Object.assign(exercise, changes);
    const { kind } = exercise;
    const said = ["test", "point"].includes(kind) ? exercise.context : kind;
    const hasVowels = most > 0 && kind !== "pairs";
    const enough =
      new Set(exercise.vowels).size >= fewest && (kind !== "pattern" || exercise.patterns.length > 0);
    const lacking = t(
      { pairs: "choose.same_vowel", pattern: "choose.no_pattern" }[kind] ?? "choose.too_few",
      { fewest },
    );
    const count = most === 1 ? "one" : most >= child.vowels.length && fewest === 1 ? "any" : "some";
    redraw(
      element,
      html(
        "p",
        {},
        t(`about.${exercise.kind}`),
        " ",
        hasVowels && html("b", {}, t(`choose.${count}`, { fewest, most })),
      ),
      hasVowels && html("div", { class: "vowel-tiles" }, child.vowels.map(vowelButton)),
      kind === "pairs" && [pairTiles(), ownPair()],
      kind === "test" && choice("context", setup.contexts, (value) => t(`context.${value}`)),
      kind === "pattern" &&
        html("div", { class: "vowel-tiles" }, Object.entries(setup.patterns).map(patternButton)),
      kind === "point" && choice("context", ["alone", "word"], (value) => t(`context.${value}`)),
      said === "word" && wordTiles(),
      kind === "hold" &&
        choice("seconds", setup.hold_seconds, (value) => `${number(value, value % 1 ? 1 : 0)} s`),
      said === "syllable" && choice("consonant", setup.consonants, (value) => value),
      !enough && html("p", { class: "form-problem", role: "status" }, lacking),
    );
    onChange(enough);
  }

  change({});
  return element;
}
