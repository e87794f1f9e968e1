// A child's report, for the screen and for paper.

import { address, get } from "../api.js";
import { html, redraw, set } from "../dom.js";
import { dateOf, day, daySpan, number, t } from "../text.js";
import { backLink, button, header, homeOf, link } from "../widgets/controls.js";
import { goalList } from "../widgets/goal-list.js";
import { datesAddress, datesIn, periodPicker } from "../widgets/period-picker.js";
import { reportAttempts } from "../widgets/report-attempts.js";
import { reportComparison } from "../widgets/report-comparison.js";
import { facts, reportFigures, section, table } from "../widgets/report-figures.js";
import { contrastTable, lingTable, patternTable } from "../widgets/report-listening.js";

const fromTo = (texts) => [...new Set([texts[0], texts.at(-1)])].join(" – ");

/** The figures for one of the languages that the child has practised. The rest is shown only once. */
function language(
  child,
  report,
  dates,
  refresh,
  { moreFacts = [], goals = null, gamesAndNotes = null } = {},
) {
  const { set, span } = report;
  const practised = span.length > 0;
  return [
    facts([
      ["child.language", set.language ? t(`language.${set.language}`) : set.language_title],
      ["report.period", practised && daySpan(...span)],
      ["report.scored_at", fromTo(report.tolerances.map((each) => number(each, 1)))],
      ...moreFacts,
    ]),
    report.demo && html("p", { class: "form-problem" }, t("report.demo")),
    goals,
    report.compared && reportComparison(report, dates),
    practised ? reportFigures(report) : html("p", {}, t("report.empty")),
    contrastTable(report),
    gamesAndNotes,
    practised && reportAttempts(child, report, refresh),
  ];
}

function games(report) {
  const rows = Object.entries(report.games).map(([kind, { played, won }]) => [
    t(`exercise.${kind}`),
    played,
    won,
  ]);
  return (
    rows.length > 0 &&
    section(
      t("report.games"),
      table(
        ["exercise", "played", "won"].map((key) => t(`report.${key}`)),
        rows,
        { class: "played" },
      ),
    )
  );
}

const notes = (report) =>
  report.notes.length > 0 &&
  section(
    t("note.title"),
    report.notes.map((note) =>
      html("p", { class: "note" }, html("small", {}, day(dateOf(note.day))), note.text),
    ),
  );

export async function reportScreen({ setup, child, detail, signal }) {
  const sheet = html("article", { class: "sheet report" });
  const csv = link("", "download", t("report.csv"), { download: `vowelscope-${child.name}.csv` });
  const parents = link("", "adult", t("summary.link"));
  const path = `children/${child.id}`;
  let dates = datesIn(detail);

  function draw(report) {
    const moreFacts = [
      ["child.age", child.age && number(Math.floor(child.age))],
      ["report.date", day(new Date())],
    ];
    const goals = child.goals.length > 0 && section(t("goal.today"), goalList(setup, child));
    const gamesAndNotes = [lingTable(report, setup.ling), patternTable(report), games(report), notes(report)];
    redraw(
      sheet,
      language(child, report, dates, refresh, { moreFacts, goals, gamesAndNotes }),
      report.unknown_sets > 0 && html("p", { class: "form-problem" }, t("report.unknown_sets")),
      report.in_the_future > 0 &&
        !dates.last &&
        html("p", { class: "form-problem" }, t("report.in_the_future", report)),
      report.other_sets.map((other) => [html("hr"), language(child, other, dates, refresh)]),
      html("small", {}, t("report.limits")),
    );
    set(csv, { href: address(`${path}/attempts.csv`, dates) });
    set(parents, { href: `${homeOf(child)}/summary/${datesAddress(dates)}` });
  }

  async function load() {
    const asked = dates;
    const report = await get(`${path}/report`, asked);
    if (asked === dates) draw(report);
  }

  /** After a ruling, which may move a goal too. */
  async function refresh() {
    Object.assign(child, await get(path));
    await load();
  }

  function choose(chosen) {
    if (signal.aborted) return;
    dates = chosen;
    history.replaceState(null, "", `${homeOf(child)}/report/${datesAddress(dates)}`);
    load();
  }

  await load();
  return [
    header(
      t("report.title", { name: child.name }),
      backLink(child),
      link(`${homeOf(child)}/recording`, "recording", t("nav.recording")),
      csv,
      parents,
      button(() => print(), "print", t("report.print")),
    ),
    html("main", {}, periodPicker(dates, choose), sheet),
  ];
}
