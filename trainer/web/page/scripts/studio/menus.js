// The studio's header: language and profile, opening a recording, and saving.

import { download, request, saveBlob } from "../api.js";
import { html } from "../dom.js";
import { quitButton } from "../lifetime.js";
import { t } from "../text.js";
import {
  alertOf,
  bare,
  button,
  field,
  fileButton,
  languageOptions,
  link,
  select,
  showDialog,
} from "../widgets/controls.js";
import { languageMenu } from "../widgets/language-menu.js";
import { switchLook } from "./look.js";

const NEW_PROFILE = "\n";
const CHANNELS = 8;
/** What the recording in view was opened from, for another tier, channel or language. */
let source = null;

/** Resolves to the recording's address. */
export async function openRecording(from, options = {}) {
  const { sound, textgrid } = from;
  const query = sound ? { name: sound.name, textgrid: textgrid?.size ?? 0 } : { given: true };
  const body = new Blob([sound ?? "", textgrid ?? ""]);
  const number = await request("POST", "studio/recording", body, { ...query, ...options });
  source = { ...from, number };
  return `#/studio/${number}`;
}

/** A TextGrid on its own joins the recording in view. */
export function openFiles(files, shown, busy) {
  const [textgrid, sound] = [true, false].map((grid) =>
    files.find((file) => /\.textgrid$/i.test(file.name) === grid),
  );
  const earlier = source?.number === shown.recording ? source?.sound : null;
  if (!sound && !earlier) return alertOf(t("studio.needs_sound"));
  busy(openRecording({ sound: sound ?? earlier, textgrid }), (address) => location.assign(address));
}

function askName(choose) {
  const input = html("input", { required: true, maxlength: 200, pattern: ".*\\S.*", autocomplete: "off" });
  const form = html(
    "form",
    {
      onsubmit(event) {
        event.preventDefault();
        choose(input.value.trim());
      },
    },
    field(t("studio.new_profile"), input, t("studio.profile_hint")),
    html(
      "nav",
      {},
      button(() => dialog.close(), null, t("nav.cancel")),
      html("button", { class: "button go" }, t("nav.save")),
    ),
  );
  const dialog = showDialog(form);
}

function profileMenu({ profile, profiles }, language, choose) {
  const names = profiles.map((name) => [name, name]);
  const chosen = profiles.find((name) => name.toLowerCase() === profile?.toLowerCase()) ?? "";
  function onchange({ target }) {
    const name = target.value;
    target.value = chosen;
    if (name === NEW_PROFILE) askName((typed) => choose({ profile: typed, language }));
    else choose(name ? { profile: name } : { language });
  }
  const options = [["", t("studio.no_profile")], ...names, [NEW_PROFILE, `${t("studio.new_profile")}…`]];
  return select(options, chosen, { "aria-label": t("studio.profile"), "data-key": "profile", onchange });
}

function savePicture(canvases, name) {
  const [width, height] = [
    canvases[0].width + canvases[1].width,
    Math.max(...canvases.map((each) => each.height)),
  ];
  const picture = html("canvas", { width, height });
  for (const [index, each] of canvases.entries())
    picture.getContext("2d").drawImage(each, index * canvases[0].width, 0);
  picture.toBlob((blob) => saveBlob(blob, `${name}.png`));
}

function saveMenu({ recording }, { view, canvases, pause }) {
  const name = recording ? `${recording.name.replace(/\.[^.]*$/, "")}-vowels` : "studio";
  const savers = {
    table: () => download("studio/table", view.shown, `${name}.csv`),
    textgrid: () => download("studio/textgrid", view.shown, `${name}.TextGrid`),
    sound: () => download("studio/sound", view.shown, `${name}.wav`),
    picture: () => savePicture(canvases, name),
  };
  function ask() {
    // Paused, so that the sound and its TextGrid are of the same minute.
    pause();
    const choices = Object.entries(savers).map(([what, save]) =>
      button(save, "download", t(`studio.save_${what}`)),
    );
    const dialog = showDialog(
      html("div", { class: "savers" }, choices),
      !recording && html("small", {}, t("studio.save_hint", view.kept)),
      html(
        "nav",
        {},
        button(() => dialog.close(), null, t("nav.close")),
      ),
    );
  }
  return button(ask, "download", t("nav.save"));
}

/** The menus for a recording's tier and channel. They need its files, which a reload forgets. */
export function recordingMenus({ recording }, shown, busy) {
  if (source?.number !== shown.recording) return null;
  const chosen = Object.entries({ tier: recording.tier, channel: recording.channel });
  const menu = (name, title, options) => {
    function onchange({ target }) {
      const given = [...new Map([...chosen, [name, target.value]])].filter(([, value]) => value);
      busy(openRecording(source, Object.fromEntries(given)));
    }
    return select(options, recording[name] ?? "", { "aria-label": title, "data-key": name, onchange });
  };
  const tiers = recording.tiers.map(({ number, name }) => [number, t("studio.measure_tier", { name })]);
  const channels = Array.from({ length: CHANNELS }, (_, at) => [
    at + 1,
    t("recording.channel", { number: at + 1 }),
  ]);
  return [
    tiers.length > 0 && menu("tier", t("studio.measure"), [["", t("studio.measure_found")], ...tiers]),
    (recording.channel || recording.warnings.includes("file_channels")) &&
      menu("channel", t("recording.channels"), [["", t("recording.any_channel")], ...channels]),
  ];
}

export function menus({ setup, reload }, state, parts) {
  const { view, look, busy } = parts;
  const language = state.language ?? (setup.languages.own ? "own" : undefined);
  async function choose(choice) {
    await request("PATCH", "studio", choice);
    if (!state.recording) reload();
    else if (source) busy(openRecording(source));
    else location.replace("#/studio");
  }
  const sets = state.language || setup.languages.own ? [] : [["", state.language_title]];
  const onchange = ({ target }) => choose({ language: target.value || null, profile: state.profile });
  const open = (_, files) => openFiles(files, view.shown, busy);
  return [
    state.recording && link("#/studio", "microphone", t("nav.microphone")),
    field(
      t("studio.vowels"),
      select([...sets, ...languageOptions(setup)], language, { "data-key": "vowels", onchange }),
    ),
    !setup.demo && !state.recording && profileMenu(state, language, choose),
    fileButton(open, "open", t("studio.open"), { multiple: true }),
    saveMenu(state, parts),
    button(() => look.refresh(switchLook()), "contrast", t("studio.look"), bare(t("studio.look"))),
    languageMenu(reload),
    quitButton(bare(t("nav.quit"))),
  ];
}
