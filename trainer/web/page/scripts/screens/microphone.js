// Chooses the microphone and checks its level.

import { html, redraw, set, show } from "../dom.js";
import { icon } from "../drawings.js";
import { listen } from "../live.js";
import { t } from "../text.js";
import { backLink, button, header } from "../widgets/controls.js";
import { levelShare, microphoneMenu, microphoneStatus } from "../widgets/microphone-status.js";

const GOOD_DECIBELS = [-38, -8];
const SOUND_DECIBELS = -55;
const REMEMBERED_FRAMES = 30;
const VERDICT_ICONS = { speak: "microphone", quiet: "up", good: "tick", loud: "down", cut: "cross" };

function levelVerdict(frames) {
  if (frames.at(-1).cut) return "cut";
  const loudest = Math.max(...frames.map((frame) => frame.level));
  if (frames.some((frame) => frame.clipped) || loudest > GOOD_DECIBELS[1]) return "loud";
  if (loudest > GOOD_DECIBELS[0]) return "good";
  return loudest > SOUND_DECIBELS ? "quiet" : "speak";
}

export async function levelCheck(context) {
  const { setup, signal } = context;
  const status = microphoneStatus(context);
  const meter = html(
    "div",
    { class: "meter" },
    html("div", { class: "good" }, icon("tick")),
    html("div", { class: "fill" }),
  );
  const verdict = html("p", { class: "level-verdict", role: "status" });
  const menu = html("div");
  let recent = [];
  let listening = false;

  function frame(latest) {
    if (!listening) return;
    recent = [...recent.slice(-REMEMBERED_FRAMES), latest];
    status.level(latest.level);
    meter.style.setProperty("--level", levelShare(latest.level).toFixed(2));
    const key = levelVerdict(recent);
    if (verdict.dataset.level !== key)
      show(set(verdict, { "data-level": key }), icon(VERDICT_ICONS[key]), t(`level.${key}`));
  }

  async function listMicrophones() {
    const fresh = await microphoneMenu(setup, send);
    if (fresh.textContent !== menu.textContent) redraw(menu, fresh);
  }

  function microphone(message) {
    // New microphones are found only when one is being opened.
    if (["on", "missing"].includes(message.status)) listMicrophones();
    listening = status.update(message);
    if (listening) return;
    // What was measured of a microphone that has gone no longer holds.
    recent = [];
    meter.style.setProperty("--level", 0);
    show(set(verdict, { "data-level": null }));
  }

  for (const [index, name] of ["--from", "--to"].entries())
    meter.style.setProperty(name, levelShare(GOOD_DECIBELS[index]));
  const send = listen({}, { frame, microphone }, signal);
  await listMicrophones();
  const again = button(() => send({ reopen: true }), "again", t("microphone.again"));
  const choice = html("div", { class: "microphone-choice" }, menu, again);
  const hint = html("small", {}, t("level.hint"));
  return { light: status.light, parts: [choice, status.problem, meter, verdict, hint] };
}

export async function microphoneScreen(context) {
  const { light, parts } = await levelCheck(context);
  return [
    header(t("nav.microphone"), backLink(context.child, "/settings"), light),
    html("main", {}, html("section", { class: "sheet" }, parts)),
  ];
}
