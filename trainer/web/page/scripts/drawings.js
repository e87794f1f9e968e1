// Our own drawings, from the three sheets in drawings/.

import { svg } from "./dom.js";

const pictures = await (await fetch("drawings/pictures.json")).json();
const pictureOfWord = new Map(
  Object.entries(pictures).flatMap(([id, words]) => words.map((word) => [word, id])),
);

function fromSheet(sheet, id, attributes, look) {
  const classes = `${look} ${attributes.class ?? ""}`;
  return svg(
    "svg",
    { "aria-hidden": true, viewBox: "0 0 100 100", ...attributes, class: classes },
    svg("use", { href: `drawings/${sheet}.svg#${id}` }),
  );
}

export const icon = (id, attributes = {}) => fromSheet("icons", id, attributes, "icon");
export const toy = (id, attributes = {}) => fromSheet("toys", id, attributes, "drawing");
export const picture = (id, attributes = {}) => fromSheet("pictures", id, attributes, "drawing");

/** Attributes that centre a drawing on a point inside another SVG. */
export const around = (x, y, size) => ({ x: x - size / 2, y: y - size / 2, width: size, height: size });

export const hasPicture = (vowel) => pictureOfWord.has(vowel.word.toLowerCase());

/** The picture of the vowel's example word, or else its letter on a toy block. */
export function vowelPicture(vowel, attributes = {}) {
  if (hasPicture(vowel)) return picture(pictureOfWord.get(vowel.word.toLowerCase()), attributes);
  const hue = [...vowel.ipa].reduce((sum, letter) => sum + letter.codePointAt(0) * 47, 0) % 360;
  const size = Math.min(58, 125 / [...vowel.letter].length);
  return svg(
    "svg",
    {
      "aria-hidden": true,
      viewBox: "0 0 100 100",
      ...attributes,
      class: `drawing ${attributes.class ?? ""}`,
    },
    svg("rect", { x: 10, y: 10, width: 80, height: 80, rx: 16, fill: `hsl(${hue} 85% 82%)` }),
    svg("text", { x: 50, y: 50, "font-size": size, class: "block-letter" }, vowel.letter),
  );
}

const STICKERS = [
  ...["lion", "owl", "train", "panda", "fox"].map((id) => [toy, id]),
  ...["boat", "teddy", "bee", "cake", "cat", "fish"].map((id) => [picture, id]),
  ...["rabbit", "frog", "pig", "mouse"].map((id) => [toy, id]),
];

export function sticker(index, attributes = {}) {
  const [draw, id] = STICKERS[index % STICKERS.length];
  return draw(id, attributes);
}
