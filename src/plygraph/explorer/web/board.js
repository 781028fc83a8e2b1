// The board that is played on, in SVG: a button for each cell, with its mark or its hints.

import { fittingSize, nameRows, spokenCell, wordings } from "./cell-words.js";
import { html, onSingleClick, svg } from "./dom.js";
import { completedLines } from "./placed.js";
import { VALUES } from "./words.js";

/** @typedef {import("./placed.js").Placed | import("./moved.js").Moved} Position */
/** Those that are shown; and the mark, or the cell of the piece, that the mover has chosen.
 * @typedef {{value: boolean, left: boolean, chance: boolean, lines: boolean, mark: string, held: number}} Hints */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SMALLEST_TEXT = 10; // pixels
const SMALLEST_NAME = 7;
const LONG_PRESS_MS = 450; // a finger that rests this long is looking at a cell's lines, and not moving
const SERIES = 8;

/** @param {string} mark @param {number} radius */
function markShape(mark, radius) {
  const look = { class: `mark-${mark}`, "stroke-width": 0.19 * radius };
  const arm = 0.47 * radius;
  return mark === "X"
    ? svg("path", { ...look, d: `M${-arm} ${-arm}L${arm} ${arm}M${-arm} ${arm}L${arm} ${-arm}` })
    : svg("circle", { ...look, r: 0.54 * radius });
}

/** @param {string} name @param {number} x @param {number} y @param {number} r */
function graphPoint(name, x, y, r) {
  const label = svg("text", { x, y, "font-size": (2.6 * r) / Math.max(2, name.length) }, name);
  return svg("g", { class: "point" }, svg("circle", { cx: x, cy: y, r }), label);
}

/** A disc outside the board, for a cell that is too small for its name or for a finger.
 * @param {string} name @param {number[]} centre of the cell @param {number[]} disc */
function tag(name, [u, v], [, x, y, r]) {
  const label = svg("text", { x, y, "font-size": Math.min(1.15 * r, (3 * r) / name.length) }, name);
  const leader = svg("path", { class: "leader", d: `M${x} ${y}L${0.35 * x + 0.65 * u} ${0.35 * y + 0.65 * v}` });
  return svg("g", { class: "tag" }, leader, svg("circle", { cx: x, cy: y, r }), label);
}

