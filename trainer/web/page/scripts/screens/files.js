// Saves a child's file or a backup, and opens or restores one after showing what that will do.

import { download, get, messageOf, request } from "../api.js";
import { html, redraw, show } from "../dom.js";
import { byName, daysFromToday, t } from "../text.js";
import { backLink, button, checkbox, field, fileButton, header, select } from "../widgets/controls.js";
import { fileReview } from "../widgets/file-review.js";

const SUFFIX = ".vowelscope";

const sheet = (title, hint, ...content) =>
  html("section", { class: "sheet" }, html("h2", {}, t(title)), html("small", {}, t(hint)), content);

/** Shows that it is at work, and then what `work` returns, or why it failed. */
async function report(status, work) {
  if (status.ariaBusy === "true") return;
  status.ariaBusy = "true";
  show(status, t("files.working"));
  show(status, await work().catch((error) => html("p", { class: "form-problem" }, messageOf(error))));
  status.ariaBusy = "false";
}

function saving(text, pathAndName, contents) {
  const status = html("div", { role: "status" });
  async function save() {
    const [path, name] = pathAndName();
    if (!name) return html("p", { class: "form-problem" }, t("files.choose_child"));
    await download(path, contents(), `${name} ${daysFromToday(0)}${SUFFIX}`);
    return t("files.saved");
  }
  return [
    html(
      "nav",
      {},
      button(() => report(status, save), "download", t(text)),
    ),
    status,
  ];
}

const isTicked = (label) => label.querySelector("input").checked;

function childSheet(children, chosen) {
  // Nobody is chosen beforehand, or one family could be handed another's records.
  const menu = select([["", ""], ...children.map(({ id, name }) => [id, name])], chosen);
  const [recordings, notes] = ["files.recordings", "files.notes"].map((text) => checkbox(t(text)));
  return sheet(
    "files.child",
    "files.child_hint",
    field(t("files.who"), menu),
    recordings,
    notes,
    saving(
      "files.save",
      () => [`children/${menu.value}/file`, menu.selectedOptions[0].text],
      () => ({ recordings: isTicked(recordings), notes: isTicked(notes) }),
    ),
  );
}

function backupSheet() {
  const recordings = checkbox(t("files.recordings"));
  return sheet(
    "files.backup",
    "files.backup_hint",
    recordings,
    saving(
      "files.save_backup",
      () => ["backup", t("files.backup_name")],
      () => ({ recordings: isTicked(recordings), notes: true }),
    ),
  );
}

function openSheet(restore, changed) {
  const status = html("div", { role: "status" });
  const [title, hint] = restore ? ["files.restore", "files.restore_hint"] : ["files.open", "files.open_hint"];

  async function preview(file) {
    const [plans, children] = await Promise.all([
      request("POST", "files", file, { restore }),
      get("children"),
    ]);
    const reviews = plans.map((plan) => fileReview(file, restore, plan, children.sort(byName)));
    const list = html(
      "ul",
      { class: "arrivals" },
      reviews.map((each) => each.element),
    );
    async function apply() {
      for (const review of reviews) await review.apply();
      await changed();
      return list;
    }
    const go = button(
      () => report(status, apply),
      "tick",
      t(restore ? "files.do_restore" : "files.do_open"),
      {
        class: "go",
      },
    );
    const cancel = button(() => show(status), null, t("nav.cancel"));
    const usable = plans.some((plan) => plan.outcome !== "failed");
    return [usable && html("p", {}, t("files.preview")), list, usable && html("nav", {}, cancel, go)];
  }

  const choose = (file) => report(status, () => preview(file));
  const chooser = fileButton(
    choose,
    "open",
    t(restore ? "files.choose_backup" : "recording.choose"),
    {},
    restore ? "" : "go",
  );
  return sheet(title, hint, html("nav", {}, chooser), status);
}

export async function filesScreen({ child }) {
  const savers = html("div", { class: "stack" });
  async function drawSavers() {
    const children = (await get("children")).sort(byName);
    const chosen = Number(savers.querySelector("select")?.value) || child?.id;
    redraw(savers, children.length > 0 && [childSheet(children, chosen), backupSheet()]);
  }
  await drawSavers();
  const openers = html("div", { class: "stack" }, openSheet(false, drawSavers), openSheet(true, drawSavers));
  return [
    header(t("nav.files"), backLink(child, "/lesson")),
    html("main", { class: "two-sheets files" }, openers, savers),
  ];
}
