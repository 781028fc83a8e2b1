// How a layout's plane is seen: its zoom, the point at the centre and, in three dimensions, its turn.

/** @typedef {import("./dots.js").Spot} Spot */

/**
 * @typedef {object} Frame What a layout is painted with.
 * @property {CanvasRenderingContext2D} pen
 * @property {Camera} camera
 * @property {import("./states.js").States} states
 * @property {import("./edges.js").Edges} edges
 * @property {Uint8Array | null} lit a flag for each state that can still be reached; null is all
 * @property {boolean} quick whether the picture is in motion, and so may leave out detail
 * @property {number[]} shelves the top and height of a band that the next states will cover, if there is one
 * @property {(spots: Spot[]) => void} drawStates
 */

/**
 * @typedef {object} Scene A layout. Its plane has the middle of the picture at the origin.
 * @property {boolean} turns
 * @property {boolean} flows whether edges run from row to row in S-curves, and show blunders
 * @property {string} guide
 * @property {number} gutter pixels on the left that hold labels
 * @property {(camera: Camera) => number[]} scales pixels to a unit, across and down
 * @property {(camera: Camera) => number[]} reach how far the picture extends, across and down
 * @property {(id: number, camera: Camera) => number[]} point in the plane
 * @property {(id: number, camera: Camera) => number} room in pixels
 * @property {(frame: Frame) => Spot[]} paint returns the states in sight
 */

export const PITCH = 0.5; // radians above the horizon, at first

export class Camera {
  width = 1;
  height = 1;
  zoom = 1;
  x = 0;
  y = 0;
  yaw = 0;
  pitch = PITCH;

  /** @param {Scene} scene @param {number} closest the room, in pixels, past which zooming shows nothing new */
  constructor(scene, closest) {
    this.scene = scene;
    this.closest = closest;
  }

  /** The scales, and where the origin is on the screen. */
  get transform() {
    const [across, down] = this.scene.scales(this);
    const left = (this.width + this.scene.gutter) / 2 - across * this.x;
    return { across, down, left, top: this.height / 2 - down * this.y };
  }

  /** @param {number} id @returns {Spot} */
  spot(id) {
    const { across, down, left, top } = this.transform;
    const [x, y] = this.scene.point(id, this);
    return { id, x: left + across * x, y: top + down * y, r: this.scene.room(id, this) };
  }

  fit() {
    Object.assign(this, { zoom: 1, x: 0, y: 0, yaw: 0, pitch: PITCH });
  }

  /** Some of the picture always stays in sight. @param {number} right @param {number} lower in pixels */
  pan(right, lower) {
    const { across, down } = this.transform;
    const [wide, high] = this.scene.reach(this);
    this.x = Math.min(Math.max(this.x - right / across, -wide), wide);
    this.y = Math.min(Math.max(this.y - lower / down, -high), high);
  }

  /** Keeps what is at a point of the screen there. @param {number} factor @param {number} x @param {number} y */
  zoomBy(factor, x = this.width / 2, y = this.height / 2) {
    const before = this.transform;
    this.zoom = Math.min(Math.max(this.zoom * factor, 0.7), this.closest);
    const after = this.transform;
    this.pan(
      x - after.left - ((x - before.left) / before.across) * after.across,
      y - after.top - ((y - before.top) / before.down) * after.down,
    );
  }

  /** @param {number} right @param {number} lower in pixels @param {number} pivot a state that stays put, or -1 */
  turn(right, lower, pivot) {
    const before = pivot >= 0 && this.spot(pivot);
    this.yaw -= right / 160;
    this.pitch = Math.min(Math.max(this.pitch + lower / 160, -Math.PI / 2), Math.PI / 2);
    const after = pivot >= 0 && this.spot(pivot);
    if (before && after) this.pan(before.x - after.x, before.y - after.y);
  }

  /** @param {number} id */
  centreOn(id) {
    [this.x, this.y] = this.scene.point(id, this);
  }

  /** @param {{x: number, y: number}} point @param {number} margin how far outside still counts */
  sees({ x, y }, margin) {
    return x > -margin && y > -margin && x < this.width + margin && y < this.height + margin;
  }
}
