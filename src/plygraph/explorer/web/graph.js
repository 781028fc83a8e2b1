// The graph beside the board. The layout is on one canvas, and the trail on another above it, so that
// hovering repaints only the second.

import { Balloon } from "./balloon.js";
import { Camera } from "./camera.js";
import { Countdown } from "./countdown.js";
import { byId, freshPen, say } from "./dom.js";
import { drawDots, LARGEST_DOT } from "./dots.js";
import { Edges } from "./edges.js";
import { listenForGestures } from "./gestures.js";
import { BoardIcons, Icons, LARGEST_ICON } from "./icons.js";
import { Layered } from "./layered.js";
import { showTip } from "./tip.js";
import { Trail } from "./trail.js";
import { count } from "./words.js";

/** @typedef {import("./dots.js").Spot} Spot */
/** @typedef {import("./position.js").Position} Position */

const SETTLE_MS = 140; // this long after the last motion, the picture is painted in full
const LIGHT_EDGES = 2500; // a graph with no more is painted in full even in motion
const SLOW_EDGES = 30_000;
const MOST_ICONS = 600;
const POINTING_PIXELS = 9;

export class GraphView {
  /** @type {Map<string, Camera>} */
  cameras = new Map();
  /** @type {Uint8Array | null} */
  lit = null;
  /** The states in sight. @type {Spot[]} */
  spots = [];
  /** @type {Trail | undefined} */
  trail;
  /** @type {Spot | undefined} */
  pointed;
  /** The timer that ends a motion, or 0 at rest. */
  moving = 0;
  zoomed = false;
  frame = 0;
  /** The state about which a drag turns the picture, or -1. */
  pivot = -1;

  /** The state whose card stays up, because it was touched or chosen by key. @type {Spot | undefined} */
  pinned;

  /** @param {import("./states.js").States} states @param {Position} start @param {(position: Position) => void} go */
  constructor(states, start, go) {
    this.now = start;
    this.go = go;
    this.states = states;
    this.edges = new Edges(states);
    this.icons = new (states.data.texts ? Icons : BoardIcons)(states);
    this.stage = byId("stage", HTMLElement);
    this.camera = this.cameraFor(states.data.offer.layouts[0]);
    byId("go-there", HTMLElement).addEventListener("click", () => this.enter());
    byId("close-tip", HTMLElement).addEventListener("click", () => this.pin(undefined));
    byId("skip", HTMLElement).addEventListener("click", () => this.stage.focus());
    byId("zoom-in", HTMLElement).addEventListener("click", () => this.zoomOnHere(2));
    byId("zoom-out", HTMLElement).addEventListener("click", () => this.zoomOnHere(0.5));
    byId("fit", HTMLElement).addEventListener("click", () => this.fit());
    byId("close-up", HTMLElement).addEventListener("click", () => this.closeUp());
    listenForGestures(this.stage, this);
    new ResizeObserver(() => this.follow()).observe(this.stage);
  }

  /** Each layout keeps its own view. @param {string} layout @returns {Camera} */
  cameraFor(layout) {
    const { states, edges } = this;
    const scene = () => {
      if (layout === "countdown") return new Countdown(states, edges);
      return layout === "layered" ? new Layered(states) : new Balloon(states, layout === "balloon3d");
    };
    const camera = this.cameras.get(layout) ?? new Camera(scene(), 1);
    this.cameras.set(layout, camera);
    return camera;
  }

  recolour() {
    this.icons.blanks.clear();
    this.repaint();
  }

  /** Gives the camera the stage's size, and lets it zoom until the most crowded state is a large icon. */
  measure() {
    const { camera, states } = this;
    camera.width = Math.max(this.stage.clientWidth, 160);
    camera.height = Math.max(this.stage.clientHeight, 160);
    const { sizes, whole } = states.data;
    const crowded = states.starts[sizes.indexOf(Math.max(...sizes))];
    camera.closest = whole ? Math.max(this.zoomFor(crowded, LARGEST_ICON), 2) : 8;
  }

  /** The zoom at which a state has room for an icon of this size. @param {number} id @param {number} size */
  zoomFor(id, size) {
    const trial = Object.assign(new Camera(this.camera.scene, 1), this.camera, { zoom: 1 });
    // In rows, the room stops growing once they are as far apart as they go.
    for (let room = 0; room < size / 2 && (room < trial.spot(id).r || trial.zoom < 8); trial.zoom *= 1.1) {
      room = trial.spot(id).r;
    }
    return trial.zoom / 1.1;
  }

