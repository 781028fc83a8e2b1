// The page's colours, for a canvas. Lists are in the order of the values' codes, and then a blunder.

/** @param {string} name */
export function colour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/** @param {string} hex */
export function channels(hex) {
  return [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));
}

function coloursNow() {
  const [paper, ink, muted] = ["paper", "ink", "muted"].map(colour);
  const fills = ["draw", "x", "open", "o"].map(colour);
  return { paper, ink, muted, fills, strokes: ["draw-edge", "x", "open", "o", "blunder"].map(colour) };
}

export const theme = coloursNow();

/** After the system's theme has changed. */
export function readTheme() {
  Object.assign(theme, coloursNow());
}

const BLUNDER = 4;

/** What is left of the colour of a state that can't be reached any more. */
export const UNLIT = 0.17;

/** @param {import("./states.js").States} states @param {number} source @param {number} target */
export function edgeKind(states, source, target) {
  const value = states.value(target);
  return states.data.solved && value !== states.value(source) ? BLUNDER : value;
}
