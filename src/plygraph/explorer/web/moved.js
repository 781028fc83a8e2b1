// A position of a game in which pieces move, with its rules, and the table in which its state is found.

import { bisect } from "./data.js";
import { completedLines, whyNotOn } from "./placed.js";
import { Position, quoted } from "./position.js";
import { States } from "./states.js";
import { Group } from "./symmetry.js";
import { opponent, UNKNOWN, VALUES } from "./words.js";

/**
 * @typedef {Record<string, number[]>} Hands Each player's cells, from the oldest where that matters.
 *
 * @typedef {object} Movement
 * @property {number} pieces
 * @property {boolean} ordered whether the oldest mark vanishes, so that none is ever picked up
 * @property {number[][] | null} paths pairs of cells; null where a piece may go anywhere
 * @property {Hands} start
 */

/** As `Position.picture`. @param {import("./data.js").Data} data @param {Hands} hands */
function pictureOf({ start, movement }, hands) {
  const marks = [...start.replace(/[XO]/g, ".")];
  for (const [player, cells] of Object.entries(hands)) {
    for (const cell of cells) marks[cell] = player;
    if (movement?.ordered && cells.length === movement.pieces) marks[cells[0]] = player.toLowerCase();
  }
  return marks.join("");
}

/** Negative if the first list comes first. @param {number[]} one @param {number[]} other */
function compareKeys(one, other) {
  return one.reduce((sign, number, i) => sign || number - other[i], 0);
}

export class MovingStates extends States {
  /** @param {import("./data.js").Data} data @param {Movement} movement */
  constructor(data, movement) {
    super(data);
    this.movement = movement;
    this.group = new Group(data.chain, data.free.length);
  }

  /** @param {number} id @returns {Hands} */
  hands(id) {
    /** @param {string} player */
    const hand = (player) => Array.from({ length: this.movement.pieces }, (_, i) => this.data.columns[player + i][id]);
    return { X: hand("X").filter((cell) => cell >= 0), O: hand("O").filter((cell) => cell >= 0) };
  }

  /** @param {number} id */
  board(id) {
    return pictureOf(this.data, this.hands(id));
  }

  /** @param {number} id */
  mover(id) {
    return "XO"[(this.data.firstPly + this.row(id)) % 2];
  }

  /** A row's states are in order of X's mask, X's order, and then O's. Masks of one size compare as their cells do,
   * from the highest down. @param {Hands} hands */
  keyOf({ X, O }) {
    return [X, O].flatMap((cells) => [...cells].sort((a, b) => b - a).concat(this.movement.ordered ? cells : []));
  }

  /** Once every piece is placed, the state may be in any later row of its mover's. @param {Hands} hands @param {string} mover */
  find({ X, O }, mover) {
    const { free, firstPly, sizes } = this.data;
    const orbits = [X, O].map((cells) => cells.map((cell) => this.group.images[free.indexOf(cell)]));
    let least = this.keyOf({ X, O });
    for (let element = 0; element < this.group.order; element++) {
      const [x, o] = orbits.map((hand) => hand.map((images) => free[images[element]]));
      const key = this.keyOf({ X: x, O: o });
      if (compareKeys(key, least) < 0) least = key;
    }
    /** @param {number} id */
    const excess = (id) => compareKeys(this.keyOf(this.hands(id)), least);
    for (let row = X.length + O.length - firstPly; row < sizes.length; row++) {
      const id = bisect(this.starts[row], this.starts[row + 1], (other) => excess(other) < 0);
      if (id < this.starts[row + 1] && excess(id) === 0 && this.mover(id) === mover) return id;
    }
    throw new Error("this position is not in the graph");
  }
}

export class Moved extends Position {
  /** @type {this[] | undefined} */
  #next;

