// The grown-up's buttons under a game. Each has a key.

import { html, redraw } from "../dom.js";
import { t } from "../text.js";
import { button } from "./controls.js";

function actions({ last, demonstrating, finished, prompts }, judgesVowels) {
  const ruled = last && last.hit !== null;
  const ofAttempts = [
    last?.hit
      ? { key: "h", icon: "cross", text: "rule.miss", command: { overrule: false }, enabled: ruled }
      : { key: "h", icon: "tick", text: "rule.hit", command: { overrule: true }, enabled: ruled },
    {
      key: "m",
      icon: "pin",
      text: last?.accepted ? "rule.unaccept" : "rule.accept",
      command: { accept: !last?.accepted },
      enabled: ruled,
    },
    { key: "x", icon: "bin", text: "rule.discard", command: { discard: true }, enabled: last },
  ];
  return [
    {
      key: "d",
      icon: "adult",
      text: demonstrating ? "rule.child" : "rule.demonstrate",
      command: { demonstrate: !demonstrating },
      enabled: !finished,
    },
    ...(judgesVowels ? ofAttempts : []),
    {
      key: "s",
      icon: "skip",
      text: "rule.skip",
      command: { skip: true },
      enabled: prompts.length && !finished && !demonstrating,
    },
  ];
}

export function therapistBar(judgesVowels, send, signal) {
  const element = html("footer", { class: "therapist-bar", role: "toolbar", "aria-label": t("rule.title") });

  function update(state) {
    const buttons = actions(state, judgesVowels).map(({ key, icon, text, command, enabled }) => {
      const attributes = { disabled: !enabled, "data-key": key, "aria-keyshortcuts": key };
      const control = button(() => send(command), icon, t(text), attributes);
      control.append(html("kbd", { "aria-hidden": true }, key.toUpperCase()));
      return control;
    });
    redraw(element, buttons);
  }

  function onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    element.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`)?.click();
  }

  document.addEventListener("keydown", onKey, { signal });
  return { element, update };
}
