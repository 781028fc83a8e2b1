// The countdown layout: the won states in two towers, X's and O's, with a row for each number of moves left. Perfect
// play goes down a tower. The draws, which have no such number, lie above.

import { theme, UNLIT } from "./palette.js";
import { LEAST_DOT, Rows } from "./rows.js";
import { addCurve } from "./wash.js";
import { DRAW, O_WINS, X_WINS } from "./words.js";

/** @typedef {import("./states.js").States} States */
/** @typedef {{ids: number[], row: number, value: number, left: number, width: number}} Shelf One row of one value */

const DRAW_ROWS = 4; // at most
const BEST_EDGES = 5000; // of more than this, an even sample is drawn

/** @param {States} states @returns {Shelf[]} from the bottom up */
function shelvesOf(states) {
  /** By value, and then by the moves left. @type {number[][][]} */
  const groups = [[], [], [], []];
  for (let id = 0; id < states.count; id++) {
    const [group, left] = [groups[states.value(id)], states.value(id) === DRAW ? 0 : states.left(id)];
    group[left] ??= [];
    group[left].push(id);
  }
  const [draws, towers] = [groups[DRAW][0] ?? [], [X_WINS, O_WINS].filter((value) => groups[value].length)];
  const widest = Math.max(1, ...towers.flatMap((value) => groups[value].flatMap((ids) => ids.length)));
  const drawRows = Math.min(Math.ceil(draws.length / 60), DRAW_ROWS);
  const bottom = drawRows + Math.max(...groups.map((group, value) => (value === DRAW ? 0 : group.length))) - 1;
  const won = towers.flatMap((value, tower) =>
    groups[value].flatMap((ids, left) => {
      const share = 0.72 * Math.sqrt(ids.length / widest) + (0.28 * Math.log1p(ids.length)) / Math.log1p(widest);
      const [width, middle] = [(0.95 * share) / towers.length, (tower + 0.5) / towers.length - 0.5];
      return [{ ids, row: bottom - left, value, left: middle - width / 2, width }];
    }),
  );
  const perRow = Math.ceil(draws.length / drawRows);
  const drawn = Array.from({ length: drawRows }, (_, row) => {
    const ids = draws.slice(row * perRow, (row + 1) * perRow);
    const width = (Math.min(perRow / 12, 0.96) * ids.length) / perRow;
    return { ids, row, value: DRAW, left: -width / 2, width };
  });
  return [...won, ...drawn].sort((a, b) => b.row - a.row);
}

export class Countdown extends Rows {
  /** @param {States} states @param {import("./edges.js").Edges} edges */
  constructor(states, edges) {
    const shelves = shelvesOf(states);
    const rows = Array.from({ length: shelves[0].row + 1 }, (_, row) => shelves.filter((shelf) => shelf.row === row));
    const names = rows.map(([shelf], row) => (shelf?.value === DRAW ? "draw" : String(rows.length - 1 - row)));
    const sizes = rows.map((own) => own.reduce((sum, { ids }) => sum + ids.length, 0));
    super(states, "left", names, sizes);
    const [how, drawn] = states.data.puzzle
      ? ["at best, and any from which play need never end fill the top rows", "moves of shortest solutions"]
      : ["under perfect play, and any draws fill the top rows", "best moves of won games"];
    const edgesDrawn = states.data.whole ? `Only the ${drawn} are drawn. ` : "";
    this.guide = `Each row has the states with so many moves left ${how}. ${edgesDrawn}${this.guide}`;
    this.shelves = shelves;
    /** The edges that perfect play can take in a won game. @type {number[]} */
    this.best = [];
    this.places = new Float32Array(states.count);
    /** @type {Shelf[]} */
    this.shelfOf = new Array(states.count);
    for (const shelf of shelves) this.arrange(shelf, edges);
  }

