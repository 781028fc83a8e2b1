// States as dots. Each value has a shape as well as a colour, and a black bar under it means game over.

import { penOf } from "./dom.js";
import { channels, theme, UNLIT } from "./palette.js";
import { DRAW, O_WINS, X_WINS } from "./words.js";

/**
 * @typedef {object} Spot A state on the screen.
 * @property {number} id
 * @property {number} x
 * @property {number} y
 * @property {number} r the room that it has
 * @property {number} [mist] from 0 to 1, for depth
 * @property {import("./position.js").Position} [position] the board to show, if not the table's own
 */

export const LARGEST_DOT = 7.5;
const SHAPED_DOTS = 4000; // more than this at once are too small to have a shape, and too slow as paths

/** @param {CanvasPath} path @param {number} value @param {number} x @param {number} y @param {number} r */
export function addShape(path, value, x, y, r) {
  if (value === DRAW) path.rect(x - 0.76 * r, y - 0.76 * r, 1.52 * r, 1.52 * r);
  else if (value === O_WINS) {
    path.moveTo(x + 0.92 * r, y);
    path.arc(x, y, 0.92 * r, 0, 2 * Math.PI);
  } else {
    const corners = value === X_WINS ? [0, -1.1, 1.1, 0, 0, 1.1, -1.1, 0] : [-1, -0.7, 1, -0.7, 0, 1];
    path.moveTo(x + corners[0] * r, y + corners[1] * r);
    for (let i = 2; i < corners.length; i += 2) path.lineTo(x + corners[i] * r, y + corners[i + 1] * r);
    path.lineTo(x + corners[0] * r, y + corners[1] * r);
  }
}

/** @param {CanvasRenderingContext2D} pen @param {import("./states.js").States} states @param {Spot[]} spots */
export function shapedDots(pen, states, spots) {
  const paths = theme.fills.map(() => new Path2D());
  const bars = new Path2D();
  let least = LARGEST_DOT;
  for (const { id, x, y, r: room } of spots) {
    const r = Math.max(0.7, Math.min(room, LARGEST_DOT));
    least = Math.min(least, r);
    addShape(paths[states.value(id)], states.value(id), x, y, r);
    if (states.ending(id)) bars.rect(x - r, y + r, 2 * r, 0.55 * r);
  }
  for (const [value, path] of paths.entries()) {
    pen.fillStyle = theme.fills[value];
    pen.fill(path);
  }
  pen.strokeStyle = theme.strokes[DRAW];
  pen.lineWidth = 0.18 * least + 0.1;
  pen.stroke(paths[DRAW]);
  pen.fillStyle = theme.ink;
  pen.fill(bars);
}

const scratch = document.createElement("canvas");
// This keeps it in main memory, where the pixels are made.
scratch.getContext("2d", { willReadFrequently: true });

/** Lays pixels over what the pen has drawn, stretched to a rectangle.
 * @param {CanvasRenderingContext2D} pen @param {ImageData} image @param {number[]} rectangle */
export function layOver(pen, image, [x, y, width, height]) {
  Object.assign(scratch, { width: image.width, height: image.height });
  penOf(scratch).putImageData(image, 0, 0);
  pen.drawImage(scratch, x, y, width, height);
}

/** Round dots, written straight into pixels. @param {import("./camera.js").Frame} frame @param {Spot[]} spots */
function specks({ pen, camera, states, lit }, spots) {
  const ratio = pen.getTransform().a;
  const image = new ImageData(pen.canvas.width, pen.canvas.height);
  const { data, width, height } = image;
  const paints = theme.strokes.map(channels);
  for (const spot of spots) {
    const paint = paints[states.value(spot.id)];
    const x = spot.x * ratio;
    const y = spot.y * ratio;
    const r = Math.max(0.62, 0.9 * Math.min(spot.r, LARGEST_DOT)) * ratio + 0.5;
    const strength = (lit && !lit[spot.id] ? 0.4 * UNLIT : 1) * (1 - (spot.mist ?? 0));
    const left = Math.max(0, Math.ceil(x - r - 0.5));
    const right = Math.min(width, x + r - 0.5);
    for (let v = Math.max(0, Math.ceil(y - r - 0.5)); v < height && v < y + r - 0.5; v++) {
      for (let u = left; u < right; u++) {
        const cover = strength * Math.min(1, r - Math.sqrt((u + 0.5 - x) ** 2 + (v + 0.5 - y) ** 2));
        if (cover <= 0) continue;
        const at = 4 * (v * width + u);
        const opacity = cover + (data[at + 3] / 255) * (1 - cover);
        for (let i = 0; i < 3; i++) data[at + i] += ((paint[i] - data[at + i]) * cover) / opacity;
        data[at + 3] = 255 * opacity;
      }
    }
  }
  layOver(pen, image, [0, 0, camera.width, camera.height]);
}

/** Those that can still be reached go on top. @param {import("./camera.js").Frame} frame @param {Spot[]} spots */
export function drawDots(frame, spots) {
  const { pen, states, lit } = frame;
  const dim = lit ? spots.filter((spot) => !lit[spot.id]) : [];
  const bright = lit ? spots.filter((spot) => lit[spot.id]) : spots;
  if (bright.length > SHAPED_DOTS) return specks(frame, dim.concat(bright));
  if (dim.length > SHAPED_DOTS) specks(frame, dim);
  else {
    pen.globalAlpha = UNLIT;
    shapedDots(pen, states, dim);
  }
  // In three dimensions, dots are drawn in a few slices from the back, each clearer than the last.
  for (const [slice, group] of slices(bright).entries()) {
    pen.globalAlpha = 0.6 + 0.1 * slice;
    shapedDots(pen, states, group);
  }
  pen.globalAlpha = 1;
}

/** @param {Spot[]} spots */
function slices(spots) {
  /** @type {Spot[][]} */
  const groups = [[], [], [], [], []];
  for (const spot of spots) groups[4 - Math.min(4, Math.floor(10 * (spot.mist ?? 0)))].push(spot);
  return groups;
}
