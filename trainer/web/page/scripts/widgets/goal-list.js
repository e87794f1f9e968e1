// A goal in words, and how far the child has come on its ladder.

import { html } from "../dom.js";
import { icon, vowelPicture } from "../drawings.js";
import { vowelOf } from "../exercises.js";
import { dateOf, day, percent, t } from "../text.js";

export const goalSentence = (goal) =>
  t("goal.sentence", {
    vowel: goal.vowel,
    context: t(`goal.${goal.context}`),
    percent: percent(goal.percent / 100),
    feedback: t(goal.feedback ? "goal.feedback" : "goal.blind"),
    due: day(dateOf(goal.due)),
  });

export const goalStatus = ({ status, reached_on }) =>
  html(
    "span",
    { class: "status", "data-status": status },
    status === "reached" && icon("tick"),
    t(`goal.${status}`),
    reached_on && ` ${day(dateOf(reached_on))}`,
  );

export const rungName = (rung) => t(rung.feedback ? `context.${rung.context}` : "report.blind");
const hitsOf = (rung) => rung.hits.filter(Boolean).length;

/** Each rung shows its latest attempts as dots: filled for a hit, and faint for one still to be made. */
function ladder(goal, window) {
  const rung = (each, index) =>
    html(
      "li",
      { "aria-current": index === goal.rung ? "step" : null },
      html("b", {}, each.passed && icon("tick"), rungName(each)),
      html(
        "span",
        { class: "dots", "aria-hidden": true },
        Array.from({ length: window }, (_, place) => html("i", { "data-hit": each.hits[place]?.toString() })),
      ),
      html(
        "small",
        {},
        each.hits.length ? t("goal.hits", { hits: hitsOf(each), of: each.hits.length }) : t("goal.untried"),
      ),
    );
  return html("ol", { class: "ladder" }, goal.ladder.map(rung));
}

/** `tools` gives a goal's buttons. */
export const goalList = (setup, child, tools = (_goal) => null) =>
  html(
    "ul",
    { class: "goal-list" },
    child.goals.map((goal) =>
      html(
        "li",
        {},
        html(
          "div",
          { class: "entry" },
          vowelPicture(vowelOf(child, goal.vowel)),
          html("p", {}, html("b", {}, goalSentence(goal)), " ", goalStatus(goal)),
          tools(goal),
        ),
        ladder(goal, setup.goal_window),
      ),
    ),
  );
