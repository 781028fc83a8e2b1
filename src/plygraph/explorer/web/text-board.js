// The board of a game without cells: its text or its picture, and a button for each move.
//
// The page has no rules. What a move does on the board is seen by comparing the texts before and after it.

import { byId, html, onSingleClick, say, svg } from "./dom.js";
import { frameOf, gridOf, isBoxPart, patchesOf, shapeOf } from "./pictures.js";
import { action, refill, starred } from "./record.js";
import { signed, VALUES } from "./words.js";

/** @typedef {import("./listed.js").Listed} Listed */
/** A cell is known by its row and its column, as in "2 0". @typedef {{cells: string[], isSlide: boolean}} Change */

const LINE_HEIGHT = 1.1; // as in the style sheet

/** The cells that the last move changed, and whether it carried anything from one to another.
 * @param {Listed} position @returns {Change} */
function changeOf({ before, board, isTurned, data }) {
  if (!before || isTurned || !data.lettering.isGrid) return { cells: [], isSlide: false };
  const [old, made] = [before.board, board].map(gridOf);
  const changes = Array.from({ length: Math.max(old.length, made.length) }, (_, row) =>
    Array.from({ length: Math.max(old[row]?.length ?? 0, made[row]?.length ?? 0) }, (_, column) => ({
      cell: `${row} ${column}`,
      was: old[row]?.[column] ?? " ",
      is: made[row]?.[column] ?? " ",
    })).filter(({ was, is }) => was !== is),
  ).flat();
  return {
    cells: changes.map(({ cell }) => cell),
    isSlide: changes.some(({ was }) => changes.some(({ is }) => is === was)),
  };
}

/** @param {string[]} names @param {string} kind */
function namesAlong(names, kind) {
  return html(
    "div",
    { class: `names ${kind}`, "aria-hidden": "true" },
    ...names.map((name) => html("div", {}, html("small", {}, name))),
  );
}

export class TextBoard {
  /** The cells that have been chosen towards a move. @type {string[]} */
  chosen = [];
  /** @type {Listed | undefined} */
  shown;

  /** @param {import("./match.js").Match} match */
  constructor(match) {
    this.match = match;
    this.holder = byId("text-holder", HTMLElement);
    this.picture = match.start.data.picture;
    addEventListener("keydown", (event) => event.key === "Escape" && this.letGo());
  }

  get now() {
    return /** @type {Listed} */ (this.match.now);
  }

  /** Whether a choice of one cell is a choice of the other. Where only columns have names, a column is one place.
   * @param {string} one @param {string} other */
  isOnePlace(one, other) {
    const byColumn = this.picture?.columns.length && !this.picture.rows.length;
    return byColumn ? one.split(" ")[1] === other.split(" ")[1] : one === other;
  }

  /** Its own name, or else one such as c2. @param {string} cell */
  nameOf(cell) {
    const [row, column] = cell.split(" ").map(Number);
    const { cells = [], rows = [], columns = [] } = this.picture ?? {};
    return cells[row]?.[column] ?? (rows[row] && columns[column] && columns[column] + rows[row]);
  }

  /** The moves that change all these cells. @param {string[]} chosen */
  movesThrough(chosen) {
    const moves = this.now.next.map((next) => ({ next, ...changeOf(next) }));
    return moves.filter(({ cells }) => chosen.every((cell) => cells.some((own) => this.isOnePlace(own, cell))));
  }

  /** Plays a move once the chosen cells leave no doubt of it. A slide takes two: where from, and where to.
   * @param {string} cell */
  choose(cell) {
    if (this.chosen.some((own) => this.isOnePlace(own, cell))) return this.letGo();
    const named = this.now.next.find(({ move }) => move === this.nameOf(cell));
    if (named && !this.chosen.length) return this.match.play(named);
    if (this.now.next.some(({ isTurned }) => isTurned)) return say("message", "Here, choose a move by its button.");
    const chosen = this.movesThrough([...this.chosen, cell]).length ? [...this.chosen, cell] : [cell];
    const moves = this.movesThrough(chosen);
    // Of moves that change more and more, as bites do, the least is meant.
    const least = moves.filter(({ cells }) => moves.every((other) => cells.every((own) => other.cells.includes(own))));
    const isMeant = least.length === 1 && !(least[0].isSlide && chosen.length === 1);
    if (isMeant || this.match.computerMoves(this.now)) return this.match.play(least[0]?.next ?? "");
    this.chosen = moves.length ? chosen : [];
    this.light();
    const hasMore = moves.some(({ cells }) => cells.some((own) => !chosen.includes(own)));
    const onward = hasMore ? "Now choose another cell of the move, or its button." : "Now choose the move’s button.";
    say("message", moves.length ? onward : "No move changes that cell.");
  }

  letGo() {
    if (this.chosen.length) say("message", "");
    this.chosen = [];
    this.light();
  }

