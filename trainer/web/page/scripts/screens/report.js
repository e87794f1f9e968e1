// A child's report, for the screen and for paper.

import { address, get } from "../api.js";
import { html, redraw } from "../dom.js";
import { dateOf, day, number, t } from "../text.js";
import { backLink, button, header, homeOf, link } from "../widgets/controls.js";
import { reportAttempts } from "../widgets/report-attempts.js";
import { reportFigures, section, table } from "../widgets/report-figures.js";

function facts(items) {
  const item = ([key, value]) => html("div", {}, html("dt", {}, t(key)), html("dd", {}, value));
  return html("dl", {}, items.filter(([, value]) => value).map(item));
}

const fromTo = (texts) => [...new Set([texts[0], texts.at(-1)])].join(" – ");

/** The figures for one of the languages that the child has practised. */
function language(child, report, refresh, moreFacts = []) {
  const dates = Object.values(report.all)
    .flatMap((figures) => Object.keys(figures.days))
    .sort();
  const { set } = report;
  return [
    facts([
      ["child.language", set.language ? t(`language.${set.language}`) : set.language_title],
      ["report.period", fromTo(dates.map((each) => day(dateOf(each))))],
      ["report.scored_at", fromTo(report.tolerances.map((each) => number(each, 1)))],
      ...moreFacts,
    ]),
    report.demo && html("p", { class: "form-problem" }, t("report.demo")),
    dates.length
      ? [reportFigures(report, [dates[0], dates.at(-1)]), reportAttempts(child, report, refresh)]
      : html("p", {}, t("report.empty")),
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

export async function reportScreen({ child }) {
  const sheet = html("article", { class: "sheet report" });

  async function refresh() {
    const report = await get(`children/${child.id}/report`);
    redraw(
      sheet,
      language(child, report, refresh, [
        ["child.age", child.age && number(child.age, child.age % 1 ? 1 : 0)],
        ["report.date", day(new Date())],
      ]),
      report.other_sets.map((other) => [html("hr"), language(child, other, refresh)]),
      games(report),
      html("small", {}, t("report.limits")),
    );
  }

  await refresh();
  return [
    header(
      t("report.title", { name: child.name }),
      backLink(child),
      link(`${homeOf(child)}/recording`, "recording", t("nav.recording")),
      link(address(`children/${child.id}/attempts.csv`), "download", t("report.csv"), {
        download: `vowelscope-${child.name}.csv`,
      }),
      button(() => print(), "print", t("report.print")),
    ),
    html("main", {}, sheet),
  ];
}
