// The address holds the game: page.html?o=perfect&hide=value#X1,O13. No cell's name holds a comma or a space.

/** @typedef {import("./position.js").Position} Position */

/** @param {Position} position */
export function addressOf(position) {
  const moves = position.path.slice(1).map((step) => encodeURIComponent(step.move));
  return `#${moves.join(",")}`;
}

/** As far as an address can be played, and what is wrong with the rest.
 * @param {Position} start @param {string} hash @returns {[Position, string]} */
export function readAddress(start, hash) {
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
