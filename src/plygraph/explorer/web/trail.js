// What is drawn over a layout: the path so far, the moves from here, and the state under the pointer.

import { LARGEST_DOT, shapedDots } from "./dots.js";
import { LARGEST_ICON } from "./icons.js";
import { edgeKind, theme } from "./palette.js";
import { addCurve } from "./wash.js";

/** @typedef {import("./camera.js").Camera} Camera */
/** @typedef {import("./dots.js").Spot} Spot */
/** @typedef {import("./position.js").Position} Position */

const CLOSE_ZOOM = 3; // from here on, the next moves are always boards
const SHELVED_ICON = 60; // pixels, where there is room
const NAME_PIXELS = 14; // under each of the next boards, for its move

/** One position for each state among these. @param {Position[]} positions */
function oneEach(positions) {
  return positions.filter((position, i) => positions.findIndex((other) => other.id === position.id) === i);
}

/** Moves spots along their row, as little as needed, until they have this much room between them.
 * @param {Spot[]} spots @param {number} pitch @param {number} left @param {number} right */
function spreadOut(spots, pitch, left, right) {
  spots.sort((a, b) => a.x - b.x);
  /** Runs of spots that touch. @type {{start: number, length: number}[]} */
  const runs = [];
  for (const spot of spots) {
    let run = { start: spot.x, length: 1 };
    for (let last = runs.at(-1); last && last.start + last.length * pitch > run.start; last = runs.at(-1)) {
      const length = last.length + run.length;
      run = {
        start: (last.start * last.length + (run.start - last.length * pitch) * run.length) / length,
        length,
      };
      runs.pop();
    }
    runs.push(run);
  }
  const places = runs.flatMap(({ start, length }) => Array.from({ length }, (_, i) => start + i * pitch));
  for (const [i, spot] of spots.entries()) {
    spot.x = Math.min(Math.max(places[i], left + (i + 0.5) * pitch), right - (spots.length - i - 0.5) * pitch);
  }
}

export class Trail {
  /** @param {import("./icons.js").Icons} icons @param {Camera} camera @param {Position} now */
  constructor(icons, camera, now) {
    const { whole } = now.data;
    /** @param {Position} position @param {number} least @returns {Spot} */
    const spot = (position, least) => {
      const own = camera.spot(position.id);
      return { ...own, r: Math.max(whole ? own.r : 0, least), position };
    };
    this.icons = icons;
    this.camera = camera;
    this.states = icons.states;
    this.path = now.path.map((position) => spot(position, 4));
    this.next = oneEach(now.next)
      .map((position) => spot(position, 3.4))
      .sort((a, b) => a.x - b.x);
    this.here = this.path[now.row];
    /** The edges to the states two moves on. @type {Spot[][]} */
    this.beyond = [];
    /** Whether the neighbours are drawn as boards even where that is hard to read. */
    this.boards = !whole;
    /** The top and height of the shelves, if the next states are on any. @type {number[]} */
    this.shelves = [];
    /** How far the picture must rise for the shelves to fit beneath the current state; or sink, if negative. */
    this.overflow = 0;
    const close = camera.zoom >= CLOSE_ZOOM || (camera.zoom > 1 && this.isIcon(this.here));
    if (!whole) this.standOut(spot);
    else if (close && camera.sees(this.here, 0) && !this.next.every((next) => this.isReadable(next))) this.shelve();
    if (this.boards) this.overflow = Math.min(this.overflow, this.here.y - this.here.r - 8);
  }

  /** @param {Spot} spot */
  isReadable(spot) {
    const margin = Math.min(spot.r, LARGEST_ICON / 2) / 2;
    return this.isIcon(spot) && this.camera.sees(spot, -margin) && spot.x > this.camera.scene.gutter + margin;
  }

