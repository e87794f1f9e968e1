// The report's map: each target, and the way from the child's first day to the latest.

import { svg } from "../dom.js";
import { t } from "../text.js";
import { arrowPath, HEIGHT, spread, vowelPlane, WIDTH } from "./vowel-plane.js";

const [DOT, LABEL] = [6, 17];

export function progressMap(report) {
  const plane = vowelPlane(report.targets);
  const practised = Object.entries(report.vowels).filter(
    ([ipa, { latest }]) => latest && ipa in report.targets,
  );
  const dots = practised.map(([, { latest }]) => plane.point(latest));
  // Each label stands beside its dot and clear of all others, with a thread to its dot and its target's home.
  const labels = spread([
    ...dots.map(({ x, y }) => ({ x: x + 16, y: y - 16, radius: LABEL })),
    ...dots.map((dot) => ({ ...dot, radius: DOT, fixed: true })),
  ]);
  const zones = practised.map(([ipa]) => !report.glides[ipa] && plane.zone(report.zones[ipa]));
  const ways = practised.map(([ipa, { first }], index) => {
    const [from, to, label] = [first && plane.point(first), dots[index], labels[index]];
    const goal = plane.point(report.targets[ipa]);
    return [
      svg("path", { class: "thread", d: `M${label.x} ${label.y}L${to.x} ${to.y}L${goal.x} ${goal.y}` }),
      svg("path", { class: "goal", d: `M${goal.x - 5} ${goal.y}h10m-5-5v10` }),
      from && svg("circle", { class: "first", cx: from.x, cy: from.y, r: 4 }),
      from && svg("path", { class: "way", d: arrowPath(from, to, 4, DOT + 2, 9) }),
      svg("circle", { class: "latest", cx: to.x, cy: to.y, r: DOT }),
    ];
  });
  const names = practised.map(([ipa], index) => {
    const { x, y } = labels[index];
    return svg("g", { class: "said" }, svg("circle", { cx: x, cy: y, r: LABEL }), svg("text", { x, y }, ipa));
  });
  const axes = [
    svg("text", { class: "axis", x: 10, y: -14 }, t("report.front")),
    svg("text", { class: "axis", x: WIDTH - 10, y: -14, "text-anchor": "end" }, t("report.back")),
    svg("text", { class: "axis", x: 10, y: HEIGHT + 12 }, t("report.open")),
  ];
  const viewBox = `0 -30 ${WIDTH} ${HEIGHT + 60}`;
  return svg(
    "svg",
    { class: "progress-map", viewBox, role: "img", "aria-label": t("report.map") },
    axes,
    zones,
    ways,
    names,
  );
}
