// The target's mouth beside the mouth estimated from the attempt, with what to change between them.

import { html, set, show } from "../dom.js";
import { icon, toy } from "../drawings.js";
import { fitted } from "../scenes/cue.js";
import { t } from "../text.js";
import { mouthAfterGlide, mouthBetween, mouthOfSound, mouthOfVowel, RESTING } from "./articulation.js";
import { mayMove } from "./glide.js";
import { face, mouthViews } from "./mouth.js";

export function coach(child, badge) {
  const [goal, attempt] = [mouthViews(), mouthViews()];
  const goalTitle = html("h2");
  const goalCard = html("section", { class: "card goal" });
  const attemptTitle = html("h2", {}, toy(child.animal), icon("adult"), html("small", {}, t("play.you")));
  const attemptCard = html("section", { class: "card attempt" }, attemptTitle, attempt.front, attempt.side);
  let goalMouth = null;
  let glideEnd = null;

  /** A diphthong's mouth moves. With reduced motion, it is shown at its start and at its end. */
  function aimAt(cue, chart) {
    const vowel = cue?.vowel;
    goalMouth = vowel && mouthOfVowel(vowel);
    glideEnd = vowel && vowel.ipa in chart.glides ? mouthAfterGlide(vowel) : null;
    goal.draw(goalMouth ?? RESTING);
    set(goalCard, { "data-vowel": vowel?.ipa, "data-empty": !vowel, "data-glides": Boolean(glideEnd) });
    show(
      goalCard,
      goalTitle,
      goal.front,
      glideEnd && !mayMove() ? [face(glideEnd), icon("down")] : goal.side,
    );
    if (!vowel) return show(goalTitle, toy("map"), html("small", {}, t("play.pick")));
    show(
      goalTitle,
      cue.picture,
      cue.spelling && fitted(html("b", {}, cue.spelling)),
      !cue.isWord && html("small", { class: "ipa" }, `/${vowel.ipa}/`),
    );
  }

  function glide(share) {
    if (glideEnd) goal.draw(mouthBetween(goalMouth, glideEnd, share));
  }

  function showSound(mouth, advice) {
    set(attemptCard, { "data-empty": !mouth });
    attempt.draw(mouth ? mouthOfSound(mouth) : RESTING, mouth && goalMouth, advice);
  }

  showSound(null);
  return {
    element: html("div", { class: "coach" }, goalCard, badge.element, attemptCard),
    aimAt,
    glide,
    showSound,
  };
}
