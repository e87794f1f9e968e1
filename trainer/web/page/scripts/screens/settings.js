// Adds a child, or changes or deletes one.

import { messageOf, request } from "../api.js";
import { html, set, show } from "../dom.js";
import { icon, toy } from "../drawings.js";
import { language, number, t } from "../text.js";
import {
  backLink,
  button,
  checkbox,
  confirmed,
  dateInput,
  field,
  header,
  homeOf,
  languageOptions,
  link,
  select,
} from "../widgets/controls.js";
import { languageMenu } from "../widgets/language-menu.js";

function animalChoice(animals, chosen) {
  const option = (animal) =>
    html(
      "label",
      {},
      html("input", {
        type: "radio",
        name: "animal",
        value: animal,
        checked: animal === chosen,
        "aria-label": t(`animal.${animal}`),
      }),
      toy(animal),
    );
  return html("fieldset", { class: "animals" }, html("legend", {}, t("child.animal")), animals.map(option));
}

function toleranceField(setup, value) {
  const [min, max] = setup.tolerance.range;
  const shown = html("output", {}, number(value, 1));
  const oninput = (event) => show(shown, number(event.target.valueAsNumber, 1));
  const slider = html("input", { type: "range", name: "tolerance", min, max, step: 0.1, value, oninput });
  const scale = html("span", { class: "scale" }, t("child.strict"), slider, t("child.easy"), shown);
  return field(
    t("child.tolerance"),
    scale,
    t("child.tolerance_hint", { usual: number(setup.tolerance.default, 1) }),
  );
}

function remarksField(setup, values) {
  const hertz = (name) =>
    field(
      t(`child.${name}`),
      html("input", { type: "number", name, value: values[name], min: 50, max: 1000 }),
    );
  const strict = (value) =>
    checkbox(t(`remark.${value}`), {
      name: "strict_about",
      value,
      checked: values.strict_about.includes(value),
    });
  return html(
    "details",
    { class: "voice-settings" },
    html("summary", {}, t("child.voice")),
    html("div", { class: "fields" }, hertz("lowest_pitch"), hertz("highest_pitch")),
    html("fieldset", {}, html("legend", {}, t("child.strict_about")), setup.excusable.map(strict)),
  );
}

function dangerZone(child) {
  const path = `children/${child.id}`;
  async function deleteChild() {
    if (!(await confirmed(t("child.delete_question", { name: child.name }), t("nav.delete")))) return;
    await request("DELETE", path);
    location.assign("#/");
  }
  async function deleteRecordings({ currentTarget }) {
    if (!(await confirmed(t("child.delete_recordings_question", { name: child.name }), t("nav.delete"))))
      return;
    await request("DELETE", `${path}/recordings`);
    currentTarget.form.querySelector(".go").focus();
    currentTarget.remove();
  }
  return [
    child.recordings > 0 &&
      button(deleteRecordings, "bin", t("child.delete_recordings", { count: child.recordings }), {
        class: "danger",
      }),
    button(deleteChild, "bin", t("child.delete"), { class: "danger" }),
  ];
}

/** What was changed and not saved, by child. It outlasts a choice in the menu and a look at the microphone. */
const drafts = new Map();

function valuesOf(form) {
  const { name, born, language, animal, tolerance, keeps_recordings } = form.elements;
  const hertz = ({ validity, value }) => (validity.badInput ? "?" : value ? Number(value) : null);
  return {
    name: name.value,
    // The server refuses what is only half a date, and says so in the page's language.
    born: born.validity.badInput ? "?" : born.value || null,
    language: language.value || null,
    animal: animal.value,
    look: form.elements.look.value || null,
    tolerance: Number(tolerance.value),
    keeps_recordings: keeps_recordings.checked,
    strict_about: new FormData(form).getAll("strict_about"),
    lowest_pitch: hertz(form.elements.lowest_pitch),
    highest_pitch: hertz(form.elements.highest_pitch),
  };
}

