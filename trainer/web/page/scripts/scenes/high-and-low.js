// Pitch and loudness. A meter's lowest third is "low", its middle the usual voice, its top third "high".

import { between, svg } from "../dom.js";
import { around, icon, picture, prop, toy } from "../drawings.js";

const THIRDS = { low: 0, usual: 1, high: 2 };
const inside = (prompt, meter) => Math.min(2, Math.floor(meter * 3)) === THIRDS[prompt];
const pip = (voiced, attributes) => toy(voiced ? "pip-singing" : "pip", attributes);

const height = (meter) => between(520, 40, meter);
const middleOf = (prompt) => height((THIRDS[prompt] + 0.5) / 3);

/** Pip flies up to the clouds on a high voice, and down to the flowers on a low one. */
export const sky = {
  cue: (prompt) => [
    toy("pip-singing"),
    icon({ high: "up", usual: "arrow", low: "down" }[prompt], { class: "sign" }),
  ],

  backdrop: ({ prompt }) => [
    svg("path", { class: "hill", d: "M-600 480Q-200 420 100 470T600 460T1500 480V1200H-600Z" }),
    [
      toy("cloud", around(130, 100, 190)),
      toy("cloud", around(770, 90, 170)),
      picture("bird", around(130, 70, 70)),
    ],
    [110, 210, 700, 800].map((x) => prop("flower", around(x, 470, 90))),
    svg("rect", { class: "goal-zone", x: 270, y: middleOf(prompt) - 80, width: 360, height: 160, rx: 60 }),
  ],

  figure: ({ prompt }, { meter, voiced }) => [
    toy("star-empty", around(540, middleOf(prompt), voiced && inside(prompt, meter) ? 150 : 100)),
    pip(voiced, around(400, height(meter), 130)),
  ],
};

const ANIMALS = { low: ["mouse", 90], usual: ["owl", 150], high: ["lion", 240] };
const radius = (meter) => between(20, 265, meter);

/** Pip's bubble grows as large as the lion on a loud voice, and as small as the mouse on a soft one. */
export const bubble = {
  cue(prompt) {
    const waves = [0, 1, 2]
      .slice(0, THIRDS[prompt] + 1)
      .map((wave) => `M${6 + 5 * wave} ${9 - 3 * wave}q${3 + 2 * wave} ${3 + 3 * wave} 0 ${6 + 6 * wave}`);
    return [
      prop(ANIMALS[prompt][0]),
      svg("svg", { class: "icon sign waves", viewBox: "0 0 24 24" }, svg("path", { d: waves.join("") })),
    ];
  },

  backdrop({ prompt }) {
    const [animal, size] = ANIMALS[prompt];
    const ring = (r) => `M${330 - r} 280a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0Z`;
    const hole = prompt === "low" ? "" : ring(radius(THIRDS[prompt] / 3));
    return [
      svg("path", { class: "hill", d: "M-600 480Q-200 420 100 470T600 430T1500 480V1200H-600Z" }),
      svg("path", {
        class: "goal-zone",
        d: ring(radius((THIRDS[prompt] + 1) / 3)) + hole,
        "fill-rule": "evenodd",
      }),
      prop(animal, around(755, 450 - size / 2, size)),
    ];
  },

  figure({ prompt }, { meter, voiced }) {
    const r = voiced ? radius(meter) : 44;
    return [
      voiced &&
        svg("circle", { class: "voice-bubble", "data-inside": inside(prompt, meter), cx: 330, cy: 280, r }),
      pip(voiced, around(330, 280, Math.max(70, 1.3 * r))),
    ];
  },
};
