// The moves so far, in the address: page.html#X1,O13. No cell's name holds a comma or a space.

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

/** The position that an address names, or what is wrong with it.
 * @param {Position} start @param {string} hash @returns {Position | string} */
export function readAddress(start, hash) {
  let text;
  try {
    text = decodeURIComponent(hash.slice(1));
  } catch {
    return "it has a broken % escape";
  }
  let position = start;
  for (const word of text.split(/[\s,]+/).filter(Boolean)) {
    if (!/^[XO]./i.test(word)) return `${quoted(word)} is not a move, such as X${start.states.data.names[0]}`;
    const { names, letters } = start.states.data;
    const chosen = letters[0].length > 1 ? /^(.+)=([XO])$/i.exec(word.slice(1)) : null;
    const [name, mark] = chosen ? [chosen[1], chosen[2].toUpperCase()] : [word.slice(1), position.mover];
    const cell = names.indexOf(name);
    if (cell < 0) return `there is no cell ${quoted(name)}`;
    const reason = position.whyIllegal(cell, word[0].toUpperCase());
    const next = position.after(cell, mark);
    if (reason || !next) return `move ${position.row + 1}, ${word}, is not legal: ${reason}`;
    position = next;
  }
  return position;
}

/** @param {Position} position @param {boolean} replace whether Back should pass over the last address */
export function writeAddress(position, replace) {
  const hash = addressOf(position);
  if (hash === (location.hash || "#")) return;
  try {
    history[replace ? "replaceState" : "pushState"](null, "", location.href.split("#")[0] + hash);
  } catch {
    // A sandboxed frame may not write its address. The game goes on without it.
  }
}
