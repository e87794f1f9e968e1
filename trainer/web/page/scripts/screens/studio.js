// The studio: the live voice or a recording as a spectrogram and a vowel chart, for adults.

import { get, messageOf, request } from "../api.js";
import { html, redraw, set, show } from "../dom.js";
import { listen } from "../live.js";
import { learningBar, scrollbar, transport } from "../studio/bars.js";
import { lanes } from "../studio/lanes.js";
import { wearLook } from "../studio/look.js";
import { menus, openFiles, openRecording, recordingMenus } from "../studio/menus.js";
import { aiming, calibrating, naming } from "../studio/prompts.js";
import { readout } from "../studio/readout.js";
import { commands, steerByKeys, steerLanes } from "../studio/steering.js";
import { View } from "../studio/view.js";
import { vowelChart } from "../studio/vowel-chart.js";
import { number, t } from "../text.js";
import { alertOf, backLink, button, header } from "../widgets/controls.js";
import { microphoneStatus } from "../widgets/microphone-status.js";

/** Figures that changed faster couldn't be read. */
const FIGURES_MILLISECONDS = 100;

export async function studioScreen(context) {
  const { id, signal, reload } = context;
  const shown = id ? { recording: Number(id) } : {};
  try {
    if (id === "given") return void location.replace(await openRecording({}));
    const state = await get("studio", shown);
    return signal.aborted ? null : studio(context, state, shown);
  } catch (error) {
    // A profile that can't be opened mustn't lock the studio.
    const goOn = () => (id ? location.replace("#/studio") : request("PATCH", "studio", {}).then(reload));
    const notice = [html("p", {}, messageOf(error)), button(goOn, "microphone", t("studio.go_on"))];
    return [header(t("studio.title"), backLink()), html("main", { class: "notice" }, notice)];
  }
}

