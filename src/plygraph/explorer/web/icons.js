// States as small texts or boards, each in a frame of its value's colour.

import { freshPen } from "./dom.js";
import { addShape } from "./dots.js";
import { colour, theme } from "./palette.js";
import { frameOf, gridOf, isBoxPart, patchesOf, shapeOf } from "./pictures.js";
import { completedLines } from "./placed.js";
import { O_WINS, X_WINS } from "./words.js";

export const LARGEST_ICON = 124;
const THREADS = 40; // more lines than this would blot an icon out

export class Icons {
  /** Empty boards by size: drawing every cell of every icon would be slow. @type {Map<number, HTMLCanvasElement>} */
  blanks = new Map();

  /** @param {import("./states.js").States} states */
  constructor(states) {
    const { width, rows } = states.data.lettering ?? { width: 1, rows: 1 };
    this.states = states;
    /** The least size, in pixels, at which it can be read. */
    this.legible = Math.min(Math.max((states.data.picture ? 7 : 10) * Math.max(width, rows), 26), 72);
  }

  /** A state's text alone.
   * @param {CanvasRenderingContext2D} pen @param {string} text @param {number} x @param {number} y @param {number} size */
  board(pen, text, x, y, size) {
    const { picture, lettering } = this.states.data;
    const { isGrid, pitch, wrap } = lettering;
    const words = new RegExp(`\\S.{0,${Math.max(wrap - 1, 0)}}(?=\\s|$)|\\S+`, "gu");
    const rows = text.split("\n").flatMap((row) => (isGrid ? [row] : (row.match(words) ?? [])));
    const columns = Math.max(isGrid ? wrap : 1, ...rows.map((row) => [...row].length));
    if (isGrid) rows.push(...Array(Math.max(lettering.rows - rows.length, 0)).fill(""));
    const unit = Math.min(size / (columns * pitch), size / rows.length, 30);
    const patches = picture ? [...frameOf(picture, rows.length, columns), ...patchesOf(picture, gridOf(text))] : [];
    for (const {
      box: [left, top, width, height],
      radius,
      colour: paint,
    } of patches) {
      const corner = [x + unit * (left - (columns * pitch) / 2), y + unit * (top - rows.length / 2)];
      pen.fillStyle = paint;
      pen.beginPath();
      pen.roundRect(corner[0], corner[1], unit * width, unit * height, unit * radius);
      pen.fill();
    }
    pen.font = `${0.92 * unit}px ui-monospace, "DejaVu Sans Mono", monospace`;
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    for (const [down, row] of rows.entries()) {
      for (const [across, sign] of (isGrid ? [...row] : [row]).entries()) {
        const shape = shapeOf(picture, sign);
        if (shape && !shape.ink) continue;
        pen.fillStyle = shape?.ink || (isGrid && { X: theme.fills[X_WINS], O: theme.fills[O_WINS] }[sign]) || theme.ink;
        const aside = isGrid ? unit * pitch * (across - (columns - 1) / 2) : 0;
        pen.save();
        pen.transform(isGrid && isBoxPart(sign) ? 1.85 : 1, 0, 0, 1, x + aside, y);
        pen.fillText(sign, 0, unit * (down - (rows.length - 1) / 2));
        pen.restore();
      }
    }
  }

  /** A board in its frame, with the value's shape at a corner.
   * @param {CanvasRenderingContext2D} pen @param {import("./dots.js").Spot} spot */
  framed(pen, { id, x, y, r, position }, strength = 1) {
    const size = Math.min(2 * r, LARGEST_ICON) * 0.92;
    const value = this.states.value(id);
    pen.beginPath();
    pen.roundRect(x - size / 2, y - size / 2, size, size, 0.1 * size);
    pen.fillStyle = theme.paper;
    pen.fill();
    pen.globalAlpha = strength;
    pen.lineWidth = Math.min(0.055 * size, 2.6);
    pen.strokeStyle = theme.strokes[value];
    pen.stroke();
    if (this.states.ending(id)) {
      pen.fillStyle = theme.ink;
      pen.fillRect(x - size / 2, y + size / 2 + pen.lineWidth, size, 1.3 * pen.lineWidth);
    }
    this.board(pen, position?.picture ?? this.states.board(id), x, y, 0.8 * size);
    pen.beginPath();
    addShape(pen, value, x + 0.46 * size, y - 0.46 * size, 2.2 + 0.04 * size);
    pen.fillStyle = theme.strokes[value];
    pen.strokeStyle = theme.paper;
    pen.lineWidth = 2;
    pen.stroke();
    pen.fill();
    pen.globalAlpha = 1;
  }
}

