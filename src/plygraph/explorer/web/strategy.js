// Follows a proof's strategy, as proof/strategy.py does. It searches for nothing.
//
// The holder keeps an imagined game, which is the case that the proof has reached. The opponent's moves are copied
// into it, and its answers are copied out.

import { Imagined, movesIn, setOf } from "./imagined.js";

/** @typedef {import("./certificate.js").Certificate} Certificate */
/** @typedef {import("./certificate.js").Step} Step */
/** @typedef {import("./placed.js").Placed} Position */

/** @typedef {"pair" | "run" | "answer" | "copy" | "heaviest" | "spare"} Why */

const COPYING = ["follow-up", "mirror"]; // the reasons under which each answer follows from the opponent's move

/** The number of the move that made a position. @param {import("./position.js").Position} position */
export function moveOf({ data, cell, mark }) {
  return data.letters[0].length === 1 ? cell : 2 * cell + "XO".indexOf(mark);
}

export class Strategy {
  /** Of real cells, the oldest first. @type {number[][]} */
  pairs = [];
  /** The answer to the opponent's last move, if that was in a pair. @type {number[]} */
  owed = [];
  /** The cases that play has passed through; -1 is the start. */
  visited = [-1];
  /** @type {number[]} */
  planned = [];
  /** Whether play has reached a reason under which each answer follows from the opponent's move. */
  isCopying = false;

  /** @param {Certificate} certificate @param {number} claim */
  constructor(certificate, claim) {
    const { data, facts } = certificate;
    /** @param {string} letter */
    const marks = (letter) => setOf([...data.start].flatMap((mark, cell) => (mark === letter ? [cell] : [])));
    this.certificate = certificate;
    /** The real one. The first player may imagine a case of the second's, and so another holder. */
    this.claim = facts.claims[claim];
    this.game = new Imagined(certificate, facts.claims[claim], { X: marks("X"), O: marks("O") }, data.firstPly, false);
    /** The real move that each imagined one stands for. */
    this.source = Array.from({ length: data.names.length * this.game.choices }, (_, move) => move);
    this.step = certificate.step(claim);
    this.begin(this.step);
  }

  /** @param {Step} step */
  begin(step) {
    if (step.reason === "alike") {
      this.enter(step);
      this.game.play(step.run[0]);
      this.begin(this.certificate.stepFor(step.target, step.run[0]) ?? this.step);
      return;
    }
    this.step = step;
    this.planned = [...step.answers, ...step.run];
    this.arrive();
  }

  /** Once a step's answers have been made, its reason is taken up. */
  arrive() {
    const { pairs, target } = this.step;
    if (this.planned.length || this.game.over) return;
    this.pairs.push(...pairs.map((pair) => pair.map((cell) => this.source[cell])));
    this.game.setAside(pairs);
    if (target >= 0) this.enter(this.step);
  }

  /** Imagines the case that a step cites. @param {Step} step */
  enter({ target, symmetry }) {
    const { certificate, source } = this;
    if (symmetry) this.source = source.map((_, move) => source[symmetry.indexOf(move)]);
    const { caseClaim, casePly, caseOneSided } = certificate.data.columns;
    const marks = { X: certificate.set("caseX", target), O: certificate.set("caseO", target) };
    const claim = certificate.facts.claims[caseClaim[target]];
    this.game = new Imagined(certificate, claim, marks, casePly[target], Boolean(caseOneSided[target]));
    if (this.visited.at(-1) !== target) this.visited.push(target);
  }

  /** @param {number} real the opponent's move */
  hear(real) {
    const { game, source, step } = this;
    const pair = this.pairs.findIndex((cells) => cells.includes(real));
    if (pair >= 0) this.owed = this.pairs.splice(pair, 1)[0].filter((cell) => cell !== real);
    if (pair >= 0 || game.over) return;
    this.isCopying = COPYING.includes(step.reason);
    const legal = movesIn(game.legal);
    const move = legal.includes(source.indexOf(real)) ? source.indexOf(real) : legal[0];
    if (step.target < 0) {
      if (step.reason === "follow-up") this.planned = [this.followUp(move)];
      if (step.reason === "mirror" && step.symmetry) this.planned = [step.symmetry[move]];
      return game.play(move);
    }
    // A reply with no step is imagined on a cell that dominates it, and the two cells trade places.
    for (const reply of [move, ...game.companions(move)]) {
      const answer = this.certificate.stepFor(step.target, reply);
      if (!answer) continue;
      [source[move], source[reply]] = [source[reply], source[move]];
      game.play(reply);
      return this.begin(answer);
    }
  }

  /** The cell above or, where that is not the holder's, the lowest of another column that is odd. @param {number} cell */
  followUp(cell) {
    const { columns } = this.game;
    const own = columns.find(([lowest]) => lowest === cell) ?? [];
    return own.length % 2 === 0 ? own[1] : (columns.find((other) => other !== own && other.length % 2) ?? own)[0];
  }

  /** @returns {[number, Why]} */
  imaginedMove() {
    const { game, planned } = this;
    const { reason } = this.step;
    const winning = game.mine.map(movesIn).filter((need) => need.length === 1);
    const { holder } = game.claim;
    const seizes = reason === "mirror" && this.certificate.data.lineWinner[holder] === holder;
    if ((reason === "threats" || seizes) && winning.length) return [Math.min(...winning.flat()), "run"];
    if (planned.length)
      return [planned.splice(0, 1)[0], this.isCopying ? "copy" : reason === "threats" ? "run" : "answer"];
    if (reason === "potential" && game.heaviest >= 0) return [game.heaviest, "heaviest"];
    return [movesIn(game.legal)[0], "spare"];
  }

  /** The real moves of the run of threats that the holder is making, or would make if the opponent passed. */
  get run() {
    const { step, planned, certificate } = this;
    const waiting = step.target >= 0 && !planned.length ? certificate.stepForOthers(step.target) : undefined;
    const moves = step.reason === "threats" ? planned : waiting?.reason === "threats" ? waiting.run : [];
    return moves.map((move) => this.source[move]);
  }

  /** @param {Position} now @returns {{next: Position, why: Why}} */
  choose(now) {
    let [wanted] = this.owed.splice(0);
    /** @type {Why} */
    let why = "pair";
    if (wanted === undefined && !this.game.over) {
      const answering = this.planned.length === 1 && !this.isCopying;
      const [move, reason] = this.imaginedMove();
      [wanted, why] = [this.source[move], reason];
      this.game.play(move);
      if (answering) this.arrive();
    }
    // Where the cell is gone, the real game is ahead of the imagined one, and a spare move does no harm.
    const next = now.next.find((other) => moveOf(other) === wanted);
    return next ? { next, why } : { next: now.next[0], why: "spare" };
  }
}
