// The written argument, with the case that play has reached lit, and repeated beneath the board.

import { byId } from "./dom.js";
import { moveOf } from "./strategy.js";
import { VALUES } from "./words.js";

/** @typedef {import("./position.js").Position} Position */

/**
 * @typedef {object} Case It is found by its moves where each adds a mark, and otherwise by its edges.
 * @property {string} label
 * @property {number[]} moves that follow its reply
 * @property {Record<number, {number: number, image: number[] | null}>} replies the case that meets each, and the
 *   symmetry that carries that case's own reply to it
 * @property {string[]} typed the moves from the start to its end, as it has them
 * @property {number[][]} edges of the graph that it follows, each as the ids of two states
 *
 * @typedef {{holder: string, cases: Case[]}} Half
 * @typedef {{half: number, at: number, isTurned: boolean, left: string}} Place
 */

/** The last case that the moves enter, in the half that play has kept to.
 * @param {Half[]} halves @param {import("./proof-player.js").ProofPlayer} prover
 * @param {Position} now @param {Record<string, string>} players @returns {Place} */
function placeByMoves(halves, prover, now, players) {
  const side = prover.sideFor(now, players) ?? prover.sides[0];
  const half = halves.findIndex(({ holder }) => holder === side);
  let [at, rest, isTurned] = [0, now.path.slice(1).map(moveOf), false];
  for (;;) {
    const { moves, replies } = halves[half].cases[at];
    const found = moves.every((move, i) => move === rest[i]) ? replies[rest[moves.length]] : undefined;
    if (!found) return { half, at, isTurned, left: prover.follow(side, now).left };
    const { number, image } = found;
    rest = rest.slice(moves.length + 1).map((move) => image?.indexOf(move) ?? move);
    [at, isTurned] = [number, isTurned || Boolean(image)];
  }
}

/** The last case whose edges play has followed. @param {Half[]} halves @param {Position} now @returns {Place} */
function placeByEdges([{ holder, cases }], now) {
  let at = 0;
  for (const { id, before, move, over, value } of now.path.slice(1)) {
    const follows = (/** @type {Case} */ { edges }) => edges.some(([from, to]) => from === before?.id && to === id);
    const found = follows(cases[at]) ? at : cases.findIndex(follows);
    if (found >= 0) at = found;
    else if (before?.mover === holder && !(over && VALUES[value] === holder)) {
      return { half: 0, at, isTurned: false, left: `The argument does not go on with ${move}.` };
    }
  }
  const isTurned = cases[at].typed.some((move, row) => (now.path[row + 1]?.move ?? move) !== move);
  return { half: 0, at, isTurned, left: "" };
}

export class ArgumentView {
  /** @param {Half[]} halves @param {import("./proof-player.js").ProofPlayer | undefined} prover
   * @param {(link: string) => void} open */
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

  /** @param {Position} now @param {Record<string, string>} players */
  show(now, players) {
    const { halves, prover, panel } = this;
    const { half, at, isTurned, left } = prover
      ? placeByMoves(halves, prover, now, players)
      : placeByEdges(halves, now);
    const { holder, cases } = halves[half];
    const place = at ? `Play is in case ${cases[at].label}` : `${holder} plays as the lit paragraph says`;
    const turned = !isTurned ? "" : prover ? ", after a symmetry" : ", which comes to the same as your moves";
    document.querySelector(".place")?.replaceChildren(now.data.puzzle ? "" : left || `${place}${turned}.`);

    const lit = left ? null : panel.querySelectorAll(".half")[half].children[at];
    const words = at && !now.data.puzzle && lit?.querySelector("span")?.textContent;
    byId("case", HTMLElement).textContent = words ? `Case ${cases[at].label}${turned}: ${words}` : "";
    if (lit?.hasAttribute("aria-current")) return;
    panel.querySelector("[aria-current]")?.removeAttribute("aria-current");
    lit?.setAttribute("aria-current", "true");
    // Only the panel scrolls, or on a phone the board would leave the screen.
    if (lit instanceof HTMLElement) panel.scrollTop = lit.offsetTop - panel.clientHeight / 3;
  }
}
