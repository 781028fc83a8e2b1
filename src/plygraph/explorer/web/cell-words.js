// What a cell says: its name, which it always keeps, and as many hints as fit.

import { count, DRAW, RESULTS, VALUES } from "./words.js";

/** @typedef {import("./position.js").Position} Position */
/** @typedef {import("./board.js").Hints} Hints */

/** The mover's chance of winning in random play, after a move. @param {Position} next */
function moversChance(next) {
  return next.chances[next.before?.mover === "X" ? 0 : 1];
}

/** What a cell could say, as rows of a class and a text: the fullest wording first.
 * @param {string[]} name @param {Position | undefined} next @param {Hints} hints @returns {string[][][]} */
export function wordings(name, next, hints) {
  const title = name.map((row) => ["name", row]);
  if (!next || !(hints.value || hints.left || hints.chance)) return [title];
  const star = hints.value && next.before?.best.includes(next) ? "★" : "";
  const starredTitle = [["name", star + name[0]], ...title.slice(1)];
  const result = hints.value ? RESULTS[next.value] : "";
  const brief = next.value === DRAW ? "draw" : VALUES[next.value] === next.before?.mover ? "win" : "loss";
  const strong = ["strong", `${star} ${result}`.trim()];
  const left = ["left", hints.left && !Number.isNaN(next.left) ? `${next.left} left` : ""];
  const chance = ["chance", hints.chance ? moversChance(next) : ""];
  return [
    [...title, strong, left, chance],
    [...title, strong, left],
    [...title, strong],
    [...starredTitle, ["strong", result]],
    [...starredTitle, ["strong", result && brief]],
    starredTitle,
    title,
  ].map((rows) => rows.filter(([, text]) => text));
}

/** A name in one row, or two, for a cell of this radius in pixels. What still won't fit is cut from its middle.
 * @param {string} name @param {number} radius */
export function nameRows(name, radius) {
  const letters = [...name];
  const most = Math.max(3, Math.floor(radius / 3));
  if (letters.length <= most) return [name];
  const half = Math.min(most, Math.ceil(letters.length / 2));
  const cut = letters.length > 2 * most;
  const first = cut ? [...letters.slice(0, most - 1), "…"] : letters.slice(0, half);
  return [first.join(""), letters.slice(cut ? -most : half).join("")];
}

/** The largest type in which these rows fit a cell. @param {string[][]} rows @param {number} radius */
export function fittingSize(rows, radius) {
  const widest = Math.max(...rows.map(([, text]) => text.length + (text.includes("★") ? 0.5 : 0)));
  return Math.min((1.54 * radius) / rows.length, (3.05 * radius) / widest, 0.9 * radius);
}

/** @param {string} name @param {string} mark @param {Position | undefined} next @param {Hints} hints */
export function spokenCell(name, mark, next, hints) {
  const parts = [
    `Cell ${name}`,
    { ".": "empty", "#": "a hole", x: "X, next to vanish", o: "O, next to vanish" }[mark] ?? mark,
  ];
  if (next && hints.value) parts.push(RESULTS[next.value], next.before?.best.includes(next) ? "best" : "");
  if (next && hints.left && !Number.isNaN(next.left)) parts.push(`${count(next.left, "move")} left`);
  if (next && hints.chance) parts.push(`${next.before?.mover} wins ${moversChance(next)} of random play`);
  return parts.filter(Boolean).join(", ");
}
