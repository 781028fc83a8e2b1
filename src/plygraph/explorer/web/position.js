// A position as it was played, with the rules that say which moves it allows.

import { count, DRAW, outcomeText, VALUES } from "./words.js";

export class Position {
  /** @type {Position[] | undefined} */
  #next;
  row = 0;
  board = "";
  mover = "";

  /**
   * @param {import("./states.js").States} states
   * @param {Position | null} before
   * @param {number} cell that the last move took
   * @param {number} id of the state
   * @param {string} mark that the last move placed
   */
  constructor(states, before = null, cell = -1, id = 0, mark = "") {
    const { data } = states;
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
    this.value = states.value(id);
    this.left = states.left(id);
    this.over = states.ending(id);
  }

  /** Every position from the start to this one. @returns {Position[]} */
  get path() {
    return [...(this.before?.path ?? []), this];
  }

  /** Whether the last move changed the value. @returns {boolean} */
  get blunder() {
    return this.states.data.solved && this.before !== null && this.before.value !== this.value;
  }

  /** The position that each legal move makes, in order of cell. @returns {Position[]} */
  get next() {
    if (!this.#next) {
      const cells = this.states.data.free.filter((cell) => !this.whyIllegal(cell));
      const byMark = [...this.states.data.letters[this.ply]].map((mark) => {
        const ids = this.states.after(this.board, this.row, mark, cells);
        return cells.map((cell, i) => new Position(this.states, this, cell, ids[i], mark));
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

  /** The reason, or "" if the move is legal. @param {number} cell @param {string} player @returns {string} */
  whyIllegal(cell, player = this.mover) {
    const { names, banned, stacks, depth } = this.states.data;
    const name = names[cell];
    if (this.over) return `the game is already over: ${outcomeText(this.value)}`;
    if (this.row === depth) return `this graph stops after ${count(depth, "move")}`;
    if (player !== this.mover) return `it is ${this.mover}’s turn`;
    if (this.board[cell] === "#") return `cell ${name} is a hole`;
    if (this.board[cell] !== ".") return `cell ${name} is taken`;
    if (!this.ply && banned.includes(cell)) return `cell ${name} is a banned opening: the first move may not take it`;
    const lowest = stacks.find((stack) => stack.includes(cell))?.find((other) => this.board[other] === ".") ?? cell;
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
