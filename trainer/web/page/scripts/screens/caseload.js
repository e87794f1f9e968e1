// Every child on one screen, those who need attention first.

import { get } from "../api.js";
import { html } from "../dom.js";
import { toy } from "../drawings.js";
import { byName, dateOf, day, number, percent, t } from "../text.js";
import { backLink, button, header, homeOf } from "../widgets/controls.js";
import { goalSentence, goalStatus, rungName } from "../widgets/goal-list.js";
import { table } from "../widgets/report-figures.js";

const goalLine = (goal) =>
  html(
    "div",
    { title: goalSentence(goal) },
    html("b", {}, `/${goal.vowel}/ `),
    goal.status === "working" ? html("small", {}, rungName(goal.ladder[goal.rung])) : goalStatus(goal),
  );

const LEAST_URGENT_FIRST = ["reached", "idle", "falling", "soon", "damaged", "overdue"];

const urgency = ({ attention }) =>
  Math.max(0, ...attention.map((each) => 1 + LEAST_URGENT_FIRST.indexOf(each)));

const reasonLine = (reason, days) =>
  html("div", { class: "attention", "data-status": reason }, t(`attention.${reason}`, { days }));

export async function caseloadScreen({ setup }) {
  const children = (await get("caseload")).sort(
    (one, other) => urgency(other) - urgency(one) || byName(one, other),
  );
  const days = setup.recent_days;
  const row = (child) => [
    html(
      "a",
      { class: "who", href: `${homeOf(child)}/report` },
      toy(child.animal),
      html("b", {}, child.name),
    ),
    number(child.age && Math.floor(child.age)),
    child.last_day ? day(dateOf(child.last_day)) : "–",
    number(child.attempts),
    percent(child.hit_rate),
    html(
      "a",
      { href: `${homeOf(child)}/goals` },
      child.goals.length ? child.goals.map(goalLine) : html("small", {}, t("goal.add")),
    ),
    child.attention.map((reason) => reasonLine(reason, days)),
  ];
  const headings = [
    "child.name",
    "child.age",
    "caseload.last",
    "report.attempts",
    "report.hit_rate",
    "nav.goals",
    "caseload.attention",
  ];
  const needy = children.filter(urgency).length;
  return [
    header(
      t("nav.caseload"),
      backLink(null),
      button(() => print(), "print", t("report.print")),
    ),
    html(
      "main",
      {},
      html(
        "article",
        { class: "sheet report caseload" },
        html(
          "section",
          {},
          html("h2", {}, t("caseload.count", { needy, all: children.length })),
          table(
            headings.map((key) => t(key)),
            children.map(row),
          ),
          html("small", {}, t("caseload.explained", { days })),
        ),
      ),
    ),
  ];
}
