// What the layouts with rows share. Zooming stretches the rows far more than their spacing, since a row may hold
// thousands of states.

import { theme } from "./palette.js";

/** @typedef {import("./camera.js").Camera} Camera */

const WIDEST_PITCH = 170; // pixels between rows
export const LEAST_DOT = 1.1; // a row whose states have less room is drawn as bars

export class Rows {
  turns = false;
  flows = true;

  /** @param {import("./states.js").States} states @param {string} heading @param {string[]} names of the rows
   * @param {number[]} sizes the states in each */
  constructor(states, heading, names, sizes) {
    this.states = states;
    this.rows = names.length;
    this.labels = [
      [heading, "states"],
      ...names.map((name, row) => [name, sizes[row] ? sizes[row].toLocaleString("en-US") : ""]),
    ];
    const [indent, width] = [0, 1].map((i) => 7.6 * Math.max(...this.labels.map((label) => label[i].length)));
    this.indent = indent + 2;
    this.gutter = Math.ceil(indent + width + 14);
    const going = states.data.whole
      ? "Click a state to go there. Pale states are out of reach."
      : "Only the boards and dots in front can be clicked, to go there.";
    this.guide = `Drag to move, and scroll or pinch to zoom. ${going}`;
  }

  /** @param {Camera} camera */
  scales({ width, height, zoom }) {
    const pitch = Math.min((height - 24) / (this.rows - 0.2), WIDEST_PITCH);
    return [(width - this.gutter - 20) * zoom, Math.min(pitch * zoom, WIDEST_PITCH)];
  }

  reach() {
    return [0.5, this.rows / 2];
  }

  /** Down the plane. @param {number} row */
  level(row) {
    return row - (this.rows - 1) / 2;
  }

  /** Down the screen, for each row. @param {Camera} camera */
  heights({ transform }) {
    return Array.from({ length: this.rows }, (_, row) => transform.top + transform.down * this.level(row));
  }

  /** In pixels. @param {number} gap between neighbours in a row @param {Camera} camera */
  roomIn(gap, camera) {
    const [across, down] = this.scales(camera);
    return Math.min(0.46 * across * gap, 0.36 * down, 42);
  }

  /** @param {import("./camera.js").Frame} frame */
  paintLabels({ pen, camera, shelves: [top, height] }) {
    const [heights, { down }] = [this.heights(camera), camera.transform];
    pen.clearRect(0, 0, this.gutter, camera.height);
    pen.font = `12px ${getComputedStyle(pen.canvas).fontFamily}`;
    pen.textAlign = "right";
    pen.textBaseline = "middle";
    pen.fillStyle = theme.muted;
    const head = Math.max(heights[0] - 20, 7);
    for (const [i, y] of [head, ...heights].entries()) {
      if (i && (y < head + 11 || (i - 1) % Math.ceil(13 / down))) continue;
      if (y > top - 6 && y < top + height + 6) continue;
      pen.fillText(this.labels[i][0], this.indent, y);
      pen.fillText(this.labels[i][1], this.gutter - 6, y);
    }
  }
}
