// What the lists of goals, notes and words share: a form in a dialog, and the buttons of an entry.

import { messageOf, request } from "../api.js";
import { html, show } from "../dom.js";
import { icon } from "../drawings.js";
import { t } from "../text.js";
import { bare, button, confirmed, showDialog } from "./controls.js";

/** What was typed into a form that Esc or Back closed, by the form's key. It lasts as long as the page. */
const drafts = new Map();

addEventListener("beforeunload", (event) => drafts.size > 0 && event.preventDefault());

export const draftKeys = () => [...drafts.keys()];

/** `save` gets the form's controls. If it fails, the form stays open with what was typed.
 * `closed` is called however the form ends. With a `key`, only Save and Cancel drop what was typed. */
export function openForm(title, fields, save, closed, key) {
  const problem = html("p", { class: "form-problem", role: "alert" });
  const submit = html("button", { class: "button go" }, icon("tick"), t("nav.save"));
  let saving = false;

  function end() {
    drafts.delete(key);
    dialog.close();
  }

  async function onsubmit(event) {
    event.preventDefault();
    if (saving) return;
    saving = true;
    try {
      await save(form.elements);
      end();
    } catch (error) {
      show(problem, messageOf(error));
    }
    saving = false;
  }

  const oninput = () => key && drafts.set(key, [...new FormData(form)]);
  const form = html(
    "form",
    { novalidate: true, onsubmit, oninput },
    html("h2", {}, title),
    fields,
    problem,
    html("nav", {}, button(end, null, t("nav.cancel")), submit),
  );
  for (const [name, value] of drafts.get(key) ?? []) form.elements[name].value = value;
  const dialog = showDialog(form);
  dialog.addEventListener("close", () => closed());
}

export const editButton = (edit, key) =>
  button(edit, "edit", t("nav.edit"), { ...bare(t("nav.edit")), "data-key": `edit-${key}` });

export function deleteButton(path, what, deleted) {
  async function ask() {
    if (await confirmed(t("nav.delete_question", { what }), t("nav.delete")))
      await request("DELETE", path).then(deleted);
  }
  return button(ask, "bin", t("nav.delete"), bare(t("nav.delete")));
}
