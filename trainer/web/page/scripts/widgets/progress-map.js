// The report's map: each target, and the way from the child's first day to the latest.

import { svg } from "../dom.js";
import { t } from "../text.js";
import { arrowPath, HEIGHT, vowelPlane, WIDTH } from "./vowel-plane.js";

export function progressMap(report) {
  const plane = vowelPlane(report.targets);
  const practised = Object.entries(report.vowels);
  const zones = practised.map(([ipa]) => {
    const zone = plane.zone(report.targets[ipa]);
    return [svg("ellipse", zone), svg("text", { class: "target", x: zone.cx, y: zone.cy }, ipa)];
  });
  const ways = practised
    .filter(([, { latest }]) => latest)
    .map(([ipa, { first, latest }]) => {
      const [from, to] = [plane.point(first ?? latest), plane.point(latest)];
      return [
        first && svg("circle", { class: "first", cx: from.x, cy: from.y, r: 5 }),
        svg("path", { d: arrowPath(from, to, 5, 18, 9) }),
        svg("circle", { class: "latest", cx: to.x, cy: to.y, r: 16 }),
        svg("text", { class: "said", x: to.x, y: to.y }, ipa),
      ];
    });
  const axes = [
    svg("text", { class: "axis", x: 10, y: 16 }, t("report.front")),
    svg("text", { class: "axis", x: WIDTH - 10, y: 16, "text-anchor": "end" }, t("report.back")),
    svg("text", { class: "axis", x: 10, y: HEIGHT - 14 }, t("report.open")),
  ];
  return svg(
    "svg",
    { class: "progress-map", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": t("report.map") },
    axes,
    zones,
    ways,
  );
}
