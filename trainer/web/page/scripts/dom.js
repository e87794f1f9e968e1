// Builds elements. Text only ever becomes text nodes, so no name can turn into markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
  }
  set(element, Object.fromEntries(Object.entries(attributes).filter(([name]) => !name.startsWith("on"))));
  return show(element, children);
}

export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Sets attributes; false and null remove one, but for ARIA's, which spell it out. */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
  return element;
}

/** Replaces the children. Arrays are flattened, and what a failed condition leaves is dropped. */
export function show(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

/** Like `show`, and the keyboard's focus returns to the control with the same `data-key`. */
export function redraw(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  show(element, children);
  if (key) element.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

/** Calls `draw` with the newest value once a screen refresh, and never while nothing happens. */
export function throttled(draw) {
  let newest = null;
  return (value) => {
    if (newest === null) {
      requestAnimationFrame(() => {
        const drawn = newest;
        newest = null;
        draw(drawn);
      });
    }
    newest = value;
  };
}

export const clamp = (value, low = 0, high = 1) => Math.min(high, Math.max(low, value));
export const between = (from, to, share) => from + (to - from) * share;
