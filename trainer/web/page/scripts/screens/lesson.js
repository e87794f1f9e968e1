// Plans a lesson: a row of exercises that the child's play button then follows. Each change is saved at once.

import { request } from "../api.js";
import { html, redraw, show } from "../dom.js";
import { defaultExercise, emblem, exerciseLabel } from "../exercises.js";
import { number, t } from "../text.js";
import { backLink, button, header, homeOf, link } from "../widgets/controls.js";
import { exercisePicker } from "../widgets/exercise-picker.js";

export function lessonScreen({ setup, child }) {
  const [plan, kinds, picker] = [html("div"), html("div", { class: "kinds" }), html("div")];
  const add = button(() => change((steps) => [...steps, structuredClone(draft)]), "plus", t("lesson.add"), {
    class: "go",
  });
  let saving = Promise.resolve();
  let draft;

  /** Changes wait for each other, so that quick clicks lose none. */
  function change(edit) {
    const saved = saving.then(async () => {
      const lesson = edit(child.lesson);
      await request("PATCH", `children/${child.id}`, { lesson });
      child.lesson = lesson;
      drawPlan();
    });
    saving = saved.catch(() => {});
    return saved.then();
  }

  function step(exercise, index) {
    const tool = (icon, text, edit, disabled) =>
      button(() => change(edit), icon, t(text), {
        class: "bare",
        title: t(text),
        disabled,
        "data-key": `${icon}-${index}`,
      });
    const without = (steps) => steps.filter((each) => each !== exercise);
    const moveTo = (place) => (steps) => without(steps).toSpliced(place, 0, exercise);
    return html(
      "li",
      {},
      exerciseLabel(child, exercise),
      html(
        "small",
        {},
        { hold: `${number(exercise.seconds, 1)} s`, syllable: `${exercise.consonant}-` }[exercise.kind],
      ),
      tool("up", "lesson.earlier", moveTo(index - 1), index === 0),
      tool("down", "lesson.later", moveTo(index + 1), index === child.lesson.length - 1),
      tool("bin", "lesson.remove", without),
    );
  }

  function drawPlan() {
    const start = link(`${homeOf(child)}/next`, "play", t("lesson.start"), { class: "go" });
    redraw(
      plan,
      child.lesson.length
        ? [html("ol", { class: "plan" }, child.lesson.map(step)), start]
        : html("p", {}, t("lesson.empty")),
    );
  }

  function chooseKind(kind) {
    draft = defaultExercise(setup, child, kind);
    const tile = (each) =>
      html(
        "button",
        { class: "tile", "aria-pressed": each === kind, "data-key": each, onclick: () => chooseKind(each) },
        emblem(each),
        t(`exercise.${each}`),
      );
    // Free play has no end, so it can't be a step.
    redraw(
      kinds,
      Object.keys(setup.exercises)
        .filter((each) => each !== "explore")
        .map(tile),
    );
    show(
      picker,
      exercisePicker(setup, child, draft, (enough) => (add.disabled = !enough)),
    );
  }

  drawPlan();
  chooseKind("hold");
  return [
    header(t("lesson.title", { name: child.name }), backLink(child)),
    html(
      "main",
      { class: "lesson" },
      html("section", { class: "sheet" }, html("h2", {}, t("lesson.new")), kinds, picker, add),
      html("section", { class: "sheet" }, html("h2", {}, t("lesson.plan")), plan),
    ),
  ];
}
