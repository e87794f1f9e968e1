// Shows the screen that the address names. All state is in the address or on the server, so a reload is safe.

import { get, messageOf } from "./api.js";
import { html, keepFocus, set, show } from "./dom.js";
import { toy } from "./drawings.js";
import { stayPresent } from "./lifetime.js";
import { albumScreen } from "./screens/album.js";
import { caseloadScreen } from "./screens/caseload.js";
import { childrenScreen } from "./screens/children.js";
import { chooseScreen } from "./screens/choose.js";
import { examplesScreen } from "./screens/examples.js";
import { filesScreen } from "./screens/files.js";
import { firstChildScreen, firstMicrophoneScreen, firstStarScreen } from "./screens/first-visit.js";
import { goalsScreen } from "./screens/goals.js";
import { homeScreen, nextScreen } from "./screens/home.js";
import { lessonScreen } from "./screens/lesson.js";
import { microphoneScreen } from "./screens/microphone.js";
import { playScreen } from "./screens/play.js";
import { recordingScreen } from "./screens/recording.js";
import { reportScreen } from "./screens/report.js";
import { settingsScreen } from "./screens/settings.js";
import { studioScreen } from "./screens/studio.js";
import { summaryScreen } from "./screens/summary.js";
import { wordsScreen } from "./screens/words.js";
import { t, useLanguage } from "./text.js";
import { alertOf, header, link } from "./widgets/controls.js";

const SCREENS = {
  "first-microphone": firstMicrophoneScreen,
  "first-child": firstChildScreen,
  new: settingsScreen,
  microphone: microphoneScreen,
  recording: recordingScreen,
  caseload: caseloadScreen,
  studio: studioScreen,
  files: filesScreen,
};
const CHILD_SCREENS = {
  "first-star": firstStarScreen,
  next: nextScreen,
  choose: chooseScreen,
  play: playScreen,
  lesson: lessonScreen,
  goals: goalsScreen,
  words: wordsScreen,
  examples: examplesScreen,
  album: albumScreen,
  files: filesScreen,
  report: reportScreen,
  summary: summaryScreen,
  settings: settingsScreen,
  microphone: microphoneScreen,
  recording: recordingScreen,
};

let shown = new AbortController();
let shownAddress = null;

async function build(signal) {
  const [, first, id, name, detail] = location.hash.split("/").map(decodeURIComponent);
  const setup = await get("setup");
  // If the child can't be read, the reason must be in the chosen language already.
  if (setup.preferences.language) await useLanguage(setup.preferences.language);
  const child = first === "child" ? await get(`children/${Number(id)}`) : null;
  await useLanguage(setup.preferences.language, child?.language, ...navigator.languages);
  const screen = child ? (CHILD_SCREENS[name] ?? homeScreen) : (SCREENS[first] ?? childrenScreen);
  if (signal.aborted) return null;
  set(document.documentElement, { "data-look": child?.shown_look });
  return screen({ setup, child, id, detail, signal, reload });
}

function failure(error) {
  const again = link("#/", "home", t("nav.children"), { onclick: () => setTimeout(reload) });
  return [
    header(t("error.title")),
    html("main", { class: "notice" }, toy("pip-puzzled"), html("p", {}, messageOf(error)), again),
  ];
}

/** `signal` tells the screen that it was left, so that it lets go of the microphone and the keys. */
async function reload() {
  shown.abort();
  shown = new AbortController();
  const { signal } = shown;
  // A screen that is drawn anew, as after a choice in a menu, keeps the focus.
  const restoreFocus = location.hash === shownAddress ? keepFocus(document.body) : () => false;
  shownAddress = location.hash;
  document.body.inert = true;
  const content = await build(signal).catch(failure);
  if (signal.aborted || !content) return;
  document.body.inert = false;
  show(document.body, content);
  if (restoreFocus()) return;
  scrollTo(0, 0);
  const first = document.querySelector("[data-first-focus]");
  if (first instanceof HTMLElement) first.focus({ preventScroll: true });
}

/** The second click of a double click would act again, or on whatever has taken the first one's place. */
function ignoreRepeatedClick(event) {
  if (event.detail < 2 || !event.target.closest("a, button, [role='button']")) return;
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("click", ignoreRepeatedClick, { capture: true });
addEventListener("hashchange", reload);
addEventListener("unhandledrejection", (event) => alertOf(messageOf(event.reason)));
stayPresent();
await useLanguage(...navigator.languages);
reload();
