// The live map: vowels are places on an island, and the voice is Pip, who leaves a trail.

import { between, redraw, set, show, svg } from "../dom.js";
import { around, hasPicture, toy, vowelPicture } from "../drawings.js";
import { vowelName } from "../exercises.js";
import { t } from "../text.js";
import { arrowPath, HEIGHT, spread, vowelPlane, WIDTH } from "./vowel-plane.js";

const TRAIL_POINTS = 24;
const PERCH = { x: WIDTH - 48, y: HEIGHT - 46 };
const ISLAND =
  "M24 96C20 20 130 8 230 16S420 6 520 14S632 70 622 170S640 330 540 400S380 452 290 448S110 440 66 350S28 190 24 96Z";

/** `onPick` makes the places buttons. */
export function vowelMap(vowels, onPick) {
  const places = svg("g");
  const trail = svg("g", { class: "trail" });
  const hint = svg("path", { class: "hint" });
  const pip = svg("g", { class: "pip" });
  const element = svg(
    "svg",
    {
      class: "vowel-map",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "group",
      "aria-label": t("exercise.explore"),
    },
    svg("path", { class: "island", d: ISLAND }),
    places,
    trail,
    hint,
    pip,
  );
  let plane, goal;
  let points = [];

  function place(vowel, { x, y }, radius, aimed) {
    const pick = () => onPick(aimed ? null : vowel.ipa);
    const onkeydown = (event) => ["Enter", " "].includes(event.key) && pick();
    const control = { role: "button", tabindex: 0, "aria-pressed": aimed, onclick: pick, onkeydown };
    const tag = { x: x - 19, y: y + radius - 12, width: 38, height: 23, rx: 11 };
    return svg(
      "g",
      {
        class: aimed ? "place aimed" : "place",
        "data-key": vowel.ipa,
        ...(onPick ? control : { role: "img" }),
      },
      svg("title", {}, vowelName(vowel)),
      svg("circle", { cx: x, cy: y, r: radius }),
      vowelPicture(vowel, around(x, y - 2, radius * 1.45)),
      hasPicture(vowel) && [svg("rect", tag), svg("text", { x, y: y + radius }, vowel.letter)],
    );
  }

  /** Vowels that aren't `shown` are small and faint, to keep a game's map calm. */
  function setPlaces(targets, shown, aim) {
    plane = vowelPlane(targets);
    goal = aim && plane.point(targets[aim]);
    const present = vowels.filter((vowel) => shown.includes(vowel.ipa));
    const radius = present.length > 16 ? 20 : present.length > 6 ? 31 : 42;
    const centres = spread(
      present.map((vowel) => plane.point(targets[vowel.ipa])),
      radius,
    );
    const faint = (vowel) => {
      const { x, y } = plane.point(targets[vowel.ipa]);
      return svg("g", { class: "faint" }, vowelPicture(vowel, around(x, y, 34)));
    };
    redraw(
      places,
      vowels.filter((vowel) => !present.includes(vowel)).map(faint),
      aim && svg("ellipse", { class: "zone", ...plane.zone(targets[aim]) }),
      present.map((vowel, index) => place(vowel, centres[index], radius, vowel.ipa === aim)),
    );
  }

  function putPip({ x, y }, mood) {
    if (pip.dataset.mood !== mood) show(set(pip, { "data-mood": mood }), toy(mood, around(0, 0, 78)));
    set(pip, { transform: `translate(${x} ${y})` });
  }

  function drawTrail() {
    const age = (index) => (TRAIL_POINTS - points.length + index) / TRAIL_POINTS;
    const steps = points.slice(1).map(({ x, y }, index) => {
      const from = points[index];
      return svg("line", {
        x1: from.x,
        y1: from.y,
        x2: x,
        y2: y,
        "stroke-width": between(3, 16, age(index)),
      });
    });
    show(trail, steps);
  }

  /** One frame of the voice at [F1, F2]. `fresh` begins a new trail. */
  function fly(formants, inside, fresh) {
    const next = plane.point(formants);
    const last = fresh ? next : (points.at(-1) ?? next);
    const smooth = { x: between(last.x, next.x, 0.6), y: between(last.y, next.y, 0.6) };
    points = [...(fresh ? [] : points.slice(1 - TRAIL_POINTS)), smooth];
    set(hint, { d: "" });
    set(element, { "data-inside": inside });
    putPip(smooth, "pip-singing");
    drawTrail();
  }

  /** Puts Pip down where the attempt was judged to be, or with no place on the perch. */
  function land(formants, mood, pointTheWay) {
    const spot = formants ? plane.point(formants) : PERCH;
    points = formants ? [...points, spot] : [];
    set(hint, { d: pointTheWay && goal ? arrowPath(spot, goal, 42, 52, 16) : "" });
    set(element, { "data-inside": false });
    putPip(spot, mood);
    drawTrail();
  }

  land(null, "pip");
  return { element, setPlaces, fly, land };
}
