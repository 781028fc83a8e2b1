// A position as it was played, with the rules that say which moves it allows.

import { count, DRAW, outcomeText, UNKNOWN, VALUES } from "./words.js";

export class Position {
  /** @type {Position[] | undefined} */
  #next;
  row = 0;
  board = "";
  mover = "";

  /**
   * @param {import("./data.js").Data} data
   * @param {import("./states.js").States | null} states null where they are too many to list
   * @param {Position | null} before
   * @param {number} cell that the last move took
   * @param {number} id of the state
   * @param {string} mark that the last move placed
   */
  constructor(data, states, before = null, cell = -1, id = 0, mark = "") {
    this.data = data;
    this.states = states;
    this.before = before;
    this.cell = cell;
    this.mark = mark;
    this.id = id;
    this.row = before ? before.row + 1 : 0;
    this.board = before ? before.board.slice(0, cell) + mark + before.board.slice(cell + 1) : data.start;
    const chosen = data.letters[0].length > 1 ? `=${mark}` : "";
    /** The last move, as it is typed: X5, or X5=O. @type {string} */
    this.move = before ? before.mover + data.names[cell] + chosen : "";
    this.ply = data.firstPly + this.row;
    this.mover = data.turns[this.ply];
    this.value = states ? states.value(id) : outcome(data, this.board, this.ply);
    this.left = states ? states.left(id) : 0;
    this.over = states ? states.ending(id) : this.value !== UNKNOWN;
  }

  /** Every position from the start to this one. @returns {Position[]} */
  get path() {
    return [...(this.before?.path ?? []), this];
  }

  /** Whether the last move changed the value. @returns {boolean} */
  get blunder() {
    return this.data.solved && this.before !== null && this.before.value !== this.value;
  }

  /** The position that each legal move makes, in order of cell. @returns {Position[]} */
  get next() {
    if (!this.#next) {
      const cells = this.data.free.filter((cell) => !this.whyIllegal(cell));
      const byMark = [...this.data.letters[this.ply]].map((mark) => {
        const ids = this.states?.after(this.board, this.row, mark, cells) ?? [];
        return cells.map((cell, i) => new Position(this.data, this.states, this, cell, ids[i], mark));
      });
      this.#next = byMark.flat().sort((a, b) => a.cell - b.cell);
    }
    return this.#next;
  }

  /** The quickest wins, else every draw, else the slowest losses. @returns {Position[]} */
  get best() {
    return this.next.filter((next) => !next.blunder && (next.value === DRAW || next.left === this.left - 1));
  }

  /** What the last move gave up, if it was a blunder. */
  get loss() {
    if (!this.before || !this.blunder) return "";
    return VALUES[this.before.value] === this.before.mover ? "the win" : "the draw";
  }

  /** @param {number} cell @param {string} mark which matters only where the mover chooses it */
  after(cell, mark = this.mover) {
    const there = this.next.filter((next) => next.cell === cell);
    return there.find((next) => next.mark === mark) ?? there[0];
  }

  /** Where a mark that is dropped on this cell comes to rest. Without gravity, that is the cell. @param {number} cell */
  landing(cell) {
    return this.data.stacks.find((stack) => stack.includes(cell))?.find((other) => this.board[other] === ".") ?? cell;
  }

  /** How random play ends from here, if the page knows. */
  get chances() {
    return this.states?.chances(this.id) ?? [];
  }

  /** The reason, or "" if the move is legal. @param {number} cell @param {string} player @returns {string} */
  whyIllegal(cell, player = this.mover) {
    const { names, banned, depth } = this.data;
    const name = names[cell];
    if (this.over) return `the game is already over: ${outcomeText(this.value)}`;
    if (this.row === depth) return `this ${this.states ? "graph" : "game"} stops after ${count(depth, "move")}`;
    if (player !== this.mover) return `it is ${this.mover}’s turn`;
    if (this.board[cell] === "#") return `cell ${name} is a hole`;
    if (this.board[cell] !== ".") return `cell ${name} is taken`;
    if (!this.ply && banned.includes(cell)) return `cell ${name} is a banned opening: the first move may not take it`;
    const lowest = this.landing(cell);
    return lowest === cell ? "" : `with gravity, cell ${names[lowest]} must be taken before ${name}`;
  }
}

/** The numbers of the lines on a board that bear on the outcome.
 * @param {import("./data.js").Data} data @param {string} board */
export function completedLines(data, board) {
  return data.lines.flatMap((line, number) => {
    const mark = board[line[0]];
    return data.makers[number].includes(mark) && line.every((cell) => board[cell] === mark) ? [number] : [];
  });
}

/** A value's code, by the rules alone: UNKNOWN while play goes on.
 * @param {import("./data.js").Data} data @param {string} board @param {number} ply */
function outcome(data, board, ply) {
  const marks = completedLines(data, board).map((line) => board[data.lines[line][0]]);
  const lead = marks.reduce((sum, mark) => sum + (mark === "X" ? 1 : -1), 0);
  const leader = lead > 0 ? "X" : "O";
  if (lead && !data.scored) return VALUES.indexOf(data.lineWinner[data.ownMarks ? leader : data.turns[ply - 1]] ?? "");
  if (board.includes(".")) return UNKNOWN;
  return VALUES.indexOf(lead ? leader : data.fullBoard);
}
