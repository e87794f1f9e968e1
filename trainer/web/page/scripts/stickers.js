// Stickers are collected in scenes of twelve. There are eighteen scenes, and no sticker comes twice.

import { svg } from "./dom.js";
import { around, emoji } from "./drawings.js";

/** The colours of the sky and of the ground, and the stickers in the order of `PLACES`. */
const SCENES = [
  ["#d6efff", "#b3e8ad", "🏡 🐄 ☀️ 🚜 🌳 🐦 🐖 🌻 ☁️ 🐑 🐓 🦋"],
  ["#a5d8ff", "#ffe8a3", "🐳 🦀 🐠 🐙 ⚓ 🐬 🐚 🦈 🐡 🐢 🦐 🦑"],
  ["#3b3b78", "#b8b8cf", "🚀 👽 🌍 🤖 📡 🛸 👾 🔭 🌙 🔋 🔦 ☄️"],
  ["#d3f9d8", "#8cd98c", "🌴 🐅 🦜 🐒 🦍 🍌 🐍 🐆 🥥 🐊 🌺 🦟"],
  ["#e3ecff", "#c9ced6", "🏢 🚌 🚁 🚒 🏥 ✈️ 🚓 🏫 🌤️ 🚲 🚦 🎈"],
  ["#d0ebff", "#ffffff", "🏔️ 🐧 ❄️ ⛄ 🌲 🌨️ 🛷 🦌 🚡 ⛸️ 🧣 🌬️"],
  ["#ffe8cc", "#e9c98b", "🦕 🥚 🌩️ 🦖 🌋 🐉 🦴 🌿 💥 🦎 🐌 🌠"],
  ["#f3e0ff", "#ffd6e7", "🎡 🤹 🎆 🎠 🎪 🎉 🍿 🎢 🎇 🍭 🎩 🎊"],
  ["#fff3bf", "#f0d58a", "🐘 🦓 🦅 🦁 🦒 🌞 🦏 🐪 🌈 🦛 🌵 🐝"],
  ["#dbe4ff", "#a9e0a0", "🏰 👑 🧚 🦄 🧙 ✨ 🛡️ 🐎 🕊️ 💎 🗝️ 🦇"],
  ["#d6efff", "#8fd694", "🏟️ ⚽ 🏀 🏆 🥅 🏐 🛹 🏂 🎾 🥇 🏓 🏸"],
  ["#49508f", "#7fae7a", "⛺ 🔥 🌕 🦊 🐻 🦉 🍄 🐺 ⭐ 🦔 🎒 💫"],
  ["#c5f0ff", "#ffe8a3", "🏝️ 🦞 ⛅ 🏄 ⛵ 🌊 🍉 🏖️ 🌦️ 🕶️ 🍹 🚤"],
  ["#ffe3e3", "#e6c9a8", "🎹 🎸 🎵 🥁 🎺 🎶 🎻 🎷 🎼 🎤 📯 🔔"],
  ["#fff0d9", "#d9b38c", "🎂 🍕 🥨 🍔 🍝 🍩 🍓 🌮 🍪 🧁 🍣 🥐"],
  ["#e7f5ff", "#d8c9a3", "🏗️ 🚚 🔨 🚧 🏭 🔧 🧱 🚛 ⚙️ 🧰 🛢️ 💡"],
  ["#dff4ff", "#b3e8ad", "🗼 🗿 🛩️ 🗽 🏛️ 🧭 🚂 🏯 🗺️ 🐼 🦘 🌐"],
  ["#e5dbff", "#ced4da", "🔬 🧪 ⚡ 💻 🖥️ 🧬 🧲 🕹️ 🛰️ 🎮 🧫 ⚛️"],
].map(([sky, ground, stickers]) => ({ sky, ground, stickers: stickers.split(" ") }));

/** Each one's centre and size: every third is in the sky. */
const PLACES = [
  [300, 105, 96],
  [190, 166, 58],
  [545, 42, 58],
  [420, 164, 62],
  [95, 108, 84],
  [195, 44, 50],
  [52, 170, 50],
  [505, 116, 72],
  [400, 42, 54],
  [305, 174, 46],
  [556, 172, 48],
  [42, 36, 46],
];

export const ALL_STICKERS = SCENES.flatMap((scene) => scene.stickers);

/** The number of scenes that so many stickers have begun. There is always one. */
export const scenesOf = (stickers) => Math.max(Math.ceil(stickers / PLACES.length), 1);

/** Those yet to be won are faint shadows. By default it is the scene with the newest. */
export function stickerScene(stickers, number = scenesOf(stickers) - 1) {
  const { sky, ground, stickers: all } = SCENES[number % SCENES.length];
  const won = stickers - number * PLACES.length;
  const stage = (index) => (index >= won ? "waiting" : index === won - 1 ? "newest" : "won");
  return svg(
    "svg",
    { class: "sticker-scene", viewBox: "0 0 600 200", "aria-hidden": true },
    svg("rect", { width: 600, height: 200, fill: sky }),
    svg("path", { d: "M0 135Q150 110 300 135T600 130V200H0Z", fill: ground }),
    PLACES.map((place, index) =>
      svg("g", { "data-sticker": stage(index) }, emoji(all[index], around(...place))),
    ),
  );
}
