// A game whose rules are not on the page. A position is a state, its moves are listed, and it is shown as text.

import { bisect } from "./data.js";
import { html } from "./dom.js";
import { Position } from "./position.js";

export class Listed extends Position {
  /** @type {this[] | undefined} */
  #next;

  /** @param {import("./states.js").States} states @param {Listed | null} before */
  constructor(states, before = null, id = 0, move = "") {
    super(states.data, states, before, id);
    this.table = states;
    this.move = move;
    this.board = states.board(id);
    this.mover = states.mover(id);
    this.ply = states.row(id);
  }

  /** @returns {this[]} */
  get next() {
    const { moveSource, moveTarget, moveName } = this.data.columns;
    if (!this.#next) {
      const next = [];
      for (let i = bisect(0, moveSource.length, (at) => moveSource[at] < this.id); moveSource[i] === this.id; i++) {
        next.push(new Listed(this.table, this, moveTarget[i], this.data.names[moveName[i]]));
      }
      this.#next = /** @type {this[]} */ (next);
    }
    return this.#next;
  }
}

/** Such a character is stretched across its cell, to meet the next. @param {string} sign */
export function isBoxPart(sign) {
  return sign >= "\u2500" && sign <= "\u257f";
}

/** Shows a position's text where a board would be. @param {HTMLElement} holder @param {Position} position */
export function showText(holder, { board, data }) {
  const { isGrid, pitch, width, rows } = data.lettering;
  const cells = (/** @type {string} */ row) =>
    [...row].map((sign) => html("span", { "data-sign": sign, class: isBoxPart(sign) ? "box" : "" }, sign));
  const lines = board.split("\n").map((row) => html("div", {}, ...(isGrid ? cells(row) : [row])));
  const text = html("div", { id: "text", class: isGrid ? "grid" : "label" }, ...lines);
  text.style.fontSize = `${Math.max(Math.min(holder.clientWidth / (width + 0.5), 190 / rows, 44), 11)}px`;
  text.style.setProperty("--pitch", `${pitch}em`);
  text.style.minHeight = `${1.1 * rows}em`;
  holder.replaceChildren(text);
}
