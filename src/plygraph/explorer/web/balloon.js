// The balloon layouts: a spanning tree with each subtree in its own disc, or hanging in its own cone.
// A leaf's disc has radius 1.

import { PITCH } from "./camera.js";
import { theme, UNLIT } from "./palette.js";

/** @typedef {import("./camera.js").Camera} Camera */
/** @typedef {import("./camera.js").Frame} Frame */

const OTHER_EDGES = 6000; // more edges than this outside the tree are left out
const LEAF_ROOM = 0.74;
const HANGING_ROOM = 0.6; // seen at a slant, states come closer
const ROOT_ICON = 23; // pixels of room for the first states in three dimensions, where they float clear

/** A coordinate of every state, from each one's step from its parent.
 * @param {import("./data.js").Data} data @param {string} name */
function coordinates({ columns, grain }, name) {
  const sums = Float64Array.from(columns[name]);
  for (let id = 1; id < sums.length; id++) sums[id] += sums[columns.parent[id]];
  return sums.map((sum) => sum / grain);
}

/** Moves an axis so that these intervals along it are centred on 0, and returns how far they then reach.
 * @param {Float64Array} axis @param {number[][]} intervals a centre and a radius each */
function centre(axis, intervals) {
  const low = intervals.reduce((least, [at, r]) => Math.min(least, at - r), Infinity);
  const high = intervals.reduce((most, [at, r]) => Math.max(most, at + r), -Infinity);
  for (let id = 0; id < axis.length; id++) axis[id] -= (low + high) / 2;
  return (high - low) / 2;
}

export class Balloon {
  flows = false;
  gutter = 0;

  /** @param {import("./states.js").States} states @param {boolean} hanging */
  constructor(states, hanging) {
    const { data, count } = states;
    const { parent, boardRoom, discState, discX, discY, discRadius } = data.columns;
    const name = hanging ? "hanging" : "flat";
    this.turns = hanging;
    this.parent = parent;
    this.xs = coordinates(data, `${name}X`);
    this.ys = coordinates(data, `${name}Y`);
    this.zs = hanging ? coordinates(data, "hangingZ") : new Float64Array(count);
    /** The states in each subtree. */
    this.sizes = new Float64Array(count).fill(1);
    for (let id = count - 1; id > 0; id--) this.sizes[parent[id]] += this.sizes[id];
    this.leafRoom = hanging ? HANGING_ROOM : LEAF_ROOM;
    this.rooms = new Float32Array(count).fill(this.leafRoom);
    this.first = boardRoom.length;
    if (!hanging) this.rooms.fill(Math.max((0.8 * Math.min(...boardRoom)) / data.grain, LEAF_ROOM), 0, this.first);
    this.discs = [...(hanging ? [] : discState)].map((id, i) => ({
      id,
      offset: [discX[i] / data.grain, discY[i] / data.grain],
      radius: discRadius[i] / data.grain,
    }));
    const [wide, high, deep] = [this.xs, this.ys, this.zs].map((axis, i) =>
      centre(axis, [
        ...Array.from(axis, (at, id) => [at, Math.min(1.5 * this.rooms[id], this.rooms[id] + 1)]),
        ...this.discs.map(({ id, offset, radius }) => [axis[id] + (offset[i] ?? 0), radius]),
      ]),
    );
    this.radius = this.xs.reduce((most, x, id) => Math.max(most, Math.hypot(x, this.ys[id]) + 1), 0);
    this.half = hanging ? [this.radius, 0] : [wide, high];
    this.lift = 0;
    if (hanging) {
      const downs = this.ys.map((y, id) => y * Math.sin(PITCH) + this.zs[id] * Math.cos(PITCH));
      const rim = this.radius * Math.sin(PITCH) + deep * Math.cos(PITCH);
      const top = downs.reduce((least, down) => Math.min(least, down));
      this.half[1] = (rim - top) / 2 + 1;
      this.lift = (rim + top) / 2;
    }
    this.screen = [new Float32Array(count), new Float32Array(count)];
    const others =
      data.columns.source.length - (count - 1) > OTHER_EDGES ? "other edges show on hovering" : "other edges are faint";
    this.guide = hanging
      ? "Drag to turn; Shift-drag or two fingers move. Each ply of a spanning tree hangs lower than the last. Pale states are out of reach."
      : `Each subtree of a spanning tree has its own disc; ${others}. Click a state to go there. Pale states are out of reach.`;
  }

  /** @param {Camera} camera */
  scales({ width, height, zoom }) {
    const margin = this.turns ? 2 * ROOT_ICON + 8 : 12;
    const scale = zoom * Math.min((width - 16) / 2 / this.half[0], (height - margin) / 2 / this.half[1], 60);
    return [scale, scale];
  }

  reach() {
    return this.turns ? [this.radius, Math.max(this.radius, 2 * this.half[1])] : this.half;
  }

  /** The rows of the rotation: across, down, and towards the eye. @param {Camera} camera */
  axes({ yaw, pitch }) {
    if (!this.turns) return [1, 0, 0, 0, 1, 0, 0, 0, 0];
    const [c, s, level, steep] = [Math.cos(yaw), Math.sin(yaw), Math.cos(pitch), Math.sin(pitch)];
    return [c, -s, 0, s * steep, c * steep, level, s * level, c * level, -steep];
  }

  /** @param {number} id @param {Camera} camera */
  point(id, camera) {
    const m = this.axes(camera);
    const [x, y] = [0, 3].map((i) => m[i] * this.xs[id] + m[i + 1] * this.ys[id] + m[i + 2] * this.zs[id]);
    return [x, y - this.lift];
  }

