// Voice on and off: the voice drives a train from signal to signal.

import { between, svg } from "../dom.js";
import { around, picture, prop, toy } from "../drawings.js";

const STOPS = [100, 310, 520, 700];

/** Go is a round sign with an arrow, stop an eight-sided one with a bar. */
function sign(prompt, attributes) {
  const shape =
    prompt === "go"
      ? [
          svg("circle", { cx: 50, cy: 50, r: 45, fill: "#2f9e57" }),
          svg("path", { d: "M26 50h46L54 30M72 50L54 70", fill: "none", stroke: "#fff", "stroke-width": 11 }),
        ]
      : [
          svg("path", { d: "M31 5h38l26 26v38L69 95H31L5 69V31z", fill: "#e03131" }),
          svg("path", { d: "M26 50h48", stroke: "#fff", "stroke-width": 14 }),
        ];
  return svg("svg", { class: "drawing", viewBox: "0 0 100 100", ...attributes }, shape);
}

const legOf = (state) => Math.ceil(state.results.length / 2);

export const railway = {
  cue: (prompt) => [
    toy(prompt === "go" ? "pip-singing" : "pip-quiet"),
    sign(prompt, { class: "drawing sign" }),
  ],

  backdrop: (state) => [
    picture("sun", around(790, 90, 130)),
    [toy("cloud", around(170, 100, 170)), toy("cloud", around(500, 70, 120))],
    svg("path", {
      class: "hill",
      d: "M-600 420Q-300 280-20 380Q180 250 420 370T900 340Q1200 280 1500 420V1200H-600Z",
    }),
    [picture("tree", around(130, 290, 130)), picture("house", around(825, 385, 170))],
    STOPS.slice(1, 3).map((x, index) => [
      svg("path", { class: "pole", d: `M${x + 105} 300V460` }),
      sign(state.results.length >= 2 * index + 2 ? "go" : "stop", around(x + 105, 270, 84)),
    ]),
    svg("path", { class: "sleepers", d: "M-600 478H1500" }),
    svg("path", { class: "rail", d: "M-600 466H1500" }),
  ],

  figure(state, { meter, voiced }) {
    const leg = legOf(state);
    const moving = state.prompt === "go";
    const x = moving ? between(STOPS[leg], STOPS[leg + 1], meter) : STOPS[leg];
    const wait = {
      class: "wait",
      cx: x + 105,
      cy: 270,
      r: 56,
      pathLength: 1,
      "stroke-dasharray": `${meter} 1`,
    };
    return [
      prop("train", around(x, 390, 170)),
      toy(voiced ? "pip-singing" : "pip", around(x - 41, 300, 74)),
      moving && voiced && [toy("cloud", around(x + 36, 296, 70)), toy("cloud", around(x - 14, 236, 96))],
      !moving && svg("circle", { ...wait, transform: `rotate(-90 ${wait.cx} ${wait.cy})` }),
    ];
  },
};
