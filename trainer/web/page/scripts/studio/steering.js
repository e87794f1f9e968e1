// The mouse and the keys. Whatever looks back in time pauses the microphone first.

const SCROLL_SHARE = 0.25;
const DRAG_PIXELS = 4;
const WHEEL_PIXELS = 600;

/** What both the buttons and the keys do. `setLive` also opens or closes the microphone. */
export function commands(view, setLive) {
  const still =
    (action) =>
    (...values) => {
      setLive(false);
      action(...values);
    };
  let wasLive = false;

  function choose(mark) {
    wasLive = view.live || (wasLive && Boolean(view.mark));
    setLive(false);
    view.choose(mark);
  }
  function neighbour(step) {
    const place = view.marks.indexOf(view.mark);
    const after = view.marks.findIndex(
      (mark) => mark.start > (view.live ? Infinity : (view.cursor ?? view.start)),
    );
    const from = after < 0 ? view.marks.length : after;
    const mark = view.marks[place < 0 ? from + Math.min(step, 0) : place + step];
    if (mark) choose(mark);
  }
  /** Listening goes on if choosing the mark had paused it. */
  function close() {
    if (view.mark && wasLive) setLive(true);
    else if (view.cursor != null || view.mark) view.point(view.cursor ?? view.start);
    wasLive = false;
  }
  const play = still(() => (view.playing ? view.stop() : view.play()));
  return {
    choose,
    close,
    play,
    toggle: () => (view.isMicrophone ? setLive(!view.live) : play()),
    previous: () => neighbour(-1),
    next: () => neighbour(1),
    zoomIn: () => view.zoom(0.5),
    zoomOut: () => view.zoom(2),
    scrollTo: still((start) => view.scrollTo(start)),
    scrollBy: still((share) => view.scrollTo(view.start + share * view.span)),
    point: still((time, selection) => view.point(time, selection)),
    nudge: still((frames) =>
      view.point((view.cursor ?? view.start + view.span / 2) + frames * view.layout.frame_seconds),
    ),
  };
}

export function steerByKeys(act, undo, signal) {
  const keys = {
    " ": act.toggle,
    p: act.play,
    ",": act.previous,
    ".": act.next,
    "+": act.zoomIn,
    "=": act.zoomIn,
    "-": act.zoomOut,
    z: undo,
    escape: act.close,
    arrowleft: ({ shiftKey }) => (shiftKey ? act.nudge(-1) : act.scrollBy(-SCROLL_SHARE)),
    arrowright: ({ shiftKey }) => (shiftKey ? act.nudge(1) : act.scrollBy(SCROLL_SHARE)),
    home: () => act.scrollTo(-Infinity),
    end: () => act.scrollTo(Infinity),
  };
  function onKey(event) {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    const typing = target.closest("dialog, select, input:not([type=range], [type=checkbox])");
    const its = key === " " ? target.closest("button, input:not([type=range])") : false;
    if (typing || its || ctrlKey || metaKey || altKey || !(key.toLowerCase() in keys)) return;
    event.preventDefault();
    keys[key.toLowerCase()](event);
  }
  addEventListener("keydown", onKey, { signal });
}

/** A click sets the cursor, a drag selects, and the wheel scrolls, or zooms with Ctrl. */
export function steerLanes(canvas, lanes, view, act, onHover) {
  let down = null;
  canvas.addEventListener("pointerdown", (event) => {
    const { time, onVowels, interval } = lanes.at(event);
    const mark = onVowels && view.marks.find((each) => each.start - 0.03 <= time && time <= each.end + 0.03);
    if (mark) return act.choose(mark);
    act.point(time, interval ? interval.slice(0, 2) : null);
    if (interval) return view.play();
    down = { time, x: event.offsetX };
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    const place = lanes.at(event);
    onHover(place);
    if (down && Math.abs(event.offsetX - down.x) > DRAG_PIXELS)
      act.point(place.time, [Math.min(down.time, place.time), Math.max(down.time, place.time)]);
  });
  canvas.addEventListener("lostpointercapture", () => (down = null));
  canvas.addEventListener("pointerleave", () => onHover(null));
  function onWheel(event) {
    event.preventDefault();
    const share = ((event.deltaX || event.deltaY) * (event.deltaMode ? 30 : 1)) / WHEEL_PIXELS;
    if (event.ctrlKey) view.zoom(4 ** share, lanes.at(event).time);
    else act.scrollBy(share);
  }
  canvas.addEventListener("wheel", onWheel, { passive: false });
}
