// The stage of the games for the voice itself: one large scene, and what to do now beside it.

import { html, set, show, svg } from "../dom.js";
import { t } from "../text.js";

/** `scene` has `cue(prompt)`, `backdrop(state)` and `figure(state, frame)`, for a picture of 900 × 560. */
export const voiceStage =
  (scene) =>
  ({ exercise, badge }) => {
    const [backdrop, figure] = [svg("g"), svg("g")];
    const cue = html("div", { class: "card cue" });
    let state = null;
    let drawn = null;

    function showCue(prompt) {
      if (cue.dataset.prompt === prompt) return;
      show(
        set(cue, { "data-prompt": prompt }),
        scene.cue(prompt),
        html("p", {}, t(`cue.${exercise.kind}.${prompt}`)),
      );
    }

    function frame({ meter, voiced }) {
      const look = `${meter.toFixed(2)} ${voiced}`;
      if (!state || look === drawn) return;
      drawn = look;
      show(figure, scene.figure(state, { meter, voiced }));
      // The train has reached its signal: the star comes when the voice stops.
      showCue(state.prompt === "go" && meter >= 1 ? "stop" : state.prompt);
    }

    function update(newState) {
      if (newState.finished) return;
      [state, drawn] = [newState, null];
      show(backdrop, scene.backdrop(state));
      frame({ meter: state.meter, voiced: false });
    }

    const picture = svg("svg", { viewBox: "0 0 900 560", "aria-hidden": true }, backdrop, figure);
    const element = html(
      "div",
      { class: "voice-stage" },
      html("div", { class: `landscape ${exercise.kind}` }, picture),
      cue,
      badge.element,
    );
    return { element, update, frame };
  };