export class BoardView {
  /**
   * @param {import("./data.js").Data} data
   * @param {number} number of the drawing. Only the first, which shows every cell, has hints and takes the keyboard.
   * @param {(cell: number) => void} play
   */
  constructor(data, number, play) {
    const drawing = data.drawings[number];
    const [width, height] = drawing.size;
    this.data = data;
    this.drawing = drawing;
    this.main = number === 0;
    this.singled = -1;
    /** The board is one stop for Tab, which is at this cell. */
    this.resting = data.free[0] ?? 0;
    this.contents = drawing.centres.map(([x, y]) =>
      svg("g", {
        transform: `translate(${x} ${y})${drawing.isGlobe ? foreshortening((2 * x) / width - 1, (2 * y) / height - 1) : ""}`,
      }),
    );
    /** Where the cells are a graph's edges, these lie under all the cells. @type {SVGElement[]} */
    this.bars = [];
    this.cells = drawing.cells.map((d, cell) => {
      const face = svg("path", { class: "face", d });
      const bar = drawing.bars.length
        ? ["reach", "edge"].map((part) => svg("path", { class: part, d: drawing.bars[cell] }))
        : [];
      const button = svg("g", { class: "cell", role: "button", "data-cell": data.names[cell] }, face);
      this.bars.push(svg("g", { class: "bar-of-cell" }, ...bar));
      onSingleClick(this.bars[cell], () => play(cell));
      button.append(this.contents[cell], svg("title", {}, data.names[cell]));
      const disc = drawing.tags.find(([own]) => own === cell);
      if (disc) button.append(tag(data.names[cell], drawing.centres[cell], disc));
      this.listen(button, cell, play);
      return button;
    });
    // Chains are too many to show. Only the one that ends the game is drawn.
    this.lines = (data.areChains ? [] : drawing.strokes).map((d, line) => {
      const kind = drawing.kinds[line];
      return svg("path", {
        class: "line",
        d,
        stroke: `var(--${kind === "given" ? `series-${line % SERIES}` : kind})`,
      });
    });
    this.gaps = svg("g", { fill: "black", "fill-opacity": data.threaded || data.movement ? 1 : 0.78 });
    const everywhere = { x: -width, y: -height - width, width: 3 * width, height: 3 * (height + width) };
    const mask = svg("mask", { id: `gaps-${number}`, maskUnits: "userSpaceOnUse", ...everywhere });
    mask.append(svg("rect", { ...everywhere, fill: "white" }), this.gaps);
    const rooms = drawing.radii.filter(Boolean).sort((a, b) => a - b);
    const room = rooms[rooms.length >> 1];
    this.finish = svg("path", { class: "finish", "stroke-width": 0.11 * room });
    this.reason = svg("path", { class: "reason" });
    this.ties = svg("path", { class: "ties" });
    const paths = svg("path", { class: "paths", d: drawing.paths });
    this.picture = svg(
      "svg",
      {
        viewBox: `-60 -60 ${width + 120} ${height + 120}`,
        "aria-hidden": String(!this.main),
        class: drawing.bars.length ? "edged" : "",
      },
      ...["rim", "backdrop", "seams"].map((part, i) =>
        svg("path", { class: part, d: [drawing.rim, drawing.backdrop, drawing.seams][i] }),
      ),
      ...(drawing.bars.length ? this.bars : []),
      ...drawing.points.map(([name, x, y]) => graphPoint(name, x, y, 0.6 * drawing.radii[0])),
      ...drawing.order.map((cell) => this.cells[cell]),
      ...drawing.sides.map((d, i) => svg("path", { class: `border ${["mark-X", "mark-O", "of-both"][i]}`, d })),
      ...drawing.joints.map(([letter, x, y]) =>
        svg("text", { class: "joint", x, y, "font-size": 0.36 * room }, letter),
      ),
      mask,
      svg("g", { class: "lines", mask: `url(#gaps-${number})` }, paths, ...this.lines, this.ties, this.reason),
      ...(drawing.isGlobe ? shine(width / 2, number) : []),
      this.finish,
    );
    this.figure = html("figure", {}, this.picture, html("figcaption", { class: "note" }, drawing.label));
  }

  /** @param {SVGElement} button @param {number} cell @param {(cell: number) => void} play */
  listen(button, cell, play) {
    let [touched, timer] = [Infinity, 0];
    onSingleClick(button, (event) => event.timeStamp - touched > LONG_PRESS_MS || play(cell));
    button.addEventListener("pointerdown", (event) => {
      touched = event.pointerType === "touch" ? event.timeStamp : Infinity;
      if (touched === Infinity) return;
      this.singleOut(-1);
      timer = setTimeout(() => this.singleOut(cell), LONG_PRESS_MS);
    });
    for (const end of ["pointerup", "pointercancel"]) button.addEventListener(end, () => clearTimeout(timer));
    button.addEventListener("contextmenu", (event) => touched < Infinity && event.preventDefault());
    button.addEventListener("keydown", (event) => this.press(event, cell, play));
    button.addEventListener("pointerenter", (event) => event.pointerType === "touch" || this.singleOut(cell));
    button.addEventListener("pointerleave", (event) => event.pointerType === "touch" || this.singleOut(-1));
    button.addEventListener("focus", () => {
      if (button.matches(":focus-visible")) this.singleOut(cell);
      this.restOn(cell);
    });
    button.addEventListener("blur", () => this.singled === cell && this.singleOut(-1));
  }

  /** Brings the lines through one cell forward. @param {number} cell */
  singleOut(cell) {
    this.singled = cell;
    this.picture.classList.toggle("singled", cell >= 0);
    for (const [line, path] of this.lines.entries()) {
      path.classList.toggle("through", this.data.lines[line].includes(cell));
    }
  }

  /** Shows one line, or none. @param {number} line */
  stepTo(line) {
    for (const [other, path] of this.lines.entries()) path.classList.toggle("stepped", other === line);
    for (const [cell, button] of this.cells.entries()) {
      button.classList.toggle("stepped", this.data.lines[line]?.includes(cell) ?? false);
    }
  }

  /** @param {number} cell */
  restOn(cell) {
    this.resting = cell;
    if (this.main) for (const [other, button] of this.cells.entries()) button.tabIndex = other === cell ? 0 : -1;
  }

