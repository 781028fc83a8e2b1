// The board that is played on, in SVG: a button for each cell, with its mark or its hints.

import { html, onSingleClick, svg } from "./dom.js";
import { completedLines } from "./placed.js";
import { count, RESULTS, VALUES } from "./words.js";

/** @typedef {import("./placed.js").Placed} Position */
/** @typedef {{value: boolean, left: boolean, chance: boolean, lines: boolean, mark: string}} Hints */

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

/** The mover's chance of winning in random play, after a move. @param {Position} next */
function moversChance(next) {
  return next.chances[next.before?.mover === "X" ? 0 : 1];
}

/** What a cell could say, as rows of a class and a text: the fullest wording first.
 * @param {string[]} name @param {Position | undefined} next @param {Hints} hints @returns {string[][][]} */
function wordings(name, next, hints) {
  const title = name.map((row) => ["name", row]);
  if (!next || !(hints.value || hints.left || hints.chance)) return [title];
  const star = next.before?.best.includes(next) ? "★" : "";
  const value = hints.value ? `${star} ${RESULTS[next.value]}`.trim() : "";
  const left = ["left", hints.left ? `${next.left} left` : ""];
  const chance = ["chance", hints.chance ? moversChance(next) : ""];
  const strong = ["strong", value];
  const parted = [star, hints.value ? VALUES[next.value] : ""].map((text) => ["strong", hints.value ? text : ""]);
  const fullest = [...title, strong, left, chance];
  // A number can be told from a cell's place, and a word can't.
  const named = /^\d+$/.test(name.join(""))
    ? []
    : [[...title, ["strong", parted.map(([, text]) => text).join("")]], title];
  return [fullest, [...title, strong, left], [...title, strong], ...named, [strong], parted, parted.slice(1)]
    .map((rows) => rows.filter(([, text]) => text))
    .map((rows) => (rows.length ? rows : title));
}

/** A name in one row, or two, for a cell of this radius in pixels. What still won't fit is cut from its middle.
 * @param {string} name @param {number} radius */
function nameRows(name, radius) {
  const letters = [...name];
  const most = Math.max(3, Math.floor(radius / 3));
  if (letters.length <= most) return [name];
  const half = Math.min(most, Math.ceil(letters.length / 2));
  const cut = letters.length > 2 * most;
  const first = cut ? [...letters.slice(0, most - 1), "…"] : letters.slice(0, half);
  return [first.join(""), letters.slice(cut ? -most : half).join("")];
}

/** The largest type in which these rows fit a cell. @param {string[][]} rows @param {number} radius */
function fittingSize(rows, radius) {
  const widest = Math.max(...rows.map(([, text]) => text.length + (text.includes("★") ? 0.5 : 0)));
  return Math.min((1.54 * radius) / rows.length, (3.05 * radius) / widest, 0.8 * radius);
}

