// Plans a lesson: a row of exercises that the child's play button then follows. Each change is saved at once.

import { get, request } from "../api.js";
import { clamp, html, keepFocus, redraw, show } from "../dom.js";
import { defaultExercise, emblem, exerciseLabel, kindsFor, stageMark } from "../exercises.js";
import { number, t } from "../text.js";
import { backLink, bare, button, header, homeOf, link } from "../widgets/controls.js";
import { exercisePicker } from "../widgets/exercise-picker.js";
import { lessonOver } from "../widgets/reward.js";

export function lessonScreen({ setup, child }) {
  const [plan, kinds, picker] = [html("div"), html("div", { class: "kinds" }), html("div")];
  const path = `children/${child.id}`;
  const add = button(addDraft, "plus", t("lesson.add"), { class: "go" });
  let saving = Promise.resolve();
  let draft;

  /** Edits the lesson as it is now, which another window may have changed. Edits wait for each other.
   * `edit` changes the steps in place, and may return the key of the control that is to get the focus. */
  function change(edit) {
    const saved = saving.then(async () => {
      const { lesson: earlier_lesson } = await get(path);
      const lesson = [...earlier_lesson];
      const key = edit(lesson);
      await request("PATCH", path, { lesson, earlier_lesson });
      Object.assign(child, await get(path));
      const restoreFocus = keepFocus(plan);
      drawPlan();
      restoreFocus(key);
      if (document.activeElement === document.body) add.focus();
    });
    saving = saved.catch(() => {});
    return saved.then();
  }

  function addDraft() {
    const exercise = structuredClone(draft);
    return change((steps) => void steps.push(exercise));
  }

  function step(exercise, index) {
    const isThis = (each) => JSON.stringify(each) === JSON.stringify(exercise);
    /** Moves the step by so many places, or with null removes it. */
    const move = (icon, places) => (steps) => {
      const from = isThis(steps[index]) ? index : steps.findIndex(isThis);
      if (from < 0) return;
      steps.splice(from, 1);
      if (places === null) return `${icon}-${Math.min(from, steps.length - 1)}`;
      const to = clamp(from + places, 0, steps.length);
      steps.splice(to, 0, exercise);
      return `${icon}-${to}`;
    };
    const tool = (icon, text, places, atItsEnd) =>
      button(() => atItsEnd || change(move(icon, places)), icon, t(text), {
        ...bare(t(text)),
        "aria-disabled": atItsEnd,
        "data-key": `${icon}-${index}`,
      });
    const detail = {
      hold: `${number(exercise.seconds, 1)} s`,
      syllable: `${exercise.consonant}-`,
      test: t(`context.${exercise.context}`),
      point: t(`context.${exercise.context}`),
      pattern: exercise.patterns.map((name) => t(`pattern.${name}`)).join(", "),
    };
    const stage = child.stages[index];
    return html(
      "li",
      { "data-stage": stage },
      exerciseLabel(child, exercise),
      stageMark(stage),
      html("small", {}, stage === "foreign" ? t("lesson.foreign") : detail[exercise.kind]),
      html(
        "span",
        { class: "actions" },
        tool("up", "lesson.earlier", -1, index === 0),
        tool("down", "lesson.later", 1, index === child.lesson.length - 1),
        tool("bin", "lesson.remove", null, false),
      ),
    );
  }

  function drawPlan() {
    const start = link(`${homeOf(child)}/next`, "play", t("lesson.start"), { class: "go" });
    const steps = html("ol", { class: "plan" }, child.lesson.map(step));
    const ending = child.stages.includes("waiting") ? start : child.lesson_over && lessonOver();
    show(plan, child.lesson.length ? [steps, ending] : html("p", {}, t("lesson.empty")));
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
      kindsFor(setup, child)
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
    header(
      t("lesson.title", { name: child.name }),
      backLink(child),
      link(`${homeOf(child)}/words`, "photo", t("words.own")),
      link(`${homeOf(child)}/examples`, "speaker", t("example.title")),
      link(`${homeOf(child)}/files`, "download", t("files.take_home")),
    ),
    html(
      "main",
      { class: "lesson" },
      html("section", { class: "sheet" }, html("h2", {}, t("lesson.new")), kinds, picker, add),
      html("section", { class: "sheet" }, html("h2", {}, t("lesson.plan")), plan),
    ),
  ];
}
