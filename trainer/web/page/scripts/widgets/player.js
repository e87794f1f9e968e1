// Replays a recording: Pip on the map, the estimated mouth, and the spectrogram, all at the sound's time.

import { html, show } from "../dom.js";
import { number, t } from "../text.js";
import { answerBadge, DIRECTIONS } from "./answer-badge.js";
import { mouthOfSound, RESTING } from "./articulation.js";
import { button, round } from "./controls.js";
import { mouthViews } from "./mouth.js";
import { verdictCell } from "./report-attempts.js";
import { vowelCell } from "./report-figures.js";
import { spectrogram } from "./spectrogram.js";
import { vowelMap } from "./vowel-map.js";

const TRAIL_SECONDS = 0.25;

/** What a kept attempt was aimed at, and the answer that it got. */
function verdictOf(playback) {
  const { attempt } = playback;
  const badge = answerBadge();
  badge.answer(attempt.hit ? "hit" : "miss", attempt.advice);
  const aim = html("p", {}, t("recording.target"), " ", vowelCell(playback, attempt.target));
  return html("div", { class: "verdict" }, aim, html("p", {}, verdictCell(attempt)), badge.element);
}

export function player(playback, title, signal) {
  const { vowels, targets, frames, labels, seconds, attempt } = playback;
  const target = attempt && attempt.target in targets ? attempt.target : null;
  const sound = new Audio(URL.createObjectURL(playback.sound));
  const [map, mouth, picture] = [vowelMap(vowels), mouthViews(), spectrogram(playback, seek)];
  const oninput = (event) => seek(event.target.valueAsNumber);
  const slider = html("input", {
    type: "range",
    min: 0,
    max: seconds,
    step: 0.02,
    value: 0,
    "aria-label": t("report.time"),
    oninput,
  });
  const [control, clock] = [html("span"), html("output")];

  function draw(time) {
    const said = labels.find((label) => label.start <= time && time <= label.end)?.vowel ?? null;
    map.setPlaces(playback, target ? [target] : Object.keys(targets), target ?? said);
    const recent = frames.filter(
      (frame) => frame.spot && frame.time <= time && frame.time > time - TRAIL_SECONDS,
    );
    if (recent.length)
      for (const [index, frame] of recent.entries()) map.fly(frame.spot, frame.inside, index === 0);
    else
      map.land(
        attempt?.spot,
        attempt?.hit ? "pip-happy" : "pip",
        attempt?.hit === false && attempt.advice in DIRECTIONS,
      );
    mouth.draw(recent.length ? mouthOfSound(recent.at(-1).mouth) : RESTING);
    picture.showTime(time);
    slider.value = time;
    show(clock, `${number(time, 1)} / ${number(seconds, 1)} s`);
  }

  function seek(time) {
    sound.currentTime = time;
    draw(time);
  }

  function follow() {
    draw(sound.currentTime);
    if (!sound.paused) requestAnimationFrame(follow);
  }

  function showControl() {
    const [iconId, text] = sound.paused ? ["play", t("recording.play")] : ["pause", t("recording.pause")];
    const focused = control.contains(document.activeElement);
    show(
      control,
      button(() => (sound.paused ? sound.play() : sound.pause()), iconId, text, round(text, "go")),
    );
    if (focused) control.firstChild.focus();
  }

  sound.addEventListener("play", follow);
  for (const type of ["play", "pause"]) sound.addEventListener(type, showControl);
  signal.addEventListener("abort", () => {
    sound.pause();
    URL.revokeObjectURL(sound.src);
  });
  showControl();
  draw(0);

  const jump = (label) =>
    button(() => seek((label.start + label.end) / 2), null, label.vowel ?? "?", {
      title: `${number(label.start, 2)} s`,
    });
  const details = html(
    "section",
    { class: "sheet" },
    html("h2", {}, title),
    playback.warnings.map((kind) => html("p", { class: "form-problem" }, t(`error.${kind}`))),
    html("div", { class: "mouths" }, attempt && verdictOf(playback), mouth.front, mouth.side),
    html("div", { class: "labels" }, labels.length ? labels.map(jump) : t("recording.no_vowels")),
  );
  const timeline = html(
    "section",
    { class: "sheet timeline" },
    picture.element,
    html("div", { class: "transport" }, control, slider, clock),
  );
  // Play comes before the vowels' buttons, of which there may be hundreds.
  return [html("div", { class: "sea" }, map.element), timeline, details];
}
