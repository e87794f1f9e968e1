// A measure over the days: a solid line with dots for attempts with feedback, a dashed one with squares without.

import { between, html, svg } from "../dom.js";
import { dateOf, day, t } from "../text.js";

export const CONDITIONS = ["feedback", "blind"];

const marker = (condition, x, y, ...children) =>
  condition === "feedback"
    ? svg("circle", { cx: x, cy: y, r: 3.5 }, children)
    : svg("rect", { x: x - 4, y: y - 4, width: 8, height: 8 }, children);

export const legend = () =>
  html(
    "p",
    { class: "legend" },
    CONDITIONS.map((condition) => [
      svg(
        "svg",
        { viewBox: "0 0 40 14", class: `series ${condition}` },
        svg("path", { d: "M0 7h40" }),
        marker(condition, 20, 7),
      ),
      t(`report.${condition}`),
    ]),
  );

/** The next round number up, so that the axis and its middle read easily. */
function roundUp(value) {
  const unit = 10 ** Math.floor(Math.log10(value));
  return unit * [1, 2, 3, 4, 6, 8, 10].find((step) => step * unit >= value);
}

/** The axis. One with a `step`, such as pitch, has no use for zero and closes in on its values. */
function rangeOf(values, { top, step }) {
  if (!step) return [Math.min(0, ...values), roundUp(Math.max(top, ...values))];
  return [
    step * Math.floor(Math.min(...values) / step - 0.25),
    step * Math.ceil(Math.max(...values) / step + 0.25) + 0, // Adding 0 turns -0 into 0.
  ];
}

/** All charts of a report share `days`, its first and last day. `measure` has a key, a title, a format and a least top or a step. */
export function chart(figures, measure, days, marks, { height = 170, dated = true } = {}) {
  const series = CONDITIONS.map((condition) =>
    Object.entries(figures[condition]?.days ?? {})
      .map(([date, each]) => ({ date: dateOf(date), value: each[measure.key] }))
      .filter(({ value }) => value != null),
  );
  const values = series.flat().map(({ value }) => value);
  if (!values.length) return html("p", { class: "no-chart" }, measure.missing);
  const [low, high] = rangeOf(values, measure);
  const box = {
    left: dated ? 60 : 84,
    right: 294,
    top: marks.length ? 28 : 14,
    bottom: height - (dated ? 26 : 12),
  };
  const [first, last] = days.map(dateOf);
  const x = (date) =>
    between(box.left + 10, box.right - 6, last > first ? (date - first) / (last - first) : 0.5);
  const y = (value) => between(box.bottom, box.top, (value - low) / (high - low));

  const floor = measure.step ? low : 0;
  const grid = (dated ? [floor, (floor + high) / 2, high] : [floor, high]).map((value) => [
    svg("path", { class: "grid", d: `M${box.left} ${y(value)}H${box.right}` }),
    svg("text", { x: box.left - 5, y: y(value) + 5, "text-anchor": "end" }, measure.format(value)),
  ]);
  const dates = (
    last > first
      ? [
          [first, "start"],
          [last, "end"],
        ]
      : [[first, "middle"]]
  ).map(([date, anchor]) => svg("text", { x: x(date), y: height - 5, "text-anchor": anchor }, day(date)));
  // A number that would run into the one before it is left to the list; its line stays.
  const changes = marks.map(({ date, number }, index) =>
    svg(
      "g",
      { class: "change" },
      svg("path", { d: `M${x(date)} ${box.top - 4}V${box.bottom}` }),
      !(index && x(date) - x(marks[index - 1].date) < 26) &&
        svg("text", { x: x(date), y: box.top - 7, "text-anchor": "middle" }, number),
    ),
  );
  const lines = series.map((points, index) =>
    svg(
      "g",
      { class: `series ${CONDITIONS[index]}` },
      svg("polyline", { points: points.map(({ date, value }) => `${x(date)},${y(value)}`).join(" ") }),
      points.map(({ date, value }) =>
        marker(
          CONDITIONS[index],
          x(date),
          y(value),
          svg("title", {}, `${day(date)}: ${measure.format(value)}`),
        ),
      ),
    ),
  );
  return svg(
    "svg",
    { class: "chart", viewBox: `0 0 300 ${height}`, role: "img", "aria-label": measure.title },
    grid,
    dated && dates,
    changes,
    lines,
  );
}
