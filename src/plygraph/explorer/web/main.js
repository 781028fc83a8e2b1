// Starts the explorer, and joins its controls to the match.

import { ArgumentView } from "./argument.js";
import { BoardView } from "./board.js";
import { unpack } from "./data.js";
import { byId, say } from "./dom.js";
import { GraphView } from "./graph.js";
import { Listed } from "./listed.js";
import { Match } from "./match.js";
import { Moved, MovingStates } from "./moved.js";
import { readTheme } from "./palette.js";
import { Placed } from "./placed.js";
import { computersFor } from "./players.js";
import { ProofView } from "./proof-view.js";
import { reasonFor } from "./reasons.js";
import { showKey, showOptions, showPlayed, showPuzzle, showStatus, showSteps } from "./record.js";
import { Boards, States } from "./states.js";
import { TextBoard } from "./text-board.js";
import { lineName, speakOf } from "./words.js";

/** @typedef {import("./data.js").Data} Data */

/** @param {Data} data */
function startOf(data) {
  const [{ movement }, hasStates] = [data, "evaluation" in data.columns];
  if (data.texts) return new Listed(new States(data));
  if (movement) return new Moved(data, movement, hasStates ? new MovingStates(data, movement) : null);
  return new Placed(data, hasStates ? new Boards(data) : null);
}

/** @param {Data} data @param {BoardView[]} boards */
function stepThroughLines(data, boards) {
  const { length } = data.lines;
  let line = -1; // none, which comes between the last and the first
  /** @param {number} step */
  const go = (step) => {
    line = ((line + 1 + step + length + 1) % (length + 1)) - 1;
    for (const board of boards) board.stepTo(line);
    const hint = "Point at a cell, or hold it, for its lines.";
    say("line-shown", line < 0 ? hint : `Line ${line + 1} of ${length}: ${lineName(data, line)}`);
  };
  byId("line-back", HTMLElement).addEventListener("click", () => go(-1));
  byId("line-next", HTMLElement).addEventListener("click", () => go(1));
  go(0);
}

/** Makes the settings' controls change the match. Returns a function that sets them from it. @param {Match} match */
function joinSettings(match) {
  const { hints, players } = match.start.data.offer;
  const boxes = Object.keys(hints).map((hint) => ({ hint, box: byId(`show-${hint}`, HTMLInputElement) }));
  const lists = Object.keys(players).map((side) => ({ side, list: byId(`player-${side}`, HTMLSelectElement) }));
  for (const { hint, box } of boxes) {
    box.addEventListener("change", () => match.set({ hints: { ...match.settings.hints, [hint]: box.checked } }));
  }
  for (const { side, list } of lists) {
    list.addEventListener("change", () => match.set({ players: { ...match.settings.players, [side]: list.value } }));
  }
  for (const button of document.querySelectorAll("[data-layout]")) {
    button.addEventListener("click", () => match.set({ layout: button.id }));
  }
  return () => {
    const isPuzzling = Boolean(match.puzzle) && !match.settings.hints.value;
    for (const { hint, box } of boxes) {
      box.checked = match.hints[hint];
      box.disabled = isPuzzling && (hint === "left" || hint === "chance");
    }
    for (const { side, list } of lists) list.value = match.settings.players[side];
  };
}

/** @param {Match} match */
function joinButtons(match) {
  for (const name of /** @type {const} */ (["undo", "redo", "reset", "resume", "retry", "answer"])) {
    byId(name, HTMLElement).addEventListener("click", () => match[name]());
  }
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target instanceof HTMLSelectElement) return;
    if (event.key.toLowerCase() === "u") match.undo();
    if (event.key.toLowerCase() === "r") match.redo();
  });
}

/** @param {Data} data */
function explore(data) {
  speakOf(data);
  const start = startOf(data);
  const computers = computersFor(data);
  const match = new Match(start, computers, (message) => {
    held = -1;
    show(message);
  });
  const graph = start.states && new GraphView(start.states, start, (position) => match.jump(position));
  const cases = data.argument ? undefined : computers.proof && new ProofView(computers.proof);
  const argument = data.argument && new ArgumentView(data.argument, computers.proof, (link) => match.open(link));
  const textBoard = data.texts && new TextBoard(match);
  const boards = data.drawings.map((_, number) => new BoardView(data, number, chooseCell));
  const holder = byId("board", HTMLElement);
  holder.append(...boards.map((board) => board.figure));
  holder.classList.toggle("sphere", boards.length > 1);
  if (boards.length) stepThroughLines(data, boards);
  const showSettings = joinSettings(match);
  joinButtons(match);

  /** The cell of the piece that has been picked up, if one has. */
  let held = -1;

  /** The hints, and what the mover has chosen so far. @returns {import("./board.js").Hints} */
  function hints() {
    const { value, left, chance, lines } = match.hints;
    const mark = document.querySelector("[name=mark]:checked")?.getAttribute("value") ?? "X";
    return { value, left, chance, lines, mark, held };
  }

  /** @param {number} cell -1 puts a piece down again */
  function chooseCell(cell) {
    const [now, choice] = [/** @type {Placed | Moved} */ (match.now), hints()];
    const lifts = now.liftable.includes(cell) && !match.computerMoves(now);
    held = lifts && cell !== held ? cell : -1;
    if (lifts || cell < 0) show("");
    else match.play(now.after(now.landing(cell), choice) ?? now.whyIllegal(now.landing(cell), choice));
  }

  /** @param {string} [message] by default, the last one stays */
  function show(message) {
    const [{ now, isSecret }, shown, reason, focused] = [match, hints(), reasonFor(match), document.activeElement];
    document.querySelector("main")?.classList.toggle("secret", isSecret);
    if (now instanceof Placed || now instanceof Moved) {
      const [shortened] = boards.map((board) => board.show(now, shown, reason));
      showKey(now, shown, shortened, reason);
    }
    textBoard?.show(shown);
    if (message !== undefined) say("message", message);
    say("reason", reason.text);
    showSettings();
    showStatus(match, shown);
    showPuzzle(match);
    showOptions(match, shown);
    showPlayed(match);
    showSteps(match);
    graph?.show(now, match.settings.layout);
    argument?.show(now, match.settings.players);
    if (now instanceof Placed) cases?.show(now, match.settings.players);
    // A control that has gone hands the keyboard to the board.
    const gone =
      focused !== document.body && (document.activeElement === document.body || !focused?.getClientRects().length);
    if (gone && !document.activeElement?.matches("#played *, #moves *, #choices:not([hidden]) *")) boards[0]?.focus();
  }

  for (const input of document.getElementsByName("mark")) input.addEventListener("change", () => show());
  new ResizeObserver(() => requestAnimationFrame(() => show())).observe(holder);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
    readTheme();
    graph?.recolour();
    cases?.paint();
    textBoard?.showText();
  });
  match.follow();
}

if ("DecompressionStream" in window) {
  unpack(byId("data", HTMLElement).textContent ?? "").then(explore, () =>
    say("turn", "This file is damaged. Write it again with plygraph explore."),
  );
} else say("turn", "This browser is too old for the explorer, which needs one from 2023 or later.");
