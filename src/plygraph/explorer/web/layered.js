// The layered layout: a row for each ply, grouped by value.

import { colour, edgeKind, theme, UNLIT } from "./palette.js";
import { LEAST_DOT, Rows } from "./rows.js";
import { addCurve, drawWash } from "./wash.js";
import { DRAW } from "./words.js";

/** @typedef {import("./camera.js").Camera} Camera */
/** @typedef {import("./camera.js").Frame} Frame */
/** @typedef {import("./dots.js").Spot} Spot */

const CURVES = 700; // more edges than this between two rows are a wash
const MOVING_STRANDS = 900; // between two rows, while the picture moves
const UNLIT_STRANDS = 6000; // and of those out of reach, which are only a pale ground
const RETURNS = 4000; // of more edges than this, only an even sample of those that go back is drawn
const GOLDEN = (Math.sqrt(5) - 1) / 2;

export class Layered extends Rows {
  /** @param {import("./states.js").States} states */
  constructor(states) {
    const { spans, columns, sizes, firstPly } = states.data;
    super(
      states,
      "ply",
      sizes.map((_, row) => String(firstPly + row)),
      sizes,
    );
    /** The distance between neighbours in each row. */
    this.gaps = spans.map(([span]) => (span.right - span.left) / span.states);
    this.buffer = new Float32Array(3 * Math.min(Math.max(...states.data.edgeCounts), columns.source.length));
    this.places = new Float32Array(states.count);
    for (const [row, own] of spans.entries()) {
      const byGroup = new Map(own.map((span) => [2 * span.value + Number(span.ending), span]));
      for (let id = states.starts[row]; id < states.starts[row + 1]; id++) {
        const {
          left,
          right,
          places,
          states: many,
        } = byGroup.get(2 * states.value(id) + Number(states.ending(id))) ?? own[0];
        // States that share a place are scattered across it, or their edges would bunch into a comb.
        const within = places < many ? (id * GOLDEN) % 1 : 0.5;
        this.places[id] = left - 0.5 + ((right - left) * (columns.rank[id] + within)) / places;
      }
    }
  }

  /** @param {number} id */
  point(id) {
    return [this.places[id], this.level(this.states.row(id))];
  }

  /** @param {number} id @param {Camera} camera */
  room(id, camera) {
    return this.roomIn(this.gaps[this.states.row(id)], camera);
  }

  /** @param {Frame} frame */
  paint(frame) {
    const { pen, camera, states, lit } = frame;
    const { across, down, left } = camera.transform;
    const heights = this.heights(camera);
    pen.globalAlpha = states.data.whole ? 1 : 0.4;
    for (const [row, y] of heights.slice(0, -1).entries()) {
      if (y < camera.height && y + down > 0) this.paintEdges(frame, row, y);
    }
    if (frame.edges.leadBack) this.paintReturns(frame, heights);
    /** @type {Spot[][][]} */
    const [spots, dots] = [[], []];
    const { places, gutter } = this;
    for (const [row, y] of heights.entries()) {
      if (y < -down || y > camera.height + down) continue;
      const r = this.room(states.starts[row], camera);
      const dotted = r >= LEAST_DOT && states.data.whole;
      // Nothing is pointed at in motion, so the states along a bar are then wanted only to light them.
      const listed = dotted || (states.data.whole && !frame.quick);
      const own = [];
      for (let id = states.starts[row], end = states.starts[row + 1]; (listed || lit) && id < end; id++) {
        const x = left + across * places[id];
        if ((listed || lit?.[id]) && x > gutter - r && x < camera.width + r) own.push({ id, x, y, r });
      }
      spots.push(own);
      if (dotted) dots.push(own);
      else this.paintBars(frame, row, y, own);
    }
    pen.globalAlpha = 1;
    frame.drawStates(/** @type {Spot[]} */ ([]).concat(...dots));
    this.paintLabels(frame);
    return /** @type {Spot[]} */ ([]).concat(...spots);
  }

  /** The edges that go back or sideways, each bowed to its own left.
   * @param {Frame} frame @param {number[]} heights of the rows */
  paintReturns({ pen, camera, states, edges }, heights) {
    const { across, left } = camera.transform;
    /** @param {number} id */
    const at = (id) => [left + across * this.places[id], heights[states.row(id)]];
    pen.beginPath();
    const step = 2 * Math.floor(edges.count / RETURNS / 2) + 1;
    for (let e = 0; e < edges.count; e += step) {
      if (states.row(edges.target[e]) > states.row(edges.source[e])) continue;
      const [[x0, y0], [x1, y1]] = [at(edges.source[e]), at(edges.target[e])];
      pen.moveTo(x0, y0);
      if (edges.source[e] === edges.target[e]) pen.bezierCurveTo(x0 + 24, y0 - 20, x0 + 24, y0 + 20, x0, y0);
      else pen.quadraticCurveTo((x0 + x1) / 2 + (y1 - y0) / 5, (y0 + y1) / 2 - (x1 - x0) / 5, x1, y1);
    }
    pen.strokeStyle = colour("returning");
    pen.save();
    pen.globalAlpha *= Math.max(Math.min(1, (150 / edges.count) ** 0.4), 0.25);
    pen.lineWidth = 0.6;
    pen.stroke();
    pen.restore();
  }

