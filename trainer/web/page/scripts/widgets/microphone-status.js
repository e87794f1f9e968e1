// Shows whether the microphone is open, says why when it can't be, and offers the others.

import { get, request } from "../api.js";
import { clamp, html, set, show } from "../dom.js";
import { icon } from "../drawings.js";
import { t } from "../text.js";
import { button, field, select } from "./controls.js";

const CAN_BE_RESTARTED = ["taken", "failed", "closed"];
const UNTROUBLED = ["starting", "on", "off"];

export const levelShare = (decibels) => clamp((decibels + 65) / 65);

/** A choice takes effect at once: `send` is the live socket's, and a game goes on where it is. */
export async function microphoneMenu({ demo, preferences }, send) {
  const names = demo ? [] : await get("microphones");
  const options = [...new Set([preferences.microphone, ...names])]
    .filter(Boolean)
    .map((name) => [name, name]);
  async function onchange(event) {
    preferences.microphone = event.target.value || null;
    await request("PATCH", "preferences", { microphone: preferences.microphone });
    send({ reopen: true });
  }
  const menu = select([["", t("microphone.default")], ...options], preferences.microphone ?? "", {
    onchange,
    disabled: demo,
  });
  return field(t("microphone.choose"), menu);
}

/** With `send`, a notice of trouble has a button that opens the menu of microphones in its place.
 * `texts` is the group that has the notices. */
export function microphoneStatus({ setup, reload }, send, texts = "microphone") {
  const bar = html("span", { class: "level" });
  const light = html("span", { class: "microphone" });
  const problem = html("div", { class: "problem", role: "alert", hidden: true });

  async function offerMenu({ currentTarget }) {
    const menu = await microphoneMenu(setup, send);
    currentTarget.replaceWith(menu);
    menu.control.focus();
  }

  /** Returns whether sound is coming in. */
  function update({ status, kind = null }) {
    if (light.dataset.status === status) return status === "on";
    const open = status === "on" || status === "silent";
    const text = t(open ? (setup.demo ? "microphone.demo" : "microphone.on") : "microphone.off");
    set(light, { "data-status": status, "data-open": open });
    show(
      light,
      icon(open ? "microphone" : "microphone-off"),
      html("span", { role: "status" }, text),
      open && bar,
    );
    problem.hidden = UNTROUBLED.includes(status);
    const cure = CAN_BE_RESTARTED.includes(status)
      ? button(reload, "again", t("microphone.restart"))
      : send && button(offerMenu, "microphone", t("microphone.choose"));
    const cause = kind ? t(`error.${kind}`) : status === "missing" && t("microphone.cause");
    const words = html("p", {}, t(`${texts}.${status}`), cause && html("small", {}, cause));
    show(problem, !problem.hidden && [icon("microphone-off"), words, cure]);
    return status === "on";
  }

  update({ status: "starting" });
  const level = (decibels) => bar.style.setProperty("--level", levelShare(decibels).toFixed(1));
  return { light, problem, update, level };
}
