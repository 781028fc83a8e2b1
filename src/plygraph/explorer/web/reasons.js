// Says why the last move was made. It is worked out from the position, so it is the same however that was reached.

import { completedLines, Placed } from "./placed.js";
import { count, lineName, listed, opponent } from "./words.js";

/** @typedef {import("./position.js").Position} Position */

/**
 * @typedef {object} Purpose What a player meant by a move.
 * @property {string} does to follow the move's name, such as "answers 7, its pair"; or ""
 * @property {string} plan whole sentences
 * @property {string} [otherwise] in place of `does`, if the move did nothing else that can be told
 *
 * @typedef {object} Reason
 * @property {string} text
 * @property {number[]} lines to be drawn
 * @property {number[]} cells that are threatened
 * @property {{holder: string, pairs: number[][]}} [pairing] that a proof is following
 */

/** Whether this player wins by making a line with their own marks.
 * @param {import("./data.js").Data} data @param {string} player */
export function racesFor(data, player) {
  return data.ownMarks && !data.scored && data.lineWinner[player] === player;
}

/** A player's lines on which the other has no mark, each with its empty cells. @param {Placed} position @param {string} player */
export function liveLines({ data, board }, player) {
  return data.lines.flatMap((cells, line) => {
    const need = cells.filter((cell) => board[cell] !== player);
    const isLive = data.makers[line].includes(player) && need.every((cell) => board[cell] === ".");
    return isLive && racesFor(data, player) ? [{ line, need }] : [];
  });
}

/** The lines that a player would complete with one move, if there is time for one. @param {Placed} position @param {string} player */
export function threatsOf(position, player) {
  const { data, ply } = position;
  const end = Math.min(data.firstPly + (data.depth ?? Infinity), ply + position.board.split(".").length - 1);
  if (position.over || !data.turns.slice(ply, end).includes(player)) return [];
  return liveLines(position, player).filter(({ need }) => need.length === 1 && position.landing(need[0]) === need[0]);
}

/** What a move did to the lines, as clauses. @param {Placed} position @param {Placed} before */
function effects(position, before) {
  const { data, cell } = position;
  const player = before.mover;
  const made = completedLines(data, position.board).filter((line) => data.lines[line].includes(cell));
  if (made.length)
    return { clauses: [`completes ${listed(made.map((n) => lineName(data, n)))}`], lines: [], cells: [] };
  const blocked = threatsOf(before, opponent(player)).filter(({ need }) => need[0] === cell);
  const [earlier, standing] = [before, position].map((each) => threatsOf(each, player));
  const threats = standing.some(({ line }) => earlier.every((other) => other.line !== line)) ? standing : [];
  const cells = [...new Set(threats.map(({ need }) => need[0]))];
  const clauses = [
    blocked.length ? `blocks ${listed(blocked.map(({ line }) => lineName(data, line)))}` : "",
    cells.length ? `threatens ${cells.length === 2 ? "both " : ""}${listed(cells.map((n) => data.names[n]))}` : "",
  ];
  return { clauses: clauses.filter(Boolean), lines: [...blocked, ...threats].map(({ line }) => line), cells };
}

/** Of a move that neither threatens nor blocks. @param {Placed} position @param {Placed} before */
function quietClause({ data, cell }, before) {
  const [player, other] = [before.mover, opponent(before.mover)];
  const [own, spoiled] = [player, other].map(
    (side) => liveLines(before, side).filter(({ need }) => need.includes(cell)).length,
  );
  const noun = data.areChains ? "chain" : "line";
  const clauses = [
    racesFor(data, player) ? `lies on ${own ? count(own, noun) : `no ${noun}`} open to ${player}` : "",
    racesFor(data, other) ? `spoils ${spoiled ? count(spoiled, noun) : `no ${noun}`} for ${other}` : "",
  ];
  return clauses.filter(Boolean).join(", and ");
}

/** @param {Position} position */
function repetition({ repeats, data }) {
  if (!repeats) return "";
  const when = repeats.before ? `after move ${repeats.row}, ${repeats.move}` : "at the start";
  return `This position has been seen before, ${when}.${data.puzzle ? "" : " Play that never ends is a draw."}`;
}

/** @param {import("./match.js").Match} match @returns {Reason} */
export function reasonFor({ now, settings, computers, isSecret }) {
  const { before } = now;
  const pairing = now instanceof Placed && !isSecret ? computers.proof?.pairing(now, settings.players) : undefined;
  if (!(now instanceof Placed && before instanceof Placed))
    return { text: repetition(now), lines: [], cells: [], pairing };
  const byList = settings.players[before.mover] === "heuristic" ? computers.heuristic : undefined;
  // Beside the values, the proof speaks only when it plays.
  const prover = !now.data.solved || Object.values(settings.players).includes("proof") ? computers.proof : undefined;
  const purpose = byList?.purpose(now) ?? prover?.purpose(now, settings.players);
  // Where the hints are hidden, a threat is for the player to see.
  if (isSecret) return { text: purpose?.does ? `${now.move} ${purpose.does}.` : "", lines: [], cells: [] };
  const { clauses, lines, cells } = effects(now, before);
  const does = [purpose?.does ?? "", ...clauses].filter(Boolean).join(", and ") || quietClause(now, before);
  const plain = now.over ? "ends the game" : (purpose?.otherwise ?? "");
  const last = does || plain ? `${now.move} ${does || plain}.` : "";
  return { text: `${last} ${purpose?.plan ?? ""}`.trim(), lines, cells, pairing };
}
