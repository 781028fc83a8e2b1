// The words beside the board: whose turn it is, the moves so far, and the table of legal moves.

import { byId, html, onSingleClick, say } from "./dom.js";
import { Moved } from "./moved.js";
import { completedLines } from "./placed.js";
import {
  atBest,
  computerAs,
  count,
  lineName,
  listed,
  marginText,
  outcomeText,
  outlookText,
  RESULTS,
  signed,
  VALUES,
} from "./words.js";

/** @typedef {import("./board.js").Hints} Hints */
/** @typedef {import("./match.js").Match} Match */
/** @typedef {import("./position.js").Position} Position */

/** Why a game without cells is over. @param {Position} now */
function endOfListed({ data, id, mover, move }) {
  if (data.columns.stuck[id]) return data.puzzle ? "No move is left." : `${mover} can’t move.`;
  return move && `By the rules, ${move} ends it.`;
}

/** @param {Position} now @param {Hints} hints */
function outlook(now, hints) {
  const { data } = now;
  if (now.over && data.scores) return `In the end, ${marginText(now.score, "is ahead")}.`;
  if (now.over && data.texts) return endOfListed(now);
  if (now.over) {
    const lines = completedLines(data, now.board);
    const marks = lines.map((line) => now.board[data.lines[line][0]]);
    if (data.scored) {
      const [x, o] = [..."XO"].map((mark) => marks.filter((own) => own === mark).length);
      return `The board is full. X has ${count(x, "line")}, and O has ${o}.`;
    }
    if (!lines.length && data.movement) return `${now.mover} can’t move.`;
    const noun = data.areChains ? "chain" : "line";
    if (!lines.length) return `The board is full, and ${data.lineWinner.O ? "nobody has a" : "X has no"} ${noun}.`;
    const maker = data.ownMarks ? marks[0] : data.turns[now.ply - 1];
    const named = lines.slice(0, 2).map((line) => lineName(data, line));
    const made = lines.length > 2 ? count(lines.length, noun) : named.join(" and ");
    return `${maker} made ${made}${maker === VALUES[now.value] ? "" : `, and ${data.lineWinner.X === data.lineWinner.O ? `any ${noun} wins for X` : `a ${noun} loses`}`}.`;
  }
  if (!hints.value) return "";
  if (data.scores) return `${atBest()}, ${marginText(now.score)}.`;
  return `${atBest()}, ${outlookText(now.value, hints.left ? now.left : Number.NaN)}.`;
}

/** @param {Match} match @param {Hints} hints */
export function showStatus(match, hints) {
  const { now } = match;
  const slides = now instanceof Moved && now.slides && !match.computerMoves(now);
  const how = hints.held < 0 ? " a piece" : ` from ${now.data.names[hints.held]}`;
  const mover = now.data.puzzle ? "Choose a move." : `${now.mover} to move${slides ? how : ""}.`;
  const turn = now.next.length ? mover : `${now.states ? "The graph" : "Play"} stops here.`;
  say("turn", now.over ? `Game over: ${outcomeText(now.value)}.` : turn);
  say("outlook", outlook(now, hints));
  // Unlike `disabled`, this lets a button keep the keyboard's focus.
  byId("undo", HTMLElement).setAttribute("aria-disabled", String(match.trace.at === 0));
  byId("redo", HTMLElement).setAttribute("aria-disabled", String(!match.canRedo));
  byId("resume", HTMLElement).hidden = !match.paused;
  say("resume", `Let ${computerAs(now.mover)} move`);
  const { mistake, puzzle } = match;
  byId("retry", HTMLElement).hidden = !mistake || (match.isSecret && !puzzle);
  say("retry", puzzle ? "Try again" : `Try again from before ${mistake?.move}`);
}

/** A puzzle's task, and how it is going. @param {Match} match */
export function showPuzzle({ puzzle, now }) {
  const isSolved = Boolean(puzzle?.isSolved(now));
  say("task", puzzle?.task ?? "");
  say("verdict", puzzle?.verdict(now) ?? "");
  byId("verdict", HTMLElement).classList.toggle("solved", isSolved);
  byId("answer", HTMLElement).hidden = !puzzle || isSolved;
  const { puzzles = [] } = now.data;
  const place = puzzle?.listing ? puzzles.indexOf(puzzle.listing) + 1 : 0;
  const onward = byId("next-puzzle", HTMLAnchorElement);
  onward.hidden = !(isSolved && place && puzzles[place]);
  onward.href = `?puzzle=${place + 1}`;
}

/** Says what the hints and the ties on the board mean.
 * @param {Position} now @param {Hints} hints @param {boolean} shortened @param {import("./reasons.js").Reason} reason */
export function showKey(now, hints, shortened, { pairing }) {
  const parts = [
    hints.value && "the value under perfect play (★ is best)",
    hints.left && "the moves then left",
    hints.chance && `${now.mover}’s chance of winning in random play`,
  ].filter((part) => typeof part === "string");
  const brief =
    "A small cell says less: a win or a loss is the mover’s, and its colour is the winner’s. The table has it all. ";
  const lifting =
    now instanceof Moved && now.slides
      ? "Choose a piece, which has the colour of its best move, and then a cell. "
      : "";
  const key = `${hints.value ? lifting : ""}For a move there, a cell shows ${listed(parts)}. ${shortened && hints.value ? brief : ""}`;
  const ties = pairing?.pairs.length
    ? `A tie joins a pair: ${pairing.holder} answers either cell with the other. `
    : "";
  say("key", (parts.length && now.next.length ? key : "") + ties + now.data.remark);
}

