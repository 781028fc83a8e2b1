// A text as a picture, by what its game says of each character. figures/boards/pictures.py makes the same shapes.

import { theme } from "./palette.js";
import { VALUES } from "./words.js";

/**
 * @typedef {object} Picture As `plygraph.Picture` is stored.
 * @property {Record<string, {kind: string, colour: string, width: number, ink: string}>} shapes by character. `ink` is
 *   the colour in which the character is written on its shape, or ""
 * @property {string[]} rows
 * @property {string[]} columns
 * @property {string[][]} cells
 * @property {number} cell_width
 * @property {boolean} frame
 * @property {[number, number, string][]} exits a row, a column, and a side or ""
 *
 * @typedef {{box: number[], radius: number, colour: string}} Patch A rounded box: left, top, width and height, in rows.
 */

const INSET = 0.06;
const ROUNDING = /** @type {Record<string, number>} */ ({ square: 0.06, block: 0.2, disc: 1 });
const FRAME = 0.16;

/** Such a character is stretched across its cell, to meet the next. @param {string} sign */
export function isBoxPart(sign) {
  return sign >= "\u2500" && sign <= "\u257f";
}

/** @param {Picture | null | undefined} picture @param {string} sign */
export function shapeOf(picture, sign) {
  return picture && Object.hasOwn(picture.shapes, sign) ? picture.shapes[sign] : undefined;
}

/** Whether a block goes on into the next cell. @param {string} sign @param {string | undefined} next @param {boolean} down */
function goesOn(sign, next, down) {
  if (!isBoxPart(sign)) return sign === next;
  const [from, to] = down ? ["│┌┐├┤┬┼╷", "│└┘├┤┴┼╵"] : ["─┌└├┬┴┼╶", "─┐┘┤┬┴┼╴"];
  return from.includes(sign) && next !== undefined && to.includes(next);
}

/** The shapes of a text's characters. @param {Picture} picture @param {string[][]} grid @returns {Patch[]} */
export function patchesOf(picture, grid) {
  const pitch = picture.cell_width;
  return grid.flatMap((signs, row) =>
    signs.flatMap((sign, column) => {
      const shape = shapeOf(picture, sign);
      if (!shape) return [];
      const { kind, colour, width } = shape;
      const [right, below] = [signs[column + 1], grid[row + 1]?.[column]];
      const [across, down] = [false, true].map((way) => kind === "block" && goesOn(sign, way ? below : right, way));
      const both = across && down && goesOn(right, grid[row + 1][column + 1], true);
      const wide = width * ((kind === "disc" ? Math.min(pitch, 1) : pitch) - 2 * INSET);
      const tall = kind === "disc" ? wide : 1 - 2 * INSET;
      const [left, top] = [pitch * (column + 0.5) - wide / 2, row + 0.5 - tall / 2];
      const paint = VALUES.includes(colour) ? theme.fills[VALUES.indexOf(colour)] : colour;
      const radius = Math.min(ROUNDING[kind], wide / 2, tall / 2);
      // A patch reaches over the next cell that its block goes on into, or over the next three.
      const reaches =
        across && down && !both
          ? [
              [1, 0],
              [0, 1],
            ]
          : [[Number(across), Number(down)]];
      return reaches.map(([x, y]) => ({ box: [left, top, wide + x * pitch, tall + y], radius, colour: paint }));
    }),
  );
}

/** The frame, as a bar along each outer side of a cell that is no exit.
 * @param {Picture} picture @param {number} rows @param {number} columns @returns {Patch[]} */
export function frameOf({ frame, exits, cell_width: pitch }, rows, columns) {
  /** @type {number[][]} */
  const bars = [];
  for (let row = 0; frame && row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const isShut = (/** @type {string} */ side) =>
        !exits.some(([y, x, open]) => y === row && x === column && [side, ""].includes(open));
      const [left, top] = [column * pitch - FRAME, row - FRAME];
      if (row === 0 && isShut("top")) bars.push([left, top, pitch + 2 * FRAME, FRAME]);
      if (row === rows - 1 && isShut("bottom")) bars.push([left, rows, pitch + 2 * FRAME, FRAME]);
      if (column === 0 && isShut("left")) bars.push([left, top, FRAME, 1 + 2 * FRAME]);
      if (column === columns - 1 && isShut("right")) bars.push([columns * pitch, top, FRAME, 1 + 2 * FRAME]);
    }
  }
  return bars.map((box) => ({ box, radius: 0, colour: theme.muted }));
}

/** A text's characters, by row. @param {string} text */
export function gridOf(text) {
  return text.split("\n").map((row) => [...row]);
}
