// The game in progress. It keeps nothing of its own but the computer's timer: the rest is read from the address.

import { Address, hashOf, readMoves, tidied, visitTo } from "./address.js";
import { Puzzle } from "./puzzle.js";
import { readAddress } from "./reading.js";
import { readSettings, withoutAnswers, withSettings } from "./settings.js";
import { computerAs, count, either } from "./words.js";

/** @typedef {import("./position.js").Position} Position */
/** @typedef {import("./settings.js").Settings} Settings */
/** @typedef {import("./address.js").Trace} Trace */
/** @typedef {import("./address.js").Visit} Visit */

const THINKING_MS = 350; // long enough to see whose move was whose

export class Match {
  timer = 0;

  /** @param {Position} start @param {import("./players.js").Computers} computers
   * @param {(message: string) => void} show called after every change */
  constructor(start, computers, show) {
    this.start = start;
    this.computers = computers;
    this.show = show;
    this.address = new Address(() => this.follow());
    this.reading = this.read();
  }

  /** @param {Trace} [earlier] the page's trace before its address was edited */
  read(earlier) {
    return readAddress(this.start, this.address, this.computers.proof, earlier);
  }

  get now() {
    return this.reading.now;
  }

  get settings() {
    return this.reading.settings;
  }

  get trace() {
    return this.reading.trace;
  }

  /** The puzzle that is being played, if one is. */
  get puzzle() {
    const origin = this.positionAt(this.trace.origin);
    const isOn = this.trace.isPuzzle && this.now.path.includes(origin) && Puzzle.suits(origin, this.settings.players);
    return isOn ? new Puzzle(origin, this.reading.listing) : undefined;
  }

  /** The end of the list of moves, which goes on through those that were undone. */
  get last() {
    const { visits, at } = this.trace;
    let end = at;
    while (visits[end + 1] && !visits[end + 1].isJump) end++;
    return this.positionAt(visits[end].end);
  }

  /** @param {string} hash */
  positionAt(hash) {
    return readMoves(this.start, hash)[0];
  }

  /** Shows the address. A mistyped one stays as it is, to be corrected. Only a newly opened one gets a reply. */
  follow() {
    const isNew = !this.address.trace;
    this.reading = this.read(this.trace);
    const { fault, trace } = this.reading;
    if (!fault) return this.write(trace, { replace: true, reply: isNew });
    this.address.write(this.address.url, trace, true);
    this.arrive(false, fault);
  }

  /** Goes to a link within the page, which does not change where Reset goes. @param {string} link */
  open(link) {
    const url = new URL(link);
    const [{ players }] = readSettings(url.searchParams, this.start.data.offer, {});
    const settings = /[?&][xo]=proof/.test(url.search) ? { ...this.settings, players } : this.settings;
    this.write(this.jumpTo(this.positionAt(url.hash)), { settings, reply: true });
  }

  /** Every change comes through here. @param {Trace} trace */
  write(trace, { settings = this.settings, reply = false, replace = false, message = "" } = {}) {
    const url = withSettings(tidied(this.address.url), settings, this.start.data.offer);
    url.hash = trace.visits[trace.at].hash.slice(1);
    this.address.write(url, trace, replace || url.href === this.address.url.href);
    this.reading = this.read();
    this.arrive(reply, message);
  }

  /** @param {boolean} reply @param {string} message */
  arrive(reply, message) {
    clearTimeout(this.timer);
    this.timer = reply && this.computerMoves(this.now) ? setTimeout(() => this.reply(), THINKING_MS) : 0;
    this.show(message);
  }

  /** The trace, with one more visit in place of any that were undone. @param {Visit} visit */
  adding(visit) {
    const { visits, at } = this.trace;
    return { ...this.trace, visits: [...visits.slice(0, at + 1), visit], at: at + 1 };
  }

  /** The trace after a move. If that is the list's next move, the rest of the list stays. @param {Position} next */
  onTo(next) {
    const [{ visits, at }, { last }] = [this.trace, this];
    if (visits[at + 1]?.hash === hashOf(next) && !visits[at + 1].isJump) return { ...this.trace, at: at + 1 };
    return this.adding(visitTo(next, last.path.includes(next) ? last : next));
  }

  /** The trace after going straight to a position, which Undo takes back.
   * @param {Position} position @param {Position} end of the list of moves there */
  jumpTo(position, end = position) {
    return position === this.now && end === this.last ? this.trace : this.adding(visitTo(position, end, true));
  }

  /** @param {Partial<Settings>} changes */
  set(changes) {
    const reply = Boolean(this.timer || changes.players);
    this.write(this.trace, { settings: { ...this.settings, ...changes }, replace: true, reply });
  }

  /** @param {Position} position */
  computerMoves(position) {
    return this.settings.players[position.mover] !== "human" && position.next.length > 0;
  }