  /** Lights what a move would change or else, if cells have been chosen, what the moves through them would.
   * @param {Listed} [next] */
  light(next) {
    const moves = this.chosen.length ? this.movesThrough(this.chosen) : [];
    const lit = next ? changeOf(next).cells : moves.flatMap(({ cells }) => cells);
    for (const cell of this.holder.querySelectorAll("span")) {
      const place = cell.dataset.place ?? "";
      cell.classList.toggle("lit", lit.includes(place));
      cell.classList.toggle(
        "held",
        !next && lit.includes(place) && this.chosen.some((own) => this.isOnePlace(own, place)),
      );
    }
    for (const [i, button] of [...document.querySelectorAll("#moves button")].entries()) {
      button.classList.toggle(
        "lit",
        moves.some((move) => move.next === this.now.next[i]),
      );
    }
  }

  /** @param {import("./board.js").Hints} hints */
  show(hints) {
    if (this.shown !== this.now) this.chosen = [];
    this.shown = this.now;
    this.showText();
    this.showMoves(hints);
    if (this.chosen.length) this.light();
    say("turned", this.now.warning);
  }

  showText() {
    const { picture, now, holder } = this;
    const { isGrid, pitch, width, rows } = now.data.lettering;
    const lines = isGrid ? this.cells() : now.board.split("\n").map((row) => html("div", {}, row));
    const text = html("div", { id: "text", class: isGrid ? "grid" : "label" }, ...lines);
    const across = picture ? LINE_HEIGHT * (width + 1.4) : width + 0.5;
    holder.style.fontSize = `${Math.max(Math.min(holder.clientWidth / across, 230 / rows, isGrid ? 64 : 44), 11)}px`;
    holder.style.setProperty("--pitch", `${picture ? LINE_HEIGHT * pitch : pitch}em`);
    text.style.minHeight = `${LINE_HEIGHT * rows}em`;
    if (!picture) return holder.replaceChildren(text);
    const grid = gridOf(now.board);
    const [down, columns] = [
      Math.max(grid.length, rows),
      Math.max(now.data.lettering.wrap, ...grid.map(({ length }) => length)),
    ];
    const patches = [...frameOf(picture, down, columns), ...patchesOf(picture, grid)].map(
      ({ box: [x, y, width, height], radius, colour }) =>
        svg("rect", { x, y, width, height, rx: radius, fill: colour }),
    );
    const size = `width: calc(${columns} * var(--pitch)); height: ${LINE_HEIGHT * down}em`;
    text.prepend(
      svg("svg", { viewBox: `0 0 ${columns * pitch} ${down}`, style: size, "aria-hidden": "true" }, ...patches),
    );
    holder.replaceChildren(
      html(
        "div",
        { class: "pictured" },
        namesAlong(picture.columns.slice(0, columns), "columns"),
        namesAlong(picture.rows.slice(0, down), "rows"),
        text,
      ),
    );
  }

  /** The rows of a grid, in which each character can be chosen. */
  cells() {
    const { picture, now } = this;
    const [last, open] = [changeOf(now).cells, now.next.flatMap((next) => changeOf(next).cells)];
    return gridOf(now.board).map((signs, row) => {
      const padded = [...signs, ..." ".repeat(Math.max(now.data.lettering.wrap - signs.length, 0))];
      const cells = padded.map((sign, column) => {
        const place = `${row} ${column}`;
        const cell = html("span", { "data-sign": sign, "data-place": place }, html("bdi", {}, signs[column] ?? ""));
        cell.classList.toggle("box", isBoxPart(sign));
        const shape = shapeOf(picture, sign);
        cell.classList.toggle("drawn", Boolean(shape));
        if (shape?.ink) cell.style.setProperty("--label", shape.ink);
        cell.classList.toggle("last", last.includes(place));
        cell.classList.toggle(
          "legal",
          open.some((own) => this.isOnePlace(own, place)),
        );
        if (picture?.cells[row]?.[column]) cell.dataset.name = picture.cells[row][column];
        onSingleClick(cell, () => this.choose(place));
        return cell;
      });
      return html("div", {}, ...cells);
    });
  }

  /** @param {import("./board.js").Hints} hints */
  showMoves(hints) {
    const { match, now } = this;
    const best = starred(now);
    const buttons = now.next.map((next) => {
      const score = hints.value && now.data.scores ? `\u00a0(${signed(next.score)})` : "";
      const button = action(
        () => match.play(next),
        next.move,
        score,
        hints.value && best.includes(next) ? "\u00a0★" : "",
      );
      button.dataset.value = hints.value ? VALUES[next.value] : "";
      button.addEventListener("focus", () => button.matches(":focus-visible") && this.light(next));
      button.addEventListener("pointerenter", (event) => event.pointerType === "touch" || this.light(next));
      for (const end of ["blur", "pointerleave"]) button.addEventListener(end, () => this.light());
      return button;
    });
    const list = byId("moves", HTMLElement);
    refill(list, buttons);
    list.style.minHeight = `${list.offsetHeight}px`; // it only grows, so that Undo stays under the pointer
  }
}
