// The words beside the board: whose turn it is, the moves so far, and the table of legal moves.

import { byId, html, onSingleClick, say } from "./dom.js";
import { Moved } from "./moved.js";
import { completedLines } from "./placed.js";
import { count, lineName, listed, marginText, outcomeText, outlookText, RESULTS, signed, VALUES } from "./words.js";

/** @typedef {import("./board.js").Hints} Hints */
/** @typedef {import("./match.js").Match} Match */
/** @typedef {import("./position.js").Position} Position */

/** @param {Position} now @param {Hints} hints */
function outlook(now, hints) {
  const { data } = now;
  if (now.over && data.scores) return `In the end, ${marginText(now.score, "is ahead")}.`;
  if (now.over && data.texts) return "";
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
  if (data.scores) return `With perfect play, ${marginText(now.score)}.`;
  return `With perfect play, ${outlookText(now.value, hints.left ? now.left : Number.NaN)}.`;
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
  byId("redo", HTMLElement).setAttribute("aria-disabled", String(match.trace.at === match.trace.games.length - 1));
  byId("resume", HTMLElement).hidden = !match.paused;
  say("resume", `Let ${now.mover} move`);
  const { mistake } = match;
  byId("retry", HTMLElement).hidden = !mistake || match.isSecret;
  say("retry", `Try again from before ${mistake?.move}`);
}

/** Says what the hints in the cells mean. @param {Position} now @param {Hints} hints @param {boolean} shortened */
export function showKey(now, hints, shortened) {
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
  say("key", (parts.length && now.next.length ? key : "") + now.data.remark);
}

/** Replaces an element's contents. Its buttons are one stop for Tab, within which the arrows move.
 * @param {HTMLElement} element @param {HTMLElement[]} children */
function refill(element, children) {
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
function starred(now) {
  return now.data.puzzle && !now.data.scores && VALUES[now.value] !== "X" ? [] : now.best;
}

/** @param {() => void} act @param {(Node | string)[]} label */
function action(act, ...label) {
  const button = html("button", { type: "button" }, ...label);
  onSingleClick(button, act);
  return button;
}

/** @param {Match} match */
export function showPlayed(match) {
  const items = match.last.path.map((position) => {
    const blunder = position.blunder && !match.isSecret;
    const remark = blunder ? [html("em", {}, ` threw away ${position.loss}`)] : [];
    const act = () => (blunder && match.isMistake(position) ? match.retry(position) : match.review(position));
    const button = action(act, position.move || "start", ...remark);
    button.classList.toggle("blunder", blunder);
    button.classList.toggle("undone", position.row > match.now.row);
    if (position === match.now) button.setAttribute("aria-current", "step");
    return html("li", {}, button);
  });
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
    [
      hints.value,
      "remark",
      "",
      (next) => (best.includes(next) ? "★\u00a0best" : next.blunder ? "blunder" : "keeps value"),
    ],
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
      ...(perfect ? [html("th", { colspan: perfect }, "perfect play")] : []),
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

/** Where there is no board to click, the moves are buttons beside the position. @param {Match} match @param {Hints} hints */
export function showMoves(match, hints) {
  const { now } = match;
  const buttons = now.next.map((next) => {
    const button = action(
      () => match.play(next),
      next.move,
      hints.value && now.data.scores ? `\u00a0(${signed(next.score)})` : "",
      hints.value && starred(now).includes(next) ? "\u00a0★" : "",
    );
    button.dataset.value = hints.value ? VALUES[next.value] : "";
    return button;
  });
  refill(byId("moves", HTMLElement), buttons);
}

/** Lights the steps by which a heuristic chose the last move. @param {Match} match */
export function showSteps({ now, settings, computers }) {
  const isUsed = settings.players[now.before?.mover ?? ""] === "heuristic";
  const used = (isUsed && computers.heuristic?.stepsTo(now)) || [];
  for (const [i, step] of [...document.querySelectorAll("#steps li")].entries())
    step.classList.toggle("lit", used.includes(i));
  document.getElementById("steps")?.toggleAttribute("hidden", !Object.values(settings.players).includes("heuristic"));
}
