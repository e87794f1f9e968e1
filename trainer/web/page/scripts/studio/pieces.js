// A piece is a stretch of spectrogram and frames, as the server sends it. Times are seconds of the sound.

import { bytesOf } from "../api.js";

const LIVE_SECONDS = 10;

export class Piece {
  constructor(layout, sent) {
    this.layout = layout;
    this.step = sent.step;
    this.firstColumn = sent.first_column;
    this.firstFrame = sent.first_frame;
    this.shades = bytesOf(sent.shades);
    this.frames = new Float32Array(bytesOf(sent.frames).buffer);
    this.peak = this.shades.reduce((most, shade) => Math.max(most, shade), 0);
  }

  get columns() {
    return this.shades.length / this.layout.rows;
  }

  get frameCount() {
    return this.frames.length / this.layout.fields.length;
  }

  /** Calls `visit(time, value)` for each frame in which the field is known. It allocates nothing. */
  each(field, start, end, visit) {
    const { fields, frame_seconds: seconds } = this.layout;
    const column = fields.indexOf(field);
    const flag = fields.indexOf(`${field}_estimated`);
    const last = Math.min(Math.floor(end / seconds) - this.firstFrame, this.frameCount - 1);
    for (let index = Math.max(Math.ceil(start / seconds) - this.firstFrame, 0); index <= last; index++) {
      const value = this.frames[index * fields.length + column];
      const estimated = flag >= 0 && this.frames[index * fields.length + flag] > 0;
      if (value) visit((this.firstFrame + index) * seconds, value, estimated);
    }
  }

  /** The frame's fields by name, with null for those that aren't known. */
  frameAt(time) {
    const { fields, frame_seconds: seconds } = this.layout;
    const index = Math.round(time / seconds) - this.firstFrame;
    if (index < 0 || index >= this.frameCount) return null;
    const values = fields.map((name, column) => [name, this.frames[index * fields.length + column] || null]);
    return { time, ...Object.fromEntries(values) };
  }

  get newest() {
    return (this.firstFrame + this.frameCount - 1) * this.layout.frame_seconds;
  }
}

/** The latest seconds of the live sound, in arrays that never grow. */
export class RollingPiece extends Piece {
  static seconds = LIVE_SECONDS;
  /** In shades a second. A slow fall keeps a pause from turning the room's noise black. */
  static peakFall = 0.5;

  constructor(layout, step) {
    super(layout, { step, shades: "", frames: "" });
    this.shades = new Uint8Array(Math.round(LIVE_SECONDS / step) * layout.rows);
    this.frames = new Float32Array(Math.round(LIVE_SECONDS / layout.frame_seconds) * layout.fields.length);
    this.firstColumn = -this.columns;
    this.firstFrame = -this.frameCount;
  }

  add(news) {
    const { rows, fields } = this.layout;
    this.firstColumn = roll(this.shades, this.firstColumn, news.shades, news.firstColumn, rows);
    this.firstFrame = roll(this.frames, this.firstFrame, news.frames, news.firstFrame, fields.length);
    this.peak = Math.max(news.peak, this.peak - RollingPiece.peakFall * news.columns * news.step);
  }
}

/** Puts the new rows at the array's end, after zeros for any that were lost. Returns its new first row. */
function roll(values, first, added, addedAt, width) {
  const shift = (addedAt - first) * width + added.length - values.length;
  if (shift <= 0) return first;
  values.copyWithin(0, Math.min(shift, values.length));
  values.fill(0, Math.max(values.length - shift, 0));
  values.set(added, values.length - added.length);
  return first + shift / width;
}
