// The proof beside the board: a row of cases for each level, with the path that play has taken through them.

import { byId, freshPen, say } from "./dom.js";
import { theme } from "./palette.js";
import { borrowingOf, lemmaOf } from "./proof-player.js";
import { addCurve } from "./wash.js";
import { count, VALUES } from "./words.js";

const PROOF_GUTTER = 86; // pixels, for the rows' labels
const EDGES_A_LEVEL = 1500;

export class ProofView {
  /** The cases passed through; -1 is the start. */
  visited = [-1];

  /** @param {import("./proof-player.js").ProofPlayer} prover */
  constructor(prover) {
    const { level } = prover.certificate.data.columns;
    this.prover = prover;
    this.stage = byId("stage", HTMLElement);
    /** The cases of each level. @type {number[][]} */
    this.rows = [];
    for (const [place, row] of level.entries()) {
      if (row >= 0) this.rows[row] ??= [];
      this.rows[row]?.push(place - 1);
    }
    new ResizeObserver(() => this.paint()).observe(this.stage);
  }

  /** @param {import("./placed.js").Placed} now @param {Record<string, string>} players */
  show(now, players) {
    const side = this.prover.sideFor(now, players) ?? this.prover.sides[0];
    const { strategy, left } = this.prover.follow(side, now);
    const here = strategy.visited.at(-1) ?? -1;
    const place =
      here < 0 ? "at its start" : `${strategy.step.target === here ? "in" : "past"} the case that has a ring`;
    const lemma = now.over ? "" : lemmaOf(strategy, now);
    const pairs = this.prover.pairing(now, players)?.pairs ?? [];
    const named = pairs.map((pair) => pair.map((cell) => now.data.names[cell]).join("–")).join(", ");
    const rest = (lemma ? ` ${lemma}` : "") + (named ? ` The pairs left: ${named}.` : "");
    say("where", left || `${borrowingOf(strategy)} ${side}’s strategy is ${place}.${rest}`.trim());
    this.visited = strategy.visited;
    this.paintTrail();
  }

  /** @param {number} number of a case */
  spot(number) {
    const { data, facts } = this.prover.certificate;
    const { clientWidth, clientHeight } = this.stage;
    const pitch = Math.min((clientHeight - 50) / Math.max(this.rows.length - 1, 1), 110);
    const x = PROOF_GUTTER + ((clientWidth - PROOF_GUTTER - 12) * data.columns.across[number + 1]) / facts.across;
    return [x, 34 + pitch * data.columns.level[number + 1]];
  }

  /** @param {number} number */
  paintOf(number) {
    const { data, facts } = this.prover.certificate;
    return number < 0 ? theme.muted : theme.fills[VALUES.indexOf(facts.claims[data.columns.caseClaim[number]].holder)];
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} from @param {number} to */
  edge(pen, from, to) {
    const [[x0, y0], [x1, y1]] = [this.spot(from), this.spot(to)];
    pen.beginPath();
    addCurve(pen, x0, y0, x1, y1);
    pen.stroke();
  }

  paint() {
    const { clientWidth, clientHeight } = this.stage;
    const { certificate } = this.prover;
    const pen = freshPen(byId("scene", HTMLCanvasElement), clientWidth, clientHeight);
    const { level } = certificate.data.columns;
    for (const [row, cases] of this.rows.entries()) {
      const edges = cases.flatMap((from) => certificate.cited(from).map((to) => [from, to]));
      const down = edges.filter(([, to]) => level[to + 1] > row);
      pen.globalAlpha = Math.min(0.8, 5 / Math.sqrt(Math.min(down.length, EDGES_A_LEVEL)));
      pen.lineWidth = 0.7;
      for (const [from, to] of down.filter((_, i) => i % Math.ceil(down.length / EDGES_A_LEVEL) === 0)) {
        pen.strokeStyle = this.paintOf(to);
        this.edge(pen, from, to);
      }
    }
    pen.globalAlpha = 1;
    pen.font = `12px ${getComputedStyle(pen.canvas).fontFamily}`;
    pen.textAlign = "right";
    pen.textBaseline = "middle";
    for (const [row, cases] of this.rows.entries()) {
      const radius = Math.min(Math.max(90 / cases.length, 1.6), 4.5);
      for (const number of cases) {
        const [x, y] = this.spot(number);
        pen.fillStyle = this.paintOf(number);
        pen.beginPath();
        pen.arc(x, y, radius, 0, 2 * Math.PI);
        pen.fill();
      }
      pen.fillStyle = theme.muted;
      pen.fillText(row ? count(cases.length, "case") : "start", PROOF_GUTTER - 8, this.spot(cases[0])[1]);
    }
    this.paintTrail();
  }

  paintTrail() {
    const pen = freshPen(byId("trail", HTMLCanvasElement), this.stage.clientWidth, this.stage.clientHeight);
    const [x, y] = this.spot(this.visited.at(-1) ?? -1);
    for (const paint of [theme.paper, theme.ink]) {
      pen.strokeStyle = paint;
      pen.lineWidth = paint === theme.ink ? 2.4 : 5;
      for (const [i, to] of this.visited.slice(1).entries()) this.edge(pen, this.visited[i], to);
      pen.beginPath();
      pen.arc(x, y, 9, 0, 2 * Math.PI);
      pen.stroke();
    }
  }
}
