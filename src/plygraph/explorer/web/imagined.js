// The game as the holder of a claim imagines it: which lines are live, and the cells that each still needs.
// This is the `Rules` of proof/checker.py. Where the mover chooses the mark, each cell is two moves.

import { opponent } from "./words.js";

/** @typedef {import("./certificate.js").Claim} Claim */

/** @param {number[]} moves */
export function setOf(moves) {
  return moves.reduce((set, move) => set | (1n << BigInt(move)), 0n);
}

/** @param {bigint} set */
export function movesIn(set) {
  return [...set.toString(2)].reverse().flatMap((bit, move) => (bit === "1" ? [move] : []));
}

export class Imagined {
  winner = "";

  /** @param {import("./certificate.js").Certificate} certificate @param {Claim} claim
   * @param {Record<string, bigint>} marks by letter @param {number} ply @param {boolean} oneSided */
  constructor({ data, facts }, claim, marks, ply, oneSided) {
    this.data = data;
    this.movers = facts.movers;
    this.crossing = facts.crossing;
    this.claim = claim;
    this.ply = ply;
    this.choices = data.letters[0].length;
    this.other = opponent(claim.holder);
    /** @param {string} letter */
    const needs = (letter) =>
      data.lines
        .filter((line, i) => data.makers[i].includes(letter) && !(setOf(line) & marks[opponent(letter)]))
        .map((line) => this.asMoves(movesIn(setOf(line) & ~marks[letter]), letter));
    this.mine = oneSided && claim.aim === "block" ? [] : needs(claim.holder);
    this.theirs = oneSided && claim.aim === "make" ? [] : needs(this.other);
    if (!data.ownMarks) [this.mine, this.theirs] = [[...this.mine, ...this.theirs], []];
    const taken = movesIn(marks.X | marks.O);
    this.empty = this.asMoves(data.stacks.flat().filter((cell) => !taken.includes(cell)));
    this.dropLateLines();
    if (oneSided) [this.mine, this.theirs] = [this.least(this.mine), this.least(this.theirs)];
  }

  /** Those that contain no other, where lines cross. @param {bigint[]} needs */
  least(needs) {
    if (!this.crossing) return needs;
    const distinct = [...new Set(needs)];
    return distinct.filter((need) => distinct.every((other) => other === need || other & ~need));
  }

  /** @param {number[]} cells */
  asMoves(cells, letters = "XO") {
    if (this.choices === 1) return setOf(cells);
    return setOf(cells.flatMap((cell) => [...letters].map((letter) => 2 * cell + "XO".indexOf(letter))));
  }

  get over() {
    return Boolean(this.winner) || !this.empty || this.ply >= (this.claim.lastPly ?? Infinity);
  }

  /** Those that their player has too few moves left to complete. */
  dropLateLines() {
    if (this.claim.lastPly === null) return;
    const movers = [...this.movers.slice(this.ply, this.claim.lastPly)];
    const own = movers.filter((mover) => !this.data.ownMarks || mover === this.claim.holder).length;
    this.mine = this.mine.filter((need) => movesIn(need).length <= own);
    this.theirs = this.theirs.filter((need) => movesIn(need).length <= movers.length - own);
  }

  /** The empty cells of each column, from the bottom. Without gravity, each cell is a column. */
  get columns() {
    const columns = this.data.stacks.map((stack) => stack.filter((cell) => this.empty & this.asMoves([cell])));
    return columns.filter((column) => column.length);
  }

  get legal() {
    const cells = this.columns.map(([lowest]) => lowest);
    return this.asMoves(cells.filter((cell) => this.ply || !this.data.banned.includes(cell)));
  }

  /** @param {number} move */
  play(move) {
    const [mark, mover] = [setOf([move]), this.movers[this.ply]];
    const taken = this.asMoves([Math.floor(move / this.choices)]);
    const [own, other] = /** @type {("mine" | "theirs")[]} */ (
      !this.data.ownMarks || mover === this.claim.holder ? ["mine", "theirs"] : ["theirs", "mine"]
    );
    if (this[own].includes(mark)) this.winner = this.data.lineWinner[mover] ?? "";
    this[own] = this[own].filter((need) => !(need & taken & ~mark)).map((need) => need & ~taken);
    this[other] = this[other].filter((need) => !(need & mark));
    this.empty &= ~taken;
    this.ply++;
    this.dropLateLines();
  }

  /** The holder will answer within these pairs, and the opponent may get any paired cell. @param {number[][]} pairs */
  setAside(pairs) {
    const [sets, paired] = [pairs.map(setOf), setOf(pairs.flat())];
    this.mine = this.mine.filter((need) => !(need & paired));
    this.theirs = this.theirs
      .filter((need) => sets.every((pair) => (need & pair) !== pair))
      .map((need) => need & ~paired);
  }

  /** The legal moves that lie on every live line through this one. @param {number} move */
  companions(move) {
    const through = [...this.mine, ...this.theirs].filter((need) => need & setOf([move]));
    return movesIn(through.reduce((common, need) => common & need, this.legal));
  }

  /** The first of the moves that lower the Erdős–Selfridge sum most, or -1. */
  get heaviest() {
    const weights = new Array(this.data.names.length).fill(0);
    for (const cells of this.least(this.theirs).map(movesIn)) {
      for (const cell of cells) weights[cell] += 2 ** -cells.length;
    }
    return this.theirs.length ? weights.indexOf(Math.max(...weights)) : -1;
  }
}
