// What the studio shows: which stretch, live or still, with what selected or playing. It draws nothing.

import { address, get } from "../api.js";
import { clamp } from "../dom.js";
import { Piece, RollingPiece } from "./pieces.js";

const USUAL_SPAN = 5;
const SHORTEST_SPAN = 0.1;
const COLUMNS = 1600;
/** How far the picture glides on while it waits for the next block. */
const GLIDE_SECONDS = 0.03;

export class View {
  mark = null;
  selection = null;
  cursor = null;
  playhead = null;
  piece = null;
  scaled = false;
  #rolling = null;
  #arrived = 0;
  #loading = false;
  #audio = new Audio();
  #playedFrom = null;

  /** `shown` is the query that names the recording, if any. `onChange` is called when the picture changes. */
  constructor(state, shown, onChange) {
    const { origin, recording } = state;
    this.layout = state.layout;
    this.kept = state.kept;
    /** @type {import("../messages").Mark[]} */
    this.marks = state.marks;
    /** @type {import("../messages").Learning} */
    this.learning = state.learning;
    this.origin = origin;
    this.shown = shown;
    this.onChange = onChange;
    this.live = this.isMicrophone = !recording;
    this.end = origin + state.end;
    this.span = recording ? clamp(state.end, SHORTEST_SPAN, USUAL_SPAN) : USUAL_SPAN;
    this.start = recording ? origin : this.end - this.span;
    this.#audio.onended = this.#audio.onerror = () => this.stop();
    if (recording) this.#load();
  }

  /** The earliest time that still has its sound. */
  get first() {
    return this.isMicrophone ? Math.max(this.end - this.kept.seconds, 0) : this.origin;
  }

  get playing() {
    return this.#playedFrom !== null;
  }

  /** The time that the trail and the figures are about. */
  get moment() {
    return this.live ? this.piece?.newest : (this.playhead ?? this.cursor);
  }

  hear(message) {
    const news = new Piece(this.layout, message);
    this.#rolling ??= new RollingPiece(this.layout, news.step);
    this.#rolling.add(news);
    [this.end, this.#arrived] = [message.end, performance.now()];
    if (this.live) this.piece = this.#rolling;
    this.onChange();
  }

  /** Marks that are here already are replaced. */
  addMarks(marks) {
    const older = this.marks.filter((mark) => mark.number < (marks[0]?.number ?? Infinity));
    this.setMarks([...older, ...marks].slice(-this.kept.marks));
  }

  setMarks(marks) {
    this.marks = marks;
    this.mark = marks.find((each) => each.number === this.mark?.number) ?? null;
    this.onChange();
  }

  /** Moves on with the clock. Returns whether it will go on moving. */
  advance(now) {
    const waited = (now - this.#arrived) / 1000;
    if (this.live) {
      // It never steps back, though blocks come unevenly.
      this.start = clamp(this.end + Math.min(waited, GLIDE_SECONDS) - this.span, this.start, Infinity);
    } else if (this.playing) {
      this.playhead = this.#playedFrom + this.#audio.currentTime;
      if (this.playhead > this.start + this.span + GLIDE_SECONDS) this.scrollTo(this.playhead);
    }
    return this.playing || (this.live && waited < 1);
  }

  setLive(live) {
    this.live = live;
    if (!live) return void this.#load();
    this.stop();
    this.span = Math.min(this.span, RollingPiece.seconds);
    Object.assign(this, { mark: null, selection: null, cursor: null, piece: this.#rolling });
    this.start = this.end - this.span;
  }

  scrollTo(start) {
    const last = this.end - this.span;
    this.start = clamp(start, Math.min(this.first, last), last);
    this.#load();
  }

  /** By a factor of the span, around the selection or the cursor if that is in view. */
  zoom(factor, around = this.selection ? (this.selection[0] + this.selection[1]) / 2 : this.cursor) {
    const share = around == null ? 0.5 : (around - this.start) / this.span;
    const kept = share >= 0 && share <= 1 ? share : 0.5;
    const longest = this.live ? RollingPiece.seconds : Math.min(this.kept.seconds, this.end - this.first);
    const span = clamp(this.span * factor, SHORTEST_SPAN, Math.max(longest, SHORTEST_SPAN));
    const start = this.start + kept * (this.span - span);
    this.span = span;
    if (!this.live) return this.scrollTo(start);
    this.start = this.end - span;
    this.onChange();
  }

  point(time, selection = null) {
    Object.assign(this, { cursor: time, selection, mark: null });
    if (time < this.start || time > this.start + this.span) this.scrollTo(time - this.span / 2);
    this.onChange();
  }

  /** Shows it, if its sound is still there, and plays it. */
  choose(mark) {
    const kept = mark.start >= this.first;
    if (kept) this.point((mark.start + mark.end) / 2);
    else this.cursor = this.selection = null;
    this.mark = mark;
    this.#play({ mark: mark.number }, kept ? mark.start - 0.05 : Number.NaN);
  }

  /** The selection, or else all that is in view. */
  play() {
    const [start, end] = this.selection ?? [this.start, this.start + this.span];
    const from = Math.max(start, this.first);
    this.#play({ start: from - this.origin, end: Math.max(end - this.origin, 0) }, from);
  }

  stop() {
    this.#audio.pause();
    this.#playedFrom = this.playhead = null;
    this.onChange();
  }

  #play(query, from) {
    this.#audio.src = address("studio/sound", { ...this.shown, ...query, at: performance.now() });
    this.#playedFrom = from;
    // It fails if there is no loudspeaker, or if another sound takes its place.
    this.#audio.play().catch((error) => error.name === "AbortError" || this.stop());
    this.onChange();
  }

  /** One request at a time, and then another if the view has moved meanwhile. */
  async #load() {
    this.onChange();
    if (this.#loading) return;
    this.#loading = true;
    const { start, span, end } = this;
    const [from, to] = [start, Math.min(start + span, end)].map((time) => Math.max(time - this.origin, 0));
    try {
      const columns = Math.max(Math.round((COLUMNS * (to - from)) / span), 1);
      const sent = await get("studio/stretch", { ...this.shown, start: from, end: to, columns });
      if (!this.live) this.piece = new Piece(this.layout, sent);
    } finally {
      this.#loading = false;
    }
    if (!this.live && (start !== this.start || span !== this.span)) this.#load();
    this.onChange();
  }
}
