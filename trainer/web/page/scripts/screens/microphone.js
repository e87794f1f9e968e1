// Chooses the microphone and checks its level.

import { get, request } from "../api.js";
import { html, set, show } from "../dom.js";
import { icon } from "../drawings.js";
import { listen } from "../live.js";
import { t } from "../text.js";
import { backLink, field, header, select } from "../widgets/controls.js";
import { levelShare, microphoneStatus } from "../widgets/microphone-status.js";

const GOOD_DECIBELS = [-38, -8];
const SOUND_DECIBELS = -55;
const REMEMBERED_FRAMES = 30;
const VERDICT_ICONS = { speak: "microphone", quiet: "up", good: "tick", loud: "down" };

function levelVerdict(frames) {
  const loudest = Math.max(...frames.map((frame) => frame.level));
  if (frames.some((frame) => frame.clipped) || loudest > GOOD_DECIBELS[1]) return "loud";
  if (loudest > GOOD_DECIBELS[0]) return "good";
  return loudest > SOUND_DECIBELS ? "quiet" : "speak";
}

export async function microphoneScreen(context) {
  const { setup, child, signal, reload } = context;
  const chosen = setup.preferences.microphone;
  // Without PortAudio there is no list, and the live status says why.
  const names = setup.demo ? [] : await get("microphones").catch(() => []);
  const options = [...new Set([chosen, ...names])].filter(Boolean).map((name) => [name, name]);
  const onchange = (event) =>
    request("PATCH", "preferences", { microphone: event.target.value || null }).then(reload);
  const status = microphoneStatus(context);
  const meter = html(
    "div",
    { class: "meter" },
    html("div", { class: "good" }, icon("tick")),
    html("div", { class: "fill" }),
  );
  const verdict = html("p", { class: "level-verdict", role: "status" });
  let recent = [];

  function frame(latest) {
    recent = [...recent.slice(-REMEMBERED_FRAMES), latest];
    status.level(latest.level);
    meter.style.setProperty("--level", levelShare(latest.level).toFixed(2));
    const key = levelVerdict(recent);
    if (verdict.dataset.level !== key)
      show(set(verdict, { "data-level": key }), icon(VERDICT_ICONS[key]), t(`level.${key}`));
  }

  GOOD_DECIBELS.forEach((decibels, index) =>
    meter.style.setProperty(["--from", "--to"][index], levelShare(decibels)),
  );
  listen({}, { frame, microphone: status.update }, signal);
  const menu = select([["", t("microphone.default")], ...options], chosen ?? "", {
    onchange,
    disabled: setup.demo,
  });
  return [
    header(t("nav.microphone"), backLink(child), status.light),
    html(
      "main",
      {},
      html(
        "section",
        { class: "sheet" },
        field(t("microphone.choose"), menu),
        status.problem,
        meter,
        verdict,
        html("small", {}, t("level.hint")),
      ),
    ),
  ];
}
