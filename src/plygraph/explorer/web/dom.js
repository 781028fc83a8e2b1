// Finds and makes elements. Text is only ever added as text, so no name or title can become markup.

/** @template {Element} T @param {string} id @param {new () => T} kind @returns {T} */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return found;
}

/** @typedef {Record<string, string | number>} Attributes */

/** @template {Element} T @param {T} element @param {Attributes} attributes @param {(Node | string)[]} children */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {string} tag @param {Attributes} attributes @param {(Node | string)[]} children */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {(Node | string)[]} children */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} id @param {string} text */
export function say(id, text) {
  byId(id, HTMLElement).textContent = text;
}

/** @param {HTMLCanvasElement} canvas */
export function penOf(canvas) {
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("this browser can't draw on a canvas");
  return pen;
}

/** A cleared canvas at the screen's resolution, with a pen that works in CSS pixels.
 * @param {HTMLCanvasElement} canvas @param {number} width @param {number} height */
export function freshPen(canvas, width, height, ratio = Math.min(devicePixelRatio, 2)) {
  const [across, down] = [width, height].map((side) => Math.max(1, Math.round(side * ratio)));
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const pen = penOf(canvas);
  pen.setTransform(ratio, 0, 0, ratio, 0, 0);
  pen.clearRect(0, 0, width + 1, height + 1);
  pen.lineCap = "butt"; // whatever the last picture left
  return pen;
}

/** The second click of a double click would land on whatever the first put there, so it is passed over.
 * @param {Element} element @param {(event: MouseEvent) => void} act */
export function onSingleClick(element, act) {
  element.addEventListener("click", (event) => {
    if (event instanceof MouseEvent && event.detail < 2) act(event);
  });
}
