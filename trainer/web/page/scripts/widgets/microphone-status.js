// Shows whether the microphone is open, and says why when it can't be.

import { clamp, html, set, show } from "../dom.js";
import { icon } from "../drawings.js";
import { t } from "../text.js";
import { button, link } from "./controls.js";

const CAN_BE_RESTARTED = ["taken", "failed", "closed"];
const UNTROUBLED = ["starting", "on", "off"];

export const levelShare = (decibels) => clamp((decibels + 65) / 65);

export function microphoneStatus({ setup, reload }, chooserAddress) {
  const bar = html("span", { class: "level" });
  const light = html("span", { class: "microphone" });
  const problem = html("div", { class: "problem", role: "alert", hidden: true });

  function update({ status, detail }) {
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
    if (problem.hidden) return;
    const cure = CAN_BE_RESTARTED.includes(status)
      ? button(reload, "again", t("microphone.restart"))
      : chooserAddress && link(chooserAddress, "microphone", t("microphone.choose"));
    const cause = ["missing", "failed"].includes(status) && html("small", { lang: "en" }, detail);
    show(problem, icon("microphone-off"), html("p", {}, t(`microphone.${status}`), cause), cure);
  }

  update({ status: "starting" });
  const level = (decibels) => bar.style.setProperty("--level", levelShare(decibels).toFixed(1));
  return { light, problem, update, level };
}
