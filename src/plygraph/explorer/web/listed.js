// A game whose rules are not on the page. Its positions and their moves are listed, and each is shown as text.

import { bisect } from "./data.js";
import { Position } from "./position.js";

export class Listed extends Position {
  /** @type {this[] | undefined} */
  #next;

  /** @param {import("./states.js").States} states @param {Listed | null} before
   * @param {number} listedMove the last move's place in the list of moves */
  constructor(states, before = null, listedMove = -1) {
    const { names, positionTexts, isStartTurned, columns } = states.data;
    const number = before ? columns.moveTarget[listedMove] : 0;
    super(states.data, states, before, columns.positionState[number]);
    this.table = states;
    /** Its place in the list of positions. */
    this.number = number;
    this.move = before ? names[columns.moveName[listedMove]] : "";
    /** Whether it may be only symmetric to the position that the last move made. */
    this.isTurned = before ? Boolean(columns.moveTurned[listedMove]) : isStartTurned;
    this.board = positionTexts[number] ?? states.board(this.id);
    this.mover = states.mover(this.id);
    this.ply = states.row(this.id);
  }

  get identity() {
    return String(this.number);
  }

  /** What a player must be told, if the board may not be the one that the moves so far would make. @returns {string} */
  get warning() {
    const turned = this.path.filter(({ isTurned }) => isTurned).at(-1);
    if (!turned) return "";
    const when = turned.before ? `after move ${turned.row}, ${turned.move}` : "at the start";
    return `The board may have been turned or rearranged ${when}. Moves are named as on the board that is shown.`;
  }

  /** @returns {this[]} */
  get next() {
    const [{ moveSource }, { number }] = [this.data.columns, this];
    if (!this.#next) {
      const next = [];
      for (let i = bisect(0, moveSource.length, (at) => moveSource[at] < number); moveSource[i] === number; i++) {
        next.push(new Listed(this.table, this, i));
      }
      this.#next = /** @type {this[]} */ (next);
    }
    return this.#next;
  }
}
