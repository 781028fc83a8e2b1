// The address holds the game: page.html?o=perfect&hide=value#X1,O13. No cell's name holds a comma or a space.

/** @typedef {import("./position.js").Position} Position */

/** @param {Position} position */
export function addressOf(position) {
  const moves = position.path.slice(1).map((step) => encodeURIComponent(step.move));
  return `#${moves.join(",")}`;
}

/** @param {string} text */
function quoted(text) {
  return `“${text.length > 44 ? `${text.slice(0, 41)}…` : text}”`;
}

/** The position after one more move, or what is wrong with it. @param {Position} position @param {string} word */
function readMove(position, word) {
  const { names, letters } = position.data;
  if (!/^[XO]./i.test(word)) return `${quoted(word)} is not a move, such as X${names[0]}`;
  const chosen = letters[0].length > 1 ? /^(.+)=([XO])$/i.exec(word.slice(1)) : null;
  const [name, mark] = chosen ? [chosen[1], chosen[2].toUpperCase()] : [word.slice(1), position.mover];
  const cell = names.indexOf(name);
  if (cell < 0) return `there is no cell ${quoted(name)}`;
  const reason = position.whyIllegal(cell, word[0].toUpperCase());
  return reason ? `move ${position.row + 1}, ${word}, is not legal: ${reason}` : position.after(cell, mark);
}

/** As far as an address can be played, and what is wrong with the rest.
 * @param {Position} start @param {string} hash @returns {[Position, string]} */
export function readAddress(start, hash) {
  let text;
  try {
    text = decodeURIComponent(hash.slice(1));
  } catch {
    return [start, "it has a broken % escape"];
  }
  let position = start;
  const words = text.split(/[\s,]+/).filter(Boolean);
  for (const [i, word] of words.entries()) {
    let next = readMove(position, word);
    // An address that was pasted from a sentence may have brought its punctuation along.
    const bare = i === words.length - 1 ? word.replace(/[.;:!?)\]>"'’”…]+$/, "") : word;
    if (typeof next === "string" && bare !== word) next = bare ? readMove(position, bare) : position;
    if (typeof next === "string") return [position, next];
    position = next;
  }
  return [position, ""];
}

/** @param {URL} address @param {boolean} replace whether Back should pass over the last address */
function visit(address, replace) {
  try {
    history[replace ? "replaceState" : "pushState"](null, "", address);
  } catch {
    // A sandboxed frame may not write its address. The game goes on without it.
  }
}

/** @param {Position} position @param {boolean} replace */
export function writeAddress(position, replace) {
  const hash = addressOf(position);
  if (hash !== (location.hash || "#")) visit(new URL(hash, location.href), replace);
}

/** @param {string} name */
export function readSetting(name) {
  return new URLSearchParams(location.search).get(name)?.replace(/[^\w]+$/, "") ?? "";
}

/** @param {Record<string, string>} settings an empty one is left out */
export function writeSettings(settings) {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(settings)) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  if (address.href !== location.href) visit(address, true);
}
