// The computer's players. Each gives the position after its move, or else says why it can't move.

import { Certificate } from "./certificate.js";
import { Placed } from "./placed.js";
import { ProofPlayer } from "./proof-player.js";
import { listed } from "./words.js";

/** @typedef {import("./position.js").Position} Position */
/** @typedef {ReturnType<typeof computersFor>} Computers */

/** @param {Position[]} positions @returns {Position | string} */
function anyOf(positions) {
  return positions[Math.floor(Math.random() * positions.length)];
}

/** Follows a list of steps. Its pick in each state was worked out beforehand, on the board that stands for it. */
class HeuristicPlayer {
  /** @param {Position} now @returns {Position} */
  move(now) {
    const pick = now instanceof Placed ? now.boards?.cellOn(now.board, now.data.columns.pick[now.id]) : -1;
    return now.next.filter(({ cell }) => cell === pick)[0];
  }

  /** The numbers of the steps that chose a position's last move; or nothing, if the list has another.
   * @param {Position} position */
  stepsTo(position) {
    const { before, data } = position;
    if (!before || this.move(before) !== position) return undefined;
    return (data.steps ?? []).flatMap((_, i) => ((data.columns.pickedBy[before.id] >> i) & 1 ? [i] : []));
  }

  /** What a person is told of the list's own move. @param {Position} next */
  advice(next) {
    const used = (this.stepsTo(next) ?? []).map((i) => `step ${i + 1}`);
    const gives = `Here the list gives ${next.move}${used.length ? `, by ${listed(used)}` : ""}.`;
    return next.blunder ? `${gives} But that would throw away ${next.loss}.` : gives;
  }

  /** @param {Position} position @returns {import("./reasons.js").Purpose | undefined} */
  purpose(position) {
    const used = this.stepsTo(position)?.map((i) => `step ${i + 1} (${position.data.steps?.[i]})`);
    if (!used) return undefined;
    return { does: used.length ? `follows ${listed(used)}` : "is as good as any other by every step", plan: "" };
  }
}

/** @param {import("./data.js").Data} data */
export function computersFor(data) {
  return {
    random: { move: (/** @type {Position} */ now) => anyOf(now.next) },
    perfect: { move: (/** @type {Position} */ now) => anyOf(now.best) },
    heuristic: data.steps && new HeuristicPlayer(),
    proof: data.proof && new ProofPlayer(new Certificate(data, data.proof)),
  };
}
