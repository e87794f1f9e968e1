// Where formants lie on a map: front vowels at the left and open ones low, as in a head that faces left.

import { between, clamp, svg } from "../dom.js";

export const WIDTH = 640;
export const HEIGHT = 460;
const EDGE = 22;
/** The map reaches this far beyond the outermost vowels, in natural-log units. */
const MARGIN = 0.17;

/** `targets` maps each vowel to its home, [F1, F2]. */
export function vowelPlane(targets) {
  const [down, across] = [0, 1].map((formant) => {
    const homes = Object.values(targets).map((target) => Math.log(target[formant]));
    const [low, high] = [Math.min(...homes), Math.max(...homes)];
    return { middle: (low + high) / 2, span: Math.max(high - low + 2 * MARGIN, 1) };
  });
  const exactly = ([f1, f2]) => ({
    x: WIDTH / 2 - ((Math.log(f2) - across.middle) * (WIDTH - 2 * EDGE)) / across.span,
    y: HEIGHT / 2 + ((Math.log(f1) - down.middle) * (HEIGHT - 2 * EDGE)) / down.span,
  });
  function point(formants) {
    const { x, y } = exactly(formants);
    return { x: clamp(x, EDGE, WIDTH - EDGE), y: clamp(y, EDGE, HEIGHT - EDGE) };
  }
  const outline = (corners) => `M${corners.map((corner) => Object.values(exactly(corner))).join("L")}Z`;
  /** A zone's polygons, filled over their own outlines so that they show as one shape. */
  const zone = (polygons, look = "") =>
    svg(
      "g",
      { class: `zone ${look}` },
      ["edge", "inner"].map((part) => svg("path", { class: part, d: polygons.map(outline).join("") })),
    );
  return { point, zone };
}

/** Nudges discs ({ x, y, radius }) apart until none covers another, as /æ/ would cover /ɛ/. A `fixed` one stays. */
export function spread(discs) {
  // Discs in the very same spot need a first push in some direction.
  const nudged = (disc, index) => ({
    ...disc,
    x: disc.x + Math.cos(index) / 9,
    y: disc.y + Math.sin(index) / 9,
  });
  const moved = discs.map((disc, index) => (disc.fixed ? disc : nudged(disc, index)));
  for (let round = 0; round < 150; round++) {
    let deepest = 0;
    for (const one of moved.filter((each) => !each.fixed)) {
      for (const other of moved.filter((each) => each !== one)) {
        const apart = Math.hypot(one.x - other.x, one.y - other.y) || 1;
        const overlap = Math.max(0, one.radius + other.radius + 2 - apart);
        const push = overlap / apart / (other.fixed ? 1 : 2);
        one.x = clamp(between(one.x, other.x, -push), one.radius, WIDTH - one.radius);
        one.y = clamp(between(one.y, other.y, -push), one.radius, HEIGHT - one.radius);
        deepest = Math.max(deepest, overlap);
      }
    }
    if (deepest < 0.5) break;
  }
  return moved;
}

/** A path from one point toward another with an arrowhead, stopping short of both by the gaps. */
export function arrowPath(from, to, startGap, endGap, head) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  if (length < startGap + endGap + head) return "";
  const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
  const at = (along, aside = 0) => `${from.x + dx * along - dy * aside} ${from.y + dy * along + dx * aside}`;
  const end = length - endGap;
  return `M${at(startGap)}L${at(end)}M${at(end - head, head * 0.7)}L${at(end)}L${at(end - head, -head * 0.7)}`;
}
