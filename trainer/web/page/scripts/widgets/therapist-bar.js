// The grown-up's buttons under a game. Each has a key.

import { html, redraw } from "../dom.js";
import { t } from "../text.js";
import { button } from "./controls.js";

const action = (key, icon, text, command, enabled) => ({ key, icon, text, command, enabled });

/** The vowel whose model "Undo the model" takes away: the one just judged, the one asked for, or the game's. */
const movedVowel = ({ pins, last, prompt, prompts }) =>
  [last?.target, prompt, ...prompts].find((vowel) => vowel in pins);

function actions(state) {
  const { last, demonstrating } = state;
  const ruled = last && last.hit !== null;
  const moved = movedVowel(state);
  const ofModels = [
    action("m", "pin", t("rule.accept"), { accept: true }, ruled && !last.accepted),
    moved && action("n", "unpin", `${t("rule.unaccept")} /${moved}/`, { drop_model: moved }, true),
  ];
  const turn = t(demonstrating ? "rule.child" : "rule.demonstrate");
  return [
    action("d", "adult", turn, { demonstrate: !demonstrating }, !state.finished),
    last?.hit
      ? action("h", "cross", t("rule.miss"), { overrule: false }, ruled)
      : action("h", "tick", t("rule.hit"), { overrule: true }, ruled),
    ...ofModels.filter(Boolean),
    action("x", "bin", t("rule.discard"), { discard: true }, last),
    action("s", "skip", t("rule.skip"), { skip: true }, state.can_skip),
    action("z", "undo", t("rule.undo"), { undo: true }, state.can_undo),
  ];
}

/** `keys` are those of the buttons that the game has. */
export function therapistBar(keys, send, signal) {
  const element = html("footer", { class: "therapist-bar", role: "toolbar", "aria-label": t("rule.title") });

  function update(state) {
    const offered = actions(state).filter(({ key }) => keys.includes(key));
    const buttons = offered.map(({ key, icon, text, command, enabled }) => {
      // Not `disabled`, which would throw the keyboard's focus onto another button.
      const attributes = { "aria-disabled": !enabled, "data-key": key, "aria-keyshortcuts": key };
      const control = button(() => enabled && send(command), icon, text, attributes);
      control.append(html("kbd", { "aria-hidden": true }, key.toUpperCase()));
      return control;
    });
    const remarks = state.last?.remarks.map((name) => t(`remark.${name}`)).join(" · ");
    redraw(element, buttons, html("small", { class: "remarks", role: "status" }, remarks));
  }

  function onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.target.matches("select"))
      return;
    element.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`)?.click();
  }

  document.addEventListener("keydown", onKey, { signal });
  return { element, update };
}
