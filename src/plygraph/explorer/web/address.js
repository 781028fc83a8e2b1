// The address is the one record of the game and its settings: page.html?o=perfect&hide=value#X1,O13.
// Whatever changes either writes the address, and the page then shows what the address says.

/** @typedef {import("./position.js").Position} Position */

/**
 * @typedef {object} Visit A game that has been on the board.
 * @property {string} hash
 * @property {string} end the hash of the last move in the list, which is later if the game was being looked back over
 * @property {boolean} isJump whether it was reached otherwise than by a move
 *
 * @typedef {object} Trace What a link should not pass on. It is kept in the address's own entry of the history.
 * @property {Visit[]} visits those that Undo and Redo go through
 * @property {number} at the address's place among them
 * @property {string} origin the hash that Reset goes to
 * @property {boolean} isPuzzle whether that was opened as a puzzle
 */

const BEFORE_A_SETTING = /(?:[?;]|&(?:amp;)?)(?=(?:x|o|hide|show|layout|puzzle)=)/i;

/** @returns {Trace | null} */
function storedTrace() {
  return history.state?.visits ? history.state : null;
}

export class Address {
  /** @param {() => void} follow called when the browser goes to another entry */
  constructor(follow) {
    // These are copies, as a sandboxed frame may not write its address, and a browser limits how often a page may.
    this.url = new URL(location.href);
    /** Null where a link was opened, or the address was typed. @type {Trace | null} */
    this.trace = storedTrace();
    addEventListener("popstate", () => {
      [this.url, this.trace] = [new URL(location.href), storedTrace()];
      follow();
    });
  }

  /** @param {URL} url @param {Trace | null} trace @param {boolean} replace whether Back should pass over the last one */
  write(url, trace, replace) {
    [this.url, this.trace] = [url, trace];
    try {
      history[replace ? "replaceState" : "pushState"](trace, "", url);
    } catch {
      // The game goes on from the copies.
    }
  }
}

/** An address whose settings were joined by ? or ;, or were put after the moves, as it was meant. @param {URL} url */
export function tidied(url) {
  const [moves, ...late] = url.hash.split(BEFORE_A_SETTING);
  const search = [...url.search.slice(1).split(BEFORE_A_SETTING), ...late].filter(Boolean).join("&").toLowerCase();
  return Object.assign(new URL(url), { search, hash: moves });
}

/** No cell's name holds a comma or a space. @param {Position} position */
export function hashOf(position) {
  const moves = position.path.slice(1).map((step) => encodeURIComponent(step.move));
  return `#${moves.join(",")}`;
}

/** As far as a hash can be played, and what is wrong with the rest.
 * @param {Position} start @param {string} hash @returns {[Position, string]} */
export function readMoves(start, hash) {
  let words;
  try {
    // The name of a listed move may hold a comma, which is then escaped, or else spaces separate the moves.
    const parts = hash.slice(1).split(start.data.texts ? (hash.includes("%20") ? "%20" : ",") : /,|%2C/i);
    words = parts.flatMap((part) => decodeURIComponent(part).split(/\s+/)).filter(Boolean);
  } catch {
    return [start, "it has a broken % escape"];
  }
  let position = start;
  for (const [i, word] of words.entries()) {
    let next = position.read(word);
    // An address that was pasted from a sentence may have brought its punctuation along.
    const bare = i === words.length - 1 ? word.replace(/[.;:!?)\]>"'’”…]+$/, "") : word;
    if (typeof next === "string" && bare !== word) next = bare ? position.read(bare) : position;
    if (typeof next === "string") return [position, next];
    position = next;
  }
  return [position, ""];
}

/** @param {Position} position @param {Position} end @returns {Visit} */
export function visitTo(position, end = position, isJump = false) {
  return { hash: hashOf(position), end: hashOf(end), isJump };
}
