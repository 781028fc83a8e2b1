// Unpacks what the page was written with. packing.py describes the format.

/**
 * @typedef {object} Drawing One picture of the board. Its shapes are SVG paths.
 * @property {string} label
 * @property {number[]} size
 * @property {number[]} iconBounds left, top, right and bottom, without the backdrop
 * @property {string[]} cells
 * @property {number[]} order in which to paint them
 * @property {string[]} bars where the cells are a graph's edges, those edges
 * @property {[string, number, number][]} points and the graph's points, with their names
 * @property {string[]} sides the stretches of the border that X must join, those that O must, and those for both
 * @property {[string, number, number][]} joints a letter by each side that unfolding has cut
 * @property {boolean} isGlobe
 * @property {number[][]} centres
 * @property {number[]} radii the room for a mark; 0 where the cell is out of sight
 * @property {string[]} strokes one for each line
 * @property {string[]} kinds of each line
 * @property {string} rim
 * @property {string} backdrop
 * @property {string} seams
 * @property {string} paths along which pieces move
 * @property {number[][]} tags for each cell that is too small for its name: the cell, and a disc's x, y and radius
 */

/**
 * @typedef {object} Span The states of one row that share a value, and are all endings or all not.
 * @property {number} left
 * @property {number} right
 * @property {number} value
 * @property {boolean} ending
 * @property {number} states
 * @property {number} places
 */

/**
 * @typedef {object} Data
 * @property {string[]} names
 * @property {string} start a board: X, O, . or # for each cell
 * @property {number[]} free the cells that are not alike in every position
 * @property {string} turns who moves at each ply
 * @property {number[][]} lines
 * @property {string[]} letters the marks that may be placed at each ply
 * @property {string[]} makers for each line, the marks with which it counts
 * @property {boolean} areChains whether the lines are just the chains that join what the players must
 * @property {boolean} ownMarks whether a mark is its player's
 * @property {boolean} scored whether play goes on after a line, and more lines win
 * @property {Record<string, string | null>} lineWinner who wins when this player completes a line, if anyone does
 * @property {string} fullBoard the outcome when the board fills first
 * @property {import("./certificate.js").Facts} [proof] in place of the states, or as the argument is written
 * @property {import("./argument.js").Half[]} [argument] the cases of the written argument, if it is whole
 * @property {import("./mirrors.js").Mirror[]} [mirrors] by which that proof may be copying moves
 * @property {import("./puzzle.js").Listing[]} [puzzles] of a sheet
 * @property {string[]} [steps] of a safe heuristic, in words
 * @property {import("./moved.js").Movement | null} movement
 * @property {import("./settings.js").Offer} offer
 * @property {number[][]} stacks runs of cells that must be taken in order
 * @property {number[]} banned
 * @property {number | null} depth
 * @property {Drawing[]} drawings
 * @property {string} remark
 * @property {boolean} endsDrawn whether any game ends in a draw
 * @property {boolean} threaded whether only its lines give the board a shape
 * @property {number[][][]} chain
 * @property {number} firstPly
 * @property {number[]} sizes the states in each row
 * @property {number[]} edgeCounts the edges out of each row
 * @property {boolean} solved
 * @property {boolean} whole whether every edge and all three layouts are here
 * @property {string[] | null} percents
 * @property {Span[][]} spans
 * @property {number} grain
 * @property {string[]} [texts] of each state, in a game with no cells. Its `names` are then those of its moves
 * @property {string[]} positionTexts of its listed positions. Empty if they are just those that stand for the states
 * @property {boolean} isStartTurned whether the first of them may be only symmetric to the start
 * @property {{isGrid: boolean, pitch: number, width: number, rows: number, wrap: number}} lettering how texts are set
 * @property {import("./pictures.js").Picture | null} [picture] how their characters are drawn
 * @property {number[]} [scores] in a game that has them, the distinct ones. A column gives each state's place among them
 * @property {boolean} [cyclic]
 * @property {boolean} [puzzle]
 * @property {Record<string, Int32Array>} columns
 */

/** @param {string} text @returns {Promise<Data>} */
export async function unpack(text) {
  const binary = atob(text);
  const packed = new Uint8Array(binary.length);
  for (let i = 0; i < packed.length; i++) packed[i] = binary.charCodeAt(i);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());

  let at = bytes.indexOf(10) + 1;
  const facts = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  /** @type {Record<string, Int32Array>} */
  const columns = {};
  for (const [name, width, length, inSteps] of facts.columns) {
    columns[name] = readColumn(bytes.subarray(at), width, length, inSteps);
    at += width * length;
  }
  return { ...facts, columns };
}

/** @param {Uint8Array} bytes @param {number} width @param {number} length @param {boolean} inSteps */
function readColumn(bytes, width, length, inSteps) {
  const numbers = new Int32Array(length);
  for (let i = 0, before = 0; width && i < length; i++) {
    let folded = 0;
    for (let plane = 0; plane < width; plane++) folded |= bytes[plane * length + i] << (8 * plane);
    numbers[i] = before + ((folded >>> 1) ^ -(folded & 1));
    if (inSteps) before = numbers[i];
  }
  return numbers;
}

/** The first index from `low` up to `high` that isn't `before` what is sought.
 * @param {number} low @param {number} high @param {(index: number) => boolean} before */
export function bisect(low, high, before) {
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (before(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}