  /** @param {Position} now @param {string} layout */
  show(now, layout) {
    const { whole, solved } = this.states.data;
    if (now === this.now && this.camera === this.cameraFor(layout) && this.trail) return;
    [this.now, this.camera] = [now, this.cameraFor(layout)];
    for (const button of document.querySelectorAll("[data-layout]")) {
      button.setAttribute("aria-pressed", String(button.id === layout));
    }
    say("guide", this.camera.scene.guide);
    this.lit = whole && now.id ? this.edges.reachedFrom(now.id) : null;
    const later = (this.lit?.reduce((sum, flag) => sum + flag, 0) ?? this.states.count) - 1;
    const reach =
      whole && later ? `; ${count(later, "state")} can still be reached${solved ? "" : " within the depth"}` : "";
    const fewest = now.ply - this.states.data.firstPly;
    const why = fewest < now.row ? ` (you took ${count(now.row, "move")}, but it can be reached in ${fewest})` : "";
    say("where", `You are in state ${now.id}, at ply ${now.ply}${why}${reach}.`);
    this.follow();
  }

  /** Repaints, with the current state in sight. */
  follow() {
    this.measure();
    const { camera, now } = this;
    if (camera.zoom === 1 && !this.states.data.whole) camera.y = 0; // room was made for the last position
    const spot = camera.spot(now.id);
    const hidden = !camera.sees(spot, camera.zoom > 1 ? -70 : 0) || spot.x < camera.scene.gutter;
    if (hidden) camera.centreOn(now.id);
    this.makeRoom();
    // A large graph is sketched first, so that a move never waits for it.
    if (this.edges.count > SLOW_EDGES) this.move();
    else this.repaint();
  }

  /** Moves the picture until the current board is whole, and the next ones fit beneath it. */
  makeRoom() {
    this.camera.pan(0, -new Trail(this.icons, this.camera, this.now).overflow);
  }

  fit() {
    this.camera.fit();
    this.makeRoom();
    this.repaint();
  }

  closeUp() {
    const { camera, now } = this;
    const ids = [now, ...now.next].map((position) => position.id);
    const size = Math.max(1.3 * this.icons.legible, 56);
    camera.zoom = this.states.data.whole ? Math.max(...ids.map((id) => this.zoomFor(id, size))) : 2.4;
    camera.centreOn(now.id);
    this.makeRoom();
    this.repaint();
  }

  /** @param {number} factor */
  zoomOnHere(factor) {
    const { camera, now } = this;
    if (!camera.sees(camera.spot(now.id), 0)) camera.centreOn(now.id);
    const { x, y } = camera.spot(now.id);
    camera.zoomBy(factor, x, y);
    this.follow();
  }

  /** @param {number} factor @param {number} x @param {number} y */
  zoom(factor, x, y) {
    this.zoomed = true;
    this.camera.zoomBy(factor, x, y);
    this.move();
  }

  /** @param {number} right @param {number} lower @param {boolean} slides */
  drag(right, lower, slides) {
    const { camera } = this;
    if (camera.scene.turns && !slides) {
      // Close up, turning about the tree's axis would swing everything out of sight.
      if (camera.zoom <= 1) this.pivot = -1;
      else if (camera.sees(camera.spot(this.now.id), 0)) this.pivot = this.now.id;
      else if (this.pivot < 0 || !camera.sees(camera.spot(this.pivot), 0)) {
        this.pivot = this.nearest(camera.width / 2, camera.height / 2, Infinity)?.id ?? -1;
      }
      camera.turn(right, lower, this.pivot);
    } else camera.pan(right, lower);
    this.move();
  }

  /** @param {number} x @param {number} y @param {number} slack in pixels */
  nearest(x, y, slack) {
    let [found, least] = [/** @type {Spot | undefined} */ (undefined), slack];
    /** @param {Spot} spot */
    const covers = (spot) => Math.max(Math.abs(spot.x - x), Math.abs(spot.y - y)) < Math.min(spot.r, LARGEST_ICON / 2);
    // The trail lies on top: its boards hide what is under them, and its dots win a tie.
    const board = this.trail?.spots.filter((spot) => this.trail?.isIcon(spot) && covers(spot)).at(-1);
    if (board) return board;
    for (const spots of [this.spots, this.trail?.spots ?? []]) {
      for (const spot of spots) {
        const reach = this.trail?.isIcon(spot) ? Math.min(spot.r, LARGEST_ICON / 2) : Math.min(spot.r, LARGEST_DOT);
        const gap = Math.sqrt((spot.x - x) ** 2 + (spot.y - y) ** 2) - reach;
        if (gap <= least + 1e-3) [found, least] = [spot, gap];
      }
    }
    return found;
  }

  /** @param {number} x @param {number} y */
  hover(x, y) {
    const pointed = this.moving || this.frame ? undefined : this.nearest(x, y, POINTING_PIXELS);
    if (pointed === this.pointed || (this.pinned && !pointed)) return;
    this.pinned = undefined;
    this.pointed = pointed;
    this.paintTrail();
  }