  /**
   * @param {import("./data.js").Data} data
   * @param {Movement} movement
   * @param {MovingStates | null} states
   * @param {Moved | null} before
   */
  constructor(data, movement, states, before = null, from = -1, cell = -1) {
    /** @type {Hands} */
    const hands = { ...(before?.hands ?? movement.start) };
    if (before) hands[before.mover] = [...hands[before.mover].filter((other) => other !== from), cell];
    const mover = before ? opponent(before.mover) : data.turns[data.firstPly];
    super(data, states, before, states?.find(hands, mover) ?? 0);
    Object.assign(this, { from, cell, mover });
    this.movement = movement;
    this.stances = states;
    this.hands = hands;
    this.board = this.picture.toUpperCase();
    this.move = before ? before.mover + (before.slides ? `${data.names[from]}-` : "") + data.names[cell] : "";
    this.ply = data.firstPly + (states ? states.row(this.id) : this.row);
    if (!states) this.value = this.outcome();
    if (!states) this.over = this.value !== UNKNOWN;
  }

  get picture() {
    return pictureOf(this.data, this.hands);
  }

  get identity() {
    return this.mover + (this.movement.ordered ? JSON.stringify(this.hands) : this.board);
  }

  /** Whether a move begins by choosing a piece. */
  get slides() {
    return this.hands[this.mover].length === this.movement.pieces && !this.movement.ordered;
  }

  /** A value's code, by the rules alone. @returns {number} */
  outcome() {
    const last = opponent(this.mover);
    if (completedLines(this.data, this.board).length) return VALUES.indexOf(this.data.lineWinner[last] ?? "");
    return this.isCut || this.shifts().length ? UNKNOWN : VALUES.indexOf(last);
  }

  get isCut() {
    return !this.data.solved && this.ply - this.data.firstPly === this.data.depth;
  }

  /** For each legal move, the cell that it empties or -1, and the cell that it fills. @returns {number[][]} */
  shifts() {
    const own = this.hands[this.mover];
    const origins = this.slides ? [...own].sort((a, b) => a - b) : [own.length === this.movement.pieces ? own[0] : -1];
    return origins.flatMap((held) =>
      this.data.free.filter((cell) => !this.whyIllegal(cell, { held })).map((cell) => [held, cell]),
    );
  }

  /** @returns {this[]} */
  get next() {
    this.#next ??= this.shifts().map(
      ([from, cell]) => /** @type {this} */ (new Moved(this.data, this.movement, this.stances, this, from, cell)),
    );
    return this.#next;
  }

  /** The cells whose pieces can be picked up. @returns {number[]} */
  get liftable() {
    return this.slides ? this.next.map(({ from }) => from) : [];
  }

  /** @param {number} cell @param {{held?: number}} choice the piece that was picked up @returns {this | undefined} */
  after(cell, { held } = {}) {
    return this.next.find((next) => next.cell === cell && (!this.slides || next.from === held));
  }

  /** @param {number} cell */
  landing(cell) {
    return cell;
  }

  /** The reason, or "" if the move is legal. @param {number} cell @param {{held?: number}} choice @returns {string} */
  whyIllegal(cell, { held = -1 } = {}) {
    const { names } = this.data;
    const { paths } = this.movement;
    const goesOn = this.slides && !this.over && !this.isCut;
    if (goesOn && held < 0 && this.board[cell] === this.mover) return `the piece on ${names[cell]} can’t move`;
    if (goesOn && this.board[held] !== this.mover) return `first choose a piece of ${this.mover}’s`;
    const isJoined = !goesOn || !paths || paths.some((path) => path.includes(held) && path.includes(cell));
    return whyNotOn(this, cell, this.isCut) || (isJoined ? "" : `no path joins ${names[held]} to ${names[cell]}`);
  }

  /** X5, or X5-2. @param {string} word @returns {this | string} */
  read(word) {
    const { names } = this.data;
    if (!/^[XO]./i.test(word)) return `${quoted(word)} is not a move, such as ${this.next[0]?.move ?? `X${names[0]}`}`;
    const ends = word.slice(1).split(/[-–→]/);
    const unknown = ends.find((name) => !names.includes(name));
    if (unknown !== undefined) return `there is no cell ${quoted(unknown)}`;
    return super.read(word[0].toUpperCase() + ends.join("-"));
  }
}
