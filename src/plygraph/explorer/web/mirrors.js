// Where a line loses, a proof may answer each move with its image under a symmetry. This says so, and why it is safe.

import { listed, opponent } from "./words.js";

/** @typedef {import("./placed.js").Placed} Placed */
/** A symmetry that is its own inverse, in a game where the players take turns, and any line loses for whoever makes it.
 * @typedef {{image: number[], isOpposite: boolean}} Mirror */

/** Whether each X is the image of an O, and each cell that is its own image is taken.
 * @param {string} board @param {number[]} image */
function isMirrored(board, image) {
  const swapped = (/** @type {string} */ mark) => ("XO".includes(mark) ? opponent(mark) : mark);
  return image.every((other, cell) => (other === cell ? board[cell] !== "." : board[other] === swapped(board[cell])));
}

/** What the last move is for, if it keeps the board mirrored, and going on so can never complete a line.
 * @param {Placed} now @returns {import("./reasons.js").Purpose | undefined} */
export function mirrorPurpose({ data, board, cell, before }) {
  if (!before?.before) return undefined;
  const [holder, other] = [before.mover, opponent(before.mover)];
  for (const { image, isOpposite } of data.mirrors ?? []) {
    if (image[before.cell] !== cell || !isMirrored(board, image)) continue;
    // A line through one of these has no image that the opponent could complete first.
    const own = image.filter((to, from) => to === from && board[to] === holder);
    const through = data.lines.filter((line) => line.some((each) => own.includes(each)));
    if (!through.every((line) => line.some((each) => image[each] !== each && line.includes(image[each])))) continue;
    const [reply, names] = [
      `${other}’s ${data.names[before.cell]}`,
      listed(
        own.map((each) => data.names[each]),
        "or",
      ),
    ];
    const [pair, twin] = isOpposite
      ? ["opposite cells", "the opposite one"]
      : ["cells that are each other’s images", "its image"];
    const paired = through.length
      ? `a line through ${names} has two ${pair}, of which ${holder} gets only one, and `
      : "";
    return {
      does: isOpposite ? `is the cell opposite ${reply}` : `is the image of ${reply} under a symmetry`,
      plan: `Copying is safe: ${paired}${holder} could complete ${paired ? "any other" : "a"} line only after ${other} had completed ${twin}, and lost.`,
    };
  }
  return undefined;
}
