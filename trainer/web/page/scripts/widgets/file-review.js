// What a file would add, change and delete for one child, with a box to tick for each thing that is here already.

import { messageOf, request } from "../api.js";
import { html, redraw } from "../dom.js";
import { dateOf, day, moment, number, percent, t } from "../text.js";
import { checkbox, field, homeOf, link, select } from "./controls.js";
import { goalSentence } from "./goal-list.js";

const LEFT_OUT = "";

const THINGS = {
  notes: (row) => `${t("note.one")}, ${day(dateOf(row.day))}: “${row.text}”`,
  goals: (row) => `${t("goal.one")}: ${goalSentence(row)}`,
  words: (row) => `${t("words.word")}: ${row.written ?? row.spelling}`,
  examples: (row) => `${t("example.one")}: ${row.name}`,
  attempts: (row) => t("review.attempt", { vowel: row.target, time: moment(row.time) }),
  vowel_sets: (row) => row.file_name,
  children: () => t("nav.settings"),
};

const stepName = ({ kind, vowels = [] }) =>
  [t(`exercise.${kind}`), ...vowels.map((ipa) => `/${ipa}/`)].join(" ");
const lessonText = (steps) => JSON.parse(steps).map(stepName).join(", ");
const asDay = (value) =>
  day(dateOf(value), value.length < 10 ? { year: "numeric", month: "long" } : undefined);
const languageName = (key) => (t(`language.${key}`).startsWith("language.") ? key : t(`language.${key}`));

/** Each field's name, and how its value reads if not as it is. */
const FIELDS = {
  lesson: ["nav.lesson", lessonText],
  tolerance: ["child.tolerance", (value) => number(value, 1)],
  animal: ["child.animal", (value) => t(`animal.${value}`)],
  look: ["child.look", (value) => t(`look.${value}`)],
  born: ["child.born", asDay],
  vowel_set: ["child.language", languageName],
  strict_about: [
    "review.strict_about",
    (names) => names.replace(/\w+/g, (name) => `${t(`remark.${name}`)};`),
  ],
  lowest_pitch: ["child.lowest_pitch"],
  highest_pitch: ["child.highest_pitch"],
  ruled_hit: ["report.verdict", (hit) => t(hit ? "report.hit" : "report.miss")],
  accepted: ["review.model", moment],
  time: ["report.time", moment],
  vowel: ["report.vowel", (ipa) => `/${ipa}/`],
  context: ["choose.context", (value) => t(`context.${value}`)],
  feedback: ["report.condition", (value) => t(value ? "report.feedback_short" : "report.blind_short")],
  percent: ["report.hit_rate", (value) => percent(value / 100)],
  due: ["goal.due", asDay],
  day: ["note.day", asDay],
  text: ["note.one"],
  spelling: ["words.word"],
  written: ["words.written"],
  judged: ["words.judged", (place) => place + 1],
};

function changeText({ table, row, field: name, theirs }) {
  if (!(name in FIELDS)) return [THINGS[table](row), html("small", {}, t(`review.other_${name}`))];
  const [title, read = String] = FIELDS[name];
  const [here, there] = [row[name], theirs].map((value) => (value !== null && read(value)) || "–");
  return [
    table === "notes" ? t("note.one") : THINGS[table](row),
    html("small", {}, `${t(title)}: `, html("del", {}, here), " → ", html("ins", {}, there)),
  ];
}

function proposalBox(proposal, ticked) {
  const { action, key, table, row, theirs } = proposal;
  const what = proposal.field ? changeText(proposal) : !action.endsWith("recordings") && THINGS[table](row);
  return checkbox([html("b", {}, t(`review.${action}`, { count: theirs })), " ", what], {
    checked: ticked ?? proposal.recommended,
    value: key,
    "data-action": action,
  });
}

function additions({ attempts, games, entries, combined }) {
  const line = (kind, text) => html("li", {}, html("b", {}, t(`review.${kind}`)), " ", text);
  const both = ({ table, row }) =>
    table === "children" ? `${t("nav.lesson")}: ${lessonText(row.lesson)}` : THINGS[table](row);
  return [
    attempts + games > 0 && line("adds", t("review.practice", { attempts, games })),
    entries.map(({ table, row }) => line("adds", THINGS[table](row))),
    combined.map((each) => line("both", both(each))),
  ]
    .flat()
    .filter(Boolean);
}

/** `plan` is the server's preview. `apply` carries out what is on show, and says whether all is settled. */
export function fileReview(file, restore, plan, children) {
  const element = html("li", { class: "review" });
  const asked = plan.outcome;
  let into =
    { merged: plan.child ?? undefined, added: "new" }[asked] ?? (asked === "merged" ? null : LEFT_OUT);
  let loading = Promise.resolve();

  const boxes = () => [...element.querySelectorAll("[data-action]")];
  const keys = (ticked) =>
    boxes()
      .filter((box) => box.checked === ticked)
      .map((box) => box.value)
      .join(" ");
  const query = () => ({ only: plan.number, restore, ...(into !== null && { into }) });

  async function choose({ target }) {
    into = target.value;
    if (into !== LEFT_OUT) [plan] = await request("POST", "files", file, query());
    draw();
  }

  function draw() {
    element.dataset.outcome = plan.outcome;
    if (plan.outcome === "failed")
      return redraw(element, html("p", { class: "form-problem" }, t(`error.${plan.kind}`)));
    const options = [
      [LEFT_OUT, t("review.leave_out")],
      ["new", t("review.new")],
      ...children.map(({ id, name }) => [String(id), t("review.same", { name })]),
    ];
    const menu = select(options, String(into), {
      onchange: (event) => (loading = choose(event)),
      "data-key": "into",
    });
    const lines = into === LEFT_OUT ? [] : additions(plan);
    const proposals = into === LEFT_OUT ? [] : plan.proposals;
    const isNew = into !== LEFT_OUT && plan.outcome === "added";
    redraw(
      element,
      into === null ? html("b", {}, plan.name) : field(plan.name_in_file, menu),
      ["namesake", "deleted"].includes(asked) &&
        html("p", {}, t(`review.${asked}`, { name: plan.name_in_file })),
      html("ul", {}, lines),
      proposals.map((each) => proposalBox(each, (restore && each.action === "recordings") || undefined)),
      isNew && html("small", {}, t("review.consent")),
      into !== LEFT_OUT && !isNew && !lines.length && !proposals.length && html("p", {}, t("review.nothing")),
    );
  }

  async function apply() {
    await loading;
    if (plan.outcome === "failed") return;
    if (into === LEFT_OUT)
      return redraw(element, html("p", {}, t("files.left_out", { name: plan.name_in_file })));
    const answers = { take: keys(true), keep: keys(false) };
    try {
      const [done] = await request("POST", "files", file, { ...query(), ...answers, apply: true });
      const answered = `${answers.take} ${answers.keep}`.split(" ");
      const stale = done.proposals?.some(({ key }) => !answered.includes(key));
      const outcome = done.outcome === "failed" ? `error.${done.kind}` : `files.${done.outcome}`;
      redraw(
        element,
        html(
          "div",
          { class: "entry" },
          html(
            "p",
            {},
            t(stale ? "files.stale" : outcome, done),
            done.attempts > 0 && ` ${t("files.attempts", done)}`,
          ),
          done.child && link(homeOf({ id: done.child }), "play", t("nav.home")),
        ),
      );
    } catch (error) {
      redraw(element, html("p", { class: "form-problem" }, messageOf(error)));
    }
  }

  draw();
  return { element, apply };
}
