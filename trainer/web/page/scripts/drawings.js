// Pictures: our own drawings from the three sheets in drawings/, the system's emoji, and photos.

import { svg } from "./dom.js";

const pictures = await (await fetch("drawings/pictures.json")).json();
const drawingOf = new Map(Object.entries(pictures).flatMap(([id, words]) => words.map((word) => [word, id])));

const square = (look, attributes, ...content) =>
  svg(
    "svg",
    {
      "aria-hidden": true,
      viewBox: "0 0 100 100",
      ...attributes,
      class: `${look} ${attributes.class ?? ""}`,
    },
    content,
  );

const fromSheet = (sheet, id, attributes, look) =>
  square(look, attributes, svg("use", { href: `drawings/${sheet}.svg#${id}` }));

export const icon = (id, attributes = {}) => fromSheet("icons", id, attributes, "icon");
const isOlder = () => document.documentElement.dataset.look === "older";

/** For an older child Pip is a drone, and a star has no face. */
export const toy = (id, attributes = {}) =>
  fromSheet("toys", isOlder() && /^(pip|star$)/.test(id) ? `older-${id}` : id, attributes, "drawing");
export const picture = (id, attributes = {}) => fromSheet("pictures", id, attributes, "drawing");

/** Attributes that centre a drawing on a point inside another SVG. */
export const around = (x, y, size) => ({ x: x - size / 2, y: y - size / 2, width: size, height: size });

const isDoubled = (symbol) => /^(.+)\1$/u.test(symbol);

export const emoji = (symbol, attributes = {}) =>
  square(
    "drawing",
    attributes,
    svg(
      "text",
      { x: 50, y: 52, "font-size": isDoubled(symbol) ? 40 : 74, class: "block-letter emoji" },
      symbol,
    ),
  );

export const photo = (href, attributes) =>
  square("drawing", attributes, svg("image", { href, x: 2, y: 2, width: 96, height: 96 }));

/** Our drawing of the emoji, else the emoji. A word that has none may have a drawing by its spelling. */
export function pictureOf(symbol, word, attributes) {
  const drawing = drawingOf.get(symbol ?? word.toLowerCase());
  if (drawing) return picture(drawing, attributes);
  return symbol ? emoji(symbol, attributes) : null;
}

/** Letters on a toy block, whose colour is the vowel's. */
export function block(letters, ipa, attributes) {
  const hue = [...ipa].reduce((sum, letter) => sum + letter.codePointAt(0) * 47, 0) % 360;
  const size = Math.min(58, 125 / [...letters].length);
  return square(
    "drawing",
    attributes,
    svg("rect", { x: 10, y: 10, width: 80, height: 80, rx: 16, fill: `hsl(${hue} 85% 82%)` }),
    svg("text", { x: 50, y: 50, "font-size": size, class: "block-letter" }, letters),
  );
}

export const hasPicture = (vowel) => Boolean(vowel.emoji) || drawingOf.has(vowel.word.toLowerCase());

/** The picture of the vowel's example word, or else its letter. */
export const vowelPicture = (vowel, attributes = {}) =>
  pictureOf(vowel.emoji, vowel.word, attributes) ?? block(vowel.letter, vowel.ipa, attributes);

const OLDER_PROPS = {
  pig: "🤖",
  panda: "👾",
  rabbit: "👽",
  fox: "🦖",
  apple: "🔋",
  train: "🚄",
  gift: "🏆",
  sprout: "🌱",
  flower: "🌵",
  lion: "🦁",
  mouse: "🐁",
};

/** A thing in a game's scene, which may be another for an older child. */
export function prop(id, attributes = {}) {
  if (isOlder() && id === "frog") return toy("pip", attributes);
  if (isOlder() && id in OLDER_PROPS) return emoji(OLDER_PROPS[id], attributes);
  return (id in pictures ? picture : toy)(id, attributes);
}
