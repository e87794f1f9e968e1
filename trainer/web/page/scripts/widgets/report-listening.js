// The report's tables of what the child hears, and of rhythm and intonation.

import { html } from "../dom.js";
import { icon } from "../drawings.js";
import { LING_ICONS } from "../scenes/listening-stages.js";
import { dateOf, day, number, percent, t } from "../text.js";
import { section, table, vowelCell } from "./report-figures.js";

const share = (right, tries) => (tries ? `${percent(right / tries)} (${right}/${tries})` : number(null));

export function contrastTable({ contrasts, set }) {
  const row = ({ vowels, hears, says }) => [
    html(
      "span",
      { class: "contrast-cell" },
      vowels.map((ipa) => vowelCell(set, ipa)),
    ),
    share(hears.right, hears.tries),
    share(says.right, says.tries),
  ];
  const headings = ["contrast", "hears", "says"].map((key) => t(`report.${key}`));
  return (
    contrasts.length > 0 &&
    section(
      t("report.hears_and_says"),
      table(headings, contrasts.map(row), { class: "contrasts" }),
      html("small", {}, t("report.hears_hint")),
    )
  );
}

export function lingTable({ ling }, { sounds, marks }) {
  const cell = (mark) =>
    mark in LING_ICONS
      ? html(
          "span",
          { role: "img", "aria-label": t(`ling.${mark}`), "data-mark": mark },
          icon(LING_ICONS[mark]),
        )
      : number(null);
  const rows = ling.map((check) => [
    day(dateOf(check.day)),
    ...sounds.map((sound) => cell(check.marks[sound])),
  ]);
  const legend = html(
    "small",
    {},
    marks.map((mark) => [icon(LING_ICONS[mark]), ` ${t(`ling.${mark}`)}  `]),
  );
  const headings = [t("note.day"), ...sounds.map((sound) => t(`ling.${sound}`))];
  return (
    ling.length > 0 && section(t("exercise.ling"), table(headings, rows, { class: "ling-checks" }), legend)
  );
}

export function patternTable({ patterns }) {
  const rows = Object.entries(patterns).map(([name, { hits, tries }]) => [
    t(`pattern.${name}`),
    share(hits, tries),
  ]);
  return (
    rows.length > 0 &&
    section(
      t("exercise.pattern"),
      table([t("choose.patterns"), t("report.hit_rate")], rows, { class: "patterns" }),
    )
  );
}
