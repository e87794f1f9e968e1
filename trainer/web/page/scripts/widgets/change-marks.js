// The days on which the tolerance, a model or the scoring changed. Charts mark them by number.

import { html } from "../dom.js";
import { dateOf, day, number, t } from "../text.js";

export const marksOf = (changes) =>
  [...new Set(changes.map((change) => change.day))].map((isoDay, index) => ({
    number: index + 1,
    date: dateOf(isoDay),
    changes: changes.filter((change) => change.day === isoDay),
  }));

/** A change to another vowel's model isn't marked in this vowel's chart. */
export const marksFor = (marks, ipa) =>
  marks.filter(({ changes }) => changes.some(({ vowel = ipa }) => vowel === ipa));

const inWords = (change) =>
  t(`change.${change.kind}`, { ...change, from: number(change.from, 1), to: number(change.to, 1) });

export const markList = (marks) =>
  marks.length > 0 && [
    html("small", {}, t("report.changes")),
    html(
      "ol",
      { class: "changes" },
      marks.map(({ date, changes }) => html("li", {}, `${day(date)}: ${changes.map(inWords).join("; ")}`)),
    ),
  ];
