// A drawn mouth: the face from the front for the lips and jaw, and from the side for the tongue.

import { between, show, svg } from "../dom.js";

let clips = 0;

function lipsPath({ open, front, round, shut }) {
  const width = between(27 + 22 * front * front * (1 - open / 2) + 6 * open, 9 + 17 * open, round);
  const height = shut ? 0 : between(12, 14, round) + 46 * open ** 1.3;
  const top = 116;
  const corners = top + height * between(0.2 + 0.25 * open, 0.5, round);
  const [left, right, bottom] = [100 - width, 100 + width, top + height];
  const bulge = width * 0.58;
  const pull = between(0.25 + 0.3 * open, 0.55, round);
  const [above, below] = [between(corners, top, pull), between(corners, bottom, pull)];
  const outline = `M${left} ${corners}C${left} ${above} ${100 - bulge} ${top} 100 ${top}S${right} ${above} ${right} ${corners}
    C${right} ${below} ${100 + bulge} ${bottom} 100 ${bottom}S${left} ${below} ${left} ${corners}Z`;
  return { outline, top, bottom };
}

function drawFront(mouth, clip) {
  const { outline, top, bottom } = lipsPath(mouth);
  const chin = 170 + 24 * mouth.open;
  const teeth = (1 - mouth.round) * (0.5 + mouth.front / 2);
  return [
    svg("path", { class: "skin", d: "M27 76c-22-6-22 32 2 30M173 76c22-6 22 32-2 30" }),
    svg("path", {
      class: "skin",
      d: `M26 84C22-10 178-10 174 84C176 140 146 ${chin} 100 ${chin}S24 140 26 84Z`,
    }),
    svg("path", {
      class: "hair",
      d: "M25 78C8-16 192-16 175 78Q160 58 150 38Q126 56 104 40Q78 58 52 40Q40 60 25 78Z",
    }),
    [70, 130].map((x) => svg("circle", { class: "eye", cx: x, cy: 74, r: 5 })),
    svg("path", { class: "line", d: "M92 94q8 8 16 0" }),
    svg("clipPath", { id: clip }, svg("path", { d: outline })),
    svg("path", { class: "lips", d: outline }),
    svg("path", { class: "inside", d: outline }),
    svg(
      "g",
      { "clip-path": `url(#${clip})` },
      svg("ellipse", { class: "tongue", cx: 100, cy: bottom + 4, rx: 28, ry: 10 + 12 * mouth.open }),
      svg("rect", { class: "teeth", x: 40, y: top - 4, width: 120, height: 4 + 7 * teeth }),
      svg("rect", { class: "teeth", x: 40, y: bottom - 4 * teeth, width: 120, height: 8 }),
    ),
  ];
}

const jawDrop = (mouth) => (mouth.shut ? -4 : 2 + 22 * mouth.open);

function tongueTop(mouth) {
  const drop = jawDrop(mouth);
  const [x, y] = [between(130, 88, mouth.front), between(92, 134, mouth.open)];
  const root = 136 + 16 * (1 - mouth.front) * (0.4 + 0.6 * mouth.open);
  const tip = between(76, 63, mouth.front);
  if (mouth.curl)
    return `M${tip} ${128 + drop}C${tip - 8} 112 ${tip + 4} 94 ${tip + 18} 92Q${tip + 14} ${y + 4} ${x} ${y}C${x + 22} ${y} ${root + 6} 140 ${root} 176`;
  return `M${tip} ${128 + drop}C${tip - 6} ${114 + drop} ${x - 24} ${y} ${x} ${y}C${x + 22} ${y} ${root + 6} 140 ${root} 176`;
}

function drawSide(mouth, goal) {
  const drop = jawDrop(mouth);
  const lip = 42 - 13 * mouth.round;
  const pout = drop * (1 - 0.25 * mouth.round);
  return [
    svg("path", {
      class: "skin",
      d: `M62-10Q60 30 50 46L28 70Q22 82 46 85L${lip} 99L58 108C70 78 130 68 153 98Q168 130 163 210H210V-10Z`,
    }),
    svg("path", {
      class: "skin",
      d: `M${lip} ${122 + pout}Q52 ${136 + drop} 46 ${146 + drop}C42 ${172 + drop} 84 ${168 + drop} 108 ${176 + drop / 2}
        Q116 192 114 210H140V160L58 ${116 + drop}Z`,
    }),
    svg("path", { class: "tongue", d: `${tongueTop(mouth)}Q100 ${156 + drop / 2} 76 ${136 + drop}Z` }),
    svg("path", { class: "teeth", d: `M55 98h9l-2 13h-6zM56 ${114 + drop}h6l2 12h-9z` }),
    [103, 115 + pout].map((y) =>
      svg("ellipse", { class: "lip", cx: (lip + 48) / 2, cy: y, rx: (60 - lip) / 2, ry: 6 }),
    ),
    svg("path", { class: "hair", d: "M58-10Q54 16 84 14Q130 14 150 44Q180 50 210 90V-10Z" }),
    svg("circle", { class: "eye", cx: 82, cy: 44, r: 5 }),
    goal && svg("path", { class: "goal-tongue", d: tongueTop(goal) }),
  ];
}

/** An arrow around the origin that points right, turned and moved into place. */
const arrow = ([x, y, degrees]) =>
  svg("path", {
    class: "advice-arrow",
    d: "M-20-7H2v-11L24 0 2 18V7h-22z",
    transform: `translate(${x} ${y}) rotate(${degrees})`,
  });

const SQUARE = { width: 200, height: 200, rx: 28 };
const framed = (id, content) => [
  svg("clipPath", { id }, svg("rect", SQUARE)),
  svg("rect", { class: "air", ...SQUARE }),
  svg("g", { "clip-path": `url(#${id})` }, content),
];

const FRONT_ARROWS = {
  open: [[172, 164, 90]],
  close: [[172, 164, -90]],
  round: [
    [24, 104, 0],
    [176, 104, 180],
  ],
  spread: [
    [48, 106, 180],
    [152, 106, 0],
  ],
};
const SIDE_ARROWS = {
  open: [[176, 160, 90]],
  close: [[176, 160, -90]],
  front: [[106, 174, 180]],
  back: [[106, 174, 0]],
  r: [[96, 150, -70]],
};

/** The lips alone, as a picture of advice. */
export function lips(mouth) {
  const { outline } = lipsPath(mouth);
  const viewBox = mouth.round ? "67 92 66 66" : "40 66 120 120";
  return svg(
    "svg",
    { class: "mouth lips-alone", viewBox, "aria-hidden": true },
    svg("path", { class: "lips", d: outline }),
    svg("path", { class: mouth.round ? "inside" : "teeth", d: outline }),
  );
}

export function mouthViews() {
  const clip = `mouth-${clips++}`;
  const [front, side] = ["front", "side"].map((view) =>
    svg("svg", { class: `mouth ${view}`, viewBox: "0 0 200 200", "aria-hidden": true }),
  );
  /** `goal` adds the target's tongue as a dotted line, and `advice` an arrow on the part to move. */
  function draw(mouth, goal, advice) {
    const closeUp = svg(
      "g",
      { transform: "translate(-25 -47) scale(1.25)" },
      drawFront(mouth, `${clip}-lips`),
    );
    show(front, framed(`${clip}-front`, closeUp), FRONT_ARROWS[advice]?.map(arrow));
    show(side, framed(`${clip}-side`, drawSide(mouth, goal)), SIDE_ARROWS[advice]?.map(arrow));
  }
  return { front, side, draw };
}

export function face(mouth) {
  const views = mouthViews();
  views.draw(mouth);
  return views.front;
}