  /** The computer doesn't reply to a position that was only visited, or nobody could look back at one. */
  get paused() {
    return this.computerMoves(this.now) && !this.timer;
  }

  /** Whether no side is a human's. */
  get isWatched() {
    const { players } = this.settings;
    return players.X !== "human" && (players.O !== "human" || Boolean(this.start.data.puzzle));
  }

  reply() {
    const { now } = this;
    const own = this.computers[/** @type {"random"} */ (this.settings.players[now.mover])].move(now);
    // A proof can't take over a side that has left its strategy. Where there are values, they can.
    const next = typeof own === "string" && now.data.solved ? this.computers.perfect.move(now) : own;
    if (typeof next === "string") return this.arrive(false, next);
    // A move and its replies are one step for Back. Left to themselves, computers stop when they go round.
    this.write(this.onTo(next), { reply: !(this.isWatched && next.repeats), replace: now !== this.start });
  }

  resume() {
    this.arrive(true, "");
  }

  /** A human's move. @param {Position | string} next the position that it makes, or why it is not legal */
  play(next) {
    const computer = computerAs(this.now.mover);
    if (this.timer) this.show(`Wait: ${computer} is about to move.`);
    else if (this.paused) this.show(`It is the computer’s turn. Let ${computer} move, or press Undo.`);
    else if (typeof next === "string") this.show(`Not legal: ${next}.`);
    else this.write(this.onTo(next), { reply: true });
  }

  /** Goes to a state of the graph, by the moves that make this position. @param {Position} to */
  jump(to) {
    if (this.last.path.includes(to)) return this.review(to);
    const kept = to.path.filter((position, row) => this.now.path[row] === position).length - 1;
    const lost = `That state was out of reach, so ${count(this.now.row - kept, "move")} had to be taken back.`;
    const message = kept < this.now.row ? `${lost} Undo brings back the game that you left.` : "";
    this.write(this.jumpTo(to), { message });
  }

  /** Goes to a position in the list of moves. @param {Position} position */
  review(position, message = "") {
    this.write(this.jumpTo(position, this.last), { message });
  }

  /** Undo and Redo pass over the computer's turns, but stop on either side of a jump. @param {number} way 1 or -1 */
  step(way) {
    let { visits, at } = this.trace;
    while (visits[at + way]) {
      const { isJump } = visits[Math.max(at, at + way)];
      at += way;
      if (isJump || this.isWatched || !this.computerMoves(this.positionAt(visits[at].hash))) break;
    }
    if (at !== this.trace.at) this.write({ ...this.trace, at });
  }

  undo() {
    this.step(-1);
  }

  get canRedo() {
    return this.trace.at < this.trace.visits.length - 1 || this.last !== this.now;
  }

  /** With nothing to bring back, it goes on down the list of moves. */
  redo() {
    if (this.trace.at < this.trace.visits.length - 1) this.step(1);
    else if (this.canRedo) this.write(this.onTo(this.last.path[this.now.row + 1]));
  }

  reset() {
    this.write(this.jumpTo(this.positionAt(this.trace.origin)), { reply: true });
  }

  /** The mistake to try again: a puzzle's first, or else a human's last, up to here. */
  get mistake() {
    const { puzzle, now } = this;
    return puzzle ? puzzle.mistake(now) : now.path.filter((position) => this.isMistake(position)).at(-1);
  }

  /** @param {Position} position */
  isMistake({ blunder, before }) {
    return blunder && before !== null && this.settings.players[before.mover] === "human";
  }

  /** Goes back to just before a blunder. It names a better move only if the hints would.
   * @param {Position | undefined} blunder */
  retry(blunder = this.mistake) {
    if (!blunder?.before) return;
    const said = `Try again from here. ${blunder.move} threw away ${blunder.loss}`;
    if (!this.settings.hints.value) return this.write(this.jumpTo(blunder.before), { message: `${said}.` });
    this.review(blunder.before, `${said}; ${either(blunder.before.best.map(({ move }) => move))} keeps it.`);
  }

  /** Tells a puzzle's answer: where the solver went wrong, or else where they last had the move. */
  answer() {
    const { puzzle, now } = this;
    const asked =
      puzzle?.mistake(now)?.before ?? now.path.filter(({ mover, over }) => mover === puzzle?.solver && !over).at(-1);
    if (puzzle && asked) this.write(this.jumpTo(asked), { message: puzzle.answer(asked) });
  }

  /** With the value's hint off, nothing gives it away until the game ends, or the puzzle is solved. */
  get isSecret() {
    return this.settings.hints.value === false && !(this.puzzle?.isSolved(this.now) ?? this.last.over);
  }

  /** Those to show. The moves left and the chances would answer a puzzle as well as the value does. */
  get hints() {
    return (this.puzzle && !this.settings.hints.value ? withoutAnswers(this.settings) : this.settings).hints;
  }
}
