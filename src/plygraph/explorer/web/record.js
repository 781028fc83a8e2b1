// The words beside the board: whose turn it is, the moves so far, and the table of legal moves.

import { byId, html, onSingleClick, say } from "./dom.js";
import { completedLines } from "./placed.js";
import { count, outcomeText, outlookText, RESULTS, VALUES } from "./words.js";

/** @typedef {import("./board.js").Hints} Hints */
/** @typedef {import("./match.js").Match} Match */
/** @typedef {import("./position.js").Position} Position */

/** @param {Position} now @param {Hints} hints */
function outlook(now, hints) {
  const { data } = now;
  if (now.over && data.texts) return "";
  if (now.over) {
    const lines = completedLines(data, now.board).map((line) => data.lines[line]);
    if (data.scored) {
      const [x, o] = [..."XO"].map((mark) => lines.filter((line) => now.board[line[0]] === mark).length);
      return `The board is full. X has ${count(x, "line")}, and O has ${o}.`;
    }
    if (!lines.length) return `The board is full, and ${data.lineWinner.O ? "nobody has a" : "X has no"} line.`;
    const maker = data.ownMarks ? now.board[lines[0][0]] : data.turns[now.ply - 1];
    const named = lines.slice(0, 2).map((line) => line.map((cell) => data.names[cell]).join("–"));
    const made = lines.length > 2 ? count(lines.length, "line") : named.join(" and ");
    return `${maker} made ${made}${maker === VALUES[now.value] ? "" : `, and ${data.lineWinner.X === data.lineWinner.O ? "any line wins for X" : "a line loses"}`}.`;
  }
  if (!hints.value) return "";
  return `With perfect play, ${outlookText(now.value, hints.left ? now.left : Number.NaN)}.`;
}

/** With the value's hint off, nothing gives it away until the game ends. @param {Match} match @param {Hints} hints */
export function isSecret(match, hints) {
  return match.now.data.solved && !hints.value && !match.last.over;
}

/** @param {Match} match @param {Hints} hints */
export function showStatus(match, hints) {
  const { now } = match;
  const mover = now.data.puzzle ? "Choose a move." : `${now.mover} to move.`;
  const turn = now.next.length ? mover : `${now.states ? "The graph" : "Play"} stops here.`;
  say("turn", now.over ? `Game over: ${outcomeText(now.value)}.` : turn);
  say("outlook", outlook(now, hints));
  // Unlike `disabled`, this lets a button keep the keyboard's focus.
  byId("undo", HTMLElement).setAttribute("aria-disabled", String(now === match.start && match.jumped?.to !== now));
  byId("redo", HTMLElement).setAttribute("aria-disabled", String(now === match.last));
  byId("resume", HTMLElement).hidden = !match.paused;
  say("resume", `Let ${now.mover} move`);
  const { mistake } = match;
  byId("retry", HTMLElement).hidden = !mistake || isSecret(match, hints);
  say("retry", `Try again from before ${mistake?.move}`);
}

/** Says what the hints in the cells mean. @param {Position} now @param {Hints} hints @param {boolean} shortened */
export function showKey(now, hints, shortened) {
  const parts = [
    hints.value && "the value under perfect play (★ is best)",
    hints.left && "the moves then left",
    hints.chance && `${now.mover}’s chance of winning in random play`,
  ].filter((part) => typeof part === "string");
  const brief = "A small cell says less, and X or O alone is the winner. The table has it all. ";
  const key = `For a move there, a cell shows ${new Intl.ListFormat("en").format(parts)}. ${shortened && hints.value ? brief : ""}`;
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

/** @param {() => void} act @param {(Node | string)[]} label */
function action(act, ...label) {
  const button = html("button", { type: "button" }, ...label);
  onSingleClick(button, act);
  return button;
}

/** @param {Match} match @param {Hints} hints */
export function showPlayed(match, hints) {
  const items = match.last.path.map((position) => {
    const blunder = position.blunder && !isSecret(match, hints);
    const remark = blunder ? [html("em", {}, ` threw away ${position.loss}`)] : [];
    const act = () => (blunder && match.isMistake(position) ? match.retry(position) : match.go(position));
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
  const best = now.data.puzzle && VALUES[now.value] !== "X" ? [] : now.best;
  /** @type {[boolean, string, string, (next: Position) => string][]} */
  const columns = [
    [hints.value, "value", "value", (next) => RESULTS[next.value]],
    [
      hints.value,
      "remark",
      "",
      (next) => (best.includes(next) ? "★\u00a0best" : next.blunder ? "blunder" : "keeps value"),
    ],
    [hints.left, "number left", "moves left", (next) => (Number.isNaN(next.left) ? "–" : String(next.left))],
    [hints.chance, "number p-x", now.data.puzzle ? "solved" : "X wins", (next) => next.chances[0]],
    [hints.chance && !now.data.puzzle, "number p-o", "O wins", (next) => next.chances[1]],
    [hints.chance && !now.data.puzzle, "number p-draw", "draw", (next) => next.chances[2]],
  ];
  const shown = columns.filter(([wanted]) => wanted);
  const perfect = 2 * Number(hints.value) + Number(hints.left);
  const head = html(
    "thead",
    {},
    html(
      "tr",
      {},
      html("th", { rowspan: 2, scope: "col" }, "move"),
      ...(perfect ? [html("th", { colspan: perfect }, "perfect play")] : []),
      ...(hints.chance ? [html("th", { colspan: now.data.puzzle ? 1 : 3, class: "number" }, "random play")] : []),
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
