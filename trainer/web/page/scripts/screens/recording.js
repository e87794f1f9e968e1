// Opens a recording, or an attempt that was kept, and replays it on the map with its spectrogram.

import { messageOf, requestPlayback } from "../api.js";
import { html, show } from "../dom.js";
import { language, t } from "../text.js";
import { backLink, fileButton, header, languageOptions, select } from "../widgets/controls.js";
import { player } from "../widgets/player.js";

const CHANNELS_OFFERED = 8;

export async function recordingScreen({ setup, child, detail: attempt, signal }) {
  const main = html("main", { class: "recording" });
  const note = (text, attributes) => show(main, html("p", { class: "sheet", ...attributes }, text));
  let opened = new AbortController();
  let file = null;
  signal.addEventListener("abort", () => opened.abort());

  async function open() {
    if (!file) return;
    opened.abort();
    opened = new AbortController();
    const left = opened.signal;
    note(t("recording.working", { name: file.name }), { role: "status" });
    try {
      const playback = await requestPlayback("POST", "playback", file, {
        language: languages.value,
        ...(channels.value && { channel: channels.value }),
      });
      if (!left.aborted) show(main, player(playback, file.name, left));
    } catch (error) {
      if (!left.aborted)
        note(`${t("recording.failed", { name: file.name })} ${messageOf(error)}`, { role: "alert" });
    }
  }

  function choose(chosen) {
    file = chosen;
    open();
  }

  const languages = select(languageOptions(setup), child?.language ?? language, {
    "aria-label": t("child.language"),
    onchange: open,
  });
  const numbers = Array.from({ length: Math.max(CHANNELS_OFFERED, setup.channel) }, (_, index) => index + 1);
  const channels = select(
    [
      ["", t("recording.any_channel")],
      ...numbers.map((number) => [number, t("recording.channel", { number })]),
    ],
    setup.channel ?? "",
    { "aria-label": t("recording.channels"), onchange: open },
  );
  const chooser = fileButton(choose, "recording", t("recording.choose"), {}, "go");
  if (attempt) {
    const path = `children/${child.id}/attempts/${Number(attempt)}/playback`;
    show(main, player(await requestPlayback("GET", path), child.name, signal));
  } else note(t("recording.hint"));
  const back = backLink(child, "/report");
  return [header(t("nav.recording"), back, !attempt && [languages, channels, chooser]), main];
}
