// Draws the sound over time: named vowels, spectrogram with formants, pitch, and a TextGrid's tiers.

import { clamp } from "../dom.js";
import { number, t } from "../text.js";
import { fitted, nameOf, noteName, noteNumber, write } from "./look.js";

const LEFT = 46;
const RIGHT = 8;
const LANE = 26;
const RULER = 22;
const PITCH_SHARE = 0.22;
const RANGE_DB = 55;
/** A shade that the darkest never falls below, so that a silent room stays pale. */
const LEAST_PEAK = { live: 150, still: 110 };
const LEAST_PITCH_RANGE = 14;
const TICKS = [0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20];

const rgb = (hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));

/** `view` says what to show, and `tiers` are the TextGrid's. */
export function lanes(canvas, look, tiers) {
  const picture = document.createElement("canvas");
  const ramp = new Uint8ClampedArray(4 * 256);
  let pixels = null;
  let notes = [43, 67];
  let geometry = null;

  function measure(width, height, { start, span, layout }) {
    const top = (layout.rows - 0.5) * layout.row_hertz;
    const tierHeight = Math.min(LANE, (0.35 * height) / tiers.length);
    const bottom = height - RULER - tiers.length * tierHeight;
    const pitchTop = bottom - Math.round(PITCH_SHARE * bottom);
    const scale = (width - LEFT - RIGHT) / span;
    const x = (time) => LEFT + (time - start) * scale;
    return { width, height, tierHeight, bottom, pitchTop, scale, top, x, start, end: start + span };
  }

  function drawSpectrogram(context, { piece, origin, live }, { x, start, end, pitchTop, scale }) {
    const { rows, shades_a_decibel: shades } = piece.layout;
    const first = Math.max(Math.floor((start - origin) / piece.step) - piece.firstColumn, 0);
    const count = Math.min(Math.ceil((end - origin) / piece.step) - piece.firstColumn, piece.columns) - first;
    if (count <= 0) return;
    const peak = Math.max(piece.peak, LEAST_PEAK[live ? "live" : "still"]);
    const [quiet, loud] = [rgb(look.panel), rgb(look.loudest)];
    for (let shade = 0; shade < 256; shade++) {
      const share = clamp(1 + (shade - peak) / (RANGE_DB * shades)) ** 1.6;
      for (let part = 0; part < 3; part++)
        ramp[4 * shade + part] = quiet[part] + (loud[part] - quiet[part]) * share;
      ramp[4 * shade + 3] = 255;
    }
    if (!pixels || pixels.width < count) {
      Object.assign(picture, { width: count + 8, height: rows });
      pixels = new ImageData(picture.width, rows);
    }
    const [colours, target, stride] = [
      new Uint32Array(ramp.buffer),
      new Uint32Array(pixels.data.buffer),
      pixels.width,
    ];
    for (let column = 0, at = first * rows; column < count; column++) {
      for (let row = rows - 1; row >= 0; row--) target[row * stride + column] = colours[piece.shades[at++]];
    }
    picture.getContext("2d").putImageData(pixels, 0, 0);
    const left = x(origin + (piece.firstColumn + first) * piece.step);
    // The lowest row is centred on 0 Hz.
    context.drawImage(
      picture,
      0,
      0,
      count,
      rows - 0.5,
      left,
      LANE,
      count * piece.step * scale,
      pitchTop - LANE,
    );
  }

  function drawFormants(context, { piece, origin }, { x, start, end, pitchTop, scale, top }) {
    const size = clamp(0.008 * scale, 2.5, 5);
    for (const formant of ["f1", "f2", "f3"]) {
      context.fillStyle = look[formant];
      piece.each(formant, start - origin, end - origin, (time, hertz, estimated) => {
        const [across, down] = [x(time + origin), pitchTop - (hertz / top) * (pitchTop - LANE)];
        const height = estimated ? 1 : size;
        if (hertz < top) context.fillRect(across - size / 2, down - height / 2, size, height);
      });
    }
  }

  /** The lane keeps its range for as long as the voice stays inside it. */
  function followPitch({ piece, origin }, { start, end }) {
    const sung = [];
    piece.each("f0", start - origin, end - origin, (_, hertz) => sung.push(noteNumber(hertz)));
    if (sung.length < 10) return;
    sung.sort((one, other) => one - other);
    const [low, high] = [0.04, 0.96].map((share) => sung[Math.floor(share * sung.length)]);
    const room = Math.max((LEAST_PITCH_RANGE - (high - low)) / 2, 2);
    const tooWide = notes[1] - notes[0] > 1.7 * (high - low + 2 * room);
    if (low < notes[0] || high > notes[1] || tooWide)
      notes = [Math.floor(low - room), Math.ceil(high + room)];
  }

  function drawPitch(context, view, { x, start, end, pitchTop, bottom, width }) {
    const y = (note) => bottom - 6 - ((note - notes[0]) / (notes[1] - notes[0])) * (bottom - pitchTop - 12);
    const every = [1, 2, 3, 4, 6, 12].find((step) => y(0) - y(step) >= 15) ?? 24;
    for (let note = Math.ceil(notes[0] / every) * every; note <= notes[1]; note += every) {
      context.fillStyle = look.line;
      context.fillRect(LEFT, Math.round(y(note)), width - LEFT - RIGHT, 1);
      if (y(note) > pitchTop + 9)
        write(context, noteName(note), LEFT - 5, y(note), look["soft-ink"], "right");
    }
    let before = -1;
    context.beginPath();
    view.piece?.each("f0", start - view.origin, end - view.origin, (time, hertz) => {
      const down = y(noteNumber(hertz));
      if (down < pitchTop || down > bottom) return;
      context[time - before < 0.015 ? "lineTo" : "moveTo"](x(time + view.origin), down);
      before = time;
    });
    Object.assign(context, { strokeStyle: look.pitch, lineWidth: 2, lineJoin: "round" });
    context.stroke();
  }

  function drawVowels(context, { marks, mark: chosen }, { x, start, end, bottom }) {
    let reached = 0;
    context.font = look.font(15, "600");
    for (const mark of marks) {
      if (mark.end < start || mark.start > end) continue;
      const [left, right, name] = [x(mark.start), x(mark.end), nameOf(mark) ?? "?"];
      context.fillStyle = look.vowel(name);
      context.fillRect(left, LANE - 4, Math.max(right - left - 1, 1), 3);
      if (mark.number === chosen?.number) {
        context.strokeStyle = look.vowel(name);
        context.strokeRect(left, 1, right - left, bottom - 1);
      }
      const [middle, half] = [(left + right) / 2, context.measureText(name).width / 2];
      if (middle - half < reached) continue;
      write(context, name, middle, LANE / 2 - 2, look.vowel(name));
      reached = middle + half + 2;
    }
  }

  function drawTiers(context, { x, start, end, bottom, tierHeight, width }) {
    context.font = look.font(13);
    tiers.forEach(({ intervals }, index) => {
      const top = bottom + index * tierHeight;
      for (const [from, to, label] of intervals) {
        if (to < start || from > end) continue;
        context.fillStyle = look["soft-ink"];
        for (const edge of [from, to]) context.fillRect(Math.round(x(edge)), top, 1, tierHeight);
        const [left, right] = [Math.max(x(from), LEFT), Math.min(x(to), width - RIGHT)];
        if (context.measureText(label).width < right - left)
          write(context, label, (left + right) / 2, top + tierHeight / 2, look.ink);
      }
    });
  }

  function drawPointers(context, { selection, cursor, playhead }, { x, height }) {
    context.fillStyle = look.adult;
    for (const time of [...(selection ?? [cursor]), playhead]) {
      if (time != null) context.fillRect(x(time) - 0.5, LANE, 1.5, height - RULER - LANE);
    }
    if (!selection) return;
    context.globalAlpha = 0.14;
    context.fillRect(x(selection[0]), LANE, x(selection[1]) - x(selection[0]), height - RULER - LANE);
    context.globalAlpha = 1;
  }

  function drawScales(context, { x, start, end, scale, pitchTop, bottom, tierHeight, top, width, height }) {
    const soft = look["soft-ink"];
    context.font = look.font(11);
    for (let hertz = 1000; hertz < top; hertz += 1000)
      write(context, hertz, LEFT - 5, pitchTop - (hertz / top) * (pitchTop - LANE), soft, "right");
    write(context, "Hz", LEFT - 5, LANE + 4, soft, "right");
    const tick = TICKS.find((each) => each * scale > 70) ?? TICKS.at(-1);
    const decimals = Math.max(-Math.floor(Math.log10(tick)), 0);
    for (let index = Math.max(Math.ceil(start / tick), 0); index * tick <= end; index++) {
      const across = x(index * tick);
      context.fillRect(across, height - RULER, 1, 4);
      if (across < width - 24)
        write(context, `${number(index * tick, decimals)} s`, across, height - 10, soft);
    }
    tiers.forEach(({ name }, index) => {
      const short = name.length > 7 ? `…${name.slice(-6)}` : name;
      write(context, short, LEFT - 3, bottom + (index + 0.5) * tierHeight, soft, "right");
    });
    context.fillStyle = look.line;
    for (const y of [LANE, pitchTop, bottom, ...tiers.map((_, index) => bottom + (index + 1) * tierHeight)])
      context.fillRect(LEFT, Math.round(y), width - LEFT - RIGHT, 1);
    for (const [index, name] of ["f1", "f2", "f3"].entries())
      write(context, name.toUpperCase(), 8 + 15 * index, 9, look[name]);
    write(context, t("studio.pitch"), LEFT + 4, pitchTop + 10, look.pitch, "left");
  }

  function draw(view) {
    const { context, width, height } = fitted(canvas);
    geometry = measure(width, height, view);
    Object.assign(context, { fillStyle: look.panel, font: look.font(11), lineWidth: 1 });
    context.fillRect(0, 0, width + 1, height + 1);
    if (view.piece) followPitch(view, geometry);
    drawPitch(context, view, geometry);
    context.save();
    context.beginPath();
    context.rect(LEFT, 0, width - LEFT - RIGHT, height);
    context.clip();
    if (view.piece) {
      drawSpectrogram(context, view, geometry);
      drawFormants(context, view, geometry);
    }
    drawVowels(context, view, geometry);
    drawTiers(context, geometry);
    drawPointers(context, view, geometry);
    context.restore();
    drawScales(context, geometry);
  }

  /** What lies under a pointer: a time, and the lane of the vowels, a frequency or a tier's interval. */
  function at({ offsetX, offsetY }) {
    const { start, end, scale, pitchTop, bottom, tierHeight, top } = geometry;
    const time = clamp(start + (offsetX - LEFT) / scale, start, end);
    const inSpectrogram = offsetY >= LANE && offsetY < pitchTop;
    const intervals = tiers[Math.floor((offsetY - bottom) / tierHeight)]?.intervals;
    return {
      time,
      onVowels: offsetY < LANE,
      hertz: inSpectrogram ? (top * (pitchTop - offsetY)) / (pitchTop - LANE) : null,
      interval: offsetY >= bottom && intervals?.find(([from, to]) => from <= time && time < to),
    };
  }

  return { draw, at };
}
