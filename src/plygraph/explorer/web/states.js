// The table of states. Nothing is solved here: a position is turned into an id, and the rest is read.

import { bisect } from "./data.js";
import { Group } from "./symmetry.js";
import { DRAW } from "./words.js";

export class States {
  /** @param {import("./data.js").Data} data */
  constructor(data) {
    const { evaluation } = data.columns;
    this.data = data;
    this.evaluations = evaluation;
    this.count = evaluation.length;
    /** The first id of each row, and then the count. */
    this.starts = [0];
    for (const [row, size] of data.sizes.entries()) this.starts.push(this.starts[row] + size);
  }

  /** @param {number} id */
  value(id) {
    return this.evaluations[id] & 3;
  }

  /** The moves left under perfect play. A draw that need never end has NaN. @param {number} id */
  left(id) {
    return this.data.cyclic && this.value(id) === DRAW ? Number.NaN : this.evaluations[id] >> 2;
  }

  /** X's score less O's under perfect play, or NaN in a game without scores. @param {number} id */
  score(id) {
    return this.data.scores?.[this.data.columns.score[id]] ?? Number.NaN;
  }

  /** @param {number} id */
  ending(id) {
    return this.evaluations[id] < 4;
  }

  /** @param {number} id */
  row(id) {
    return bisect(0, this.starts.length, (row) => this.starts[row] <= id) - 1;
  }

  /** How random play ends from here: X wins, O wins, a draw. Empty if the page left them out.
   * @param {number} id */
  chances(id) {
    const { percents, columns } = this.data;
    return percents ? [columns.pX, columns.pO, columns.pDraw].map((column) => percents[column[id]]) : [];
  }

  /** The position that stands for a state. @param {number} id */
  board(id) {
    return this.data.texts?.[id] ?? "";
  }

  /** @param {number} id */
  mover(id) {
    return "XO"[this.data.columns.mover[id]];
  }
}

/** The states of a game with cells, among which a board is found by its symmetries. */
export class Boards extends States {
  /** @param {import("./data.js").Data} data */
  constructor(data) {
    super(data);
    const { xHigh, xLow, oHigh, oLow } = data.columns;
    this.group = new Group(data.chain, data.free.length);
    this.words = [xHigh, xLow, oHigh, oLow].map((column) => new Uint32Array(column.buffer));
  }

  /** @param {number} id */
  mover(id) {
    return this.data.turns[this.data.firstPly + this.row(id)];
  }

  /** @param {number} id */
  board(id) {
    const marks = [...this.data.start];
    for (const [bit, cell] of this.data.free.entries()) {
      const [x, o] = [1, 3].map((low) => (this.words[low - (bit >> 5)][id] >>> (bit & 31)) & 1);
      marks[cell] = x ? "X" : o ? "O" : ".";
    }
    return marks.join("");
  }

  /** The state that each of these moves makes.
   * @param {string} board @param {number} row the board's own @param {string} mark @param {number[]} cells */
  after(board, row, mark, cells) {
    const { free } = this.data;
    const orbit = this.group.orbit(free.map((cell) => board[cell]));
    return cells.map((cell) => {
      this.group.toggle(orbit, free.indexOf(cell), mark);
      const least = this.group.least(orbit);
      this.group.toggle(orbit, free.indexOf(cell), mark);
      return this.find(least, row + 1);
    });
  }

  /** The cell of a board that stands where this one does on its state's own board. @param {string} board @param {number} cell */
  cellOn(board, cell) {
    const { free } = this.data;
    const element = this.group.leastBy(this.group.orbit(free.map((each) => board[each])));
    return free[this.group.images.findIndex((images) => free[images[element]] === cell)];
  }

  /** Within a row, states are in order of their least positions.
   * @param {Uint32Array} least @param {number} row */
  find(least, row) {
    /** @param {number} id */
    const excess = (id) => this.words.reduce((sign, column, i) => sign || column[id] - least[i], 0);
    const id = bisect(this.starts[row], this.starts[row + 1], (other) => excess(other) < 0);
    if (id === this.starts[row + 1] || excess(id) !== 0) throw new Error("this position is not in the graph");
    return id;
  }
}
