// Models to hear: a grown-up records any vowel or word, and the child's games then play that.

import { get, request } from "../api.js";
import { html, redraw, show } from "../dom.js";
import { icon, vowelPicture } from "../drawings.js";
import { listen } from "../live.js";
import { installedVoice, isRecorded, itemOf, loudspeaker, model, recording, wavOf } from "../loudspeaker.js";
import { t } from "../text.js";
import { backLink, button, confirmed, header, showDialog } from "../widgets/controls.js";
import { microphoneStatus } from "../widgets/microphone-status.js";
import { plainSpelling, wordPicture } from "../words.js";

/** One vowel's or word's model: hear it, record it anew, or delete it. */
function editor(context, vowel, word, onChange) {
  const { child, setup, hasVoice } = context;
  const [item, name] = [itemOf(vowel.ipa, word), word ? plainSpelling(word) : `/${vowel.ipa}/`];
  const [status, buttons, light] = [html("p", { role: "status" }), html("nav"), html("div")];
  const closing = new AbortController();
  const play = loudspeaker(closing.signal);
  let take = new AbortController();
  const dialog = showDialog(html("h2", {}, name), status, light, buttons);
  const close = () => dialog.close();
  const cancel = () => button(close, null, t("nav.close"));
  dialog.addEventListener("close", () => closing.abort());
  context.signal.addEventListener("abort", () => closing.abort());
  closing.signal.addEventListener("abort", () => take.abort());

  function finish() {
    close();
    onChange();
  }

  async function hear(sound) {
    const outcome = await play(sound);
    if (outcome !== "played") show(status, t(`hear.${outcome}`));
  }

  function record() {
    take.abort();
    take = new AbortController();
    const microphone = microphoneStatus({ setup, reload: record }, null, "studio");
    const handlers = {
      microphone: microphone.update,
      answer: ({ outcome }) => show(status, t(`answer.${outcome}`)),
      take: ({ wav }) => review(recording(wavOf(wav)), send),
      kept: finish,
    };
    // The loudspeaker must be quiet before the microphone opens.
    play();
    const send = listen({ child: child.id, example: item }, handlers, take.signal);
    show(status, t("example.say", { name }));
    show(light, microphone.light, microphone.problem);
    redraw(buttons, cancel());
  }

  function review(sound, send) {
    show(status, t("example.review"));
    const keep = button(() => send({ accept: true }), "tick", t("example.keep"), {
      class: "go",
      disabled: setup.demo,
    });
    show(
      buttons,
      button(() => hear(sound), "speaker", t("hear.prompt")),
      button(record, "again", t("example.again")),
      keep,
      cancel(),
    );
    keep.focus();
    hear(sound);
  }

  async function remove() {
    if (!(await confirmed(t("nav.delete_question", { what: name }), t("nav.delete")))) return;
    await request("DELETE", `children/${child.id}/example`, item);
    finish();
  }

  const recorded = isRecorded(child, item);
  const instead = word ? hasVoice && t("example.installed") : t("example.synthetic");
  show(status, recorded ? t("example.recorded") : instead);
  show(
    buttons,
    button(() => hear(model(child, vowel.ipa, word)), "speaker", t("hear.prompt")),
    button(record, "microphone", t("example.record"), { class: "go" }),
    recorded && button(remove, "bin", t("nav.delete"), { class: "danger" }),
    cancel(),
  );
  buttons.firstChild.focus();
}

export async function examplesScreen(context) {
  const { child } = context;
  const hasVoice = Boolean(await installedVoice(child.language));
  const list = html("ul", { class: "examples" });

  async function refresh() {
    Object.assign(child, await get(`children/${child.id}`));
    draw();
  }

  function tile(vowel, word) {
    const recorded = isRecorded(child, itemOf(vowel.ipa, word));
    return html(
      "button",
      {
        class: "tile",
        onclick: () => editor({ ...context, hasVoice }, vowel, word, refresh),
        "data-key": word?.id ?? `/${vowel.ipa}/`,
      },
      word ? wordPicture(child, word) : vowelPicture(vowel),
      word ? plainSpelling(word) : html("b", {}, `/${vowel.ipa}/`),
      recorded &&
        html("span", { class: "mark", role: "img", "aria-label": t("example.recorded") }, icon("microphone")),
    );
  }

  const row = (vowel) =>
    html(
      "li",
      {},
      tile(vowel),
      child.words.filter((word) => word.vowel === vowel.ipa).map((word) => tile(vowel, word)),
    );
  const draw = () => redraw(list, child.vowels.map(row));
  draw();
  const lacking = !hasVoice && html("p", { class: "form-problem" }, t("hear.no_voice"));
  return [
    header(t("example.title"), backLink(child, "/lesson")),
    html(
      "main",
      {},
      html("section", { class: "sheet wide" }, html("p", {}, t("example.about")), lacking, list),
    ),
  ];
}
