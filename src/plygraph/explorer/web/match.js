// The game in progress. It keeps nothing of its own but the computer's timer: the rest is read from the address.

import { Address, hashOf, readMoves } from "./address.js";
import { readSettings, withSettings } from "./settings.js";
import { count, either } from "./words.js";

/** @typedef {import("./position.js").Position} Position */
/** @typedef {import("./settings.js").Settings} Settings */
/** @typedef {import("./address.js").Trace} Trace */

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

  /** What the address says. */
  read() {
    const { url, trace } = this.address;
    const [now, fault] = readMoves(this.start, url.hash);
    const [settings, faults] = readSettings(url.searchParams, now.data.offer, this.computers.proof?.sideFor(now));
    const isPuzzle = !now.over && (settings.hints.value === false || /[?&][xo]=/i.test(url.search));
    const opened = { games: now.path.map(hashOf), at: now.row, origin: isPuzzle ? hashOf(now) : "#" };
    const shown = now === this.start ? "the start" : `the game up to ${now.move}`;
    const messages = [
      ...(fault ? [`This address can’t be played: ${fault}. Here is ${shown}.`] : []),
      ...(faults.length ? [`This address has a fault: ${faults.join("; ")}.`] : []),
    ];
    return { now, settings, trace: trace ?? opened, fault: messages.join(" ") };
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

  /** The end of the list of moves: as far as Redo goes on with this game. */
  get last() {
    const { games, at } = this.trace;
    let end = at;
    while (games[end + 1]?.startsWith(games[end] === "#" ? "#" : `${games[end]},`)) end++;
    return end === at ? this.now : this.positionAt(games[end]);
  }

  /** @param {string} hash */
  positionAt(hash) {
    return readMoves(this.start, hash)[0];
  }

  /** Shows the address. A mistyped one stays as it is, to be corrected. Only a newly opened one gets a reply. */
  follow() {
    const isNew = !this.address.trace;
    this.reading = this.read();
    const { fault, trace } = this.reading;
    if (!fault) return this.write(trace, { replace: true, reply: isNew });
    this.address.write(this.address.url, trace, true);
    this.arrive(false, fault);
  }

  /** Goes to a link within the page, which does not change where Reset goes. @param {string} link */
  open(link) {
    const { origin } = this.trace;
    this.address.write(new URL(link), null, false);
    this.reading = this.read();
    this.write({ ...this.trace, origin }, { replace: true, reply: true });
  }

  /** Every change comes through here. @param {Trace} trace */
  write(trace, { settings = this.settings, reply = false, replace = false, message = "" } = {}) {
    const url = withSettings(this.address.url, settings, this.start.data.offer);
    url.hash = trace.games[trace.at].slice(1);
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

  /** The trace, with a step on to this position. What could be redone is kept only if that is the step.
   * @param {Position} position */
  onTo(position) {
    const { games, at, origin } = this.trace;
    const hash = hashOf(position);
    return { games: games[at + 1] === hash ? games : [...games.slice(0, at + 1), hash], at: at + 1, origin };
  }

  /** A trace of one game, move by move. @param {Position} position @param {Position} last */
  along(position, last) {
    return { games: last.path.map(hashOf), at: position.row, origin: this.trace.origin };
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
    const next = this.computers[/** @type {"random"} */ (this.settings.players[now.mover])].move(now);
    if (typeof next === "string") return this.arrive(false, next);
    // A move and its replies are one step for Back. Left to themselves, computers stop when they go round.
    this.write(this.onTo(next), { reply: !(this.isWatched && next.repeats), replace: now !== this.start });
  }

  resume() {
    this.arrive(true, "");
  }

  /** A human's move. @param {Position | string} next the position that it makes, or why it is not legal */
  play(next) {
    const { now } = this;
    if (this.timer) this.show(`Wait: ${now.mover} is about to move.`);
    else if (this.paused) this.show(`It is the computer’s turn. Let ${now.mover} move, or press Undo.`);
    else if (typeof next === "string") this.show(`Not legal: ${next}.`);
    else this.write(this.onTo(next), { reply: true });
  }

  /** Goes to a state of the graph, by the moves that make this position. @param {Position} to */
  jump(to) {
    if (to === this.now) return;
    if (this.last.path.includes(to)) return this.review(to);
    const kept = to.path.filter((position, row) => this.now.path[row] === position).length - 1;
    const lost = `That state was out of reach, so ${count(this.now.row - kept, "move")} had to be taken back.`;
    this.write(this.onTo(to), {
      message: kept < this.now.row ? `${lost} Undo brings back the game that you left.` : "",
    });
  }

  /** Goes to a position in the list of moves. @param {Position} position */
  review(position, message = "") {
    const at = this.trace.games.lastIndexOf(hashOf(position));
    this.write(at < 0 ? this.along(position, this.last) : { ...this.trace, at }, { message });
  }

  /** Undo and Redo pass over the computer's turns, but stop on either side of a jump. @param {number} way 1 or -1 */
  step(way) {
    let [{ games, at }, position] = [this.trace, this.now];
    while (games[at + way]) {
      const left = position;
      at += way;
      position = this.positionAt(games[at]);
      const isJump = position.before !== left && left.before !== position;
      if (isJump || this.isWatched || !this.computerMoves(position)) break;
    }
    if (at !== this.trace.at) this.write({ ...this.trace, at });
  }

  undo() {
    this.step(-1);
  }

  redo() {
    this.step(1);
  }

  reset() {
    const origin = this.positionAt(this.trace.origin);
    this.write(this.along(origin, origin), { reply: true });
  }

  /** The last mistake of a human's in the line of play, up to here. */
  get mistake() {
    return this.now.path.filter((position) => this.isMistake(position)).at(-1);
  }

  /** @param {Position} position */
  isMistake({ blunder, before }) {
    return blunder && before !== null && this.settings.players[before.mover] === "human";
  }

  /** Goes back to just before a blunder, and names a better move. @param {Position | undefined} blunder */
  retry(blunder = this.mistake) {
    if (!blunder?.before) return;
    const better = either(blunder.before.best.map(({ move }) => move));
    this.review(blunder.before, `Try again from here. ${blunder.move} threw away ${blunder.loss}; ${better} keeps it.`);
  }

  /** With the value's hint off, nothing gives it away until the game ends. */
  get isSecret() {
    return this.settings.hints.value === false && !this.last.over;
  }
}
