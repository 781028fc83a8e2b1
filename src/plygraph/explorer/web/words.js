// The values' codes, and the words for them.

export const DRAW = 0;
export const X_WINS = 1;
export const UNKNOWN = 2;
export const O_WINS = 3;

export const VALUES = ["draw", "X", "", "O"];
export const RESULTS = ["draw", "X wins", "play goes on", "O wins"];

/** @param {number} number @param {string} noun */
export function count(number, noun) {
  return `${number.toLocaleString("en-US")} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {string[]} words */
export function listed(words, last = "and") {
  return words.length > 1 ? `${words.slice(0, -1).join(", ")} ${last} ${words.at(-1)}` : words.join("");
}

/** @param {string[]} words */
export function either(words) {
  return listed(words, "or");
}

/** @param {string} player */
export function opponent(player) {
  return player === "X" ? "O" : "X";
}

/** @param {import("./data.js").Data} data @param {number} line */
export function lineName({ lines, names }, line) {
  return lines[line].map((cell) => names[cell]).join("–");
}

const manner = { puzzle: false, drawsVary: false };

/** From now on, the words suit this game. @param {import("./data.js").Data} data */
export function speakOf({ puzzle, texts }) {
  Object.assign(manner, { puzzle, drawsVary: Boolean(texts) });
  if (puzzle) RESULTS.splice(0, 4, "no solution", "solvable", "play goes on", "lost");
}

/** What the computer is called when it plays this side. @param {string} player */
export function computerAs(player) {
  return manner.puzzle ? "the computer" : player;
}

/** The words that begin a sentence on the value. */
export function atBest() {
  return manner.puzzle ? "At best" : "With perfect play";
}

/** @param {number} value */
export function outcomeText(value) {
  if (manner.puzzle) return ["stuck", "solved", "", "lost"][value];
  return value === DRAW ? "a draw" : `${VALUES[value]} has won`;
}

/** Such as +2, 0 or −0.5. @param {number} score */
export function signed(score) {
  return `${["−", "", "+"][Math.sign(score) + 1]}${Math.abs(score)}`;
}

/** Such as "X wins by 2". @param {number} score */
export function marginText(score, wins = "wins") {
  if (manner.puzzle) return `the score is ${signed(score)}`;
  return score ? `${score > 0 ? "X" : "O"} ${wins} by ${Math.abs(score)}` : "the scores are level";
}

/** @param {number} value @param {number} plies NaN if they are not to be told */
export function outlookText(value, plies) {
  const moves = Number.isNaN(plies) ? "" : count(plies, "move");
  if (manner.puzzle) return value === X_WINS ? `it is solved${moves && ` in ${moves}`}` : "it can’t be solved";
  if (value !== DRAW) return RESULTS[value] + (moves && ` in ${moves}`);
  return `a draw${moves && ` after ${manner.drawsVary ? "at most " : ""}${moves}`}`;
}
