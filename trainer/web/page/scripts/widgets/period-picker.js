// Chooses the days that a report covers, and other days to compare them with.

import { html, set, show } from "../dom.js";
import { dateOf, daysAfter, daysFromToday, t } from "../text.js";
import { checkbox, dateInput, field } from "./controls.js";

const COMPARED_DAYS = 28;
const DAY_MILLISECONDS = 86_400_000;

/** The dates are part of the page's address, so a reload keeps them. */
export const datesAddress = (dates) => encodeURIComponent(String(new URLSearchParams(dates)));
export const datesIn = (detail) => Object.fromEntries(new URLSearchParams(detail));

export function periodPicker(dates, onChange) {
  const names = ["first", "last", "compared_first", "compared_last"];
  const inputs = names.map((name) => set(dateInput(name, dates[name]), { min: "1971-01-01" }));
  const [first, last, comparedFirst, comparedLast] = inputs;
  const span = (from, to) =>
    html("div", { class: "span" }, field(t("report.from"), from), field(t("report.to"), to));
  const compared = span(comparedFirst, comparedLast);
  const problem = html("p", { class: "form-problem", role: "alert" });
  compared.hidden = !(dates.compared_first || dates.compared_last);

  /** At first, with as many days just before. */
  function compare({ target: { checked } }) {
    compared.hidden = !checked;
    comparedFirst.value = comparedLast.value = "";
    if (!checked) return;
    last.value ||= daysFromToday(0);
    first.value ||= daysAfter(last.value, 1 - COMPARED_DAYS);
    comparedLast.value = daysAfter(first.value, -1);
    comparedFirst.value = daysAfter(
      comparedLast.value,
      Math.round((dateOf(first.value).getTime() - dateOf(last.value).getTime()) / DAY_MILLISECONDS),
    );
  }

  /** A day that doesn't exist changes no value, so keys are watched too. */
  function check({ type }) {
    const backward = [
      [first, last],
      [comparedFirst, comparedLast],
    ].some(([from, to]) => to.value && from.value > to.value);
    const mistyped = inputs.some((input) => !input.validity.valid);
    show(problem, (mistyped && t("report.mistyped")) || (backward && t("report.backward")));
    element.toggleAttribute("data-invalid", mistyped || backward);
    const chosen = Object.fromEntries(
      inputs.filter(({ value }) => value).map(({ name, value }) => [name, value]),
    );
    if (!(mistyped || backward) && (type === "change" || datesAddress(chosen) !== datesAddress(dates))) {
      dates = chosen;
      onChange(dates);
    }
  }

  const toggle = checkbox(t("report.compare"), { checked: !compared.hidden, onchange: compare });
  const events = { onchange: check, onkeyup: check, onfocusout: check };
  const element = html(
    "div",
    { class: "period-picker", ...events },
    span(first, last),
    toggle,
    compared,
    problem,
  );
  return element;
}
