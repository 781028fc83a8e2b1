// The edges, and what they join. They are in order of source. Most lead to a later state, so a sweep forwards finds a
// state's descendants, and one backwards its ancestors. Where some lead back, sweeps repeat until nothing changes.

import { bisect } from "./data.js";

/** @typedef {import("./position.js").Position} Position */

export class Edges {
  /** @param {import("./states.js").States} states */
  constructor(states) {
    this.states = states;
    this.source = states.data.columns.source;
    this.target = states.data.columns.target;
    this.count = this.source.length;
    this.leadBack = this.target.some((target, edge) => target <= this.source[edge]);
  }

  /** The first edge whose source is this state or a later one. @param {number} id */
  first(id) {
    return bisect(0, this.count, (edge) => this.source[edge] < id);
  }

  /** The states one move after this one. @param {number} id */
  after(id) {
    return [...this.target.subarray(this.first(id), this.first(id + 1))];
  }

  /** And one move before it. @param {number} id */
  before(id) {
    const found = [];
    for (let e = this.target.indexOf(id); e >= 0; e = this.target.indexOf(id, e + 1)) found.push(this.source[e]);
    return found;
  }

  /** A flag for each state: whether play from this one can reach it. @param {number} id */
  reachedFrom(id) {
    const flags = new Uint8Array(this.states.count);
    flags[id] = 1;
    for (let again = true; again; ) {
      again = false;
      for (let e = this.leadBack ? 0 : this.first(id); e < this.count; e++) {
        if (!flags[this.source[e]] || flags[this.target[e]]) continue;
        flags[this.target[e]] = 1;
        again = this.leadBack;
      }
    }
    return flags;
  }

  /** For each state, the next on a way to this one that has the fewest blunders, and then the fewest moves; or -1.
   * @param {number} id */
  waysTo(id) {
    const { count } = this.states;
    const cost = new Float64Array(count).fill(Infinity);
    const next = new Int32Array(count).fill(-1);
    cost[id] = 0;
    next[id] = id;
    for (let again = true; again; ) {
      again = false;
      for (let e = (this.leadBack ? this.count : this.first(id)) - 1; e >= 0; e--) {
        const [from, to] = [this.source[e], this.target[e]];
        const through = cost[to] + 1 + count * Number(this.states.value(from) !== this.states.value(to));
        if (through >= cost[from]) continue;
        cost[from] = through;
        next[from] = to;
        again = this.leadBack;
      }
    }
    return next;
  }

  /** A position of a state, by legal moves that keep as much of the game so far as they can.
   * @param {Position} now @param {number} id */
  route(now, id) {
    const next = this.waysTo(id);
    let position = now;
    while (position.before && next[position.id] < 0) position = position.before;
    while (position.id !== id) {
      const onward = next[position.id];
      position = position.next.filter((each) => each.id === onward)[0];
    }
    return position;
  }
}
