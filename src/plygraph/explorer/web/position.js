// A position as it was played: the state that it is in, and the moves that led to it.

import { DRAW, UNKNOWN, VALUES } from "./words.js";

export class Position {
  board = "";
  mover = "";
  /** The last move, as it is typed. */
  move = "";
  /** The cell that it filled, and any that it emptied. */
  cell = -1;
  from = -1;
  /** The mark that it placed. */
  mark = "";
  ply = 0;
  /** The moves that have been played. */
  row = 0;

  /**
   * @param {import("./data.js").Data} data
   * @param {import("./states.js").States | null} states null where they are too many to list
   * @param {Position | null} before
   * @param {number} id of the state
   */
  constructor(data, states, before, id) {
    this.data = data;
    this.states = states;
    this.before = /** @type {this | null} */ (before);
    this.id = id;
    this.row = before ? before.row + 1 : 0;
    this.value = states ? states.value(id) : UNKNOWN;
    this.left = states ? states.left(id) : 0;
    this.score = states ? states.score(id) : Number.NaN;
    this.over = Boolean(states?.ending(id));
  }

  /** The position that each legal move makes. @returns {this[]} */
  get next() {
    return [];
  }

  /** The position after a move that was typed, or what is wrong with it. @param {string} word @returns {this | string} */
  read(word) {
    const names = this.next.map(({ move }) => move);
    const why = this.over ? "the game is already over" : `the moves there are ${names.join(" ") || "not listed"}`;
    return this.next[names.indexOf(word)] ?? `move ${this.row + 1}, ${quoted(word)}, is not legal: ${why}`;
  }

  /** Every position from the start to this one. @returns {this[]} */
  get path() {
    const path = [];
    for (let step = /** @type {this | null} */ (this); step; step = step.before) path.push(step);
    return path.reverse();
  }

  /** The board, with a mark that vanishes next in lower case. */
  get picture() {
    return this.board;
  }

  /** What tells it from every other position, even a symmetric one. */
  get identity() {
    return String(this.id);
  }

  /** The last time that play was in this very position, if it was. @returns {this | undefined} */
  get repeats() {
    return this.path
      .slice(0, -1)
      .filter(({ identity }) => identity === this.identity)
      .at(-1);
  }

  /** Whether the last move changed the value. @returns {boolean} */
  get blunder() {
    return this.data.solved && this.before !== null && this.before.value !== this.value;
  }

  /** The quickest wins, else every draw, else the slowest losses; or those that keep the score. @returns {this[]} */
  get best() {
    if (this.data.scores) return this.next.filter(({ score }) => score === this.score);
    return this.next.filter((next) => !next.blunder && (next.value === DRAW || next.left === this.left - 1));
  }

  /** What the last move gave up, if it was a blunder. */
  get loss() {
    if (!this.before || !this.blunder) return "";
    if (this.data.puzzle && VALUES[this.before.value] === "X") return "the solution";
    return VALUES[this.before.value] === this.before.mover ? "the win" : "the draw";
  }

  /** How random play ends from here, if the page knows. */
  get chances() {
    return this.states?.chances(this.id) ?? [];
  }
}

/** @param {string} text */
export function quoted(text) {
  return `“${text.length > 44 ? `${text.slice(0, 41)}…` : text}”`;
}
