// The page's sounds: a model of a vowel or word, a hummed pattern, and the child's own try.

import { address, bytesOf } from "./api.js";
import { plainSpelling } from "./words.js";

const HUM_HERTZ = 220;
const BETWEEN_MILLISECONDS = 350;
/** A browser may never tell that its voice has finished, or that it has no voices. */
const LONGEST_WORD_MILLISECONDS = 5000;
const VOICES_MILLISECONDS = 700;
const REGIONS = { en: "en-US" };

const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export const wavOf = (text) => new Blob([bytesOf(text)], { type: "audio/wav" });

export const itemOf = (vowel, word) => ({ vowel, word: word?.id ?? "" });

export const isRecorded = (child, { vowel, word }) =>
  child.examples.some((each) => each.vowel === vowel && each.word === word);

/** One that is installed on this computer. Any other would send the word away. */
export async function installedVoice(language) {
  const speech = globalThis.speechSynthesis;
  if (!speech || !language) return null;
  if (!speech.getVoices().length) {
    const listed = new Promise((resolve) =>
      speech.addEventListener("voiceschanged", resolve, { once: true }),
    );
    await Promise.race([listed, wait(VOICES_MILLISECONDS)]);
  }
  const tagOf = (voice) => voice.lang.replace("_", "-").toLowerCase();
  const fitting = speech
    .getVoices()
    .filter((voice) => voice.localService && tagOf(voice).split("-")[0] === language.slice(0, 2));
  return (
    fitting.find((voice) => tagOf(voice) === (REGIONS[language] ?? language).toLowerCase()) ??
    fitting[0] ??
    null
  );
}

/** Each sound is a function of an abort signal, and resolves to "played", "no_voice" or "no_sound". */
export const recording = (source) => (signal) =>
  new Promise((resolve) => {
    const href = source instanceof Blob ? URL.createObjectURL(source) : source;
    const audio = new Audio(href);
    function end(outcome) {
      audio.pause();
      if (source instanceof Blob) URL.revokeObjectURL(href);
      resolve(outcome);
    }
    audio.onended = () => end("played");
    signal.addEventListener("abort", () => end("played"));
    audio.play().catch(() => end("no_sound"));
  });

const spoken = (child, word) => async (signal) => {
  const voice = await installedVoice(child.language);
  if (!voice) return "no_voice";
  if (signal.aborted) return "played";
  const utterance = Object.assign(new SpeechSynthesisUtterance(plainSpelling(word)), {
    voice,
    lang: voice.lang,
    rate: 0.8,
  });
  const ended = new Promise((resolve) => {
    utterance.onend = () => resolve("played");
    utterance.onerror = () => resolve("no_sound");
    signal.addEventListener("abort", () => {
      speechSynthesis.cancel();
      resolve("played");
    });
  });
  speechSynthesis.speak(utterance);
  return Promise.race([ended, wait(LONGEST_WORD_MILLISECONDS).then(() => "played")]);
};

/** The grown-up's recording if there is one; else the synthesiser's vowel, or an installed voice's word. */
export function model(child, vowel, word) {
  const item = itemOf(vowel, word);
  if (word && !isRecorded(child, item)) return spoken(child, word);
  return recording(address(`children/${child.id}/example`, { ...item, at: performance.now() }));
}

/** `strokes` are syllables, each a list of [seconds, semitones, decibels]. */
export const hummed = (strokes) => async (signal) => {
  const context = new AudioContext();
  const [tone, volume] = [
    new OscillatorNode(context, { type: "sawtooth" }),
    new GainNode(context, { gain: 0 }),
  ];
  tone
    .connect(new BiquadFilterNode(context, { frequency: 1200 }))
    .connect(volume)
    .connect(context.destination);
  const start = context.currentTime + 0.05;
  for (const stroke of strokes) {
    volume.gain.setValueAtTime(0, start + stroke[0][0]);
    for (const [time, semitones, decibels] of stroke) {
      tone.frequency.exponentialRampToValueAtTime(HUM_HERTZ * 2 ** (semitones / 12), start + time);
      volume.gain.linearRampToValueAtTime(0.08 * 10 ** (Math.min(decibels, 10) / 20), start + time + 0.02);
    }
    volume.gain.linearRampToValueAtTime(0, start + stroke.at(-1)[0] + 0.05);
  }
  tone.start();
  const stopped = new Promise((resolve) => signal.addEventListener("abort", resolve));
  await Promise.race([stopped, wait(1000 * (strokes.at(-1).at(-1)[0] + 0.15))]);
  const outcome = context.state === "running" ? "played" : "no_sound";
  context.close();
  return outcome;
};

/** Plays one row of sounds at a time. `onBusy` hears when it starts and when all is quiet again. */
export function loudspeaker(signal, onBusy = (_busy) => {}) {
  let playing = null;
  signal.addEventListener("abort", () => playing?.abort());
  return async function play(...sounds) {
    playing?.abort();
    const mine = new AbortController();
    playing = mine;
    const outcomes = [];
    onBusy(true);
    try {
      for (const sound of sounds) {
        if (outcomes.length) await wait(BETWEEN_MILLISECONDS);
        if (!mine.signal.aborted && !signal.aborted) outcomes.push(await sound(mine.signal));
      }
    } finally {
      if (playing === mine) onBusy(false);
    }
    return outcomes.find((each) => each !== "played") ?? "played";
  };
}
