// Adds a child, or changes or deletes one.

import { request } from "../api.js";
import { html, show } from "../dom.js";
import { icon, toy } from "../drawings.js";
import { language, number, t } from "../text.js";
import {
  backLink,
  button,
  confirmed,
  field,
  header,
  homeOf,
  languageOptions,
  link,
  select,
} from "../widgets/controls.js";
import { languageMenu } from "./children.js";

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

export function settingsScreen({ setup, child, reload }) {
  const animal = setup.animals[Math.floor(Math.random() * setup.animals.length)];
  const values = child ?? { name: "", age: null, language, animal, tolerance: setup.tolerance.default };
  const ownSet = child && !child.language ? [["", child.language_title]] : [];
  const problem = html("p", { class: "form-problem", role: "alert" });

  async function onsubmit(event) {
    event.preventDefault();
    const form = Object.fromEntries(new FormData(event.target));
    const changes = {
      ...form,
      age: form.age ? Number(form.age) : null,
      language: form.language || undefined,
      tolerance: Number(form.tolerance),
      keeps_recordings: "keeps_recordings" in form,
    };
    try {
      location.assign(
        homeOf(
          await (child
            ? request("PATCH", `children/${child.id}`, changes)
            : request("POST", "children", changes)),
        ),
      );
    } catch (error) {
      show(problem, error.message);
    }
  }

  const [min, max] = setup.ages;
  const name = {
    name: "name",
    value: values.name,
    required: true,
    pattern: ".*\\S.*",
    autocomplete: "off",
    spellcheck: "false",
    "data-first-focus": !child,
  };
  const recordings = html("input", {
    type: "checkbox",
    name: "keeps_recordings",
    checked: values.keeps_recordings,
  });
  const form = html(
    "form",
    { class: "sheet", onsubmit },
    html(
      "div",
      { class: "fields" },
      field(t("child.name"), html("input", name)),
      field(
        t("child.age"),
        html("input", { name: "age", type: "number", min, max, step: "any", value: values.age }),
      ),
      field(
        t("child.language"),
        select([...ownSet, ...languageOptions(setup)], values.language ?? "", { name: "language" }),
      ),
    ),
    animalChoice(setup.animals, values.animal),
    toleranceField(setup, values.tolerance),
    html(
      "label",
      { class: "check" },
      recordings,
      html("span", {}, html("b", {}, t("child.recordings")), html("small", {}, t("child.recordings_hint"))),
    ),
    problem,
    html(
      "nav",
      {},
      html("button", { class: "button go" }, icon("tick"), t("nav.save")),
      child && dangerZone(child),
    ),
  );
  const tools = child && [
    link(`${homeOf(child)}/microphone`, "microphone", t("nav.microphone")),
    languageMenu(reload),
  ];
  return [header(t(child ? "nav.settings" : "children.add"), backLink(child), tools), html("main", {}, form)];
}
