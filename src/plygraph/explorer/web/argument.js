// The written argument beside the board, with the case that play has reached lit.

import { byId, say } from "./dom.js";
import { moveOf } from "./strategy.js";

/**
 * @typedef {object} Case
 * @property {string} label
 * @property {number[]} moves that follow its reply
 * @property {Record<number, {number: number, image: number[] | null}>} replies the case that meets each, and the
 *   symmetry that carries that case's own reply to it
 *
 * @typedef {{holder: string, cases: Case[]}} Half
 */

/** The last case that these moves enter, and whether that took a symmetry.
 * @param {Case[]} cases @param {number[]} played */
function caseReached(cases, played) {
  let [at, rest, isTurned] = [0, played, false];
  for (;;) {
    const { moves, replies } = cases[at];
    const found = moves.every((move, i) => move === rest[i]) ? replies[rest[moves.length]] : undefined;
    if (!found) return { at, isTurned };
    const { number, image } = found;
    rest = rest.slice(moves.length + 1).map((move) => image?.indexOf(move) ?? move);
    [at, isTurned] = [number, isTurned || Boolean(image)];
  }
}

export class ArgumentView {
  /** @param {Half[]} halves @param {import("./proof-player.js").ProofPlayer} prover @param {(link: string) => void} open */
  constructor(halves, prover, open) {
    this.halves = halves;
    this.prover = prover;
    this.panel = byId("argument", HTMLElement);
    for (const link of this.panel.querySelectorAll("a")) {
      link.addEventListener("click", (event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        open(link.href);
        byId("board", HTMLElement).parentElement?.scrollIntoView({ block: "nearest" });
      });
    }
  }

  /** @param {import("./placed.js").Placed} now @param {Record<string, string>} players */
  show(now, players) {
    const { prover, panel } = this;
    const side = prover.sideFor(now, players) ?? prover.sides[0];
    const half = this.halves.findIndex(({ holder }) => holder === side);
    const { at, isTurned } = caseReached(this.halves[half].cases, now.path.slice(1).map(moveOf));
    const { left } = prover.follow(side, now);
    const place = at
      ? `Play is in case ${this.halves[half].cases[at].label}`
      : `${side} plays as the lit paragraph says`;
    say("where", left || `${place}${isTurned ? ", after a symmetry" : ""}.`);

    const lit = left ? null : panel.querySelectorAll(".half")[half].children[at];
    if (lit?.hasAttribute("aria-current")) return;
    panel.querySelector("[aria-current]")?.removeAttribute("aria-current");
    lit?.setAttribute("aria-current", "true");
    // Only the panel scrolls, or on a phone the board would leave the screen.
    if (lit instanceof HTMLElement) panel.scrollTop = lit.offsetTop - panel.clientHeight / 3;
  }
}
