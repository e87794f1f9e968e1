// A game. The server decides everything; this screen only shows its frames, answers and state.

import { html, set, show, throttled } from "../dom.js";
import { icon } from "../drawings.js";
import { GROUPS, playAddress } from "../exercises.js";
import { listen } from "../live.js";
import { hummed, model } from "../loudspeaker.js";
import { bubble, sky } from "../scenes/high-and-low.js";
import { lingStage, pointStage } from "../scenes/listening-stages.js";
import { patternStage } from "../scenes/pattern-stage.js";
import { railway } from "../scenes/railway.js";
import { testStage } from "../scenes/test-stage.js";
import { voiceStage } from "../scenes/voice-stage.js";
import { vowelStage } from "../scenes/vowel-stage.js";
import { t } from "../text.js";
import { answerBadge, remarkFor, uncounted } from "../widgets/answer-badge.js";
import { header, homeOf, link, round } from "../widgets/controls.js";
import { hearing } from "../widgets/hearing.js";
import { microphoneStatus } from "../widgets/microphone-status.js";
import { reward, starRow } from "../widgets/reward.js";
import { therapistBar } from "../widgets/therapist-bar.js";

const STAGES = {
  voice: voiceStage(railway),
  loudness: voiceStage(bubble),
  pitch: voiceStage(sky),
  pattern: patternStage,
  test: testStage,
  point: pointStage,
  ling: lingStage,
};
const VOICE_ADVICE = {
  voice: { stop: "quiet" },
  loudness: { high: "louder", low: "softer" },
  pitch: { high: "higher", low: "lower" },
  pattern: { long: "longer", short: "shorter", rising: "higher", falling: "lower", level: "steady" },
};
/** Semitones and decibels, for a hum that shows the prompt. The usual voice comes first, to compare it with. */
const HUMS = { loudness: { high: [0, 10], low: [0, -12] }, pitch: { high: [7, 0], low: [-6, 0] } };
const LULL_MILLISECONDS = 1500;

function soundOf(child, { kind }, state) {
  const { prompt, path, words, results } = state;
  if (!prompt || prompt === "stop" || kind === "ling") return null;
  if (!GROUPS.voice.includes(kind)) return model(child, prompt, words[results.length]);
  const notes = [[0, 0], HUMS[kind]?.[prompt]].filter(Boolean);
  return hummed(path ?? notes.map((note, place) => [0, 0.6].map((time) => [0.9 * place + time, ...note])));
}

export function playScreen(context) {
  const { setup, child, signal, reload } = context;
  const exercise = { consonant: setup.consonants[0], context: "word", ...JSON.parse(context.detail) };
  const { kind } = exercise;
  const send = listen(
    { child: child.id, exercise },
    {
      state: onState,
      frame: onFrame,
      answer: onAnswer,
      microphone: onMicrophone,
      echo: (message) => sounds.echo(message),
    },
    signal,
  );

  const badge = answerBadge();
  const sounds = hearing((state) => soundOf(child, exercise, state), send, signal);
  const { playPrompt } = sounds;
  const stage = (STAGES[kind] ?? vowelStage)({ setup, child, exercise, badge, send, signal, playPrompt });
  const listening = GROUPS.listening.includes(kind);
  const microphone = microphoneStatus(context, send);
  const bar = therapistBar(
    listening ? "sz" : GROUPS.voice.includes(kind) ? "dhxsz" : "dhmnxsz",
    send,
    signal,
  );
  const [stars, ending] = [html("div"), html("div")];
  const turn = html("p", { class: "turn" }, icon("adult"), t("play.demonstrating"));
  const main = html(
    "main",
    { class: "play", "data-kind": kind, "data-can-hear": !listening },
    stage.element,
    sounds.problem,
    turn,
    ending,
    microphone.problem,
  );
  let answered = false;
  /** The last miss that counted. Its advice stays when a sound that doesn't count is heard. */
  let advised = null;
  let lull;

  /** @param {import("../messages").State} state */
  function onState(state) {
    stage.update(state);
    bar.update(state);
    sounds.update(state);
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

  /** A game that is played again counts for the same step of the lesson, or for none. */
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
    badge.answer(
      frame.meter >= 1 && ["hold", "voice", ...GROUPS.adventures].includes(kind) ? "release" : "listening",
    );
    // Too short a sound gets no answer.
    lull = setTimeout(() => (advised ? showAnswer(advised) : getReady()), LULL_MILLISECONDS);
  });

  /** @param {import("../messages").Frame} frame */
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

  /** @param {import("../messages").Answer} answer */
  function onAnswer(answer) {
    const { outcome, standing } = answer;
    answered = true;
    sounds.answer(outcome);
    advised = ["miss", "short"].includes(outcome) ? answer : standing;
    if (standing) showAnswer(standing, uncounted(outcome));
    else showAnswer(answer);
    clearTimeout(lull);
    // Advice stays until the next try, but a star mustn't stand beside the next target.
    if (["hit", "hidden"].includes(outcome)) lull = setTimeout(getReady, LULL_MILLISECONDS);
  }

  const getReady = () => showAnswer({ outcome: "ready", verdict: null });

  function onMicrophone(message) {
    microphone.update(message);
  }

  document.addEventListener("keydown", (event) => event.key === "Escape" && location.assign(homeOf(child)), {
    signal,
  });
  const tap = ({ target }) =>
    target.closest(".cue, .goal, .slot[data-stage='current'], .way-sign[data-next]") && playPrompt();
  stage.element.addEventListener("click", tap);
  const home = link(homeOf(child), "home", t("nav.home"), round(t("nav.home")));
  return html(
    "div",
    { class: "full-screen" },
    header(t(`exercise.${kind}`), home, stars, !listening && [sounds.element, microphone.light]),
    main,
    bar.element,
  );
}
