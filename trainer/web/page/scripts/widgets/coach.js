// The target's mouth beside the mouth estimated from the attempt, with what to change between them.

import { html, set, show } from "../dom.js";
import { hasPicture, icon, toy, vowelPicture } from "../drawings.js";
import { t } from "../text.js";
import { mouthAfterGlide, mouthOfSound, mouthOfVowel, RESTING } from "./articulation.js";
import { face, mouthViews } from "./mouth.js";

export function coach(child, badge) {
  const [goal, attempt] = [mouthViews(), mouthViews()];
  const goalTitle = html("h2");
  const goalCard = html("section", { class: "card goal" });
  const attemptTitle = html("h2", {}, toy(child.animal), icon("adult"), html("small", {}, t("play.you")));
  const attemptCard = html("section", { class: "card attempt" }, attemptTitle, attempt.front, attempt.side);
  let goalMouth = null;

  /** `spelling` is what is to be said: the letter, a syllable or a word. A glide shows its two mouths. */
  function aimAt(vowel, spelling, chart) {
    goalMouth = vowel && mouthOfVowel(vowel);
    goal.draw(goalMouth ?? RESTING);
    const glides = Boolean(vowel) && vowel.ipa in chart.glides;
    set(goalCard, { "data-vowel": vowel?.ipa, "data-empty": !vowel, "data-glides": glides });
    show(goalCard, goalTitle, goal.front, glides ? [face(mouthAfterGlide(vowel)), icon("down")] : goal.side);
    if (!vowel) return show(goalTitle, toy("map"), html("small", {}, t("play.pick")));
    const repeated = !hasPicture(vowel) && spelling === vowel.letter;
    show(
      goalTitle,
      vowelPicture(vowel),
      !repeated && html("b", {}, spelling),
      html("small", { class: "ipa" }, `/${vowel.ipa}/`),
    );
  }

  function showSound(place, advice) {
    set(attemptCard, { "data-empty": !place });
    attempt.draw(place ? mouthOfSound(place, child.vowels) : RESTING, place && goalMouth, advice);
  }

  showSound(null);
  return { element: html("div", { class: "coach" }, goalCard, badge.element, attemptCard), aimAt, showSound };
}
