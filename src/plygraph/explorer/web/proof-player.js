// Plays by a proof, and says in the written argument's words what each of its moves is for.

import { mirrorPurpose } from "./mirrors.js";
import { liveLines, racesFor, threatsOf } from "./reasons.js";
import { moveOf, Strategy } from "./strategy.js";
import { listed, opponent, VALUES } from "./words.js";

/** @typedef {import("./placed.js").Placed} Placed */
/** @typedef {import("./position.js").Position} Position */

/** Why the holder needs no more cases, or "". @param {Strategy} strategy @param {Placed} now */
export function lemmaOf({ step, pairs, planned, claim }, now) {
  const { holder, lastPly } = claim;
  const [other, inTime] = [opponent(holder), lastPly === null ? "" : " that can be completed in time"];
  if (racesFor(now.data, other) && !liveLines(now, other).length) return `${other} has no line left.`;
  const paired = `Each of ${other}’s lines${inTime} holds a pair of cells, and ${holder} answers one with the other.`;
  /** @type {Record<string, string>} */
  const lemmas = {
    pairing: paired,
    harmless: pairs.length ? paired : `${other} can’t win${lastPly === null ? "" : " in time"} now.`,
    potential: `${other}’s ${pairs.length ? "unpaired " : ""}lines${inTime} weigh too little, so taking the heaviest cell stops them all.`,
    "follow-up": `${holder} gets every second cell, and so one on each of ${other}’s lines${inTime}.`,
    mirror: `${holder} answers each move with its image under a symmetry.`,
    ahead: `${holder} has more lines than ${other} can make.`,
  };
  return (!planned.length && lemmas[step.reason]) || "";
}

/** Says so if the holder follows the other player's strategy, or else "". @param {Strategy} strategy */
export function borrowingOf({ claim: { holder }, game }) {
  return game.claim.holder === holder
    ? ""
    : `${holder} borrows ${opponent(holder)}’s strategy, as an extra mark never hurts.`;
}

/** Whether the move that made a position won the game. @param {Position} position */
function hasWon({ over, value, before }) {
  return over && VALUES[value] === before?.mover;
}

/** Such as "12, then 33 and then 7", or "". @param {Strategy} strategy @param {Placed} now */
function runOf({ run }, { data, board }) {
  // Where a cell of it is gone, the real game is ahead of the imagined one, and the run may go otherwise.
  return run.every((cell) => board[cell] === ".")
    ? listed(
        run.map((cell) => data.names[cell]),
        "and then",
      )
    : "";
}

/** Of a move of the holder's. @param {Strategy} strategy @param {import("./strategy.js").Why} why @param {Placed} now */
function purposeOf(strategy, why, now) {
  const { holder } = strategy.claim;
  const [other, run, reply] = [opponent(holder), runOf(strategy, now), now.before?.move.slice(1)];
  const threatened = new Set(threatsOf(now, holder).map(({ need }) => need[0])).size;
  if (now.over) return { does: "", plan: "" };
  if (threatened > 1 && now.data.turns.startsWith(other + holder, now.ply) && !threatsOf(now, other).length) {
    return { does: "", plan: `${other} can stop only one.` };
  }
  if (why === "run")
    return { does: "", plan: run && `${other} must answer each threat, and ${holder} goes on with ${run}.` };
  if (why === "answer" && run && !threatened) {
    return { does: "prepares a run of threats", plan: `If ${other} lets it stand, ${holder} wins by taking ${run}.` };
  }
  const mirrored = (why === "answer" || why === "copy") && mirrorPurpose(now);
  if (mirrored) return mirrored;
  const does = {
    pair: `answers ${reply}, its partner`,
    copy: strategy.step.reason === "mirror" ? `is the image of ${reply}` : `follows up ${reply}`,
    heaviest: "takes the heaviest cell",
    spare: "is a spare move, as any will do",
    answer: "",
  }[why];
  const goal = strategy.claim.aim === "make" ? "win" : "defence";
  const onward = strategy.step.target >= 0 && why === "answer" && !threatened;
  return {
    does,
    plan: onward
      ? `${borrowingOf(strategy)} The proof of ${holder}’s ${goal} meets every reply from here.`.trim()
      : lemmaOf(strategy, now),
  };
}

export class ProofPlayer {
  /** @param {import("./certificate.js").Certificate} certificate */
  constructor(certificate) {
    this.certificate = certificate;
    /** Those that have a strategy. A person usually likes to move first. */
    this.sides = Object.keys(certificate.facts.plays).sort();
  }

  /** A side's strategy after the moves so far, why it made its last move, and where it was left, if it was.
   * @param {string} side @param {Position} now */
  follow(side, now) {
    const strategy = new Strategy(this.certificate, this.certificate.facts.plays[side]);
    /** @type {import("./strategy.js").Why} */
    let why = "spare";
    for (const position of /** @type {Placed} */ (now).path) {
      if (!position.before) continue;
      if (position.before.mover !== side) strategy.hear(moveOf(position));
      else {
        const visited = [...strategy.visited];
        const chosen = strategy.choose(position.before);
        why = chosen.why;
        if (chosen.next === position || hasWon(position)) continue;
        strategy.visited = visited;
        return {
          strategy,
          why,
          left: `${side} left the proof at ${position.move}, where it takes ${chosen.next.move}.`,
        };
      }
    }
    return { strategy, why, left: "" };
  }

  /** The side whose strategy is spoken of: one that the proof plays, or else one that has kept to it.
   * @param {Position} now @param {Record<string, string>} players */
  sideFor(now, players = {}) {
    const played = this.sides.filter((side) => players[side] === "proof");
    if (played.length) return played.find((side) => side === now.before?.mover) ?? played[0];
    return this.sides.find((side) => !this.follow(side, now).left);
  }

  /** The pairs of empty cells by which a side that has kept to the proof answers.
   * @param {Placed} now @param {Record<string, string>} players */
  pairing(now, players) {
    const holder = this.sideFor(now, players);
    if (!holder || now.over) return undefined;
    const { strategy, left } = this.follow(holder, now);
    return {
      holder,
      pairs: left ? [] : strategy.pairs.filter((pair) => pair.every((cell) => now.board[cell] === ".")),
    };
  }

  /** @param {Position} now @returns {Position | string} */
  move(now) {
    const { strategy, left } = this.follow(now.mover, now);
    if (left) return `${left} Go back to before that move, or reset.`;
    // A proof needs no more than its claim, and so may pass over a win.
    const { next } = strategy.choose(/** @type {Placed} */ (now));
    return [next, ...now.next].find(hasWon) ?? next;
  }

  /** What the proof makes of the last move, whoever made it.
   * @param {Placed} now @param {Record<string, string>} players @returns {import("./reasons.js").Purpose | undefined} */
  purpose(now, players) {
    const side = this.sideFor(now, players);
    if (!side) return undefined;
    const { strategy, why, left } = this.follow(side, now);
    if (left) return undefined;
    if (now.before?.mover === side) return { ...purposeOf(strategy, why, now), otherwise: "is the proof’s move" };
    if (now.over) return undefined;
    const [threat] = now.mover === side ? threatsOf(now, side) : [];
    const run = strategy.step.reason === "threats" && !strategy.owed.length ? runOf(strategy, now) : "";
    const win = threat
      ? `${side} can win on ${now.data.names[threat.need[0]]}.`
      : run && `${side} now wins by taking ${run}.`;
    return { does: "", plan: win, otherwise: `is met by ${side}’s strategy` };
  }
}
