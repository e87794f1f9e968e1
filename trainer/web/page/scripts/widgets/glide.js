// The timing of a diphthong's animation, for both its mouth and the bead on its road.

import { clamp } from "../dom.js";

const ROUND_MILLISECONDS = 2400;
const STEP_MILLISECONDS = 50;

export const mayMove = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Calls `draw` with the share of the way: it rests at 0, moves, rests at 1, and begins again. */
export function followGlide(draw, signal) {
  let drawn = null;
  const timer = setInterval(() => {
    const share = clamp(((performance.now() / ROUND_MILLISECONDS) % 1) * 2.5 - 0.75);
    if (share === drawn || !mayMove()) return;
    drawn = share;
    draw(share);
  }, STEP_MILLISECONDS);
  signal.addEventListener("abort", () => clearInterval(timer));
}
