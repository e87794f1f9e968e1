// The parts of the report that a therapist acts on: models, recordings and the latest attempts.

import { address, request } from "../api.js";
import { html } from "../dom.js";
import { icon } from "../drawings.js";
import { moment, number, t } from "../text.js";
import { bare, button, confirmed, homeOf, link } from "./controls.js";
import { section, table, vowelCell } from "./report-figures.js";

export const verdictCell = (attempt) => [
  icon(attempt.hit ? "tick" : "cross"),
  t(attempt.hit ? "report.hit" : "report.miss"),
  attempt.ruled_hit !== null
    ? ` (${t("report.overruled")})`
    : attempt.advice === "longer" && ` (${t("report.too_short")})`,
  attempt.remarks.map((name) => html("small", { class: "remark" }, t(`remark.${name}`))),
];

export function reportAttempts(child, report, refresh) {
  const pathOf = (attempt) => `children/${child.id}/attempts/${attempt.id}`;

  function action(attempt, key, iconId, text, changes) {
    const change = () => request("PATCH", pathOf(attempt), changes).then(refresh);
    return button(change, iconId, t(text), { "data-key": `${key}-${attempt.id}` });
  }

  async function discard(attempt) {
    if (await confirmed(t("report.discard_question"), t("nav.delete")))
      await request("DELETE", pathOf(attempt)).then(refresh);
  }

  function recording(attempt) {
    if (!attempt) return "–";
    const play = () => new Audio(address(`${pathOf(attempt)}/sound`)).play();
    return html(
      "div",
      { class: "actions" },
      html("span", {}, moment(attempt.time), " ", verdictCell(attempt)),
      button(play, "play", t("report.listen")),
      link(`${homeOf(child)}/recording/${attempt.id}`, "recording", t("report.see")),
    );
  }

  const headings = (...keys) => keys.map((key) => key && t(`report.${key}`));
  const models = report.models.map((attempt) => [
    vowelCell(report.set, attempt.target),
    moment(attempt.accepted),
    action(attempt, "model", "again", "rule.unaccept", { accepted: false }),
  ]);
  const recordings = report.recordings.map(({ first, latest }) => [
    vowelCell(report.set, first.target),
    recording(first),
    recording(latest),
  ]);
  const latest = report.latest.map((attempt) => [
    moment(attempt.time),
    t(`exercise.${attempt.exercise}`),
    [vowelCell(report.set, attempt.target), " ", attempt.word],
    verdictCell(attempt),
    number(attempt.distance, 1),
    html(
      "div",
      { class: "actions" },
      action(attempt, "rule", null, attempt.hit ? "rule.miss" : "rule.hit", { hit: !attempt.hit }),
      action(attempt, "accept", null, attempt.accepted ? "rule.unaccept" : "rule.accept", {
        accepted: !attempt.accepted,
      }),
      button(() => discard(attempt), "bin", t("nav.delete"), bare(t("nav.delete"))),
      attempt.recorded > 0 &&
        link(`${homeOf(child)}/recording/${attempt.id}`, "recording", t("report.see"), bare(t("report.see"))),
    ),
  ]);
  return [
    models.length > 0 &&
      section(
        t("report.models"),
        html("small", {}, t("report.models_explained")),
        table(headings("vowel", "time", ""), models, { class: "models" }),
      ),
    html(
      "div",
      { class: "screen-only" },
      section(
        t("report.recordings"),
        recordings.length
          ? table(headings("vowel", "before", "after"), recordings)
          : html("p", {}, t(child.keeps_recordings ? "report.no_recordings" : "report.recordings_off")),
      ),
      section(
        t("report.latest"),
        table(headings("time", "exercise", "vowel", "verdict", "distance", ""), latest, { class: "latest" }),
      ),
    ),
  ];
}
