// Chooses an exercise's vowels by their pictures, and its length or consonant.

import { html, redraw } from "../dom.js";
import { hasPicture, icon, vowelPicture } from "../drawings.js";
import { vowelName } from "../exercises.js";
import { number, t } from "../text.js";

/** Changes `exercise` in place, and tells `onChange` whether it has enough vowels. */
export function exercisePicker(setup, child, exercise, onChange) {
  const [fewest, most] = setup.exercises[exercise.kind];
  const element = html("div", { class: "picker" });

  function toggle(ipa) {
    const others = exercise.vowels.filter((each) => each !== ipa);
    // A choice too many pushes the oldest one out, so no tap is ever refused.
    const chosen = others.length < exercise.vowels.length && most > 1 ? others : [...others, ipa];
    change({ vowels: chosen.slice(-most) });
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
    const count = most === 1 ? "one" : most >= child.vowels.length && fewest === 1 ? "any" : "some";
    redraw(
      element,
      html(
        "p",
        {},
        t(`about.${exercise.kind}`),
        " ",
        most > 0 && html("b", {}, t(`choose.${count}`, { fewest, most })),
      ),
      most > 0 && html("div", { class: "vowel-tiles" }, child.vowels.map(vowelButton)),
      exercise.kind === "hold" &&
        choice("seconds", setup.hold_seconds, (value) => `${number(value, value % 1 ? 1 : 0)} s`),
      exercise.kind === "syllable" && choice("consonant", setup.consonants, (value) => value),
    );
    onChange(exercise.vowels.length >= fewest);
  }

  change({});
  return element;
}
