// The panel in which the studio asks and answers: a mark's name, a target's verdict, or calibration.

import { html } from "../dom.js";
import { icon } from "../drawings.js";
import { number, t } from "../text.js";
import { bare, button, field, select } from "../widgets/controls.js";
import { nameOf } from "./look.js";

const example = ({ ipa, word }) => (word ? `${ipa} (${word})` : ipa);

export function naming(mark, vowels, look, { teach, close }) {
  const choice = ({ ipa, word }) => {
    const attributes = { title: word, "data-key": `teach-${ipa}`, "aria-pressed": ipa === mark.taught };
    const element = button(() => teach(ipa), null, ipa, {
      ...attributes,
      disabled: Boolean(mark.flaw) || !mark.f1,
    });
    element.classList.toggle("heard", ipa === nameOf(mark));
    element.style.setProperty("--vowel", look.vowel(ipa));
    return element;
  };
  const facts = [`${number(mark.start, 2)} s`, `${number(1000 * (mark.end - mark.start))} ms`, mark.label];
  const question = mark.flaw ? t(`studio.fault.${mark.flaw}`) : t("studio.which");
  return html(
    "div",
    { class: "naming" },
    html("p", {}, question, " ", html("small", {}, facts.filter(Boolean).join(" · "))),
    html("nav", {}, vowels.map(choice)),
    button(close, "cross", t("nav.close"), bare(t("nav.close"))),
  );
}

export function calibrating({ vowel, take, takes, fault }, vowels, act) {
  const place = vowels.findIndex((each) => each.ipa === vowel);
  return html(
    "div",
    { class: "asking calibrating" },
    html(
      "p",
      { role: "status" },
      html(
        "b",
        {},
        t(vowels[place].word ? "studio.say_as" : "studio.say", { vowel, word: vowels[place].word }),
      ),
      html("span", {}, t(fault ? `studio.fault.${fault}` : "studio.hold")),
      html("small", {}, t("studio.take", { take, takes, place: place + 1, places: vowels.length })),
    ),
    button(() => act({ do: "skip" }), "skip", t("studio.skip"), { "data-key": "skip" }),
    button(() => act({ do: "stop" }), "tick", t("studio.done"), { "data-key": "stop" }),
  );
}

function verdictText({ vowel, verdict, obstacle }) {
  if (obstacle) return [t(obstacle === "loud" ? "studio.fault.overloaded" : "studio.unheard")];
  if (!verdict) return [t("studio.say", { vowel }), t("studio.target_hint")];
  const remarks = verdict.remarks.map((each) => t(`remark.${each}`)).join(", ");
  if (verdict.hit) return [[icon("tick"), " ", t("studio.hit", { vowel })], remarks];
  const nearer =
    verdict.nearest && verdict.nearest !== vowel && t("studio.nearer", { vowel: verdict.nearest });
  return [t(`studio.advice.${verdict.advice}`), nearer];
}

/** `practice` is the target's, if one is chosen. */
export function aiming(practice, vowels, act) {
  const options = [["", t("studio.no_target")], ...vowels.map((each) => [each.ipa, example(each)])];
  const menu = select(options, practice?.vowel ?? "", {
    "data-key": "target",
    onchange: ({ target }) => act({ do: "target", vowel: target.value }),
  });
  const [main, more] = practice ? verdictText(practice) : [null, t("studio.hint")];
  return html(
    "div",
    { class: "asking", "data-hit": practice?.verdict && String(practice.verdict.hit) },
    field(t("recording.target"), menu),
    html(
      "p",
      { role: "status" },
      main && html("b", {}, main),
      more && html("span", {}, more),
      practice?.tries > 0 && html("small", {}, t("studio.score", practice)),
    ),
  );
}
