// The words beside the board: whose turn it is, the moves so far, and the table of legal moves.

import { byId, html, say } from "./dom.js";
import { completedLines } from "./position.js";
import { count, outcomeText, outlookText, RESULTS, VALUES } from "./words.js";

/** @typedef {import("./board.js").Hints} Hints */
/** @typedef {import("./match.js").Match} Match */
/** @typedef {import("./position.js").Position} Position */

/** @param {Position} now @param {Hints} hints */
function outlook(now, hints) {
  const { data } = now.states;
  if (now.over) {
    const lines = completedLines(data, now.board).map((line) => data.lines[line]);
    if (data.scored) {
      const [x, o] = [..."XO"].map((mark) => lines.filter((line) => now.board[line[0]] === mark).length);
      return `The board is full. X has ${count(x, "line")}, and O has ${o}.`;
    }
    if (!lines.length) return "The board is full.";
    const maker = data.ownMarks ? now.board[lines[0][0]] : data.turns[now.ply - 1];
    const named = lines.slice(0, 2).map((line) => line.map((cell) => data.names[cell]).join("–"));
    const made = lines.length > 2 ? count(lines.length, "line") : named.join(" and ");
    return `${maker} made ${made}${maker === VALUES[now.value] ? "" : ", and a line loses"}.`;
  }
  if (!hints.value) return "";
  return `With perfect play, ${hints.left ? outlookText(now.value, now.left) : RESULTS[now.value].replace("draw", "a draw")}.`;
}

/** @param {Match} match @param {Hints} hints */
export function showStatus(match, hints) {
  const { now } = match;
  const turn = now.next.length ? `${now.mover} to move.` : "The graph stops here.";
  say("turn", now.over ? `Game over: ${outcomeText(now.value)}.` : turn);
  say("outlook", outlook(now, hints));
  // Unlike `disabled`, this lets a button keep the keyboard's focus.
  byId("undo", HTMLElement).setAttribute("aria-disabled", String(now === match.start));
  byId("redo", HTMLElement).setAttribute("aria-disabled", String(now === match.last));
  byId("resume", HTMLElement).hidden = !match.paused;
  say("resume", `Let ${now.mover} move`);
}

/** Says what the hints in the cells mean. @param {Position} now @param {Hints} hints @param {boolean} shortened */
export function showKey(now, hints, shortened) {
  const parts = [
    hints.value && "the value under perfect play (★ is best)",
    hints.left && "the moves then left",
    hints.chance && `${now.mover}’s chance of winning in random play`,
  ].filter((part) => typeof part === "string");
  const brief = `In a small cell, ${hints.left ? "X:3 is “X wins, 3 left”, and " : ""}= is a draw. `;
  const key = `For a move there, a cell shows ${new Intl.ListFormat("en").format(parts)}. ${shortened && hints.value ? brief : ""}`;
  say("key", (parts.length && now.next.length ? key : "") + now.states.data.remark);
}

/** Replaces an element's contents, and keeps the keyboard's place among its buttons.
 * @param {HTMLElement} element @param {HTMLElement[]} children */
function refill(element, children) {
  const buttons = () => [...element.querySelectorAll("button")];
  const place = buttons().findIndex((button) => button.matches(":focus"));
  element.replaceChildren(...children);
  if (place >= 0) (buttons()[place] ?? buttons().pop())?.focus({ preventScroll: true });
}

/** @param {() => void} act @param {(Node | string)[]} label */
function action(act, ...label) {
  const button = html("button", { type: "button" }, ...label);
  button.addEventListener("click", act);
  return button;
}

/** @param {Match} match */
export function showPlayed(match) {
  const items = match.last.path.map((position) => {
    const remark = position.blunder ? [html("em", {}, ` threw away ${position.loss}`)] : [];
    const button = action(() => match.go(position), position.move || "start", ...remark);
    button.classList.toggle("blunder", position.blunder);
    button.classList.toggle("undone", position.row > match.now.row);
    if (position === match.now) button.setAttribute("aria-current", "step");
    return html("li", {}, button);
  });
  refill(byId("played", HTMLElement), items);
}

/** @param {Match} match @param {Hints} hints */
export function showOptions(match, hints) {
  const { now } = match;
  const { best } = now;
  /** @type {[boolean, string, string, (next: Position) => string][]} */
  const columns = [
    [hints.value, "value", "value", (next) => RESULTS[next.value]],
    [
      hints.value,
      "remark",
      "",
      (next) => (best.includes(next) ? "★\u00a0best" : next.blunder ? "blunder" : "keeps value"),
    ],
    [hints.left, "number left", "moves left", (next) => String(next.left)],
    [hints.chance, "number p-x", "X wins", (next) => now.states.chances(next.id)[0]],
    [hints.chance, "number p-o", "O wins", (next) => now.states.chances(next.id)[1]],
    [hints.chance, "number p-draw", "draw", (next) => now.states.chances(next.id)[2]],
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
      ...(hints.chance ? [html("th", { colspan: 3, class: "number" }, "random play")] : []),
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
        action(() => match.play(next.cell, next.mark), next.move),
      ),
      ...shown.map(([, kind, , text]) => html("td", { class: kind }, text(next))),
    ),
  );
  byId("choices", HTMLElement).hidden = !rows.length;
  refill(byId("options", HTMLElement), [head, html("tbody", {}, ...rows)]);
}
