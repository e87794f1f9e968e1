// The live map: vowels are places on an island, and the voice is Pip, who leaves a trail.

import { between, clamp, redraw, set, show, svg } from "../dom.js";
import { around, hasPicture, icon, toy, vowelPicture } from "../drawings.js";
import { vowelName } from "../exercises.js";
import { t } from "../text.js";
import { arrowPath, HEIGHT, spread, vowelPlane, WIDTH } from "./vowel-plane.js";

const TRAIL_POINTS = 24;
const LETTERED_RADIUS = 28;
const SMALLEST_RADIUS = 17;
const PIP_SIZE = 56;
const SHORTEST_ROAD = 140;
const PERCH = { x: WIDTH - 48, y: HEIGHT - 46 };
const ISLAND =
  "M24 96C20 20 130 8 230 16S420 6 520 14S632 70 622 170S640 330 540 400S380 452 290 448S110 440 66 350S28 190 24 96Z";

const pointBetween = (from, to, share) => ({
  x: between(from.x, to.x, share),
  y: between(from.y, to.y, share),
});

const pin = ({ x, y }) =>
  svg("g", { class: "pin" }, svg("circle", { cx: x, cy: y, r: 14 }), icon("pin", around(x, y, 20)));

/** The way that a diphthong takes, drawn on past its end so that even a narrow one shows beside its picture. */
function roadOf([start, , end]) {
  const share = Math.max(1.25, SHORTEST_ROAD / Math.hypot(end.x - start.x, end.y - start.y));
  const { x, y } = pointBetween(start, end, share);
  return [start, { x: clamp(x, 12, WIDTH - 12), y: clamp(y, 12, HEIGHT - 12) }];
}

/** `onPick` makes the places buttons. */
export function vowelMap(vowels, onPick) {
  const places = svg("g");
  const trail = svg("g", { class: "trail" });
  const bead = svg("circle", { class: "bead" });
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
    bead,
    trail,
    hint,
    pip,
  );
  let plane, goal, road, drawn;
  let points = [];

  /** A disc with the vowel's picture, and its letter under it. */
  function place(vowel, { x, y, radius }, aimed) {
    const pick = () => onPick(aimed ? null : vowel.ipa);
    const onkeydown = (event) => ["Enter", " "].includes(event.key) && pick();
    const control = { role: "button", tabindex: 0, "aria-pressed": aimed, onclick: pick, onkeydown };
    const lettered = hasPicture(vowel) && radius >= LETTERED_RADIUS;
    const picture = lettered ? around(x, y - 0.3 * radius, 1.15 * radius) : around(x, y, 1.45 * radius);
    return svg(
      "g",
      {
        class: aimed ? "place aimed" : "place",
        "data-key": vowel.ipa,
        ...(onPick ? control : { role: "img" }),
      },
      svg("title", {}, vowelName(vowel)),
      svg("circle", { cx: x, cy: y, r: radius }),
      vowelPicture(vowel, picture),
      lettered && svg("text", { x, y: y + 0.56 * radius }, vowel.letter),
    );
  }

  /** `chart` has the server's targets, zones, glides and pins. Vowels that aren't `shown` are small and faint,
   * to keep a game's map calm. A steady vowel's picture is at its home, and the others make room. */
  function setPlaces({ targets, zones, glides, pins }, shown, aim) {
    const look = JSON.stringify([zones, shown, aim]);
    if (look === drawn) return;
    drawn = look;
    plane = vowelPlane(targets);
    goal = aim && plane.point(targets[aim]);
    road = glides[aim] && roadOf(glides[aim].map(plane.point));
    set(bead, { r: 0 });
    const homes = vowels.map(({ ipa }) => ({
      ...plane.point(targets[ipa]),
      fixed: ipa === aim || (shown.includes(ipa) && !glides[ipa]),
    }));
    const room = (home) =>
      Math.min(
        ...homes
          .filter((other) => other.fixed && other !== home)
          .map((other) => Math.hypot(other.x - home.x, other.y - home.y) / 2),
      );
    const radius = (home, ipa) =>
      shown.includes(ipa) ? clamp(home.fixed ? room(home) : 24, SMALLEST_RADIUS, 30) : SMALLEST_RADIUS;
    const discs = spread(homes.map((home, index) => ({ ...home, radius: radius(home, vowels[index].ipa) })));
    const draw = (vowel, index) =>
      shown.includes(vowel.ipa)
        ? place(vowel, discs[index], vowel.ipa === aim)
        : svg(
            "g",
            { class: "faint", "data-key": vowel.ipa },
            vowelPicture(vowel, around(discs[index].x, discs[index].y, 30)),
          );
    const pinned = (ipa) =>
      pins[ipa]?.map((spot) =>
        svg(
          "g",
          { "data-pin": ipa },
          svg("title", {}, `/${ipa}/: ${t("play.moved")}`),
          pin(plane.point(spot)),
        ),
      );
    redraw(
      places,
      aim && plane.zone(zones[aim]),
      road && svg("path", { class: "road", d: arrowPath(...road, 0, 0, 20) }),
      vowels.map(draw),
      (aim ? [aim] : shown).map(pinned),
    );
  }

  /** Marks the picture of the vowel that a miss sounded like. */
  function markHeard(ipa) {
    for (const each of places.querySelectorAll("[data-key]"))
      set(each, { "data-heard": each.dataset.key === ipa });
  }

  /** Puts a bead on the road, at this share of the way. */
  function glide(share) {
    if (!road) return;
    const { x, y } = pointBetween(...road, share);
    set(bead, { cx: x, cy: y, r: 11 });
  }

  function putPip({ x, y }, mood) {
    if (pip.dataset.mood !== mood) show(set(pip, { "data-mood": mood }), toy(mood, around(0, 0, PIP_SIZE)));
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
    points = [...(fresh ? [] : points.slice(1 - TRAIL_POINTS)), plane.point(formants)];
    set(hint, { d: "" });
    set(element, { "data-inside": inside });
    putPip(points.at(-1), "pip-singing");
    drawTrail();
  }

  /** From Pip's edge to the target's, but never so short that a near miss would have no arrow. */
  function wayTo(target, spot) {
    const room = Math.hypot(target.x - spot.x, target.y - spot.y) - PIP_SIZE / 2;
    return arrowPath(spot, target, PIP_SIZE / 2 - 4, clamp(room - 36, 0, 30), 14);
  }

  /** Puts Pip down where the attempt was judged to be, or with no place on the perch. */
  function land(formants, mood, pointTheWay) {
    const spot = formants ? plane.point(formants) : PERCH;
    points = formants ? [...points, spot] : [];
    set(hint, { d: pointTheWay && goal ? wayTo(goal, spot) : "" });
    set(element, { "data-inside": false });
    putPip(spot, mood);
    drawTrail();
  }

  land(null, "pip");
  return { element, setPlaces, markHeard, glide, fly, land };
}
