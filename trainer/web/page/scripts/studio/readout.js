// The figures of one moment or one vowel.

import { html, set } from "../dom.js";
import { number, percent, t } from "../text.js";
import { nameOf, noteName, noteNumber } from "./look.js";

const FORMANTS = ["f1", "f2", "f3"];

function noteOf(hertz) {
  const note = noteNumber(hertz);
  const cents = Math.round(100 * (note - Math.round(note)));
  return `${noteName(Math.round(note))} ${cents < 0 ? "−" : "+"}${Math.abs(cents)}`;
}

export function readout(look) {
  const cells = {};
  function cell(name, title) {
    cells[name] = [html("b"), html("small")];
    return html("div", { "data-figure": name }, html("dt", {}, title), html("dd", {}, cells[name]));
  }
  const element = html(
    "dl",
    { class: "readout" },
    cell("vowel", t("studio.vowel")),
    FORMANTS.map((name) => cell(name, name.toUpperCase())),
    cell("f0", t("studio.pitch")),
    cell("size", t("studio.size")),
    cell("nasality", t("studio.nasality")),
  );

  function fill(name, ...texts) {
    cells[name].forEach((part, index) => {
      const text = texts[index] || "";
      if (part.textContent !== text) part.textContent = text;
    });
  }

  /** `figures` are a frame's or a mark's. `stale` ones are those of a voice that has stopped. */
  function update(mark, figures, stale) {
    const name = mark && (nameOf(mark) ?? "?");
    const sureness = mark?.taught ? t("studio.taught") : mark?.vowel && percent(mark.confidence);
    fill("vowel", name ?? number(null), sureness);
    cells.vowel[0].style.color = look.vowel(name);
    for (const each of FORMANTS) {
      const estimated = figures?.[`${each}_estimated`] || figures?.estimated?.includes(each);
      fill(
        each,
        `${estimated ? "≈" : ""}${figures?.[each] ? Math.round(figures[each]) : number(null)}`,
        "Hz",
      );
    }
    fill("f0", figures?.f0 ? `${number(figures.f0)} Hz` : number(null), figures?.f0 && noteOf(figures.f0));
    fill("size", number(figures?.size, 2), t("studio.size_unit"));
    fill("nasality", percent(figures?.f1 ? (figures.nasality ?? (figures.time == null ? null : 0)) : null));
    set(element, { "data-stale": stale });
  }

  return { element, update };
}