/** Replaces an element's contents. Its buttons are one stop for Tab, within which the arrows move.
 * @param {HTMLElement} element @param {HTMLElement[]} children */
export function refill(element, children) {
  const buttons = () => [...element.querySelectorAll("button")];
  const place = buttons().findIndex((button) => button.matches(":focus"));
  element.replaceChildren(...children);
  const all = buttons();
  const stop = all[Math.max(place, 0)] ?? all.at(-1);
  for (const [i, button] of all.entries()) {
    button.tabIndex = button === stop ? 0 : -1;
    button.addEventListener("keydown", (event) => {
      const step = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 }[event.key];
      if (!step || event.altKey || event.metaKey) return;
      event.preventDefault();
      all[i + step]?.focus();
    });
  }
  if (place >= 0) stop?.focus({ preventScroll: true });
}

/** A puzzle that has no solution has no best move. @param {Position} now */
export function starred(now) {
  return now.data.puzzle && !now.data.scores && VALUES[now.value] !== "X" ? [] : now.best;
}

/** Of a move that is not best. @param {Position} next */
function merit({ data, blunder, value }) {
  if (data.puzzle) return VALUES[value] === "X" && !data.scores ? "longer" : "";
  return blunder ? "blunder" : "keeps value";
}

/** @param {() => void} act @param {(Node | string)[]} label */
export function action(act, ...label) {
  const button = html("button", { type: "button" }, ...label);
  onSingleClick(button, act);
  return button;
}

/** @param {Match} match */
export function showPlayed(match) {
  const [{ puzzle, isSecret }, { path }] = [match, match.last];
  const first = puzzle?.start.row ?? 0;
  const items = path.slice(first).map((position) => {
    const blunder = position.blunder && position.row > first && (!isSecret || position === puzzle?.mistake(position));
    const remark = blunder ? [html("em", {}, ` threw away ${position.loss}`)] : [];
    const act = () => (blunder && match.isMistake(position) ? match.retry(position) : match.review(position));
    const button = action(act, position.row > first ? position.move : "start", ...remark);
    button.classList.toggle("blunder", blunder);
    button.classList.toggle("undone", position.row > match.now.row);
    if (position === match.now) button.setAttribute("aria-current", "step");
    return html("li", {}, button);
  });
  const setUp = path.slice(1, first + 1).map(({ move }) => move);
  say("set-up", setUp.length ? `The puzzle starts after ${setUp.join(" ")}.` : "");
  refill(byId("played", HTMLElement), items);
}

/** @param {Match} match @param {Hints} hints */
export function showOptions(match, hints) {
  const { now } = match;
  const best = starred(now);
  /** @type {[boolean, string, string, (next: Position) => string][]} */
  const columns = [
    [hints.value, "value", "value", (next) => RESULTS[next.value]],
    [hints.value && Boolean(now.data.scores), "number score", "score", (next) => signed(next.score)],
    [hints.value, "remark", "", (next) => (best.includes(next) ? "★\u00a0best" : merit(next))],
    [hints.left, "number left", "moves left", (next) => (Number.isNaN(next.left) ? "–" : String(next.left))],
    [hints.chance, "number p-x", now.data.puzzle ? "solved" : "X wins", (next) => next.chances[0]],
    [hints.chance && !now.data.puzzle, "number p-o", "O wins", (next) => next.chances[1]],
    [hints.chance && !now.data.puzzle && now.data.endsDrawn, "number p-draw", "draw", (next) => next.chances[2]],
  ];
  const shown = columns.filter(([wanted]) => wanted);
  const perfect = shown.filter(([, kind]) => !kind.includes(" p-")).length;
  const head = html(
    "thead",
    {},
    html(
      "tr",
      {},
      html("th", { rowspan: 2, scope: "col" }, "move"),
      ...(perfect ? [html("th", { colspan: perfect }, now.data.puzzle ? "at best" : "perfect play")] : []),
      ...(hints.chance ? [html("th", { colspan: shown.length - perfect, class: "number" }, "random play")] : []),
    ),
    html("tr", {}, ...shown.map(([, kind, title]) => html("th", { class: kind, scope: "col" }, title))),
  );
  const rows = now.next.map((next) =>
    html(
      "tr",
      {},
      html(
        "th",
        { scope: "row" },
        action(() => match.play(next), next.move),
      ),
      ...shown.map(([, kind, , text]) => html("td", { class: kind }, text(next))),
    ),
  );
  byId("choices", HTMLElement).hidden = !rows.length;
  refill(byId("options", HTMLElement), [head, html("tbody", {}, ...rows)]);
}

/** Lights the steps that choose a person's next move, or else those by which the heuristic chose its last.
 * @param {Match} match */
export function showSteps({ now, settings, computers: { heuristic }, isSecret }) {
  if (!heuristic) return;
  const advises = !isSecret && settings.players[now.mover] === "human" && now.next.length > 0;
  const advised = advises && now.data.offer.players[now.mover].includes("heuristic") ? heuristic.move(now) : undefined;
  const chosen = settings.players[now.before?.mover ?? ""] === "heuristic" ? now : advised;
  const used = (chosen && heuristic.stepsTo(chosen)) || [];
  for (const [i, step] of [...document.querySelectorAll("#steps li")].entries())
    step.classList.toggle("lit", used.includes(i));
  say("advice", advised ? heuristic.advice(advised) : "");
}
