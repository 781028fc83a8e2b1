// A puzzle: a position to start from, an aim, and a verdict on whatever has been played since. Its set-up is not judged.

import { DRAW, either, opponent, VALUES } from "./words.js";

/** @typedef {import("./position.js").Position} Position */
/** A puzzle of a sheet, in which only one move will do. @typedef {{hash: string, task: string, why: string}} Listing */

export class Puzzle {
  /** @param {Position} start @param {Listing | undefined} listing */
  constructor(start, listing) {
    this.start = start;
    this.listing = listing;
    this.solver = start.mover;
    this.isToDraw = start.value === DRAW;
  }

  /** Whether a position can be one: its mover is a person who needn't lose, and the computer plays any opponent.
   * @param {Position} start @param {Record<string, string>} players */
  static suits({ data, mover, value, over }, players) {
    if (!data.solved || over || players[mover] !== "human") return false;
    return data.puzzle
      ? VALUES[value] === mover
      : VALUES[value] !== opponent(mover) && players[opponent(mover)] !== "human";
  }

  get task() {
    const aim = this.isToDraw ? "draw" : "win";
    return this.listing?.task ?? (this.start.data.puzzle ? "Solve it from here" : `${this.solver} to move and ${aim}`);
  }

  /** The solver's first move that put the aim out of reach. @param {Position} now */
  mistake(now) {
    const keepsAim = (/** @type {number} */ value) =>
      VALUES[value] === this.solver || (this.isToDraw && value === DRAW);
    return now.path.slice(this.start.row + 1).find(({ value }) => !keepsAim(value));
  }

  /** It is played to the end, unless the aim is only to keep play going. @param {Position} now */
  isSolved(now) {
    if (now === this.start || this.mistake(now)) return false;
    const { cyclic, puzzle } = now.data;
    const isEndless = cyclic && this.isToDraw;
    return now.over || Boolean((this.listing && (puzzle || isEndless)) || (isEndless && now.repeats));
  }

  /** @param {Position} now */
  verdict(now) {
    const mistake = this.mistake(now);
    if (mistake) return `Not this way: ${mistake.move} threw away ${mistake.loss}.`;
    if (this.isSolved(now)) return "Solved!";
    return now === this.start ? "" : `Right so far. Now ${this.isToDraw ? "hold the draw to the end" : "finish it"}.`;
  }

  /** @param {Position} position one in which the solver is to move */
  answer(position) {
    const moves = either(position.best.map(({ move }) => move));
    return `The answer: ${(position === this.start && this.listing?.why) || `play ${moves}.`}`;
  }
}
