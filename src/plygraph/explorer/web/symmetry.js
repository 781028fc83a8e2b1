// Finds the position that stands for a class: the least X mask, then the least O mask.
//
// A position is four words, most significant first: the high and low halves of X's mask, then of O's.

export class Group {
  /** @param {number[][][]} chain see `group_chain` in state_data.py @param {number} cells */
  constructor(chain, cells) {
    let order = 1;
    /** For each cell, where each element sends it. */
    let images = Array.from({ length: cells }, (_, cell) => Uint8Array.of(cell));
    for (const factors of chain) {
      const before = images;
      images = before.map((_, cell) => {
        const row = new Uint8Array(order * factors.length);
        for (const [i, factor] of factors.entries()) row.set(before[factor[cell]], i * order);
        return row;
      });
      order *= factors.length;
    }
    this.order = order;
    this.images = images;
  }

  /** The position as each element moves it. @param {string[]} marks one for each cell */
  orbit(marks) {
    const words = new Uint32Array(4 * this.order);
    for (const [cell, mark] of marks.entries()) if (mark !== ".") this.toggle(words, cell, mark);
    return words;
  }

  /** Puts a mark on every position of an orbit, or takes it off.
   * @param {Uint32Array} words @param {number} cell @param {string} player */
  toggle(words, cell, player) {
    const low = player === "X" ? 1 : 3;
    const row = this.images[cell];
    for (let g = 0; g < row.length; g++) words[4 * g + low - (row[g] >> 5)] ^= 1 << (row[g] & 31);
  }

  /** The element that gives the least of an orbit. @param {Uint32Array} words */
  leastBy(words) {
    let best = 0;
    for (let at = 4; at < words.length; at += 4) {
      let i = 0;
      while (i < 3 && words[at + i] === words[best + i]) i++;
      if (words[at + i] < words[best + i]) best = at;
    }
    return best / 4;
  }

  /** @param {Uint32Array} words */
  least(words) {
    const at = 4 * this.leastBy(words);
    return words.slice(at, at + 4);
  }
}
