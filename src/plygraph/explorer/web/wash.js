// The edges between two rows, when there are too many to follow: each pixel shows how many cross it.
//
// An edge crosses a line of pixels along a run of them. Adding its ink where the run starts and taking it
// off where it ends, then summing along the line, costs the same however flat the edge is.

import { layOver } from "./dots.js";
import { channels, theme } from "./palette.js";

const KINDS = theme.strokes.length;
// Blunders cross every other kind, so they count for less in the mix, or all would be gold.
const SHARES = Float64Array.of(1.6, 1, 1, 1, 0.5);

/** The gentle S in which an edge crosses from one row to the next. @param {number} t */
function ease(t) {
  return 0.35 * t + 0.65 * t * t * (3 - 2 * t);
}

/** The same curve, as a path.
 * @param {CanvasPath} path @param {number} x0 @param {number} y0 @param {number} x1 @param {number} y1 */
export function addCurve(path, x0, y0, x1, y1) {
  const [lean, third] = [(0.35 / 3) * (x1 - x0), (y1 - y0) / 3];
  path.moveTo(x0, y0);
  path.bezierCurveTo(x0 + lean, y0 + third, x1 - lean, y1 - third, x1, y1);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Float32Array} strands for each edge: its x in the upper row, its x in the lower, and its kind
 * @param {number[]} band the top, width and height of the space between the rows
 * @param {{weight: number, peak: number, grain: number}} look the edges that a strand stands for, the edges
 *   on a pixel that give full ink, and the pixels to a sample
 */
export function drawWash(pen, strands, [top, wide, high], { weight, peak, grain }) {
  const width = Math.ceil(wide / grain);
  const height = Math.max(2, Math.round(high / grain));
  const image = new ImageData(width, height);
  const steps = new Float64Array((width + 2) * KINDS);
  const paints = Float64Array.from(theme.strokes.flatMap(channels));
  for (let row = 0; row < height; row++) {
    cross(steps, strands, ease(row / height), ease((row + 1) / height), grain, weight / grain);
    shade(image.data.subarray(4 * row * width, 4 * (row + 1) * width), steps, peak, paints);
    steps.fill(0);
  }
  layOver(pen, image, [0, top, width * grain, high]);
}

/** Adds the runs along which the strands go from `t0` to `t1` of their way across.
 * @param {Float64Array} steps @param {Float32Array} strands @param {number} t0 @param {number} t1
 * @param {number} grain @param {number} weight */
function cross(steps, strands, t0, t1, grain, weight) {
  const width = steps.length / KINDS - 2;
  const shrink = 1 / grain;
  for (let i = 0; i < strands.length; i += 3) {
    const run = (strands[i + 1] - strands[i]) * shrink;
    const half = 0.5 * (Math.abs(run) * (t1 - t0) + 1);
    const middle = strands[i] * shrink + 0.5 * run * (t0 + t1);
    const from = Math.max(middle - half, 0);
    const to = Math.min(middle + half, width);
    if (from >= to) continue;
    const ink = (0.5 * weight) / half;
    const a = (from | 0) * KINDS + (strands[i + 2] | 0);
    const b = (to | 0) * KINDS + (strands[i + 2] | 0);
    const late = ink * (from - (from | 0));
    const long = ink * (to - (to | 0));
    steps[a] += ink - late;
    steps[a + KINDS] += late;
    steps[b] -= ink - long;
    steps[b + KINDS] -= long;
  }
}

/** Colours one line of pixels: the kinds are mixed, and ink grows as the logarithm of density.
 * @param {Uint8ClampedArray} pixels @param {Float64Array} steps @param {number} peak @param {Float64Array} paints */
function shade(pixels, steps, peak, paints) {
  const sums = new Float64Array(KINDS);
  const ink = 225 / Math.log(1 + peak / 0.6);
  for (let x = 0; 4 * x < pixels.length; x++) {
    let red = 0;
    let green = 0;
    let blue = 0;
    let mixed = 0;
    let total = 0;
    for (let kind = 0; kind < KINDS; kind++) {
      sums[kind] += steps[x * KINDS + kind];
      if (sums[kind] < 1e-6) continue;
      const share = SHARES[kind] * sums[kind];
      red += share * paints[3 * kind];
      green += share * paints[3 * kind + 1];
      blue += share * paints[3 * kind + 2];
      mixed += share;
      total += sums[kind];
    }
    if (!mixed) continue;
    pixels[4 * x] = red / mixed;
    pixels[4 * x + 1] = green / mixed;
    pixels[4 * x + 2] = blue / mixed;
    pixels[4 * x + 3] = Math.min(ink * Math.log(1 + total / 0.6), 225);
  }
}