  /** The edges out of a row that are in sight, as strands for a wash.
   * @param {Frame} frame @param {number} row @param {boolean} reachable which of them */
  strands({ camera, states, edges, lit }, row, reachable) {
    const { across, left } = camera.transform;
    const { places, buffer } = this;
    const { source, target } = edges;
    const { width } = camera;
    let length = 0;
    for (let e = edges.first(states.starts[row]), last = edges.first(states.starts[row + 1]); e < last; e++) {
      if (target[e] < states.starts[row + 1] || (lit && Boolean(lit[source[e]]) !== reachable)) continue;
      const x0 = left + across * places[source[e]];
      const x1 = left + across * places[target[e]];
      // Close up, an edge far longer than the screen would be one of thousands of level lines.
      if ((x0 < 0 && x1 < 0) || (x0 > width && x1 > width) || Math.abs(x1 - x0) > 2 * width) continue;
      buffer[length++] = x0;
      buffer[length++] = x1;
      buffer[length++] = reachable ? edgeKind(states, source[e], target[e]) : DRAW;
    }
    return buffer.subarray(0, length);
  }

  /** @param {Frame} frame @param {number} row @param {number} y */
  paintEdges(frame, row, y) {
    const { pen, camera, states, edges, lit, quick } = frame;
    const { across, down } = camera.transform;
    const { edgeCounts } = states.data;
    const sampled = edgeCounts[row] / (edges.first(states.starts[row + 1]) - edges.first(states.starts[row]));
    let peak = Math.max(8, (2.2 * Math.max(...edgeCounts)) / across);
    let unlit = 0;
    for (const reachable of lit ? [false, true] : [true]) {
      const strands = this.strands(frame, row, reachable);
      const many = strands.length / 3;
      // Once most of the graph is out of reach, the rest is inked on a scale of its own.
      if (reachable) peak = Math.max(5, (peak * many) / (many + unlit));
      else unlit = many;
      pen.save();
      if (!reachable) pen.globalAlpha = UNLIT;
      if (many <= (quick ? CURVES / 4 : CURVES) && sampled === 1) drawCurves(pen, strands, y, down, camera.width);
      else {
        const coarse = quick || !reachable;
        const kept = Math.min(many, quick ? MOVING_STRANDS : reachable ? many : UNLIT_STRANDS);
        for (let i = 0; i < 3 * kept && kept < many; i++) {
          strands[i] = strands[3 * Math.floor((Math.floor(i / 3) * many) / kept) + (i % 3)];
        }
        const look = { weight: (sampled * many) / kept, peak, grain: coarse ? 2 + Number(quick && down > 70) : 1 };
        drawWash(pen, strands.subarray(0, 3 * kept), [y, camera.width, down], look);
      }
      pen.restore();
    }
  }

  /** @param {Frame} frame @param {number} row @param {number} y @param {Spot[]} spots */
  paintBars({ pen, camera, states, lit }, row, y, spots) {
    const { across, down, left } = camera.transform;
    const half = Math.min(3, 0.12 * down);
    /** @param {number} x @param {number} width @param {number} value @param {boolean} ending */
    const bar = (x, width, value, ending) => {
      pen.fillStyle = theme.fills[value];
      pen.fillRect(x, y - half, width, 2 * half);
      pen.fillStyle = theme.ink;
      if (ending) pen.fillRect(x, y + half + 0.5, width, 0.8 * half);
    };
    for (const span of states.data.spans[row]) {
      const x = left + across * (span.left - 0.5);
      const width = Math.max(across * (span.right - span.left), 1);
      pen.clearRect(x, y - half - 0.7, width, 2 * half + 1.4);
      pen.save();
      if (lit) pen.globalAlpha = 0.22;
      bar(x, width, span.value, span.ending);
      pen.restore();
    }
    const taken = new Uint8Array(camera.width + 3);
    for (const { id, x } of lit ? spots : []) {
      if (!lit?.[id] || taken[x | 0]) continue;
      taken[x | 0] = 1;
      bar(x | 0, 1.4, states.value(id), states.ending(id));
    }
  }
}

/** @param {CanvasRenderingContext2D} pen @param {Float32Array} strands as for a wash
 * @param {number} y @param {number} down @param {number} width */
function drawCurves(pen, strands, y, down, width) {
  const crowding = Math.max((strands.length / 3 / 25) * (700 / width), 1);
  const paths = theme.strokes.map(() => new Path2D());
  for (let i = 0; i < strands.length; i += 3) addCurve(paths[strands[i + 2]], strands[i], y, strands[i + 1], y + down);
  // Lines thinner than a pixel are far quicker to draw than wider ones.
  pen.lineWidth = crowding > 2 ? Math.max(0.45, crowding ** -0.25) : 1.2;
  pen.globalAlpha *= 0.95 * crowding ** -0.17;
  for (let kind = paths.length - 1; kind >= 0; kind--) {
    pen.strokeStyle = theme.strokes[kind];
    pen.stroke(paths[kind]);
  }
}
