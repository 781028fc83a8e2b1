// Starts the explorer, and joins its controls to the match.

import { readSetting, writeSettings } from "./address.js";
import { BoardView } from "./board.js";
import { Certificate } from "./certificate.js";
import { unpack } from "./data.js";
import { byId, say } from "./dom.js";
import { GraphView } from "./graph.js";
import { Listed, showText } from "./listed.js";
import { Match } from "./match.js";
import { Placed } from "./placed.js";
import { ProofView } from "./proof-view.js";
import { isSecret, showKey, showOptions, showPlayed, showStatus } from "./record.js";
import { Boards, States } from "./states.js";
import { ProofPlayer } from "./strategy.js";
import { speakOf } from "./words.js";

const LINES_AT_FIRST = 40; // more than this on a hypergraph are a tangle
const HINTS = ["value", "left", "chance", "lines"];

/** The mark that a click places, where the mover chooses it. */
function chosenMark() {
  return document.querySelector("[name=mark]:checked")?.getAttribute("value") ?? "X";
}

/** Sets the controls from the address. Returns a function that writes them back, where they are not as usual.
 * @param {HTMLInputElement[]} boxes @param {HTMLSelectElement[]} choices */
function keepInAddress(boxes, choices) {
  const usual = boxes.map((box) => box.checked);
  const [hidden, shown] = ["hide", "show"].map((name) => readSetting(name).split(/\W+/));
  for (const [i, box] of boxes.entries()) {
    if (!box.closest("[hidden]")) box.checked = shown.includes(HINTS[i]) || (usual[i] && !hidden.includes(HINTS[i]));
  }
  for (const [i, choice] of choices.entries()) {
    const wanted = [...choice.options].find(({ value, disabled }) => !disabled && value === readSetting("xo"[i]));
    choice.value = wanted?.value ?? "none";
  }
  /** @param {boolean} checked */
  const changed = (checked) => HINTS.filter((_, i) => boxes[i].checked === checked && usual[i] !== checked).join("-");
  const [x, o] = choices.map((choice) => () => choice.value.replace("none", ""));
  return () => writeSettings({ x: x(), o: o(), hide: changed(false), show: changed(true) });
}

/** @param {import("./data.js").Data} data @param {BoardView[]} boards */
function stepThroughLines({ lines, names }, boards) {
  let line = -1; // none, which comes between the last and the first
  /** @param {number} step */
  const go = (step) => {
    line = ((line + 1 + step + lines.length + 1) % (lines.length + 1)) - 1;
    for (const board of boards) board.stepTo(line);
    const cells = lines[line]?.map((cell) => names[cell]).join("–");
    say(
      "line-shown",
      cells ? `Line ${line + 1} of ${lines.length}: ${cells}` : "Point at a cell, or hold it, for its lines.",
    );
  };
  byId("line-back", HTMLElement).addEventListener("click", () => go(-1));
  byId("line-next", HTMLElement).addEventListener("click", () => go(1));
  go(0);
}

/** @param {import("./data.js").Data} data */
function startOf(data) {
  if (data.texts) return new Listed(new States(data));
  return new Placed(data, "evaluation" in data.columns ? new Boards(data) : null);
}

/** @param {Match} match @param {number} cell */
function placeMark(match, cell) {
  const now = /** @type {Placed} */ (match.now);
  match.play(now.after(now.landing(cell), chosenMark()) ?? now.whyIllegal(now.landing(cell)));
}

/** @param {import("./data.js").Data} data */
function explore(data) {
  speakOf(data);
  const start = startOf(data);
  const { states } = start;
  const prover = data.proof && new ProofPlayer(new Certificate(data, data.proof));
  const match = new Match(start, show, prover);
  const graph = states && new GraphView(states, match.start, (position) => match.jump(position));
  const proof = prover && new ProofView(prover);
  const boards = data.drawings.map((_, number) => new BoardView(data, number, (cell) => placeMark(match, cell)));
  const holder = byId("board", HTMLElement);
  holder.append(...boards.map((board) => board.figure));
  holder.classList.toggle("sphere", boards.length > 1);
  if (boards.length) stepThroughLines(data, boards);

  const boxes = HINTS.map((hint) => byId(`show-${hint}`, HTMLInputElement));
  const choices = [..."XO"].map((side) => byId(`player-${side}`, HTMLSelectElement));
  boxes[3].checked = data.threaded && data.lines.length <= LINES_AT_FIRST;
  const remember = keepInAddress(boxes, choices);

  /** @param {string} [message] by default, the last one stays */
  function show(message) {
    const [value, left, chance, lines] = boxes.map((box) => box.checked);
    const hints = { value, left, chance, lines, mark: chosenMark() };
    const { now } = match;
    const [shortened] = now instanceof Placed ? boards.map((board) => board.show(now, hints)) : [];
    if (now instanceof Listed) showText(holder, now);
    const focused = document.activeElement;
    if (message !== undefined) say("message", message);
    if (boards.length) showKey(now, hints, shortened);
    showStatus(match, hints);
    showOptions(match, hints);
    showPlayed(match, hints);
    graph?.show(match.now, isSecret(match, hints));
    if (now instanceof Placed) proof?.show(now, match.players);
    remember();
    // A control that has gone hands the keyboard to the board.
    const gone =
      focused !== document.body && (document.activeElement === document.body || !focused?.getClientRects().length);
    if (gone && !document.activeElement?.matches("#played *, #choices:not([hidden]) *")) boards[0]?.focus();
  }
  for (const input of [...boxes, ...document.getElementsByName("mark")]) input.addEventListener("change", () => show());
  new ResizeObserver(() => requestAnimationFrame(() => show())).observe(holder);

  for (const [i, choice] of choices.entries()) {
    match.players["XO"[i]] = choice.value;
    choice.addEventListener("change", () => {
      match.players["XO"[i]] = choice.value;
      match.resume();
    });
  }
  for (const name of /** @type {const} */ (["undo", "redo", "reset", "resume", "retry"])) {
    byId(name, HTMLElement).addEventListener("click", () => match[name]());
  }
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target instanceof HTMLSelectElement) return;
    if (event.key.toLowerCase() === "u") match.undo();
    if (event.key.toLowerCase() === "r") match.redo();
  });
  addEventListener("hashchange", () => match.followAddress(false));
  // The canvases' colours are read once. The address brings everything back.
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => location.reload());
  match.followAddress(true);
}

if ("DecompressionStream" in window) {
  unpack(byId("data", HTMLElement).textContent ?? "").then(explore, () =>
    say("turn", "This file is damaged. Write it again with plygraph explore."),
  );
} else say("turn", "This browser is too old for the explorer, which needs one from 2023 or later.");