export class BoardIcons extends Icons {
  /** @param {import("./states.js").States} states */
  constructor(states) {
    super(states);
    const drawing = states.data.drawings[0];
    const [left, top, right, bottom] = drawing.iconBounds;
    this.drawing = drawing;
    this.middle = [(left + right) / 2, (top + bottom) / 2];
    this.side = Math.max(right - left, bottom - top);
    const rooms = [...drawing.radii].sort((a, b) => a - b);
    this.room = rooms[rooms.length >> 1];
    this.legible = Math.min(Math.max((3.6 * this.side) / this.room, 26), 64);
  }

  /** Moves the pen to the drawing's own units, for a board of this size.
   * @param {CanvasRenderingContext2D} pen @param {number} x @param {number} y @param {number} size */
  enter(pen, x, y, size) {
    const scale = size / this.side;
    pen.save();
    pen.transform(scale, 0, 0, scale, x - scale * this.middle[0], y - scale * this.middle[1]);
    pen.lineCap = "round";
    pen.lineJoin = "round";
    return 1 / scale;
  }

  /** @param {number} wanted */
  blank(wanted) {
    const size = 8 * Math.ceil(wanted / 8);
    const known = this.blanks.get(size);
    if (known) return known;
    const { data } = this.states;
    const canvas = document.createElement("canvas");
    const pen = freshPen(canvas, 1.25 * size, 1.25 * size, 2);
    pen.lineWidth = Math.min(0.25 + size / 90, 0.9) * this.enter(pen, 0.625 * size, 0.625 * size, size);
    const { bars, cells, paths, seams, sides, strokes } = this.drawing;
    pen.lineWidth *= 3;
    for (const [i, side] of sides.entries()) {
      pen.strokeStyle = [theme.fills[X_WINS], theme.fills[O_WINS], colour("chain")][i];
      pen.stroke(new Path2D(side));
    }
    pen.lineWidth /= 3;
    pen.strokeStyle = colour("draw-edge");
    if (data.threaded && data.lines.length <= THREADS) pen.stroke(new Path2D(strokes.join("") + paths));
    pen.stroke(new Path2D(seams + bars.filter((_, cell) => data.start[cell] !== "#").join("")));
    for (const [cell, outline] of bars.length ? [] : cells.entries()) {
      pen.fillStyle = data.start[cell] === "#" ? theme.ink : theme.paper;
      pen.fill(new Path2D(outline));
      pen.stroke(new Path2D(outline));
    }
    pen.restore();
    this.blanks.set(size, canvas);
    return canvas;
  }

  /** A board alone.
   * @param {CanvasRenderingContext2D} pen @param {string} board @param {number} x @param {number} y @param {number} size */
  board(pen, board, x, y, size) {
    const { bars, centres, radii, strokes } = this.drawing;
    pen.drawImage(this.blank(size), x - 0.625 * size, y - 0.625 * size, 1.25 * size, 1.25 * size);
    const pixel = this.enter(pen, x, y, size);
    pen.lineWidth = Math.max(0.27 * this.room, 1.15 * pixel);
    for (const sign of "XOxo") {
      const player = sign.toUpperCase();
      pen.strokeStyle = theme.fills[player === "X" ? X_WINS : O_WINS] + (sign === player ? "" : "55");
      if (bars.length) {
        pen.lineWidth = 2.2 * pixel;
        pen.stroke(new Path2D(bars.filter((_, cell) => board[cell] === sign).join("")));
        continue;
      }
      pen.beginPath();
      for (let cell = board.indexOf(sign); cell >= 0; cell = board.indexOf(sign, cell + 1)) {
        const [u, v] = centres[cell];
        const r = (player === "X" ? 0.52 : 0.58) * radii[cell];
        if (player === "O") {
          pen.moveTo(u + r, v);
          pen.arc(u, v, r, 0, 2 * Math.PI);
          continue;
        }
        for (const slope of [r, -r]) {
          pen.moveTo(u - r, v - slope);
          pen.lineTo(u + r, v + slope);
        }
      }
      pen.stroke();
    }
    pen.strokeStyle = theme.ink;
    pen.lineWidth *= 0.55;
    for (const line of completedLines(this.states.data, board.toUpperCase())) pen.stroke(new Path2D(strokes[line]));
    pen.restore();
  }
}
