// A child's words: the therapist's own, with their photos, and those that come with the language.

import { request } from "../api.js";
import { html, redraw } from "../dom.js";
import { vowelName, vowelOf } from "../exercises.js";
import { t } from "../text.js";
import { backLink, button, field, fileButton, header, select } from "../widgets/controls.js";
import { deleteButton, editButton, openForm } from "../widgets/entries.js";
import { vowelCell } from "../widgets/report-figures.js";
import { markedSpelling, plainSpelling, syllablesOf, withoutSyllables, wordPicture } from "../words.js";

const PHOTO_TYPES = "image/jpeg,image/png,image/webp,image/gif,image/bmp";

function editWord({ setup, child, reload }, word) {
  const path = `children/${child.id}/words${word ? `/${word.id}` : ""}`;
  const syllables = html("div", { class: "choice", role: "group", "aria-label": t("words.judged") });
  const typed = { maxlength: setup.words.length, autocomplete: "off", spellcheck: "false" };
  const text = html("input", { ...typed, name: "text", value: word?.text, oninput: () => mark(judged) });
  const written = html("input", { ...typed, name: "written", value: word?.written });
  const preview = html("div", { class: "photo-preview" });
  let judged = word?.judged ?? 0;
  let photo = new Blob();
  let dropsPhoto = false;

  function mark(place) {
    const parts = syllablesOf(text.value);
    judged = place < parts.length ? place : 0;
    written.placeholder = withoutSyllables(text.value);
    const option = (part, index) =>
      button(() => mark(index), null, part, { "aria-pressed": index === judged });
    redraw(syllables, parts.length > 1 && [html("b", {}, t("words.judged")), parts.map(option)]);
  }

  function showPhoto(picture) {
    const remove = () => {
      [photo, dropsPhoto] = [new Blob(), true];
      showPhoto(null);
    };
    redraw(preview, picture && [picture, button(remove, "bin", t("words.no_photo"))]);
  }

  function choosePhoto(file) {
    [photo, dropsPhoto] = [file, false];
    const src = URL.createObjectURL(file);
    const release = () => URL.revokeObjectURL(src);
    showPhoto(html("img", { src, alt: file.name, onload: release, onerror: release }));
  }

  // No vowel is chosen beforehand: spelling doesn't tell it, and a wrong one would fail every attempt.
  const vowels = [["", ""], ...child.vowels.map((vowel) => [vowel.ipa, vowelName(vowel)])];
  const fields = [
    field(t("words.word"), text, t("words.hint")),
    syllables,
    field(t("words.written"), written, t("words.written_hint")),
    field(t("words.vowel"), select(vowels, word?.vowel ?? "", { name: "vowel" })),
    html(
      "div",
      { class: "actions" },
      fileButton(choosePhoto, "photo", t("words.photo"), { accept: PHOTO_TYPES }),
      preview,
    ),
    html("small", {}, t("words.photo_hint")),
  ];
  async function save(form) {
    await request("POST", path, photo, {
      spelling: text.value.trim(),
      vowel: form.vowel.value,
      judged,
      ...(written.value.trim() && { written: written.value.trim() }),
    });
    if (word && dropsPhoto) await request("DELETE", `${path}/photo`);
  }
  mark(judged);
  showPhoto(word?.photo && wordPicture(child, word));
  openForm(t(word ? "nav.edit" : "words.add"), fields, save, reload);
}

export function wordsScreen(context) {
  const { child, reload } = context;
  const own = child.words.filter((word) => word.judged !== null);
  const ownWord = (word) =>
    html(
      "li",
      { class: "entry" },
      wordPicture(child, word),
      html(
        "p",
        {},
        html("b", {}, markedSpelling(word)),
        " ",
        html("small", {}, vowelName(vowelOf(child, word.vowel))),
      ),
      editButton(() => editWord(context, word), word.id),
      deleteButton(`children/${child.id}/words/${word.id}`, plainSpelling(word), reload),
    );
  const listed = ({ ipa }) =>
    html(
      "li",
      {},
      vowelCell(child, ipa),
      child.words
        .filter((word) => word.vowel === ipa && word.judged === null)
        .map((word) => html("span", {}, wordPicture(child, word), word.text)),
    );
  const add = button(() => editWord(context), "plus", t("words.add"), {
    class: "go",
    "data-key": "add",
    "data-first-focus": true,
  });
  return [
    header(t("words.title", { name: child.name }), backLink(child, "/lesson")),
    html(
      "main",
      { class: "two-sheets words" },
      html(
        "section",
        { class: "sheet" },
        html("h2", {}, t("words.own")),
        html("small", {}, t("words.explained")),
        html("nav", {}, add),
        html("ul", { class: "own-words" }, own.map(ownWord)),
      ),
      html(
        "section",
        { class: "sheet" },
        html("h2", {}, t("words.listed")),
        html("ul", { class: "word-list" }, child.vowels.map(listed)),
      ),
    ),
  ];
}
