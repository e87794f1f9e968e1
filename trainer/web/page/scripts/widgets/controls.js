// Buttons, headers and dialogs that the screens share.

import { html } from "../dom.js";
import { icon } from "../drawings.js";
import { t } from "../text.js";

const labelled = (iconId, text) => [iconId && icon(iconId), html("span", {}, text)];

export const link = (href, iconId, text, attributes = {}) =>
  html("a", { href, ...attributes, class: `button ${attributes.class ?? ""}` }, labelled(iconId, text));

export const button = (onclick, iconId, text, attributes = {}) =>
  html(
    "button",
    { type: "button", onclick, ...attributes, class: `button ${attributes.class ?? ""}` },
    labelled(iconId, text),
  );

/** Attributes for a round button that shows its icon alone. */
export const round = (text, look = "") => ({ class: `round ${look}`, title: text });

/** The same for a small square one. */
export const bare = (text) => ({ class: "bare", title: text });

/** `onFile` gets the first file and then all, also when the same file is chosen again. */
export function fileButton(onFile, iconId, text, attributes = {}, look = "") {
  function onchange({ target }) {
    if (target.files[0]) onFile(target.files[0], [...target.files]);
    target.value = "";
  }
  const input = html("input", { type: "file", class: "unseen", onchange, ...attributes });
  return html("label", { class: `button ${look}` }, labelled(iconId, text), input);
}

export const homeOf = (child) => (child ? `#/child/${child.id}` : "#/");

/** To the child's own screen or one under it, or without a child to the first screen. */
export const backLink = (child, screen = "") =>
  link(child ? homeOf(child) + screen : "#/", "back", t("nav.back"), round(t("nav.back")));

export function header(title, back, ...tools) {
  return html("header", {}, back, html("h1", {}, title), html("nav", {}, tools));
}

export const field = (text, control, hint) =>
  html("label", { class: "field" }, html("span", {}, text), control, hint && html("small", {}, hint));

export const dateInput = (name, value) =>
  html("input", { type: "date", name, value, min: "1900-01-01", max: "2999-12-31" });

export const checkbox = (text, attributes = {}) =>
  html(
    "label",
    { class: "check" },
    html("input", { type: "checkbox", ...attributes }),
    html("span", {}, text),
  );

/** `options` are [value, text] pairs. */
export const select = (options, chosen, attributes = {}) =>
  html(
    "select",
    attributes,
    options.map(([value, text]) =>
      html("option", { value: String(value), selected: value === chosen }, text),
    ),
  );

/** The vowel sets on offer. A user's own has only its own title. */
export const languageOptions = (setup) =>
  Object.entries(setup.languages).map(([code, title]) => [
    code,
    code === "own" ? title : t(`language.${code}`),
  ]);

export function showDialog(...content) {
  const element = html("dialog", { onclose: () => element.remove() }, content);
  document.body.append(element);
  element.showModal();
  return element;
}

const dialog = (text, ...buttons) => showDialog(html("p", {}, text), html("nav", {}, buttons));

export function alertOf(text) {
  const element = dialog(
    text,
    button(() => element.close(), null, t("nav.close")),
  );
}

/** Asks before something is destroyed. The focus starts on the safe answer. */
export function confirmed(question, verb) {
  return new Promise((resolve) => {
    const element = dialog(
      question,
      button(() => element.close(), null, t("nav.cancel")),
      button(() => element.close("yes"), "bin", verb, { class: "danger" }),
    );
    element.addEventListener("close", () => resolve(element.returnValue === "yes"));
  });
}
