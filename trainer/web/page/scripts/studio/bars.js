// The two rows of buttons: one for moving through the sound, and one for what is learned.

import { html, set } from "../dom.js";
import { t } from "../text.js";
import { bare, button, checkbox } from "../widgets/controls.js";

const keyed = (name, key) => ({ ...bare(`${t(`studio.${name}`)} (${key})`), "data-key": name });

export function transport(view, act) {
  const small = (name, onclick, iconId, key) =>
    button(onclick, iconId, t(`studio.${name}`), keyed(name, key));
  const toggle = {
    "data-key": "toggle",
    class: view.live ? "steady" : "steady go",
    "aria-keyshortcuts": "Space",
  };
  const play = t(view.playing ? "studio.stop" : "recording.play");
  return [
    view.isMicrophone &&
      button(
        act.toggle,
        view.live ? "pause" : "microphone",
        t(view.live ? "recording.pause" : "studio.listen"),
        toggle,
      ),
    button(act.play, view.playing ? "stop" : "play", play, { ...bare(`${play} (P)`), "data-key": "play" }),
    small("previous", act.previous, "previous", ","),
    small("next", act.next, "skip", "."),
    small("zoom_out", act.zoomOut, "minus", "−"),
    small("zoom_in", act.zoomIn, "plus", "+"),
  ];
}

export function scrollbar(view, act) {
  const element = html("input", {
    type: "range",
    step: "any",
    "aria-label": t("studio.scroll"),
    oninput: ({ target }) => act.scrollTo(target.valueAsNumber),
  });
  function update() {
    set(element, { min: view.first, max: Math.max(view.end - view.span, view.first + 0.01) });
    element.value = view.live ? element.max : view.start;
  }
  return { element, update };
}

export function learningBar(view, act) {
  const { adapt, undo, practice } = view.learning;
  const undoing = undo ? t(`studio.undo_${undo.kind}`, undo) : t("studio.undo");
  const tick = (name, checked, onchange, disabled) =>
    checkbox(t(`studio.${name}`), {
      checked,
      disabled,
      "data-key": name,
      onchange: ({ target }) => onchange(target.checked),
    });
  return [
    tick("scaled", view.scaled, (on) => {
      view.scaled = on;
      view.onChange();
    }),
    view.isMicrophone &&
      tick("adapt", adapt && !practice, (on) => act({ do: "adapt", on }), Boolean(practice)),
    view.isMicrophone &&
      button(() => act({ do: "calibrate" }), null, t("studio.calibrate"), { "data-key": "calibrate" }),
    view.isMicrophone &&
      button(() => act({ do: "clear" }), "bin", t("studio.clear"), {
        ...bare(t("studio.clear")),
        "data-key": "clear",
      }),
    button(() => act({ do: "undo" }), "undo", undoing, {
      disabled: !undo,
      "data-key": "undo",
      "aria-keyshortcuts": "Z",
    }),
  ];
}
