// Opens a recording, or an attempt that was kept, and replays it on the map with its spectrogram.

import { get, request } from "../api.js";
import { html, show } from "../dom.js";
import { icon } from "../drawings.js";
import { language, t } from "../text.js";
import { header, homeOf, languageOptions, link, round, select } from "../widgets/controls.js";
import { player } from "../widgets/player.js";

export async function recordingScreen({ setup, child, detail: attempt, signal }) {
  const main = html("main", { class: "recording" });
  const note = (text, attributes) => show(main, html("p", { class: "sheet", ...attributes }, text));
  let opened = new AbortController();
  let file = null;

  async function open() {
    if (!file) return;
    opened.abort();
    opened = new AbortController();
    const left = AbortSignal.any([signal, opened.signal]);
    note(t("recording.working", { name: file.name }), { role: "status" });
    try {
      const playback = await request("POST", "playback", file, { language: languages.value });
      if (!left.aborted) show(main, player(playback, file.name, left));
    } catch (error) {
      if (!left.aborted)
        note(`${t("recording.failed", { name: file.name })} ${error.message}`, { role: "alert" });
    }
  }

  function onchange(event) {
    file = event.target.files[0] ?? file;
    open();
  }

  const languages = select(languageOptions(setup), child?.language ?? language, {
    "aria-label": t("child.language"),
    onchange: open,
  });
  const chooser = html(
    "label",
    { class: "button go" },
    icon("recording"),
    t("recording.choose"),
    html("input", { type: "file", class: "unseen", onchange }),
  );
  if (attempt)
    show(
      main,
      player(await get(`children/${child.id}/attempts/${Number(attempt)}/playback`), child.name, signal),
    );
  else note(t("recording.hint"));
  const back = link(child ? `${homeOf(child)}/report` : "#/", "back", t("nav.back"), round(t("nav.back")));
  return [header(t("nav.recording"), back, !attempt && [languages, chooser]), main];
}
