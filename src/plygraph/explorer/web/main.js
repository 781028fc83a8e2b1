// Starts the explorer, and joins its controls to the match.

import { BoardView } from "./board.js";
import { unpack } from "./data.js";
import { byId, say } from "./dom.js";
import { GraphView } from "./graph.js";
import { Match } from "./match.js";
import { Position } from "./position.js";
import { showKey, showOptions, showPlayed, showStatus } from "./record.js";
import { States } from "./states.js";

const LINES_AT_FIRST = 40; // more than this on a hypergraph are a tangle

/** The mark that a click places, where the mover chooses it. */
function chosenMark() {
  return document.querySelector("[name=mark]:checked")?.getAttribute("value") ?? "X";
}

/** @param {import("./data.js").Data} data */
function explore(data) {
  const states = new States(data);
  const match = new Match(new Position(states), (message) => {
    say("message", message);
    showHints();
    showPlayed(match);
    graph.show(match.now);
  });
  const graph = new GraphView(match.start, (position) => match.go(position));
  const boards = data.drawings.map(
    (_, number) => new BoardView(data, number, (cell) => match.play(cell, chosenMark())),
  );
  const holder = byId("board", HTMLElement);
  holder.append(...boards.map((board) => board.figure));
  holder.classList.toggle("sphere", boards.length > 1);

  const boxes = ["value", "left", "chance", "lines"].map((hint) => byId(`show-${hint}`, HTMLInputElement));
  boxes[3].checked = data.threaded && data.lines.length <= LINES_AT_FIRST;
  function showHints() {
    const [value, left, chance, lines] = boxes.map((box) => box.checked);
    const hints = { value, left, chance, lines, mark: chosenMark() };
    const [shortened] = boards.map((board) => board.show(match.now, hints));
    showKey(match.now, hints, shortened);
    showStatus(match, hints);
    showOptions(match, hints);
  }
  for (const box of boxes) box.addEventListener("change", showHints);
  for (const mark of document.getElementsByName("mark")) mark.addEventListener("change", showHints);
  new ResizeObserver(() => requestAnimationFrame(showHints)).observe(holder);

  for (const side of "XO") {
    const choice = byId(`player-${side}`, HTMLSelectElement);
    choice.addEventListener("change", () => {
      match.players[side] = choice.value;
      match.resume();
    });
  }
  for (const name of /** @type {const} */ (["undo", "redo", "reset", "resume"])) {
    byId(name, HTMLElement).addEventListener("click", () => match[name]());
  }
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target instanceof HTMLSelectElement) return;
    if (event.key.toLowerCase() === "u") match.undo();
    if (event.key.toLowerCase() === "r") match.redo();
  });
  addEventListener("hashchange", () => match.followAddress());
  match.followAddress();
}

if ("DecompressionStream" in window) {
  unpack(byId("data", HTMLElement).textContent ?? "").then(explore, () =>
    say("turn", "This file is damaged. Write it again with plygraph explore."),
  );
} else say("turn", "This browser is too old for the explorer, which needs one from 2023 or later.");