  /** A finger has no hover, so its first touch shows the card. @param {number} x @param {number} y @param {boolean} touch */
  tap(x, y, touch) {
    if (this.moving) this.settle();
    const spot = this.nearest(x, y, (touch ? 2 : 1) * POINTING_PIXELS);
    if (touch) this.pin(spot);
    else this.enter(spot);
  }

  /** @param {Spot | undefined} spot */
  pin(spot) {
    this.pinned = spot;
    this.pointed = spot;
    this.paintTrail();
  }

  /** Goes to a state: by default, the one whose card is up. */
  enter(spot = this.pinned) {
    this.pin(undefined);
    if (spot) this.go(spot.position ?? this.edges.route(this.now, spot.id));
  }

  /** Shows the card of the state one move on or back, or of the nearest one to a side. @param {number[]} direction */
  select([right, lower]) {
    if (this.moving || this.frame) this.settle();
    const { trail, edges, camera } = this;
    const from = this.pinned ?? trail?.here;
    if (!from || !trail) return;
    const { position, id } = from;
    const others = [...trail.spots, ...this.spots].filter((spot) => spot !== from && camera.sees(spot, 0));
    /** @param {Spot[]} spots @param {(spot: Spot) => number} cost */
    const least = (spots, cost) => spots.reduce((a, b) => (a && cost(a) <= cost(b) ? a : b), spots.at(0));
    if (lower) {
      const played = others.filter((spot) =>
        lower > 0 ? spot.position?.before === position : spot.position === position?.before,
      );
      const joined = new Set(this.states.data.whole ? edges[lower > 0 ? "after" : "before"](id) : []);
      const onward = position && played.length ? played : others.filter((spot) => joined.has(spot.id));
      return this.pin(least(onward, ({ x, y }) => Math.hypot(x - from.x, y - from.y)) ?? from);
    }
    // The other moves from the same position come first, and in the order of reading where they fill several rows.
    const sibling = trail.next.includes(from) ? trail.next[trail.next.indexOf(from) + right] : undefined;
    const aside = others.filter((spot) => spot.id !== id && (spot.x - from.x) * right > 0.01);
    const slope = camera.scene.flows ? 40 : 2;
    this.pin(sibling ?? least(aside, ({ x, y }) => Math.abs(x - from.x) + slope * Math.abs(y - from.y)) ?? from);
  }

  move() {
    clearTimeout(this.moving);
    this.moving = setTimeout(() => this.settle(), SETTLE_MS);
    this.repaint();
  }

  settle() {
    clearTimeout(this.moving);
    cancelAnimationFrame(this.frame);
    this.moving = 0;
    this.frame = 0;
    this.paint();
    // Zooming in on a gap would end on an empty panel.
    if (this.zoomed && !this.spots.length && !this.trail?.spots.some((spot) => this.camera.sees(spot, 0)))
      this.follow();
    this.zoomed = false;
  }

  repaint() {
    this.stage.setAttribute("aria-busy", "true");
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      this.paint();
    });
  }

  paint() {
    this.measure();
    const { camera, states, edges, lit, icons } = this;
    const quick = Boolean(this.moving) && edges.count > LIGHT_EDGES;
    const pen = freshPen(byId("scene", HTMLCanvasElement), camera.width, camera.height, quick ? 1 : undefined);
    /** @param {Spot[]} spots */
    const drawStates = (spots) => {
      const roomy = spots.filter((spot) => 2 * spot.r >= icons.legible);
      const boards = roomy.length <= MOST_ICONS ? roomy : [];
      drawDots(frame, boards.length ? spots.filter((spot) => 2 * spot.r < icons.legible) : spots);
      boards.sort((a, b) => (b.mist ?? 0) - (a.mist ?? 0));
      for (const spot of boards) icons.framed(pen, spot, lit && !lit[spot.id] ? 0.3 : 1);
    };
    this.trail = new Trail(icons, camera, this.now);
    /** @type {import("./camera.js").Frame} */
    const frame = { pen, camera, states, edges, lit, quick, shelves: this.trail.shelves, drawStates };
    this.spots = camera.scene.paint(frame);
    this.pointed = undefined;
    this.pinned = undefined;
    this.paintTrail();
    this.stage.setAttribute("aria-busy", String(Boolean(this.moving)));
  }

  paintTrail() {
    const { camera, pointed } = this;
    const pen = freshPen(byId("trail", HTMLCanvasElement), camera.width, camera.height);
    const neighbours =
      pointed && this.states.data.whole ? [...this.edges.before(pointed.id), ...this.edges.after(pointed.id)] : [];
    this.trail?.paint(
      pen,
      pointed,
      neighbours.map((id) => camera.spot(id)),
    );
    this.stage.style.cursor = pointed ? "pointer" : "";
    const isLost = Boolean(pointed && !pointed.position && this.lit && !this.lit[pointed.id]);
    showTip(this.icons, camera, pointed, { isPinned: Boolean(this.pinned), isLost });
  }
}
