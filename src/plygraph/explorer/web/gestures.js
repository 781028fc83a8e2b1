// Turns the mouse, fingers and keys on the graph into drags, zooms, hovers and taps.

import { onSingleClick } from "./dom.js";

/**
 * @typedef {object} Listener
 * @property {(right: number, lower: number, slides: boolean) => void} drag `slides` asks to move, not to turn
 * @property {(factor: number, x: number, y: number) => void} zoom
 * @property {(factor: number) => void} zoomOnHere
 * @property {(direction: number[]) => void} select
 * @property {(spot: undefined) => void} pin
 * @property {() => void} enter
 * @property {() => void} closeUp
 * @property {(x: number, y: number) => void} hover
 * @property {(x: number, y: number, touch: boolean) => void} tap
 * @property {() => void} fit
 */

const TAP_PIXELS = 6; // a press that strays further is a drag
const KEY_PIXELS = 48;
/** @type {Record<string, number[]>} */
const KEY_DRAGS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
/** @type {Record<string, number[]>} */
const KEY_CHOICES = { w: [0, -1], a: [-1, 0], s: [0, 1], d: [1, 0] };
/** @type {Record<string, number>} */
const KEY_ZOOMS = { "+": 1.6, "=": 1.6, "-": 1 / 1.6 };

/** @param {HTMLElement} stage @param {Listener} listener */
export function listenForGestures(stage, listener) {
  /** @type {Map<number, number[]>} */
  const pressed = new Map();
  let strayed = 0;
  let touch = false;
  /** Where the pointer was lifted. A click's own place is rounded, and so may be nearer to another state. */
  let lifted = [0, 0];

  /** @param {MouseEvent} event */
  const place = (event) => {
    const { left, top } = stage.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };

  stage.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    touch = event.pointerType === "touch";
    stage.setPointerCapture(event.pointerId);
    strayed = pressed.size ? Infinity : 0;
    pressed.set(event.pointerId, place(event));
  });
  stage.addEventListener("pointermove", (event) => {
    const [x, y] = place(event);
    const last = pressed.get(event.pointerId);
    if (!last) return listener.hover(x, y);
    strayed = Math.max(strayed, Math.hypot(x - last[0], y - last[1]));
    if (strayed <= TAP_PIXELS) return;
    pressed.set(event.pointerId, [x, y]);
    const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
    if (!other) return listener.drag(x - last[0], y - last[1], event.shiftKey);
    const [before, after] = [last, [x, y]].map(([u, v]) => Math.hypot(u - other[0], v - other[1]) || 1);
    listener.drag((x - last[0]) / 2, (y - last[1]) / 2, true);
    listener.zoom(after / before, (x + other[0]) / 2, (y + other[1]) / 2);
  });
  stage.addEventListener("pointerup", (event) => {
    pressed.delete(event.pointerId);
    lifted = place(event);
  });
  onSingleClick(stage, () => strayed <= TAP_PIXELS && listener.tap(lifted[0], lifted[1], touch));
  // One finger up or down scrolls the page. Two are the graph's, whichever way they go.
  stage.addEventListener("touchmove", (event) => event.touches.length > 1 && event.preventDefault(), {
    passive: false,
  });
  stage.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId));
  stage.addEventListener("pointerleave", () => listener.hover(Number.NaN, Number.NaN));
  stage.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const [x, y] = place(event);
      // A pinch on a touchpad arrives as a wheel with Control held, in much smaller steps.
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
      listener.zoom(Math.exp(-Math.min(Math.max(pixels, -300), 300) / 350), x, y);
    },
    { passive: false },
  );
  stage.addEventListener("keydown", (event) => {
    const step = KEY_DRAGS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (step) listener.drag(KEY_PIXELS * step[0], KEY_PIXELS * step[1], event.shiftKey);
    else if (event.key in KEY_ZOOMS) listener.zoomOnHere(KEY_ZOOMS[event.key]);
    else if (event.key.toLowerCase() in KEY_CHOICES) listener.select(KEY_CHOICES[event.key.toLowerCase()]);
    else if (event.key === "Enter") listener.enter();
    else if (event.key === "Escape") listener.pin(undefined);
    else if (event.key.toLowerCase() === "c") listener.closeUp();
    else if (event.key === "0") listener.fit();
    else return;
    event.preventDefault();
  });
}