  /** Puts each state near the mean of those that its best moves lead to. @param {Shelf} shelf @param {import("./edges.js").Edges} edges */
  arrange(shelf, edges) {
    const { states, places } = this;
    for (const id of states.data.whole && shelf.value !== DRAW ? shelf.ids : []) {
      const first = this.best.length;
      for (let e = edges.first(id); edges.source[e] === id; e++) {
        const target = edges.target[e];
        if (states.value(target) === shelf.value && states.left(target) === states.left(id) - 1) this.best.push(e);
      }
      const own = this.best.slice(first);
      places[id] = own.reduce((sum, e) => sum + places[edges.target[e]] / own.length, 0);
    }
    shelf.ids.sort((a, b) => places[a] - places[b]);
    for (const [rank, id] of shelf.ids.entries()) {
      places[id] = shelf.left + (shelf.width * (rank + 0.5)) / shelf.ids.length;
      this.shelfOf[id] = shelf;
    }
  }

  /** @param {number} id */
  point(id) {
    return [this.places[id], this.level(this.shelfOf[id].row)];
  }

  /** @param {number} id @param {import("./camera.js").Camera} camera */
  room(id, camera) {
    const { width, ids } = this.shelfOf[id];
    return this.roomIn(width / ids.length, camera);
  }

  /** @param {import("./camera.js").Frame} frame */
  paint(frame) {
    const { pen, camera, states, lit } = frame;
    const [{ across, down, left }, heights] = [camera.transform, this.heights(camera)];
    this.paintEdges(frame, heights);
    const shown = this.shelves.filter(({ row }) => heights[row] > -down && heights[row] < camera.height + down);
    const rows = shown.map((shelf) => {
      const [y, r] = [heights[shelf.row], this.room(shelf.ids[0], camera)];
      const all = states.data.whole ? shelf.ids.map((id) => ({ id, x: left + across * this.places[id], y, r })) : [];
      const spots = all.filter(({ x }) => x > this.gutter - r && x < camera.width + r);
      const isDotted = r >= LEAST_DOT && states.data.whole;
      if (!isDotted) {
        const half = Math.min(3, 0.2 * down);
        pen.fillStyle = theme.fills[shelf.value];
        pen.globalAlpha = lit ? 0.3 : states.data.whole ? 1 : 0.55;
        pen.fillRect(left + across * shelf.left, y - half, Math.max(across * shelf.width, 1), 2 * half);
        pen.globalAlpha = 1;
        for (const x of new Set(spots.filter(({ id }) => lit?.[id]).map((spot) => Math.floor(spot.x)))) {
          pen.fillRect(x, y - half, 1.4, 2 * half);
        }
      }
      return { spots, isDotted };
    });
    frame.drawStates(rows.flatMap(({ spots, isDotted }) => (isDotted ? spots : [])));
    this.paintLabels(frame);
    return rows.flatMap(({ spots }) => spots);
  }

  /** @param {import("./camera.js").Frame} frame @param {number[]} heights of the rows */
  paintEdges({ pen, camera, states, edges, lit, quick }, heights) {
    const { across, left } = camera.transform;
    /** @param {number} id */
    const at = (id) => [left + across * this.places[id], heights[this.shelfOf[id].row]];
    const seen = this.best.filter((e) =>
      [edges.source[e], edges.target[e]].map(at).some(([x, y]) => camera.sees({ x, y }, 0)),
    );
    const step = Math.ceil(seen.length / (quick ? BEST_EDGES / 5 : BEST_EDGES));
    pen.lineWidth = seen.length > 300 ? 0.6 : 1;
    for (let i = 0; i < seen.length; i += step) {
      const [from, to] = [edges.source[seen[i]], edges.target[seen[i]]];
      const [[x0, y0], [x1, y1]] = [at(from), at(to)];
      pen.beginPath();
      addCurve(pen, x0, y0, x1, y1);
      pen.strokeStyle = theme.strokes[states.value(from)];
      pen.globalAlpha =
        Math.max(Math.min(0.7, 9 / Math.sqrt(seen.length / step)), 0.13) * (lit && !lit[from] ? UNLIT : 1);
      pen.stroke();
    }
    pen.globalAlpha = 1;
  }
}
