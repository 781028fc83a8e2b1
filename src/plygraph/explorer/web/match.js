// The game in progress: where it stands, what can be redone, and who plays each side.

import { readAddress, writeAddress } from "./address.js";
import { Placed } from "./placed.js";

/** @typedef {import("./position.js").Position} Position */

const THINKING_MS = 350; // long enough to see whose move was whose

export class Match {
  /** @param {Position} start @param {(message: string) => void} show called after every change
   * @param {import("./strategy.js").ProofPlayer} [prover] */
  constructor(start, show, prover) {
    this.prover = prover;
    /** The game that a jump in the graph replaced, for Undo. @type {{to: Position, now: Position, last: Position} | null} */
    this.jumped = null;
    this.start = start;
    this.show = show;
    this.now = start;
    /** The end of the line that Redo follows. */
    this.last = start;
    /** none, perfect, proof or random. @type {Record<string, string>} */
    this.players = { X: "none", O: "none" };
    this.timer = 0;
  }

  /** @param {Position} position */
  opponentMoves(position) {
    return this.players[position.mover] !== "none" && position.next.length > 0;
  }

  /** An opponent doesn't reply to a position that was only visited, or nobody could look back at one. */
  get paused() {
    return this.opponentMoves(this.now) && !this.timer;
  }

  /** @param {Position} position */
  go(position, { reply = false, replace = false, message = "", keepAddress = false } = {}) {
    clearTimeout(this.timer);
    this.now = position;
    if (!this.last.path.includes(position)) this.last = position;
    this.timer = reply && this.opponentMoves(position) ? setTimeout(() => this.reply(), THINKING_MS) : 0;
    if (!keepAddress) writeAddress(position, replace);
    this.show(message);
  }

  reply() {
    const { now } = this;
    const player = this.players[now.mover];
    const choices = player === "perfect" ? now.best : now.next;
    const proved = player === "proof" && now instanceof Placed ? this.prover?.move(now) : undefined;
    if (proved && !proved.next) return this.go(now, { message: proved.why });
    const next = proved?.next ?? choices[Math.floor(Math.random() * choices.length)];
    // A move and its replies are one step for Back.
    this.go(next, { reply: true, replace: now !== this.start, message: proved ? `${next.move}: ${proved.why}.` : "" });
  }

  resume() {
    this.go(this.now, { reply: true, keepAddress: true });
  }

  /** A human's move. @param {Position | string} next the position that it makes, or why it is not legal */
  play(next) {
    const { now } = this;
    if (this.timer) this.show(`Wait: ${now.mover} is about to move.`);
    else if (this.paused) this.show(`It is the computer’s turn. Let ${now.mover} move, or press Undo.`);
    else if (typeof next === "string") this.show(`Not legal: ${next}.`);
    else this.go(next, { reply: true });
  }

  /** Undo and Redo pass over the opponent's turns. @param {Position[]} ahead nearest first */
  step(ahead) {
    const stop = ahead.find((position) => !this.opponentMoves(position));
    const watching = Object.values(this.players).every((player) => player !== "none");
    if (ahead.length) this.go(watching ? ahead[0] : (stop ?? ahead[ahead.length - 1]));
  }

  /** @param {Position} to */
  jump(to) {
    if (to !== this.now) this.jumped = { to, now: this.now, last: this.last };
    this.go(to);
  }

  /** The last mistake of a human's in the line of play, up to here. */
  get mistake() {
    return this.now.path.filter((position) => this.isMistake(position)).at(-1);
  }

  /** @param {Position} position */
  isMistake({ blunder, before }) {
    return blunder && before !== null && this.players[before.mover] === "none";
  }

  /** Goes back to just before a blunder, and names a better move. @param {Position | undefined} blunder */
  retry(blunder = this.mistake) {
    if (!blunder?.before) return;
    const better = new Intl.ListFormat("en", { type: "disjunction" }).format(
      blunder.before.best.map(({ move }) => move),
    );
    const message = `Try again from here. ${blunder.move} threw away ${blunder.loss}; ${better} keeps it.`;
    this.go(blunder.before, { message });
  }

  undo() {
    const { jumped } = this;
    this.jumped = null;
    if (jumped?.to === this.now) {
      this.last = jumped.last;
      return this.go(jumped.now);
    }
    this.step(this.now.path.slice(0, -1).reverse());
  }

  redo() {
    this.step(this.last.path.slice(this.now.row + 1));
  }

  reset() {
    this.last = this.start;
    this.go(this.start, { reply: true });
  }

  /** A mistyped address stays as it is, to be corrected. @param {boolean} reply */
  followAddress(reply) {
    const [position, fault] = readAddress(this.start, location.hash);
    const shown = position === this.start ? "the start" : `the game up to ${position.move}`;
    const message = fault && `This address can’t be played: ${fault}. Here is ${shown}.`;
    this.go(position, { reply: reply && !fault, replace: true, keepAddress: Boolean(fault), message });
  }
}