  /** Close up, the next states may be screens away, or specks. So they stand in rows beneath the current one. */
  shelve() {
    const { camera, here, next } = this;
    const { gutter } = camera.scene;
    const width = camera.width - gutter;
    /** @param {number} size */
    const rowsAt = (size) => Math.ceil(next.length / Math.max(Math.floor(width / size + 1e-6), 1));
    let pitch = Math.max(SHELVED_ICON, 1.12 * this.icons.legible, Math.min(width / next.length, 84));
    while (pitch > 24 && rowsAt(pitch) * (pitch + NAME_PIXELS) + 1.6 * pitch + 20 > camera.height) pitch -= 2;
    const [perRow, height] = [Math.ceil(next.length / rowsAt(pitch)), rowsAt(pitch) * (pitch + NAME_PIXELS)];
    here.r = Math.min(Math.max(here.r, pitch / 2.2), 0.6 * pitch);
    const clear = here.r + 0.4 * pitch;
    this.overflow = Math.max(0, here.y + clear + height - camera.height);
    // If the picture has been dragged too low for them, they go above.
    const top = this.overflow > 1 && here.y - clear > height ? here.y - clear - height : here.y + clear;
    const middle = Math.min(Math.max(here.x, gutter + (perRow * pitch) / 2), camera.width - (perRow * pitch) / 2);
    this.shelves = [top, height];
    this.boards = true;
    for (const [i, spot] of next.entries()) {
      const x = middle + ((i % perRow) - (perRow - 1) / 2) * pitch;
      Object.assign(spot, { x, y: top + Math.floor(i / perRow) * (pitch + NAME_PIXELS) + pitch / 2, r: pitch / 2.2 });
    }
  }

  /** With no dots to light, the neighbourhood stands in front of the picture, spread out to be read.
   * @param {(position: Position, least: number) => Spot} spot */
  standOut(spot) {
    const { camera } = this;
    const { across, down, left } = camera.transform;
    const size = Math.min(Math.max(0.8 * down, this.icons.legible + 8), 84);
    const pitch = Math.min(1.12 * size, (camera.width - camera.scene.gutter) / Math.max(this.next.length, 1));
    this.here.r = size / 2;
    if (camera.sees(this.here, 0)) this.here.x = Math.max(this.here.x, camera.scene.gutter + size / 2 + 4);
    for (const child of this.next) child.r = pitch / 2.24;
    // Where rows are close together, the next boards would lie on this one.
    const isCrowded = pitch < Math.min(1.12 * size, 1.12 * this.icons.legible + 8);
    const touches = this.next.some(
      ({ y }) => Math.abs(y - this.here.y) < size + 2 || y + size / 2 + NAME_PIXELS > camera.height,
    );
    if (this.next.length && (isCrowded || touches) && camera.sees(this.here, 0)) return this.shelve();
    const bounds = camera.sees(this.here, 0)
      ? [camera.scene.gutter, camera.width]
      : [left - across / 2, left + across / 2];
    spreadOut(this.next, pitch, bounds[0], bounds[1]);
    for (const child of this.next) {
      this.beyond.push(...oneEach(child.position?.next ?? []).map((position) => [child, spot(position, 3.2)]));
    }
  }

  /** Those that can be pointed at. */
  get spots() {
    return [...this.beyond.map(([, spot]) => spot), ...this.path, ...this.next];
  }

  /** @param {Spot} spot */
  isIcon(spot) {
    return 2 * spot.r >= (this.boards ? 18 : this.icons.legible);
  }

  /** @param {CanvasRenderingContext2D} pen @param {Spot[][]} pairs
   * @param {number} width @param {string} [paint] by default, the colour of each edge's kind */
  join(pen, pairs, width, paint) {
    pen.lineCap = "round";
    pen.lineWidth = width;
    for (const [from, to] of pairs) {
      pen.beginPath();
      // An end far off the screen is drawn as if just off it, or its edge would run along a row and through its boards.
      const [x0, x1] = [from, to].map(({ x }) =>
        Math.min(Math.max(x, -0.2 * this.camera.width), 1.2 * this.camera.width),
      );
      if (this.camera.scene.flows) addCurve(pen, x0, from.y, x1, to.y);
      else {
        pen.moveTo(from.x, from.y);
        pen.lineTo(to.x, to.y);
      }
      pen.strokeStyle = paint ?? theme.strokes[edgeKind(this.states, from.id, to.id)];
      pen.stroke();
    }
  }

