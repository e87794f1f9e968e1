// The scenes that the vowel steers while it is said. A frame's `heading` is the game's vowel that is heard.

import { between, html, set, show, svg } from "../dom.js";
import { around, picture, prop, toy, vowelPicture } from "../drawings.js";
import { vowelOf } from "../exercises.js";

const moveTo = (element, x, y) => (element.style.transform = `translate(${x}px, ${y}px)`);

const sign = (child, ipa, x, y, size, attributes = {}) =>
  svg(
    "g",
    { class: "way-sign", "data-vowel": ipa, ...attributes },
    svg("circle", { cx: x, cy: y, r: 0.62 * size }),
    vowelPicture(vowelOf(child, ipa), around(x, y, size)),
  );

/** `build(state)` gives the view box, the scenery and `place(frame)`, which says where Pip is. */
function steered(kind, size, build) {
  const [world, pip] = [svg("g", { class: "world" }), svg("g", { class: "pilot" })];
  const view = svg("svg", { "aria-hidden": true }, world, pip);
  let place = null;

  function frame({ meter, heading, voiced }) {
    if (!place) return;
    moveTo(pip, ...place(meter, heading));
    const mood = voiced ? "pip-singing" : "pip";
    if (pip.dataset.mood !== mood) show(pip, toy(mood, around(0, 0, size)));
    set(pip, { "data-mood": mood, "data-heading": heading });
  }

  function update(state) {
    const built = build(state, world);
    set(view, { viewBox: built.box.join(" ") });
    show(world, built.scenery);
    place = built.place;
    frame({ meter: 0, heading: null, voiced: false });
  }

  return { element: html("div", { class: `row steered ${kind}` }, view), update, frame };
}

const SKY = { width: 1000, height: 440, gate: 720, spacing: 560 };

/** Each vowel has its height, the close ones at the top. Each wall is open at one of them. */
export function gates({ child, exercise }) {
  const lanes = [...exercise.vowels].sort(
    (one, other) => vowelOf(child, one).formants[0] - vowelOf(child, other).formants[0],
  );
  const room = SKY.height / lanes.length;
  const heightOf = (ipa) => (lanes.indexOf(ipa) + 0.5) * room;

  function wall(ipa, index, { level, results }) {
    const [x, y] = [SKY.gate + index * SKY.spacing, heightOf(ipa)];
    const half = Math.max(Math.min(room, 190) / 2 - 7 * level, 50);
    return [
      prop("cloud", around(x - 260, 50 + ((index * 170) % 340), 130)),
      [y - half - 900, y + half].map((top) =>
        svg("rect", { class: "wall", x: x - 26, y: top, width: 52, height: 900, rx: 26 }),
      ),
      index >= results.length && sign(child, ipa, x, y, 74, { "data-next": index === results.length }),
    ];
  }

  const scene = steered("gates", 92, (state, world) => {
    const step = state.results.length;
    moveTo(world, -step * SKY.spacing, 0);
    const resting = step ? heightOf(state.prompts[step - 1]) : SKY.height / 2;
    return {
      box: [0, 0, SKY.width, SKY.height],
      scenery: [
        lanes.map((ipa) => svg("path", { class: "lane", d: `M-1000 ${heightOf(ipa)}H9000` })),
        state.prompts.map((ipa, index) => wall(ipa, index, state)),
        toy("finish", around(SKY.gate + (state.prompts.length - 0.5) * SKY.spacing, SKY.height / 2, 170)),
      ],
      place: (meter, heading) => [between(270, SKY.gate, meter), heading ? heightOf(heading) : resting],
    };
  });
  scene.element.firstChild.append(...lanes.map((ipa) => sign(child, ipa, 50, heightOf(ipa), 56)));
  return scene;
}

const CELL = 200;
const ROWS = 3;
const DEAD_END = 0.4;
const MARGIN = 0.72;
const WAYS = [
  [1, 0],
  [0, -1],
  [0, 1],
  [-1, 0],
];

/** The same numbers for the same seed, so that a maze stays as it is. */
const randomFrom = (seed) => () => {
  seed = (seed * 75 + 74) % 65537;
  return seed / 65537;
};

/** The crossings from the start to the treasure. Each has its way on, and its dead ends. */
function crossingsOf({ prompts, seed }, vowels) {
  const random = randomFrom(seed);
  const pick = (options) => options[Math.floor(random() * options.length)];
  let [x, y, back] = [0, 1, WAYS[3]];
  const crossings = prompts.map((ipa) => {
    const free = WAYS.filter((way) => way !== back);
    const on = pick(free.filter(([dx, dy]) => dx >= 0 && y + dy >= 0 && y + dy < ROWS));
    const others = vowels.filter((each) => each !== ipa);
    if (random() < 0.5) others.reverse();
    const dead = free.filter((way) => way !== on).map((way, index) => [others[index], way]);
    const crossing = {
      x,
      y,
      ways: Object.fromEntries([[ipa, on], ...dead.filter(([vowel]) => vowel)]),
      stubs: dead.map(([, way]) => way),
    };
    [x, y, back] = [x + on[0], y + on[1], WAYS.find(([dx, dy]) => dx === -on[0] && dy === -on[1])];
    return crossing;
  });
  return [...crossings, { x, y, ways: {}, stubs: [] }];
}

function boxAround(crossings) {
  const [left, top] = ["x", "y"].map((axis) => Math.min(...crossings.map((each) => each[axis])) - MARGIN);
  const [right, bottom] = ["x", "y"].map((axis) => Math.max(...crossings.map((each) => each[axis])) + MARGIN);
  return [left, top, right - left, bottom - top].map((each) => each * CELL);
}

/** Each way from a crossing has its vowel. Pip walks down the one that is said, and only one leads on. */
export function maze({ child, exercise }) {
  return steered("maze", 84, (state) => {
    const crossings = crossingsOf(state, exercise.vowels);
    const step = state.results.length;
    const [here, goal] = [crossings[step], crossings.at(-1)];
    const along = ({ x, y }, [dx, dy] = [0, 0], share = 0) => [
      (x + dx * share) * CELL,
      (y + dy * share) * CELL,
    ];
    const through = (some) => `M${some.map((each) => along(each)).join("L")}`;
    const stubs = crossings.flatMap((each) =>
      each.stubs.map((way) => `M${along(each)}L${along(each, way, DEAD_END - 0.08)}`),
    );
    const paths = through(crossings) + stubs.join("");
    const trees = Array.from({ length: (goal.x + 8) * (ROWS + 1) }, (_, index) =>
      picture(
        "tree",
        around((Math.floor(index / (ROWS + 1)) - 3.5) * CELL, ((index % (ROWS + 1)) - 0.5) * CELL, 76),
      ),
    );
    return {
      // Beside the map and the mouths there is room only for the crossing itself.
      box: boxAround(state.stuck ? [here] : crossings),
      scenery: [
        trees,
        svg("path", { class: "hedge", d: paths }),
        svg("path", { class: "corridor", d: paths }),
        svg("path", { class: "walked", d: through(crossings.slice(0, step + 1)) }),
        crossings.slice(step + 1, -1).map((each) => toy("star", around(...along(each), 46))),
        prop("gift", around(...along(goal), 96)),
        Object.entries(here.ways).map(([ipa, way]) =>
          sign(child, ipa, ...along(here, way, 0.48), 62, {
            "data-next": ipa === state.prompt && state.stuck,
          }),
        ),
      ],
      place: (meter, heading) =>
        heading && heading !== state.prompt
          ? along(here, here.ways[heading], DEAD_END - 0.1)
          : along(here, here.ways[state.prompt], meter),
    };
  });
}
