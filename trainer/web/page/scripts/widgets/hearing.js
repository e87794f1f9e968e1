// A game's two sound buttons: one plays the prompt, and one the model and then the child's own try.

import { html, set, show } from "../dom.js";
import { loudspeaker, recording, wavOf } from "../loudspeaker.js";
import { t } from "../text.js";
import { button, round } from "./controls.js";

/** `soundOf(state)` is the prompt's sound, if it has one. The server is told whenever the page makes any. */
export function hearing(soundOf, send, signal) {
  const hear = button(() => playPrompt(), "speaker", t("hear.prompt"), round(t("hear.prompt")));
  const compare = button(() => send({ echo: true }), "echo", t("hear.both"), round(t("hear.both")));
  const problem = html("p", { class: "no-sound", role: "status" });
  const element = html("span", { class: "hearing" }, hear, compare);
  const play = loudspeaker(signal, (playing) => {
    send({ playing });
    set(element, { "data-playing": playing });
  });
  let [state, tried] = [null, null];

  /** Resolves to whether it was all played. */
  async function playAll(...sounds) {
    const outcome = await play(...sounds.filter(Boolean));
    show(problem, outcome !== "played" && t(`hear.${outcome}`));
    return outcome === "played";
  }

  const playPrompt = async () => Boolean(state && soundOf(state)) && playAll(soundOf(state));

  function update(newState) {
    state = newState;
    hear.hidden = state.finished || !soundOf(state);
    compare.hidden = state.finished || !state.can_echo;
  }

  /** Called before the next prompt's state arrives, so the model that is played is that of this try. */
  function answer(outcome) {
    if (["hit", "miss", "short"].includes(outcome)) tried = state;
  }

  const echo = ({ wav }) => playAll(tried && soundOf(tried), recording(wavOf(wav)));
  hear.hidden = compare.hidden = true;
  return { element, problem, update, answer, echo, playPrompt };
}
