// A game. The server decides everything; this screen only shows its frames, answers and state.

import { html, set, show, throttled } from "../dom.js";
import { icon } from "../drawings.js";
import { playAddress } from "../exercises.js";
import { listen } from "../live.js";
import { bubble, sky } from "../scenes/high-and-low.js";
import { railway } from "../scenes/railway.js";
import { testStage } from "../scenes/test-stage.js";
import { voiceStage } from "../scenes/voice-stage.js";
import { vowelStage } from "../scenes/vowel-stage.js";
import { t } from "../text.js";
import { answerBadge, remarkFor, uncounted } from "../widgets/answer-badge.js";
import { header, homeOf, link, round } from "../widgets/controls.js";
import { microphoneStatus } from "../widgets/microphone-status.js";
import { reward, starRow } from "../widgets/reward.js";
import { therapistBar } from "../widgets/therapist-bar.js";

const VOICE_STAGES = { voice: voiceStage(railway), loudness: voiceStage(bubble), pitch: voiceStage(sky) };
const VOICE_ADVICE = {
  voice: { stop: "quiet" },
  loudness: { high: "louder", low: "softer" },
  pitch: { high: "higher", low: "lower" },
};
const LULL_MILLISECONDS = 1500;

export function playScreen(context) {
  const { setup, child, signal, reload } = context;
  const exercise = { consonant: setup.consonants[0], context: "word", ...JSON.parse(context.detail) };
  const { kind } = exercise;
  const send = listen(
    { child: child.id, exercise },
    { state: onState, frame: onFrame, answer: onAnswer, microphone: onMicrophone },
    signal,
  );

  const badge = answerBadge();
  const stage = (VOICE_STAGES[kind] ?? (kind === "test" ? testStage : vowelStage))({
    child,
    exercise,
    badge,
    send,
    signal,
  });
  const microphone = microphoneStatus(context, send);
  const bar = therapistBar(!(kind in VOICE_STAGES), send, signal);
  const [stars, ending] = [html("div"), html("div")];
  const turn = html("p", { class: "turn" }, icon("adult"), t("play.demonstrating"));
  const main = html(
    "main",
    { class: "play", "data-kind": kind },
    stage.element,
    turn,
    ending,
    microphone.problem,
  );
  let answered = false;
  /** The last miss that counted, whose advice no other sound takes away. */
  let advised = null;
  let lull;

  function onState(state) {
    stage.update(state);
    bar.update(state);
    show(stars, starRow(state));
    show(ending, state.finished && reward(child, state, () => playAgain(state)));
    set(main, {
      "data-prompt": state.prompt,
      "data-step": state.results.length,
      "data-demonstrating": state.demonstrating,
    });
    if (["ready", "watch"].includes(badge.element.dataset.outcome)) badge.answer(waiting());
    stage.element.inert = state.finished;
    ending.querySelector(".go")?.focus();
  }

  /** For the same step of the lesson, or for none: never for a later one. */
  function playAgain({ step }) {
    history.replaceState(null, "", playAddress(child, { ...exercise, step }));
    reload();
  }

  const drawFrame = throttled((frame) => {
    microphone.level(frame.level);
    // A frame that was still waiting to be drawn mustn't wipe out the answer that came after it.
    if (answered && frame.voiced) return;
    stage.frame?.(frame);
    if (!frame.voiced) return;
    clearTimeout(lull);
    badge.answer(frame.meter >= 1 && ["hold", "voice"].includes(kind) ? "release" : "listening");
    // Too short a sound gets no answer.
    lull = setTimeout(() => (advised ? showAnswer(advised) : getReady()), LULL_MILLISECONDS);
  });

  function onFrame(frame) {
    answered = false;
    drawFrame(frame);
  }

  const waiting = () => (main.hasAttribute("data-demonstrating") ? "watch" : "ready");

  function showAnswer({ outcome, verdict }, below = remarkFor(verdict)) {
    stage.answer?.(outcome, verdict);
    const advice = verdict?.advice ?? VOICE_ADVICE[kind]?.[main.dataset.prompt];
    badge.answer(outcome === "ready" ? waiting() : outcome, advice, below);
  }

  function onAnswer(answer) {
    const { outcome, standing } = answer;
    answered = true;
    advised = ["miss", "short"].includes(outcome) ? answer : standing;
    if (standing) showAnswer(standing, uncounted(outcome));
    else showAnswer(answer);
    clearTimeout(lull);
    // Advice stays until the next try, but a star mustn't stand beside the next target.
    if (["hit", "hidden"].includes(outcome)) lull = setTimeout(getReady, LULL_MILLISECONDS);
  }

  const getReady = () => showAnswer({ outcome: "ready" });

  function onMicrophone(message) {
    microphone.update(message);
  }

  document.addEventListener("keydown", (event) => event.key === "Escape" && location.assign(homeOf(child)), {
    signal,
  });
  const home = link(homeOf(child), "home", t("nav.home"), round(t("nav.home")));
  return html(
    "div",
    { class: "full-screen" },
    header(t(`exercise.${kind}`), home, stars, microphone.light),
    main,
    bar.element,
  );
}
