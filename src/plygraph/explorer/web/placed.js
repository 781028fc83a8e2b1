// A position of a game in which every move adds a mark, with the rules that say which moves it allows.

import { Position, quoted } from "./position.js";
import { count, outcomeText, UNKNOWN, VALUES } from "./words.js";

export class Placed extends Position {
  /** @type {this[] | undefined} */
  #next;

  /**
   * @param {import("./data.js").Data} data
   * @param {import("./states.js").Boards | null} states
   * @param {Placed | null} before
   * @param {number} cell that the last move took
   * @param {number} id of the state
   * @param {string} mark that the last move placed
   */
  constructor(data, states, before = null, cell = -1, id = 0, mark = "") {
    super(data, states, before, id);
    this.boards = states;
    this.cell = cell;
    this.mark = mark;
    this.board = before ? before.board.slice(0, cell) + mark + before.board.slice(cell + 1) : data.start;
    const chosen = data.letters[0].length > 1 ? `=${mark}` : "";
    this.move = before ? before.mover + data.names[cell] + chosen : "";
    this.ply = data.firstPly + this.row;
    this.mover = data.turns[this.ply];
    if (!states) this.value = outcome(data, this.board, this.ply);
    if (!states) this.over = this.value !== UNKNOWN;
  }

  /** In order of cell. @returns {this[]} */
  get next() {
    if (!this.#next) {
      const cells = this.data.free.filter((cell) => !this.whyIllegal(cell));
      const byMark = [...this.data.letters[this.ply]].map((mark) => {
        const ids = this.boards?.after(this.board, this.row, mark, cells) ?? [];
        return cells.map((cell, i) => new Placed(this.data, this.boards, this, cell, ids[i], mark));
      });
      this.#next = /** @type {this[]} */ (byMark.flat().sort((a, b) => a.cell - b.cell));
    }
    return this.#next;
  }

  /** X5, or X5=O. @param {string} word @returns {this | string} */
  read(word) {
    const { names, letters } = this.data;
    if (!/^[XO]./i.test(word)) return `${quoted(word)} is not a move, such as X${names[0]}`;
    const chosen = letters[0].length > 1 ? /^(.+)=([XO])$/i.exec(word.slice(1)) : null;
    const [name, mark] = chosen ? [chosen[1], chosen[2].toUpperCase()] : [word.slice(1), this.mover];
    const cell = names.indexOf(name);
    if (cell < 0) return `there is no cell ${quoted(name)}`;
    const outOfTurn = word[0].toUpperCase() !== this.mover && this.next.length ? `it is ${this.mover}’s turn` : "";
    const next = outOfTurn ? undefined : this.after(cell, { mark });
    return next ?? `move ${this.row + 1}, ${word}, is not legal: ${outOfTurn || this.whyIllegal(cell)}`;
  }

  get identity() {
    return this.board;
  }

  /** No mark is ever moved. @returns {number[]} */
  get liftable() {
    return [];
  }

  /** @param {number} cell @param {{mark?: string}} choice which matters only where the mover chooses the mark
   * @returns {this | undefined} */
  after(cell, { mark } = {}) {
    const there = this.next.filter((next) => next.cell === cell);
    return there.find((next) => next.mark === mark) ?? there[0];
  }

  /** Where a mark that is dropped on this cell comes to rest. Without gravity, that is the cell. @param {number} cell */
  landing(cell) {
    return this.data.stacks.find((stack) => stack.includes(cell))?.find((other) => this.board[other] === ".") ?? cell;
  }

  /** The reason, or "" if the move is legal. @param {number} cell @returns {string} */
  whyIllegal(cell) {
    const { names } = this.data;
    const reason = whyNotOn(this, cell, this.row === this.data.depth);
    if (reason) return reason;
    const lowest = this.landing(cell);
    return lowest === cell ? "" : `with gravity, cell ${names[lowest]} must be taken before ${names[cell]}`;
  }
}

/** What keeps any mark from being put on a cell, or "".
 * @param {Position} position @param {number} cell @param {boolean} isCut whether `depth` stops play here */
export function whyNotOn({ data, board, over, value, states }, cell, isCut) {
  const name = data.names[cell];
  if (over) return `the game is already over: ${outcomeText(value)}`;
  if (isCut) return `this ${states ? "graph" : "game"} stops after ${count(data.depth ?? 0, "move")}`;
  if (board[cell] === "#") return `cell ${name} is a hole`;
  if (board[cell] !== ".") return `cell ${name} is taken`;
  const isBanned = data.banned.includes(cell) && !/[XO]/.test(board);
  return isBanned ? `cell ${name} is a banned opening: the first move may not take it` : "";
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