function studio(context, state, shown) {
  const { signal } = context;
  const { recording, vowels } = state;
  let [requested, figuresDue, controlsBasis, lastVoice] = [false, 0, [], null];
  const view = new View(state, shown, invalidate);
  const look = wearLook(
    vowels.map((each) => each.ipa),
    () => {
      controlsBasis = [];
      draw(performance.now());
    },
    signal,
  );
  const canvases = ["lanes", "plane"].map((name) =>
    html("canvas", { class: name, role: "img", "aria-label": t(`studio.${name}`) }),
  );
  const timeline = lanes(canvases[0], look, recording?.tiers ?? []);
  const chart = vowelChart(canvases[1], look);
  const figures = readout(look);
  const [prompt, moving, learning] = [
    html("section", { class: "prompt" }),
    html("nav"),
    html("nav", { class: "learning" }),
  ];
  const pointer = html("output", { class: "pointer", "aria-live": "off" });

  let send = (_command) => {};
  const microphone = recording ? null : microphoneStatus(context, (command) => send(command), "studio");
  function setLive(live) {
    if (!view.isMicrophone || live === view.live) return;
    send({ pause: !live });
    view.setLive(live);
    invalidate();
  }
  const steer = commands(view, setLive);
  const scroller = scrollbar(view, steer);

  async function act(action) {
    const answer = await request("POST", "studio/actions", { ...shown, ...action });
    view.learning = answer.learning;
    view.setMarks(answer.marks);
    if (action.do === "calibrate" || action.do === "target") setLive(true);
    if (action.do === "teach" && view.isMicrophone) steer.close();
  }

  function promptContent() {
    const { practice } = view.learning;
    const teach = (vowel) => act({ do: "teach", mark: view.mark.number, vowel });
    if (view.mark) return naming(view.mark, vowels, look, { teach, close: steer.close });
    if (practice?.kind === "calibration" && practice.vowel) return calibrating(practice, vowels, act);
    if (!recording) return aiming(practice?.kind === "target" ? practice : null, vowels, act);
    const notes = [
      ...recording.warnings.map((kind) => t(`error.${kind}`)),
      !view.marks.length && t("recording.no_vowels"),
    ];
    const text = notes.filter(Boolean).join(" ") || t("studio.recording_hint");
    return html("div", { class: "asking" }, recordingMenus(state, shown, busy), html("p", {}, text));
  }

  /** Each part is built anew only when what it shows has changed, so an open menu stays open. */
  function drawControls() {
    const { adapt, undo, practice } = view.learning;
    const parts = [
      [prompt, promptContent, [view.mark, practice]],
      [moving, () => transport(view, steer), [view.live, view.playing]],
      [learning, () => learningBar(view, act), [adapt, undo, Boolean(practice)]],
    ];
    // A focused menu would swallow the studio's keys.
    if (!view.mark && document.activeElement.closest(".naming")) moving.querySelector("button").focus();
    parts.forEach(([element, content, basis], index) => {
      const text = JSON.stringify(basis);
      if (text !== controlsBasis[index]) redraw(element, content());
      controlsBasis[index] = text;
    });
  }

  function drawFigures() {
    const frame = view.moment == null ? null : view.piece?.frameAt(view.moment - view.origin);
    const voiced = Boolean(frame?.f0 || frame?.f1);
    if (view.live) {
      // A voice has its provisional name. Between vowels the latest one's name and figures stay.
      const latest = view.marks.at(-1);
      lastVoice = voiced ? frame : lastVoice;
      const vowel = vowels[frame?.vowel_number - 1]?.ipa;
      if (voiced) figures.update(vowel && { vowel, confidence: frame.confidence }, frame, false);
      else figures.update(latest, latest ?? lastVoice, true);
    } else {
      const under = view.marks.find((mark) => mark.start <= view.moment && view.moment <= mark.end);
      figures.update(view.mark ?? under, view.mark ?? frame, false);
    }
    scroller.update();
    set(canvases[1], { "data-marks": view.marks.length });
  }

  function draw(now) {
    requested = false;
    if (signal.aborted) return;
    const rolling = view.advance(now);
    timeline.draw(view);
    const settling = chart.draw(view, now);
    drawControls();
    if (!rolling || now >= figuresDue) {
      figuresDue = now + FIGURES_MILLISECONDS;
      drawFigures();
    }
    if (rolling || settling) invalidate();
  }

  function invalidate() {
    if (!requested) requestAnimationFrame(draw);
    requested = true;
  }

  /** Shows that a file is being opened, and goes to its address. */
  function busy(opening, go = (address) => location.replace(address)) {
    const note = html("p", { class: "busy", role: "status" }, t("studio.opening"));
    main.append(note);
    const arrive = (address) => signal.aborted || go(address);
    return opening.then(arrive, (error) => alertOf(messageOf(error))).finally(() => note.remove());
  }

  const legend = ["learned", "unlearned", "representative", "zone"].map((name) =>
    html("li", { class: name }, t(`studio.legend_${name}`)),
  );
  const main = html(
    "main",
    {
      class: "studio",
      ondragover: (event) => event.preventDefault(),
      ondrop: (event) => {
        event.preventDefault();
        openFiles([...event.dataTransfer.files], shown, busy);
      },
    },
    figures.element,
    prompt,
    html("div", { class: "panel" }, canvases[0], microphone?.problem),
    html("div", { class: "panel" }, canvases[1], html("ul", { class: "legend" }, legend)),
    html("div", { class: "moving" }, moving, scroller.element, pointer),
    learning,
  );

  steerByKeys(steer, () => view.learning.undo && act({ do: "undo" }), signal);
  steerLanes(canvases[0], timeline, view, steer, (place) =>
    show(
      pointer,
      place && `${number(place.time, 3)} s`,
      place?.hertz ? ` · ${Math.round(place.hertz)} Hz` : null,
    ),
  );
  canvases[1].onclick = (event) =>
    chart.markAt(event, view) ? steer.choose(chart.markAt(event, view)) : steer.close();
  canvases[1].onpointermove = (event) =>
    canvases[1].classList.toggle("on-mark", Boolean(chart.markAt(event, view)));
  const resizing = new ResizeObserver(invalidate);
  resizing.observe(main);
  signal.addEventListener("abort", () => {
    resizing.disconnect();
    view.stop();
  });

  if (microphone) {
    /** @type {import("../messages").Handlers} */
    const handlers = {
      microphone: microphone.update,
      frame(message) {
        view.hear(message);
        microphone.level(message.level);
      },
      marks({ marks, learning }) {
        view.learning = learning ?? view.learning;
        view.addMarks(marks);
      },
    };
    send = listen({ studio: true }, handlers, signal, () => !view.live);
  }
  const tools = menus(context, state, { view, look, canvases, busy, pause: () => setLive(false) });
  return [header(recording?.name ?? t("studio.title"), backLink(), microphone?.light, tools), main];
}