/** @param {string} name @param {string} mark @param {Position | undefined} next @param {Hints} hints */
function spokenCell(name, mark, next, hints) {
  const parts = [`Cell ${name}`, { ".": "empty", "#": "a hole" }[mark] ?? mark];
  if (next && hints.value) parts.push(RESULTS[next.value], next.before?.best.includes(next) ? "best" : "");
  if (next && hints.left) parts.push(`${count(next.left, "move")} left`);
  if (next && hints.chance) parts.push(`${next.before?.mover} wins ${moversChance(next)} of random play`);
  return parts.filter(Boolean).join(", ");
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
        transform: `translate(${x} ${y})${this.main ? "" : foreshortening((2 * x) / width - 1, (2 * y) / height - 1)}`,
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
      let touched = Infinity;
      onSingleClick(button, (event) => event.timeStamp - touched > LONG_PRESS_MS || play(cell));
      button.addEventListener("pointerdown", (event) => {
        touched = event.pointerType === "touch" ? event.timeStamp : Infinity;
      });
      button.addEventListener("contextmenu", (event) => touched < Infinity && event.preventDefault());
      button.addEventListener("keydown", (event) => this.press(event, cell, play));
      button.addEventListener("pointerenter", () => this.singleOut(cell));
      button.addEventListener("pointerleave", (event) => event.pointerType === "touch" || this.singleOut(-1));
      button.addEventListener("focus", () => {
        this.singleOut(cell);
        this.restOn(cell);
      });
      button.addEventListener("blur", () => this.singled === cell && this.singleOut(-1));
      return button;
    });
    this.lines = drawing.strokes.map((d, line) => {
      const kind = drawing.kinds[line];
      return svg("path", {
        class: "line",
        d,
        stroke: `var(--${kind === "given" ? `series-${line % SERIES}` : kind})`,
      });
    });
    this.gaps = svg("g", { fill: "black", "fill-opacity": data.threaded ? 1 : 0.78 });
    const everywhere = { x: -width, y: -height - width, width: 3 * width, height: 3 * (height + width) };
    const mask = svg("mask", { id: `gaps-${number}`, maskUnits: "userSpaceOnUse", ...everywhere });
    mask.append(svg("rect", { ...everywhere, fill: "white" }), this.gaps);
    const rooms = drawing.radii.filter(Boolean).sort((a, b) => a - b);
    this.finish = svg("path", { class: "finish", "stroke-width": 0.11 * rooms[rooms.length >> 1] });
    this.picture = svg(
      "svg",
      { viewBox: `-60 -60 ${width + 120} ${height + 120}`, "aria-hidden": String(!this.main) },
      ...["rim", "backdrop", "seams"].map((part, i) =>
        svg("path", { class: part, d: [drawing.rim, drawing.backdrop, drawing.seams][i] }),
      ),
      ...drawing.sides.map((d, i) => svg("path", { class: `border mark-${"XO"[i]}`, d })),
      ...(drawing.bars.length ? this.bars : []),
      ...drawing.points.map(([name, x, y]) => graphPoint(name, x, y, 0.6 * drawing.radii[0])),
      ...this.cells,
      mask,
      svg("g", { class: "lines", mask: `url(#gaps-${number})` }, ...this.lines),
      ...(this.main ? [] : shine(width / 2, number)),
      this.finish,
    );
    this.figure = html("figure", {}, this.picture, html("figcaption", { class: "note" }, drawing.label));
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

  /** Returns whether any hint had to be shortened. @param {Position} position @param {Hints} hints */
  show(position, hints) {
    const { data, drawing } = this;
    const completed = completedLines(data, position.board);
    const pixel = 1 / (this.cells[0] instanceof SVGGElement ? this.cells[0].getScreenCTM()?.a || 1 : 1);
    const choices = data.names.map((name, cell) =>
      wordings(
        nameRows(name, drawing.radii[cell] / pixel),
        this.main ? position.after(cell, hints.mark) : undefined,
        hints,
      ),
    );
    /** Cells of one size are worded alike, in one size of type. @type {Map<string, number>} */
    const sizes = new Map();
    /** @param {number} cell @param {number} wording */
    const sizeOf = (cell, wording) => {
      const radius = drawing.radii[cell];
      const key = `${Math.round(radius)} ${wording}`;
      if (!sizes.has(key)) {
        const alike = position.next.filter((next) => Math.abs(drawing.radii[next.cell] - radius) < 2);
        sizes.set(
          key,
          Math.min(15 * pixel, ...alike.map((next) => fittingSize(choices[next.cell][wording] ?? [], radius))),
        );
      }
      return Math.min(sizes.get(key) ?? 0, fittingSize(choices[cell][wording] ?? [], radius));
    };
    let shortened = false;
    this.restOn(this.resting);
    this.gaps.replaceChildren();
    for (const [cell, button] of this.cells.entries()) {
      const [mark, next, radius] = [position.board[cell], position.after(cell, hints.mark), drawing.radii[cell]];
      button.dataset.mark = mark;
      this.bars[cell].dataset.mark = mark;
      button.dataset.value = next && hints.value ? VALUES[next.value] : "";
      button.classList.toggle("legal", Boolean(position.after(position.landing(cell))));
      button.classList.toggle(
        "won",
        completed.some((line) => data.lines[line].includes(cell)),
      );
      button.setAttribute("aria-label", spokenCell(data.names[cell], mark, next, hints));

      const content = this.contents[cell];
      content.replaceChildren(svg("circle", { class: "ring", r: 0.95 * radius }));
      if (!radius || mark === "#") continue;
      let gap = 0.72 * radius;
      if (mark === ".") {
        const wording = choices[cell].findIndex((rows, i) => {
          const least = rows.every(([kind]) => kind === "name") ? SMALLEST_NAME : SMALLEST_TEXT;
          return sizeOf(cell, i) >= least * pixel;
        });
        const banned = this.main && !position.ply && data.banned.includes(cell) && radius > 18 * pixel;
        const rows = [...(choices[cell][wording] ?? []), ...(banned ? [["name", "not first"]] : [])];
        const size = Math.min(sizeOf(cell, Math.max(wording, 0)), fittingSize(rows, radius));
        shortened ||= wording !== 0 && Boolean(next);
        for (const [i, [kind, text]] of rows.entries()) {
          const y = (i - (rows.length - 1) / 2) * 1.14 * size;
          content.append(svg("text", { class: kind, y, "font-size": size }, text));
        }
        gap = Math.min(
          radius,
          size * Math.max(0, ...rows.map(([, text]) => 0.3 * text.length + 0.5), 0.7 * rows.length),
        );
      } else content.append(markShape(mark, radius));
      const [cx, cy] = drawing.centres[cell];
      this.gaps.append(svg("circle", { cx, cy, r: data.threaded || drawing.bars.length ? radius : gap }));
    }
    this.finish.setAttribute("d", completed.map((line) => drawing.strokes[line]).join(""));
    this.picture.classList.toggle("all-lines", hints.lines);
    return shortened;
  }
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
