// A child's report, for the screen and for paper.

import { address, get } from "../api.js";
import { html, redraw } from "../dom.js";
import { dateOf, day, number, t } from "../text.js";
import { backLink, button, header, homeOf, link } from "../widgets/controls.js";
import { reportAttempts } from "../widgets/report-attempts.js";
import { reportFigures, section, table } from "../widgets/report-figures.js";

function facts(child, days) {
  const period = days[0] && [...new Set(days)].map((each) => day(dateOf(each))).join(" – ");
  const items = [
    ["child.age", child.age && number(child.age, child.age % 1 ? 1 : 0)],
    ["child.language", child.language ? t(`language.${child.language}`) : child.language_title],
    ["child.tolerance", number(child.tolerance, 1)],
    ["report.period", period],
    ["report.date", day(new Date())],
  ];
  const item = ([key, value]) => html("div", {}, html("dt", {}, t(key)), html("dd", {}, value));
  return html("dl", {}, items.filter(([, value]) => value).map(item));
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
    const dates = Object.values(report.all)
      .flatMap((figures) => Object.keys(figures.days))
      .sort();
    const days = [dates[0], dates.at(-1)];
    redraw(
      sheet,
      facts(child, days),
      report.demo && html("p", { class: "form-problem" }, t("report.demo")),
      dates.length ? reportFigures(child, report, days) : html("p", {}, t("report.empty")),
      games(report),
      dates.length > 0 && reportAttempts(child, report, refresh),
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
