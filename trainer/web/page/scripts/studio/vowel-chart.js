// The vowel chart: a mark for each vowel, the voice's trail, and what has been learned of the speaker.

import { between } from "../dom.js";
import { t } from "../text.js";
import { fitted, nameOf, write } from "./look.js";

/** In an average man's voice. */
const RANGE = { f1: [200, 1050], f2: [560, 2900] };
const TICKS = { f1: [200, 300, 400, 500, 700, 1000, 1400], f2: [700, 1000, 1500, 2000, 3000, 4000] };
const MARGIN = { left: 10, right: 42, top: 24, bottom: 10 };
const TRAIL_SECONDS = 0.6;
const MOVE_MILLISECONDS = 500;
const REACH = 16;
const LATEST = 30;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export function vowelChart(canvas, look) {
  const still = document.createElement("canvas");
  let drawn = null;
  let zones = { from: null, to: null, since: 0 };
  let point = (_f1, _f2) => [0, 0];

  /** The voice's size, from the latest vowels until something has been learned. */
  function sizeOf({ learning, marks }) {
    const sizes = marks.slice(-LATEST).flatMap((mark) => (mark.vowel ? [mark.size] : []));
    return learning.size ?? sizes.sort((one, other) => one - other)[sizes.length >> 1] ?? 1;
  }

  function axes(width, height, stretch) {
    const share = (hertz, range) => Math.log(hertz / stretch / range[0]) / Math.log(range[1] / range[0]);
    return (f1, f2) => [
      between(width - MARGIN.right, MARGIN.left, share(f2, RANGE.f2)),
      between(MARGIN.top, height - MARGIN.bottom, share(f1, RANGE.f1)),
    ];
  }

  const placeOf = ({ f1, f2, size }, { scaled }) => (scaled ? point(f1 / size, f2 / size) : point(f1, f2));

  function drawGrid(context, width, height, { scaled }) {
    const [right, bottom, soft] = [width - MARGIN.right, height - MARGIN.bottom, look["soft-ink"]];
    Object.assign(context, { fillStyle: look.panel, font: look.font(11) });
    context.fillRect(0, 0, width + 1, height + 1);
    for (const hertz of TICKS.f1) {
      const y = Math.round(point(hertz, 1000)[1]);
      if (y < MARGIN.top || y > bottom - 12) continue;
      context.fillStyle = look.line;
      context.fillRect(MARGIN.left, y, right - MARGIN.left, 1);
      write(context, hertz, right + 5, y, soft, "left");
    }
    for (const hertz of TICKS.f2) {
      const x = Math.round(point(500, hertz)[0]);
      if (x < MARGIN.left + 34 || x > right) continue;
      context.fillStyle = look.line;
      context.fillRect(x, MARGIN.top, 1, bottom - MARGIN.top);
      write(context, hertz, x, MARGIN.top - 10, soft);
    }
    write(context, "F2", MARGIN.left, MARGIN.top - 10, look.f2, "left");
    write(context, "F1", right + 5, bottom, look.f1, "left");
    write(context, t(scaled ? "studio.axes_scaled" : "studio.axes_own"), MARGIN.left, bottom, soft, "left");
  }

  /** Each zone's points, on their way from where they were. They are kept in an average man's voice. */
  function movingZones(learning, now) {
    const share = calm.matches ? 1 : Math.min((now - zones.since) / MOVE_MILLISECONDS, 1);
    const eased = 1 - (1 - share) ** 3;
    const current = zones.to?.map((zone, vowel) =>
      zone.map((hertz, index) =>
        hertz.map((each, axis) => between(zones.from[vowel][index][axis], each, eased)),
      ),
    );
    if (zones.learning === learning) return current;
    const size = learning.size ?? 1;
    const to = Object.values(learning.zones).map((zone) => zone.map(([f1, f2]) => [f1 / size, f2 / size]));
    zones = { from: current ?? to, to, since: now, learning };
    return zones.from;
  }

  function outline(context, points, factor) {
    context.beginPath();
    for (const [f1, f2] of points) context.lineTo(...point(f1 * factor, f2 * factor));
    context.closePath();
  }

  function drawMarks(context, view) {
    view.marks.forEach((mark, index) => {
      if (!mark.f1) return;
      const colour = look.vowel(nameOf(mark));
      const old = view.isMicrophone && index < view.marks.length - LATEST;
      Object.assign(context, {
        fillStyle: colour,
        strokeStyle: colour,
        lineWidth: 1.3,
        globalAlpha: old ? 0.45 : 0.9,
      });
      context.beginPath();
      context.arc(...placeOf(mark, view), nameOf(mark) ? 3.6 : 2, 0, 2 * Math.PI);
      context[mark.learned ? "fill" : "stroke"]();
    });
    context.globalAlpha = 1;
  }

  function drawStill(view, width, height, now) {
    const { context } = fitted(still, width, height);
    const { learning, scaled } = view;
    const size = sizeOf(view);
    const [factor, labels, target] = [
      scaled ? 1 : size,
      Object.keys(learning.zones),
      learning.practice?.place,
    ];
    // The axes move in steps, so that the marks stay put while the size settles.
    point = axes(width, height, scaled ? 1 : Math.round(size * 10) / 10);
    drawGrid(context, width, height, view);
    const moving = movingZones(learning, now);
    moving.forEach(([, ...points], vowel) => {
      const colour = look.vowel(labels[vowel]);
      outline(context, points, factor);
      Object.assign(context, { fillStyle: colour, strokeStyle: colour, lineWidth: 1, globalAlpha: 0.07 });
      context.fill();
      context.globalAlpha = target ? 0.3 : 0.55;
      context.stroke();
    });
    context.globalAlpha = 1;
    if (target) {
      // A cross and no region, since a verdict rests on more than these two axes.
      const [x, y] = point(target[0] * factor, target[1] * factor);
      context.fillStyle = look.ink;
      for (const away of [-26, 10]) {
        context.fillRect(x + away, y - 1, 16, 2);
        context.fillRect(x - 1, y + away, 2, 16);
      }
    }
    drawMarks(context, view);
    for (const [label, f1, f2] of learning.representatives) {
      const [x, y] = placeOf({ f1, f2, size }, view);
      context.beginPath();
      for (const [dx, dy] of [
        [0, -8],
        [8, 0],
        [0, 8],
        [-8, 0],
      ])
        context.lineTo(x + dx, y + dy);
      context.closePath();
      Object.assign(context, { strokeStyle: look.vowel(label), lineWidth: 1.5 });
      context.stroke();
    }
    Object.assign(context, { font: look.font(19, "600"), strokeStyle: look.panel, lineWidth: 3 });
    Object.assign(context, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    moving.forEach(([[f1, f2]], vowel) => {
      const [x, y] = point(f1 * factor, f2 * factor);
      context.strokeText(labels[vowel], x, y - 16);
      write(context, labels[vowel], x, y - 16, look.vowel(labels[vowel]));
    });
  }

  function drawTrail(context, view) {
    let before = /** @type {{ time: number, place: number[] }?} */ (null);
    const end = view.moment - view.origin;
    Object.assign(context, { strokeStyle: look.ink, fillStyle: look.ink, lineCap: "round" });
    view.piece.each("in_vowel", end - TRAIL_SECONDS, end, (time) => {
      const frame = view.piece.frameAt(time);
      if (!frame.f1) return;
      const [place, freshness] = [placeOf(frame, view), 1 - (end - time) / TRAIL_SECONDS];
      Object.assign(context, { globalAlpha: 0.8 * freshness, lineWidth: 1 + 2.5 * freshness });
      context.beginPath();
      context.moveTo(...(before && time - before.time < 0.025 ? before.place : place));
      context.lineTo(...place);
      context.stroke();
      before = { time, place };
    });
    if (before) {
      context.beginPath();
      context.arc(...before.place, 6, 0, 2 * Math.PI);
      context.fill();
    }
    context.globalAlpha = 1;
  }

  /** Returns whether the zones are still moving. */
  function draw(view, now) {
    const { context, width, height } = fitted(canvas);
    const basis = [view.marks, view.learning, view.scaled, look.panel, canvas.width, canvas.height];
    const moving = !zones.settled;
    if (moving || basis.some((each, index) => each !== drawn?.[index])) {
      drawStill(view, width, height, now);
      zones.settled = now - zones.since >= MOVE_MILLISECONDS;
      drawn = basis;
    }
    context.drawImage(still, 0, 0, width, height);
    const ringed = view.mark ?? (view.live ? view.marks.at(-1) : null);
    if (ringed?.f1) {
      context.beginPath();
      context.arc(...placeOf(ringed, view), 11, 0, 2 * Math.PI);
      Object.assign(context, {
        strokeStyle: view.mark ? look.ink : look.vowel(nameOf(ringed)),
        lineWidth: 2,
      });
      context.stroke();
    }
    if (view.piece && view.moment != null) drawTrail(context, view);
    return !zones.settled;
  }

  function markAt({ offsetX, offsetY }, view) {
    let [nearest, least] = [null, REACH];
    for (const mark of view.marks.filter((each) => each.f1)) {
      const [x, y] = placeOf(mark, view);
      const distance = Math.hypot(x - offsetX, y - offsetY);
      if (distance <= least) [nearest, least] = [mark, distance];
    }
    return nearest;
  }

  return { draw, markAt };
}
