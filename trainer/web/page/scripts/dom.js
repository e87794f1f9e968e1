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

/** Replaces the children. Arrays are flattened, and the falsy value of `condition && child` is dropped. */
export function show(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

const CONTROLS = "a[href], button, input, select, textarea, summary, [tabindex='0']";

/** Notes where the keyboard's focus is. The returned function puts it back after the controls were replaced:
 * on the one with the same `data-key`, or else on the nearest one that is left. */
export function keepFocus(element) {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const place = [...element.querySelectorAll(CONTROLS)].indexOf(focused);
  return (key = focused?.dataset.key) => {
    if (place < 0) return false;
    const controls = [...element.querySelectorAll(CONTROLS)];
    const same = key ? controls.findIndex((control) => control.dataset.key === key) : -1;
    const from = same < 0 ? place : same;
    const nearest = [...controls.slice(0, from + 1).reverse(), ...controls.slice(from + 1)];
    nearest.find((control) => !control.disabled)?.focus({ preventScroll: true });
    return element.contains(document.activeElement);
  };
}

/** Like `show`, and the keyboard's focus stays in its place. */
export function redraw(element, ...children) {
  const restoreFocus = keepFocus(element);
  show(element, children);
  restoreFocus();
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
