// A child's goals with the progress toward them, and the therapist's notes.

import { get, request } from "../api.js";
import { html } from "../dom.js";
import { vowelName } from "../exercises.js";
import { dateOf, day, daysFromToday, percent, t } from "../text.js";
import { backLink, button, dateInput, field, header, select } from "../widgets/controls.js";
import { deleteButton, draftKeys, editButton, openForm } from "../widgets/entries.js";
import { goalList, goalSentence } from "../widgets/goal-list.js";

const TERM_DAYS = 84;
const PERCENTS = [50, 60, 70, 80, 90, 100];
const QUOTED_LETTERS = 60;

/** Adds the entry, or changes it if it has been saved before. */
const put = (path, { uid }, values) =>
  uid ? request("PUT", `${path}/${uid}`, values) : request("POST", path, values);

function goalsSheet({ setup, child, reload }) {
  const path = `children/${child.id}/goals`;
  const usual = {
    vowel: child.weakest[0],
    context: "word",
    feedback: false,
    percent: 80,
    due: daysFromToday(TERM_DAYS),
  };

  function edit(goal) {
    const menu = (name, label, options) => field(t(label), select(options, goal[name], { name }));
    const fields = [
      menu(
        "vowel",
        "report.vowel",
        child.vowels.map((vowel) => [vowel.ipa, vowelName(vowel)]),
      ),
      menu(
        "context",
        "choose.context",
        setup.contexts.map((each) => [each, t(`context.${each}`)]),
      ),
      menu(
        "percent",
        "report.hit_rate",
        PERCENTS.map((each) => [each, percent(each / 100)]),
      ),
      menu("feedback", "report.condition", [
        [false, t("report.blind")],
        [true, t("report.feedback")],
      ]),
      field(t("goal.due"), dateInput("due", goal.due)),
    ];
    const save = (form) =>
      put(path, goal, {
        vowel: form.vowel.value,
        context: form.context.value,
        percent: Number(form.percent.value),
        feedback: form.feedback.value === "true",
        due: form.due.value,
      });
    openForm(t("goal.one"), html("div", { class: "two-columns" }, fields), save, reload);
  }

  const tools = (goal) => [
    editButton(() => edit(goal), goal.uid),
    deleteButton(`${path}/${goal.uid}`, goalSentence(goal), reload),
  ];
  return html(
    "section",
    { class: "sheet" },
    html("h2", {}, t("nav.goals")),
    html(
      "nav",
      {},
      button(() => edit(usual), "plus", t("goal.add"), {
        class: "go",
        "data-key": "add-goal",
        "data-first-focus": true,
      }),
    ),
    child.goals.length > 0 && goalList(setup, child, tools),
    html("small", {}, t("goal.explained", { window: setup.goal_window })),
  );
}

async function notesSheet({ child, reload }) {
  const path = `children/${child.id}/notes`;

  function edit(note) {
    const text = html("textarea", { name: "text", rows: 7, autofocus: true }, note.text);
    const fields = [field(t("note.day"), dateInput("day", note.day)), field(t("note.one"), text)];
    openForm(
      t("note.one"),
      fields,
      (form) => put(path, note, { day: form.day.value, text: text.value }),
      reload,
      `${path}/${note.uid ?? ""}`,
    );
  }

  const notes = await get(path);
  const blank = { day: daysFromToday(0) };
  const unsaved = [blank, ...notes]
    .filter((note) => draftKeys().includes(`${path}/${note.uid ?? ""}`))
    .map((note) => button(() => edit(note), "edit", t("note.unsaved"), { class: "danger" }));
  const item = (note) =>
    html(
      "li",
      { class: "entry" },
      html("p", { class: "note" }, html("small", {}, day(dateOf(note.day))), note.text),
      editButton(() => edit(note), note.uid),
      deleteButton(`${path}/${note.uid}`, [...note.text].slice(0, QUOTED_LETTERS).join(""), reload),
    );
  return html(
    "section",
    { class: "sheet" },
    html("h2", {}, t("note.title")),
    html(
      "nav",
      {},
      button(() => edit(blank), "plus", t("note.add"), { "data-key": "add-note" }),
      unsaved,
    ),
    html("ul", { class: "notes" }, notes.map(item)),
  );
}

export async function goalsScreen(context) {
  const { child } = context;
  return [
    header(t("goal.title", { name: child.name }), backLink(child)),
    html("main", { class: "two-sheets" }, goalsSheet(context), await notesSheet(context)),
  ];
}