/** `brief` hides what can wait. Saving leads to the child's own screen, or to the one `after` under it. */
export function childForm(setup, child, { brief = false, after = "" } = {}) {
  const blank = {
    name: "",
    born: null,
    language,
    tolerance: setup.tolerance.default,
    keeps_recordings: false,
    look: null,
    strict_about: [],
    lowest_pitch: null,
    highest_pitch: null,
  };
  const saved = child ?? { ...blank, animal: setup.free_animal };
  const values = { ...saved, ...drafts.get(child?.id) };
  const ownSet = child && !child.language ? [["", child.language_title]] : [];
  const problem = html("p", { class: "form-problem", role: "alert" });
  const unsaved = html("small", { class: "unsaved", role: "status" });

  /** Only these are sent, so that a form left open can't switch back what another window has changed. */
  const changes = () =>
    Object.fromEntries(
      Object.entries(valuesOf(form)).filter(([name, value]) => String(value) !== String(saved[name])),
    );

  /** Recordings are off after a save that shows them off, whatever another window has done. */
  const withdrawal = () => (valuesOf(form).keeps_recordings ? {} : { keeps_recordings: false });

  function oninput() {
    drafts.set(child?.id, changes());
    // A new child's draft is kept only across a change of language, since the next may be another child.
    if (!child) addEventListener("hashchange", () => drafts.delete(undefined), { once: true });
    show(unsaved, child && Object.keys(changes()).length > 0 && t("child.unsaved"));
  }

  async function onsubmit(event) {
    event.preventDefault();
    try {
      const card = await (child
        ? request("PATCH", `children/${child.id}`, { ...changes(), ...withdrawal() })
        : request("POST", "children", valuesOf(form)));
      drafts.delete(child?.id);
      location.assign(homeOf(card) + after);
    } catch (error) {
      show(problem, messageOf(error));
    }
  }

  const looks = ["", "young", "older"].map((look) => [look, t(`look.${look || "by_age"}`)]);
  const estimate = child?.age && !child.born && t("child.estimated", { age: Math.floor(child.age) });
  const name = {
    name: "name",
    value: values.name,
    required: true,
    autocomplete: "off",
    spellcheck: "false",
    "data-first-focus": !child,
  };
  const recordings = checkbox(
    [html("b", {}, t("child.recordings")), html("small", {}, t("child.recordings_hint"))],
    { name: "keeps_recordings", checked: values.keeps_recordings },
  );
  const form = html(
    "form",
    // A browser would word its own checks in its own language.
    { class: "sheet", novalidate: true, oninput, onsubmit },
    html(
      "div",
      { class: "fields" },
      field(t("child.name"), html("input", name)),
      field(t("child.born"), dateInput("born", values.born), estimate),
      field(
        t("child.accent"),
        select([...ownSet, ...languageOptions(setup)], values.language ?? "", { name: "language" }),
      ),
      set(field(t("child.look"), select(looks, values.look ?? "", { name: "look" })), { hidden: brief }),
    ),
    animalChoice(setup.animals, values.animal),
    [toleranceField(setup, values.tolerance), remarksField(setup, values), recordings].map((each) =>
      set(each, { hidden: brief }),
    ),
    problem,
    html(
      "nav",
      {},
      html("button", { class: "button go" }, icon("tick"), t("nav.save")),
      unsaved,
      child && dangerZone(child),
    ),
  );
  oninput();
  return form;
}

export function settingsScreen({ setup, child, reload }) {
  const form = childForm(setup, child);
  const tools = child && [
    link(`${homeOf(child)}/microphone`, "microphone", t("nav.microphone")),
    languageMenu(reload),
  ];
  const back = backLink(child);
  back.addEventListener("click", () => drafts.delete(child?.id));
  return [header(t(child ? "nav.settings" : "children.add"), back, tools), html("main", {}, form)];
}
