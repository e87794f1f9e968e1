// Where formants lie on a map: front vowels at the left and open ones low, as in a head that faces left.

import { between, clamp } from "../dom.js";

export const WIDTH = 640;
export const HEIGHT = 460;
const MARGIN = { x: 96, y: 78 };
const EDGE = 26;

/** `targets` maps each vowel to [F1, F2, radius], the radius in natural-log units. */
export function vowelPlane(targets) {
  const [down, across] = [0, 1].map((formant) => {
    const logs = Object.values(targets).map((target) => Math.log(target[formant]));
    const [low, high] = [Math.min(...logs), Math.max(...logs)];
    return { middle: (low + high) / 2, span: Math.max(high - low, 0.6) };
  });
  const scale = { x: (WIDTH - 2 * MARGIN.x) / across.span, y: (HEIGHT - 2 * MARGIN.y) / down.span };
  const point = ([f1, f2]) => ({
    x: clamp(WIDTH / 2 - (Math.log(f2) - across.middle) * scale.x, EDGE, WIDTH - EDGE),
    y: clamp(HEIGHT / 2 + (Math.log(f1) - down.middle) * scale.y, EDGE, HEIGHT - EDGE),
  });
  /** A sound that is nearer to another vowel is seldom a hit, so the ring stops short of the neighbours. */
  function zone(target) {
    const others = Object.values(targets).filter((other) => other !== target);
    const apart = others.map((other) =>
      Math.hypot(Math.log(other[0] / target[0]), Math.log(other[1] / target[1])),
    );
    const radius = Math.min(target[2], Math.max(target[2] / 2, 0.6 * Math.min(...apart)));
    const { x, y } = point(target);
    return { cx: x, cy: y, rx: radius * scale.x, ry: radius * scale.y };
  }
  return { point, zone };
}

/** Nudges points apart until discs of this radius no longer cover each other, as /æ/ would cover /ɛ/. */
export function spread(points, radius) {
  const moved = points.map((point, index) => ({ x: point.x + index / 100, y: point.y }));
  for (let round = 0; round < 30; round++) {
    for (const one of moved) {
      for (const other of moved.filter((each) => each !== one)) {
        const apart = Math.hypot(one.x - other.x, one.y - other.y);
        const push = Math.max(0, 2.1 * radius - apart) / apart / 2;
        one.x = clamp(between(one.x, other.x, -push), radius, WIDTH - radius);
        one.y = clamp(between(one.y, other.y, -push), radius, HEIGHT - radius);
      }
    }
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
