// Before a vowel game: which vowels? The weakest are already chosen.

import { html } from "../dom.js";
import { defaultExercise, emblem, playAddress } from "../exercises.js";
import { t } from "../text.js";
import { backLink, button, header, round } from "../widgets/controls.js";
import { exercisePicker } from "../widgets/exercise-picker.js";

export function chooseScreen({ setup, child, detail: kind }) {
  const exercise = defaultExercise(setup, child, kind);
  const play = () => location.assign(playAddress(child, exercise));
  const start = button(play, "play", t("choose.start"), {
    ...round(t("choose.start"), "large go"),
    "data-first-focus": true,
  });
  const picker = exercisePicker(setup, child, exercise, (enough) => (start.disabled = !enough));
  return [
    header(t(`exercise.${kind}`), [backLink(child), emblem(kind)]),
    html("main", { class: "choose" }, picker, start),
  ];
}
