// One page for parents, in plain words. Its lists are cut short so that it never runs to a second.

import { get } from "../api.js";
import { html } from "../dom.js";
import { toy, vowelPicture } from "../drawings.js";
import { vowelOf } from "../exercises.js";
import { dateOf, day, daySpan, number, t } from "../text.js";
import { CONDITIONS } from "../widgets/chart.js";
import { backLink, button, header } from "../widgets/controls.js";
import { datesAddress, datesIn } from "../widgets/period-picker.js";
import { facts, section } from "../widgets/report-figures.js";
import { plainSpelling, wordPicture } from "../words.js";

const MOST = { sounds: 4, goals: 3, words: 6, letters: 300 };

const tenths = (share) => Math.round(10 * share);
const openFirst = (goals) =>
  [...goals].sort((one, other) => Number(one.status === "reached") - Number(other.status === "reached"));
const soundName = (vowel) => t("summary.sound", { letter: vowel.letter, word: vowel.word || vowel.ipa });

function line(child, ipa, text) {
  const vowel = vowelOf(child, ipa);
  return html(
    "li",
    { class: "entry" },
    vowelPicture(vowel),
    html("p", {}, html("b", {}, soundName(vowel)), " ", text),
  );
}

/** The same counts as in the report, each with its task and its days. */
function soundLine(child, sound) {
  const count = ({ hits, tries, first, last, contexts }) =>
    t("summary.count", {
      hits,
      tries,
      days: daySpan(first, last),
      task: contexts.map((each) => t(`goal.${each}`)).join(", "),
    });
  function condition(name) {
    const { earliest, latest } = sound[name];
    const ends = [earliest && t("summary.earliest", earliest), latest && t("summary.latest", latest)];
    return html(
      "span",
      { class: "figure" },
      t(`summary.${name}`),
      " ",
      count(sound[name]),
      " ",
      ends.filter(Boolean).join(" "),
    );
  }
  return line(child, sound.vowel, CONDITIONS.filter((name) => sound[name]).map(condition));
}

function goalLine(child, goal) {
  const aim = t(goal.feedback ? "summary.goal" : "summary.goal_blind", {
    context: t(`goal.${goal.context}`),
    times: tenths(goal.percent / 100),
    due: day(dateOf(goal.due), { dateStyle: "long" }),
  });
  const rung = goal.ladder[goal.rung];
  const step = rung && (rung.feedback ? t(`goal.${rung.context}`) : t("summary.unaided"));
  return line(child, goal.vowel, [aim, " ", rung ? t("summary.step", { step }) : t("summary.reached")]);
}

/** Words with the sounds of the open goals, or else with the two that are hardest. */
function homeWords(child, sounds) {
  const open = child.goals.filter((goal) => goal.status !== "reached");
  const hardest = [...sounds].sort((one, other) => one.rate - other.rate).slice(0, 2);
  const vowels = [...new Set((open.length ? open.slice(0, MOST.goals) : hardest).map((each) => each.vowel))];
  return vowels.flatMap((ipa) =>
    child.words.filter((word) => word.vowel === ipa).slice(0, MOST.words / vowels.length),
  );
}

function messageBox() {
  const printed = html("p", { class: "print-only message" });
  const oninput = ({ target }) => (printed.textContent = target.value);
  const box = html("textarea", {
    rows: 3,
    maxlength: MOST.letters,
    placeholder: t("summary.message"),
    "aria-label": t("summary.message"),
    oninput,
  });
  return [html("div", { class: "screen-only" }, box), printed];
}

export async function summaryScreen({ child, detail }) {
  const dates = datesIn(detail);
  const summary = await get(`children/${child.id}/summary`, dates);
  const sounds = summary.vowels.slice(0, MOST.sounds);
  const words = homeWords(child, sounds);
  const list = (title, items) => items.length > 0 && section(t(title), html("ul", {}, items));
  const sheet = html(
    "article",
    { class: "sheet report parents" },
    html("div", { class: "entry" }, toy(child.animal), html("p", {}, t("summary.about"))),
    summary.demo && html("p", { class: "form-problem" }, t("report.demo")),
    summary.days.length
      ? facts([
          ["report.period", daySpan(summary.days[0], summary.days.at(-1))],
          ["summary.days", number(summary.days.length)],
          ["summary.tries", number(summary.attempts)],
          ["summary.stickers", number(summary.stickers)],
        ])
      : html("p", {}, t("report.empty")),
    list(
      "summary.sounds",
      sounds.map((each) => soundLine(child, each)),
    ),
    list(
      "summary.goals",
      openFirst(child.goals)
        .slice(0, MOST.goals)
        .map((goal) => goalLine(child, goal)),
    ),
    words.length > 0 &&
      section(
        t("summary.at_home"),
        html("p", {}, t("summary.how")),
        html(
          "div",
          { class: "home-words" },
          words.map((word) => html("span", {}, wordPicture(child, word), plainSpelling(word))),
        ),
      ),
    messageBox(),
    html("small", {}, t("summary.limits")),
  );
  return [
    header(
      t("summary.title", { name: child.name }),
      backLink(child, `/report/${datesAddress(dates)}`),
      button(() => print(), "print", t("report.print"), { class: "go", "data-first-focus": true }),
    ),
    html("main", {}, sheet),
  ];
}