  /** @param {number} id @param {Camera} camera */
  room(id, camera) {
    const own = this.rooms[id] * this.scales(camera)[0];
    if (id >= this.first) return own;
    return Math.max(own, this.turns && (!id || this.first <= 6) ? ROOT_ICON * Math.min(1, camera.width / 600) : 4);
  }

  /** @param {Frame} frame */
  paint(frame) {
    const { camera, states } = frame;
    const { across: scale, left, top } = camera.transform;
    const { xs, ys, zs } = this;
    const [us, vs] = this.screen;
    const m = this.axes(camera);
    const spots = [];
    for (let id = states.count - 1; id >= 0; id--) {
      const x = left + scale * (m[0] * xs[id] + m[1] * ys[id]);
      const y = top + scale * (m[3] * xs[id] + m[4] * ys[id] + m[5] * zs[id] - this.lift);
      us[id] = x;
      vs[id] = y;
      const r = id < this.first ? this.room(id, camera) : scale * this.leafRoom;
      if (x < -r || y < -r || x > camera.width + r || y > camera.height + r) continue;
      const near = (m[6] * xs[id] + m[7] * ys[id]) / this.radius;
      spots.push({ id, x, y, r, mist: this.turns ? 0.24 * (1 - near) : 0 });
    }
    if (this.turns) this.paintFloor(frame, scale, m);
    this.paintDiscs(frame, scale);
    this.paintEdges(frame, scale, spots.length);
    frame.drawStates(spots);
    return spots;
  }

  /** A ring under the tree, which shows how it is turned.
   * @param {Frame} frame @param {number} scale @param {number[]} m */
  paintFloor({ pen, camera }, scale, m) {
    const { left, top } = camera.transform;
    const r = scale * this.radius;
    pen.beginPath();
    pen.ellipse(left, top + scale * (m[5] * this.zs[this.zs.length - 1] - this.lift), r, r * Math.abs(m[8]), 0, 0, 7);
    pen.globalAlpha = 0.035;
    pen.fillStyle = theme.muted;
    pen.fill();
    pen.globalAlpha = 1;
  }

  /** @param {Frame} frame @param {number} scale */
  paintDiscs({ pen, camera, states, lit, quick }, scale) {
    pen.lineWidth = 0.5;
    for (const { id, offset, radius } of this.discs) {
      const [x, y] = offset.map((step, axis) => this.screen[axis][id] + scale * step);
      const r = scale * radius;
      if (r < (quick ? 14 : 6) || !camera.sees({ x, y }, r)) continue;
      // A disc fades as it outgrows the screen, or those round a close-up would pile into one dark tint.
      const strength =
        (lit && !lit[id] ? 0.35 : 1) * Math.min(1, 2 - (2.2 * r) / Math.max(camera.width, camera.height));
      if (strength <= 0) continue;
      pen.beginPath();
      pen.arc(x, y, r, 0, 2 * Math.PI);
      pen.fillStyle = theme.strokes[states.value(id)];
      pen.strokeStyle = theme.strokes[states.value(id)];
      pen.globalAlpha = 0.055 * strength;
      pen.fill();
      pen.globalAlpha = 0.4 * strength;
      pen.stroke();
    }
    pen.globalAlpha = 1;
  }

  /** @param {Frame} frame @param {number} scale @param {number} inSight */
  paintEdges({ pen, camera, states, edges, lit, quick }, scale, inSight) {
    const { parent, sizes } = this;
    const [us, vs] = this.screen;
    const { width, height } = camera;
    /** @param {number} a @param {number} b */
    const hidden = (a, b) =>
      (us[a] < 0 && us[b] < 0) ||
      (vs[a] < 0 && vs[b] < 0) ||
      (us[a] > width && us[b] > width) ||
      (vs[a] > height && vs[b] > height);
    /** @param {CanvasPath} path @param {number} a @param {number} b */
    const join = (path, a, b) => {
      path.moveTo(us[a], vs[a]);
      path.lineTo(us[b], vs[b]);
    };

    const others = edges.count - (states.count - 1);
    if (others <= OTHER_EDGES && !this.turns && !quick) {
      let drawn = 0;
      pen.beginPath();
      for (let e = 0; e < edges.count; e++) {
        const [a, b] = [edges.source[e], edges.target[e]];
        if (parent[b] === a || (lit && !lit[a]) || hidden(a, b)) continue;
        join(pen, a, b);
        drawn++;
      }
      pen.strokeStyle = theme.muted;
      pen.lineWidth = 0.5;
      pen.globalAlpha = Math.min(2.4 / Math.sqrt(drawn + 1), 0.4);
      pen.stroke();
    }

    // One path for each look. Where states are crowded, the edges to the smallest subtrees are left to the dots.
    const least = inSight > (quick ? 2500 : 12000) ? inSight / (quick ? 700 : 6000) : 0;
    const thinnest = Math.min(Math.max(0.28 * scale, 0.45), 1.6);
    /** @type {Map<number, Path2D>} */
    const paths = new Map();
    for (let id = states.count - 1; id > 0; id--) {
      if (sizes[id] < least || hidden(parent[id], id)) continue;
      const bulk = Math.floor((this.turns ? 9 : 14) * Math.sqrt((sizes[id] - 1) / sizes[0]));
      const look = 8 * bulk + 4 * Number(!lit || lit[parent[id]]) + states.value(id);
      const path = paths.get(look) ?? new Path2D();
      paths.set(look, path);
      join(path, parent[id], id);
    }
    pen.lineCap = "round";
    for (const [look, path] of paths) {
      pen.lineWidth = thinnest + 0.45 * (look >> 3);
      pen.strokeStyle = theme.strokes[look & 3];
      pen.globalAlpha = (look & 4 ? 1 : UNLIT) * (this.turns ? 0.62 : 0.9);
      pen.stroke(path);
    }
    pen.globalAlpha = 1;
  }
}
