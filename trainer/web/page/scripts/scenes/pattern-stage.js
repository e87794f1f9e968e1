// "Say it like me": the pattern is a road over time, and the child's voice is drawn on it.

import { clamp, html, set, show, svg } from "../dom.js";
import { around, toy } from "../drawings.js";
import { t } from "../text.js";

const [WIDTH, HEIGHT, LEFT, SEMITONE] = [900, 560, 90, 30];
const SHORTEST_SCALE_SECONDS = 1.6;
const BREAK_SECONDS = 0.065;

const widthOf = (decibels) => clamp(1 + decibels / 14, 0.45, 1.6);
const endOf = (strokes) => strokes.at(-1).at(-1)[0];

/** Louder is thicker. `at` turns seconds and semitones into a point. */
function drawn(strokes, at, thickness, look) {
  return strokes.map((stroke) => {
    const level = Math.max(...stroke.map(([, , decibels]) => decibels));
    const points = stroke.map(([time, semitones]) => at(time, semitones));
    return svg("path", {
      class: look,
      d: `M${points[0]}L${points.join("L")}`,
      "stroke-width": thickness * widthOf(level),
    });
  });
}

function middlePitch(strokes) {
  const pitches = strokes.flat().map(([, semitones]) => semitones);
  return (Math.min(...pitches) + Math.max(...pitches)) / 2;
}

/** A small picture of a pattern, for menus. Its strokes are those of a usual vowel of one second. */
export function patternPicture(strokes, attributes = {}) {
  const scale = 64 / Math.max(endOf(strokes), 2);
  const at = (time, semitones) => [
    50 + scale * (time - endOf(strokes) / 2),
    50 - 6 * (semitones - middlePitch(strokes)),
  ];
  return svg(
    "svg",
    { viewBox: "0 0 100 100", "aria-hidden": true, ...attributes },
    drawn(strokes, at, strokes.length > 1 ? 5 : 12, "pattern-line"),
  );
}

export function patternStage({ badge }) {
  const [road, voice, pip] = [svg("g"), svg("g"), svg("g")];
  const cue = html("div", { class: "card cue" });
  let [state, waiting, strokes, at] = [null, null, [], null];
  let judged = false;

  function drawVoice(stretch = 1) {
    show(
      voice,
      drawn(strokes, (time, semitones) => at(time * stretch, semitones), 20, "voice-line"),
    );
    const [time, semitones] = strokes.at(-1)?.at(-1) ?? [0, 0];
    show(pip, toy(strokes.length ? "pip-singing" : "pip", around(...at(time * stretch, semitones), 84)));
  }

  function drawRoad(newState) {
    [state, waiting, strokes] = [newState, null, []];
    const scale = (WIDTH - 2 * LEFT) / Math.max(endOf(state.path), SHORTEST_SCALE_SECONDS);
    const middle = middlePitch(state.path);
    at = (time, semitones) => [
      Math.min(LEFT + time * scale, WIDTH - 30),
      clamp(HEIGHT / 2 - SEMITONE * (semitones - middle), 30, HEIGHT - 30),
    ];
    // Thinner where syllables stand close, so that they don't run together.
    const thickness = Math.min(
      110,
      ...state.path
        .slice(1)
        .map((stroke, index) => 0.6 * scale * (stroke[0][0] - state.path[index].at(-1)[0])),
    );
    show(road, drawn(state.path, at, Math.max(thickness, 24), "pattern-road"));
    show(
      set(cue, { "data-prompt": state.prompt }),
      toy("pip-singing"),
      html("p", {}, t(`pattern.${state.prompt}`)),
    );
    drawVoice();
  }

  /** A hit stays on its own road until the next prompt is ready. */
  function update(newState) {
    if (
      newState.finished ||
      JSON.stringify(newState.path) + newState.results === JSON.stringify(state?.path) + state?.results
    )
      return;
    if (badge.element.dataset.outcome === "hit") waiting = newState;
    else drawRoad(newState);
  }

  function frame({ point }) {
    if (!point || !state) return;
    if (waiting) drawRoad(waiting);
    const last = strokes.at(-1)?.at(-1);
    if (!last || point[0] < last[0] || judged) strokes = [[point]];
    else if (point[0] - last[0] > BREAK_SECONDS) strokes.push([point]);
    else strokes.at(-1).push(point);
    judged = false;
    drawVoice();
  }

  /** Unless the pattern is about length, a finished try is stretched in time to fit its road. */
  function answer(outcome) {
    if (outcome === "ready" && waiting) drawRoad(waiting);
    if (!strokes.length || !endOf(strokes)) return;
    judged = true;
    if (!["long", "short", "usual"].includes(state.prompt)) drawVoice(endOf(state.path) / endOf(strokes));
  }

  const picture = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": true }, road, voice, pip);
  const element = html(
    "div",
    { class: "voice-stage" },
    html("div", { class: "landscape pattern" }, picture),
    cue,
    badge.element,
  );
  return { element, update, frame, answer };
}