  /** @param {CanvasRenderingContext2D} pen @param {Spot} spot @param {number} width */
  ring(pen, spot, width) {
    pen.beginPath();
    if (this.isIcon(spot)) {
      const half = 0.46 * Math.min(2 * spot.r, LARGEST_ICON) + 4.5;
      pen.roundRect(
        spot.x - half,
        spot.y - half,
        2 * half,
        2 * half + 3 * Number(this.states.ending(spot.id)),
        0.3 * half,
      );
    } else pen.arc(spot.x, spot.y, Math.max(Math.min(spot.r, LARGEST_DOT), 3) + 5.5, 0, 2 * Math.PI);
    for (const paint of [theme.paper, theme.ink]) {
      pen.strokeStyle = paint;
      pen.lineWidth = paint === theme.ink ? width : width + 2.5;
      pen.stroke();
    }
  }

  /** @param {CanvasRenderingContext2D} pen @param {Spot | undefined} pointed @param {Spot[]} neighbours its own */
  paint(pen, pointed, neighbours) {
    const onward = this.next.map((spot) => [this.here, spot]);
    const behind = this.path.slice(1).map((spot, i) => [this.path[i], spot]);
    pen.fillStyle = `${theme.paper}dd`;
    if (this.shelves.length) pen.fillRect(0, this.shelves[0], this.camera.width, this.shelves[1]);
    this.join(pen, this.beyond, 0.7);
    if (pointed) {
      this.join(
        pen,
        neighbours.map((spot) => [spot, pointed].sort((a, b) => a.id - b.id)),
        0.8,
        `${theme.ink}99`,
      );
    }
    if (!this.boards) this.join(pen, onward, 3.6, `${theme.paper}cc`);
    this.join(pen, onward, this.boards ? 0.9 : 1.7);
    this.join(pen, behind, 5, `${theme.paper}cc`);
    this.join(pen, behind, 2.4, theme.ink);

    const spots = [...this.spots, ...(pointed ? [pointed] : [])];
    const dots = spots.filter((spot) => !this.isIcon(spot));
    pen.beginPath();
    for (const { x, y, r } of dots.filter((spot) => spot.position)) {
      pen.moveTo(x, y);
      pen.arc(x, y, Math.min(r, LARGEST_DOT) + 1.4, 0, 2 * Math.PI);
    }
    pen.fillStyle = theme.paper;
    pen.fill();
    shapedDots(pen, this.states, dots);
    for (const spot of spots) if (this.isIcon(spot)) this.icons.framed(pen, spot);
    this.ring(pen, this.here, 2.4);
    if (pointed && pointed.id !== this.here.id) this.ring(pen, pointed, 1.2);
    pen.clearRect(0, 0, this.camera.scene.gutter - 2, this.camera.height);
    this.paintNames(pen);
  }

  /** Each next board's move, and a label for the shelves, which belong to no row. @param {CanvasRenderingContext2D} pen */
  paintNames(pen) {
    const { gutter } = this.camera.scene;
    pen.font = `11px ${getComputedStyle(pen.canvas).fontFamily}`;
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    pen.lineJoin = "round";
    if (this.shelves.length && gutter) {
      pen.fillStyle = theme.muted;
      pen.fillText("next", gutter / 2, this.next[0].y);
    }
    for (const { x, y, r, position } of this.next.filter((spot) => this.isIcon(spot) && spot.x > gutter)) {
      const half = Math.min(r, LARGEST_ICON / 2);
      const place = /** @type {const} */ ([position?.move ?? "", x, y + 0.92 * half + 10, 2.1 * half]);
      Object.assign(pen, { strokeStyle: theme.paper, fillStyle: theme.ink, lineWidth: 4 });
      pen.strokeText(...place);
      pen.fillText(...place);
    }
  }
}
