// The studio's colours and type, for its canvases. They come from studio.css.

import { t } from "../text.js";

const NAMES = ["paper", "panel", "ink", "soft-ink", "line", "adult", "f1", "f2", "f3", "pitch", "loudest"];
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const GOLDEN_ANGLE = 137.5;

export const isDark = () =>
  (localStorage.getItem("studio-look") ?? (systemIsDark.matches ? "dark" : "light")) === "dark";

/** Returns whether it is now dark. */
export function switchLook() {
  localStorage.setItem("studio-look", isDark() ? "light" : "dark");
  return isDark();
}

/** Gives the page the studio's colours until it is left. Paper is always light. */
export function wearLook(labels, onChange, signal) {
  const root = document.documentElement;
  const look = {};
  function read(dark) {
    root.dataset.studio = dark ? "dark" : "light";
    const style = getComputedStyle(root);
    for (const name of NAMES) look[name] = style.getPropertyValue(`--${name}`).trim();
    look.font = (size, weight = "") => `${weight} ${size}px ${style.fontFamily}`;
    const colours = new Map(
      labels.map((label, index) => [label, `hsl(${index * GOLDEN_ANGLE + 205} 72% ${dark ? 68 : 36}%)`]),
    );
    look.vowel = (label) => colours.get(label) ?? look["soft-ink"];
  }
  look.refresh = (dark = isDark()) => {
    read(dark);
    onChange();
  };
  read(isDark());
  systemIsDark.addEventListener("change", () => look.refresh(), { signal });
  addEventListener("beforeprint", () => look.refresh(false), { signal });
  addEventListener("afterprint", () => look.refresh(), { signal });
  signal.addEventListener("abort", () => location.hash.startsWith("#/studio") || delete root.dataset.studio);
  return look;
}

/** A canvas's context in CSS pixels, after fitting its own pixels to its size on the screen. */
export function fitted(canvas, width = canvas.clientWidth, height = canvas.clientHeight) {
  const [across, down] = [width, height].map((each) => Math.max(Math.round(each * devicePixelRatio), 1));
  if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
  const context = canvas.getContext("2d", { alpha: false });
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  return { context, width, height };
}

export function write(context, text, x, y, colour, align = "center") {
  Object.assign(context, { fillStyle: colour, textAlign: align, textBaseline: "middle" });
  context.fillText(text, x, y);
}

/** Semitones above C-1, so that the A at 440 Hz is 69. */
export const noteNumber = (hertz) => 69 + 12 * Math.log2(hertz / 440);

export const noteName = (note) => `${t("studio.notes").split(" ")[note % 12]}${Math.floor(note / 12) - 1}`;

/** What the user has called it, or else what was heard. */
export const nameOf = (mark) => mark.taught ?? mark.vowel;