  focus() {
    this.cells[this.resting].focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event @param {number} cell @param {(cell: number) => void} play */
  press(event, cell, play) {
    const arrow = ARROWS[event.key];
    if (event.key === "Escape") return play(-1);
    if (event.altKey || event.metaKey || !(arrow || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    if (!arrow) return play(cell);
    const [x, y] = this.drawing.centres[cell];
    const costs = this.drawing.centres.map(([u, v]) => {
      const ahead = (u - x) * arrow[0] + (v - y) * arrow[1];
      return ahead > 5 ? ahead + 2 * Math.abs((u - x) * arrow[1] - (v - y) * arrow[0]) : Infinity;
    });
    const least = Math.min(...costs);
    if (least < Infinity) this.cells[costs.indexOf(least)].focus();
  }

  /** Returns whether any hint had to be shortened.
   * @param {Position} position @param {Hints} hints @param {import("./reasons.js").Reason} reason */
  show(position, hints, reason) {
    const { data, drawing } = this;
    const [completed, { picture, liftable }] = [completedLines(data, position.board), position];
    const words = this.wordsFor(position, hints);
    this.restOn(this.resting);
    this.gaps.replaceChildren();
    for (const [cell, button] of this.cells.entries()) {
      const [mark, next, radius] = [position.board[cell], position.after(cell, hints), drawing.radii[cell]];
      const lifts = liftable.includes(cell);
      const valued = next ?? (lifts && hints.held < 0 ? bestFrom(position, cell) : undefined);
      button.dataset.mark = mark;
      this.bars[cell].dataset.mark = mark;
      button.dataset.value = valued && hints.value ? VALUES[valued.value] : "";
      const classes = {
        legal: lifts || Boolean(position.after(position.landing(cell), hints)),
        won: completed.some((line) => data.lines[line].includes(cell)),
        last: cell === position.cell,
        vacated: cell === position.from,
        threatened: reason.cells.includes(cell),
        held: cell === hints.held,
        target: hints.held >= 0 && Boolean(next),
        fading: picture[cell] !== mark,
      };
      for (const [name, is] of Object.entries(classes)) button.classList.toggle(name, is);
      const standing = classes.held ? ", picked up" : lifts ? ", can move" : classes.last ? ", the last move" : "";
      button.setAttribute("aria-label", spokenCell(data.names[cell], picture[cell], next, hints) + standing);

      const content = this.contents[cell];
      content.replaceChildren(...["halo", "ring"].map((part) => svg("circle", { class: part, r: 0.92 * radius })));
      if (!radius || mark === "#") continue;
      const { rows, size } = words[cell];
      for (const [i, [kind, text]] of (mark === "." ? rows : []).entries()) {
        content.append(
          svg("text", { class: kind, y: (i - (rows.length - 1) / 2) * 1.14 * size, "font-size": size }, text),
        );
      }
      if (mark !== ".") content.append(markShape(mark, radius), ...this.nameBy(mark, cell));
      const wide = size * Math.max(0, ...rows.map(([, text]) => 0.3 * text.length + 0.5), 0.7 * rows.length);
      const gap = data.threaded || drawing.bars.length ? radius : mark === "." ? Math.min(radius, wide) : 0.72 * radius;
      const [cx, cy] = drawing.centres[cell];
      this.gaps.append(svg("circle", { cx, cy, r: gap }));
    }
    this.finish.setAttribute("d", completed.map((line) => drawing.strokes[line]).join(""));
    this.reason.setAttribute("d", reason.lines.map((line) => drawing.strokes[line]).join(""));
    const pairs = this.main ? (reason.pairing?.pairs ?? []) : [];
    this.ties.setAttribute("d", pairs.map(([one, other]) => tie(drawing, one, other)).join(""));
    this.picture.classList.toggle("all-lines", Boolean(hints.lines));
    return words.some(({ isShort }, cell) => isShort && position.after(cell, hints));
  }

  /** The length of a pixel, in the drawing's units. */
  get pixel() {
    return 1 / (this.cells[0] instanceof SVGGElement ? this.cells[0].getScreenCTM()?.a || 1 : 1);
  }

  /** A taken cell's name, if there is room: above its mark or, in a small cell, within an O.
   * @param {string} mark @param {number} cell */
  nameBy(mark, cell) {
    const [name, radius, { pixel }] = [this.data.names[cell], this.drawing.radii[cell], this];
    const size = Math.min(12 * pixel, 0.52 * radius, (1.3 * radius) / name.length);
    if (!this.main || size < 0.8 * SMALLEST_NAME * pixel) return [];
    const y = mark === "O" && size > 0.33 * radius ? 0 : 0.5 * size - 0.97 * radius;
    return [svg("text", { class: "name", y, "font-size": size }, name)];
  }

  /** For each cell, the fullest words that can be read in it. Cells of one size are worded alike, in one size of type.
   * @param {Position} position @param {Hints} hints */
  wordsFor(position, hints) {
    const { data, pixel } = this;
    const { radii } = this.drawing;
    const nexts = data.names.map((_, cell) => (this.main ? position.after(cell, hints) : undefined));
    const choices = data.names.map((name, cell) => wordings(nameRows(name, radii[cell] / pixel), nexts[cell], hints));
    /** @type {Map<string, number>} */
    const sizes = new Map();
    /** @param {number} cell @param {number} wording */
    const sizeOf = (cell, wording) => {
      const key = `${Math.round(radii[cell])} ${wording} ${Boolean(nexts[cell])}`;
      if (!sizes.has(key)) {
        const alike = choices.filter(
          (_, other) => Math.abs(radii[other] - radii[cell]) < 2 && !nexts[other] === !nexts[cell],
        );
        sizes.set(key, Math.min(15 * pixel, ...alike.map((own) => fittingSize(own[wording] ?? [], radii[cell]))));
      }
      return sizes.get(key) ?? 0;
    };
    return choices.map((own, cell) => {
      const wording = own.findIndex((rows, i) => {
        const least = rows.every(([kind]) => kind === "name") ? SMALLEST_NAME : SMALLEST_TEXT;
        return sizeOf(cell, i) >= least * pixel;
      });
      const banned = this.main && !position.ply && data.banned.includes(cell) && radii[cell] > 18 * pixel;
      // A name that can't be read is still better than none, unless a tag has it.
      const least = this.drawing.tags.some(([tagged]) => tagged === cell) || !this.main ? [] : own[own.length - 1];
      const rows = [...(own[wording] ?? least), ...(banned ? [["name", "not first"]] : [])];
      const size = Math.min(sizeOf(cell, wording < 0 ? own.length - 1 : wording), fittingSize(rows, radii[cell]));
      return { rows, size, isShort: wording !== 0 };
    });
  }
}

/** A path between the two cells of a pair. If they are not neighbours, it bows round those between.
 * @param {import("./data.js").Drawing} drawing @param {number} one @param {number} other */
function tie({ centres, radii }, one, other) {
  const [[x, y], [u, v]] = [centres[one], centres[other]];
  const [length, reach] = [Math.hypot(u - x, v - y), radii[one] + radii[other]];
  const bow = length > 1.6 * reach ? (0.8 * reach) / length : 0;
  return `M${x} ${y}Q${(x + u) / 2 + bow * (v - y)} ${(y + v) / 2 - bow * (u - x)} ${u} ${v}`;
}

/** The best move of the piece on a cell. @param {Position} position @param {number} cell */
function bestFrom({ next, mover }, cell) {
  const own = next.filter(({ from }) => from === cell);
  return [mover, "draw"].map((value) => own.find((move) => VALUES[move.value] === value)).find(Boolean) ?? own[0];
}

/** How a shape at this point of a globe of radius 1 is squeezed. @param {number} x @param {number} y */
function foreshortening(x, y) {
  const degrees = (180 / Math.PI) * Math.atan2(y, x);
  return ` rotate(${degrees}) scale(${0.85 * Math.max(1 - x * x - y * y, 0.01) ** 0.3} 0.85) rotate(${-degrees})`;
}

/** The shading that makes a disc a globe. @param {number} r @param {number} number */
function shine(r, number) {
  const stops = [0, 0.03, 0.26].map((dark, i) => svg("stop", { offset: i / 2, "stop-opacity": dark }));
  return [
    svg("radialGradient", { id: `shine-${number}`, cx: 0.38, cy: 0.34, r: 0.72 }, ...stops),
    svg("circle", { class: "shine", cx: r, cy: r, r, fill: `url(#shine-${number})` }),
  ];
}
