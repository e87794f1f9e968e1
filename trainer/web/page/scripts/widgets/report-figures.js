// The figures of the report: the summary, the charts over time, and the table of vowels.

import { html } from "../dom.js";
import { vowelPicture } from "../drawings.js";
import { vowelOf } from "../exercises.js";
import { number, percent, t } from "../text.js";
import { markList, marksFor, marksOf } from "./change-marks.js";
import { CONDITIONS, chart, legend } from "./chart.js";
import { progressMap } from "./progress-map.js";

export const section = (title, ...content) => html("section", {}, html("h2", {}, title), content);

export const table = (headings, rows, attributes = {}) =>
  html(
    "table",
    attributes,
    html(
      "thead",
      {},
      html(
        "tr",
        {},
        headings.map((heading) => html("th", { scope: "col" }, heading)),
      ),
    ),
    html(
      "tbody",
      {},
      rows.map((cells) =>
        html(
          "tr",
          {},
          cells.map((cell) => html("td", {}, cell)),
        ),
      ),
    ),
  );

/** `set` is anything that has a list of `vowels`. */
export const vowelCell = (set, ipa) =>
  html("span", { class: "vowel-cell" }, vowelPicture(vowelOf(set, ipa)), `/${ipa}/`);

export function facts(items) {
  const item = ([key, value]) => html("div", {}, html("dt", {}, t(key)), html("dd", {}, value));
  return html("dl", {}, items.filter(([, value]) => value).map(item));
}

export function measures(corners) {
  const named = corners.map((ipa) => `/${ipa}/`);
  const needs = (vowels) => t("report.needs", { vowels: vowels.join(" ") });
  return [
    { key: "hit_rate", top: 1, format: percent },
    { key: "distance", top: 2, format: (value) => number(value, 1) },
    { key: "f2_range", top: 1000, format: number, missing: needs([named[0], named.at(-1)]) },
    {
      key: "area",
      top: 200000,
      format: (value) => number(value == null ? null : value / 1e6, 2),
      missing: needs(named),
    },
    { key: "pitch", step: 50, format: number, missing: t("report.unmeasured") },
    { key: "loudness", step: 10, format: number, missing: t("report.unmeasured") },
  ].map((measure) => ({ ...measure, title: t(`report.${measure.key}`) }));
}

/** A cell with two lines: with feedback above, without it below. */
const both = (figures, text) =>
  CONDITIONS.map((condition) =>
    html("div", { class: condition }, figures[condition] ? text(figures[condition]) : "–"),
  );

const confusionsOf = ({ confusions }) =>
  confusions
    .slice(0, 3)
    .map(([ipa, count]) => `${ipa} ×${count}`)
    .join(", ") || "–";

const figure = ({ title }, content) => html("figure", {}, html("figcaption", {}, title), content);

export function reportFigures(report) {
  const { span, step } = report;
  const marks = marksOf(report.changes);
  const all = measures(report.corners);
  const [hitRate, distance] = all;
  const small = { height: 96, dated: false };
  const summary = table(
    ["", t("report.attempts"), all.map(({ title }) => title)].flat(),
    CONDITIONS.map((condition) => {
      const figures = report.all[condition] ?? { attempts: 0 };
      return [
        t(`report.${condition}`),
        number(figures.attempts),
        ...all.map(({ key, format }) => format(figures[key])),
      ];
    }),
    { class: "summary" },
  );
  const vowels = table(
    ["vowel", "condition", "attempts", "hit_rate", "distance", "confusions", "over_time"].map((key) =>
      t(`report.${key}`),
    ),
    Object.entries(report.vowels).map(([ipa, figures]) => [
      vowelCell(report.set, ipa),
      CONDITIONS.map((condition) => html("div", { class: condition }, t(`report.${condition}_short`))),
      both(figures, ({ attempts }) => number(attempts)),
      both(figures, (each) => hitRate.format(each.hit_rate)),
      both(figures, (each) => distance.format(each.distance)),
      both(figures, confusionsOf),
      html(
        "span",
        { class: "small-charts" },
        [hitRate, distance].map((measure) =>
          figure(measure, chart(figures, measure, span, marksFor(marks, ipa), small)),
        ),
      ),
    ]),
    { class: "vowels" },
  );
  const charts = all.map((measure) => figure(measure, chart(report.all, measure, span, marks)));
  const remarks = report.remarks.map((key) => {
    const measure = { key, top: 0.2, format: percent, title: t(`remark.${key}`) };
    return figure(measure, chart(report.all, measure, span, marks));
  });
  const corners = report.corners.map((ipa) => `/${ipa}/`).join(" ");
  return [
    section(
      t("report.summary"),
      summary,
      html(
        "small",
        {},
        t("report.explained", { corners, overruled: report.overruled }),
        " ",
        t("report.voice_explained"),
      ),
    ),
    section(t(`report.by_${step}`), legend(), html("div", { class: "charts" }, charts), markList(marks)),
    remarks.length > 0 &&
      section(
        t("report.remarks"),
        html("small", {}, t("report.remarks_explained")),
        html("div", { class: "charts" }, remarks),
      ),
    section(t("report.by_vowel"), vowels),
    section(
      t("report.map"),
      html("div", { class: "beside" }, progressMap(report), html("small", {}, t("report.map_explained"))),
    ),
  ];
}
