// The game in progress: where it stands, what can be redone, and who plays each side.

import { readAddress, writeAddress } from "./address.js";

/** @typedef {import("./position.js").Position} Position */

const THINKING_MS = 350; // long enough to see whose move was whose

export class Match {
  /** @param {Position} start @param {(message: string) => void} show called after every change */
  constructor(start, show) {
    this.start = start;
    this.show = show;
    this.now = start;
    /** The end of the line that Redo follows. */
    this.last = start;
    /** none, perfect or random. @type {Record<string, string>} */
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
  go(position, { reply = false, replace = false, message = "" } = {}) {
    clearTimeout(this.timer);
    this.now = position;
    if (!this.last.path.includes(position)) this.last = position;
    this.timer = reply && this.opponentMoves(position) ? setTimeout(() => this.reply(), THINKING_MS) : 0;
    writeAddress(position, replace);
    this.show(message);
  }

  reply() {
    const { now } = this;
    const choices = this.players[now.mover] === "perfect" ? now.best : now.next;
    // A move and its replies are one step for Back.
    this.go(choices[Math.floor(Math.random() * choices.length)], {
      reply: true,
      replace: now !== this.start,
    });
  }

  resume() {
    this.go(this.now, { reply: true });
  }

  /** @param {number} cell @param {string} mark */
  play(cell, mark) {
    const next = this.now.after(cell, mark);
    if (this.timer) this.show(`Wait: ${this.now.mover} is about to move.`);
    else if (next) this.go(next, { reply: true });
    else this.show(`Not legal: ${this.now.whyIllegal(cell)}.`);
  }

  /** Undo and Redo pass over the opponent's turns. @param {Position[]} ahead nearest first */
  step(ahead) {
    const stop = ahead.find((position) => !this.opponentMoves(position));
    const watching = Object.values(this.players).every((player) => player !== "none");
    if (ahead.length) this.go(watching ? ahead[0] : (stop ?? ahead[ahead.length - 1]));
  }

  undo() {
    this.step(this.now.path.slice(0, -1).reverse());
  }

  redo() {
    this.step(this.last.path.slice(this.now.row + 1));
  }

  reset() {
    this.last = this.start;
    this.go(this.start, { reply: true });
  }

  followAddress() {
    const read = readAddress(this.start, location.hash);
    if (typeof read !== "string") return this.go(read, { replace: true });
    this.go(this.start, {
      replace: true,
      message: `This address can’t be played: ${read}. Here is the start.`,
    });
  }
}
