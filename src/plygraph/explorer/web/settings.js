// Who plays, which hints are shown and how the graph is laid out, as the part of an address before the moves.

import { quoted } from "./position.js";
import { either } from "./words.js";

/**
 * @typedef {object} Offer What this page has. The first player of a side, and the first layout, are the usual ones.
 * @property {Record<string, string[]>} players by side
 * @property {Record<string, boolean>} hints whether each is usually shown
 * @property {string[]} layouts
 *
 * @typedef {{players: Record<string, string>, hints: Record<string, boolean>, layout: string}} Settings
 */

const ANSWERS = ["value", "left", "chance"];
const HINTS = [...ANSWERS, "lines"];
const SETTINGS = ["x", "o", "hide", "show", "layout"];
const OF_OTHERS = /^(puzzle|utm_\w+|\w*clid)$/; // a sheet of puzzles adds the first, and other sites the rest

/** The settings, and what is wrong with those that were passed over.
 * @param {URLSearchParams} search @param {Offer} offer
 * @param {Record<string, string | undefined>} usual who plays a side, unless the address names any player
 * @returns {[Settings, string[]]} */
export function readSettings(search, offer, usual) {
  /** @type {string[]} */
  const faults = [];
  const given = [...search].map((pair) => pair.map((text) => text.toLowerCase()));
  /** @param {string} name @param {string[]} known */
  const words = (name, known) => {
    const all = given.flatMap(([key, value]) => (key === name ? value.split(/[^\p{L}\d]+/u) : [])).filter(Boolean);
    if (!all.length && given.some(([key]) => key === name)) faults.push(`${name} has no value`);
    const wrong = all.find((word) => !known.includes(word) && word !== "none");
    if (wrong) faults.push(`${name} takes ${either(known) || "nothing"} here, and not ${quoted(wrong)}`);
    return all.filter((word) => known.includes(word));
  };

  const unknown = given.find(([name]) => !SETTINGS.includes(name) && !OF_OTHERS.test(name));
  if (unknown) faults.push(`there is no setting ${quoted(unknown[0])}, only ${either(SETTINGS)}`);
  const [hidden, shown] = [words("hide", HINTS), words("show", HINTS)];
  const hints = Object.entries(offer.hints).map(([hint, isUsual]) => [
    hint,
    shown.includes(hint) || (isUsual && !hidden.includes(hint)),
  ]);
  const named = given.some(([name]) => name === "x" || name === "o");
  const players = Object.entries(offer.players).map(([side, known]) => [
    side,
    words(side.toLowerCase(), known).at(-1) ?? (named ? undefined : usual[side]) ?? known[0],
  ]);
  const layout = words("layout", offer.layouts).at(-1) ?? offer.layouts[0];
  return [{ players: Object.fromEntries(players), hints: Object.fromEntries(hints), layout }, faults];
}

/** The same, with no hint that tells a good move from a bad one. @param {Settings} settings @returns {Settings} */
export function withoutAnswers(settings) {
  const hints = Object.entries(settings.hints).map(([hint, shown]) => [hint, shown && !ANSWERS.includes(hint)]);
  return { ...settings, hints: Object.fromEntries(hints) };
}

/** An address with these settings in place of its own. What is usual is left out.
 * @param {URL} url @param {Settings} settings @param {Offer} offer */
export function withSettings(url, { players, hints, layout }, offer) {
  // Without values, the proof would take a side that the address left unnamed.
  /** @param {string} side */
  const isProofs = (side) => offer.players[side].includes("proof") && !("value" in offer.hints);
  /** @param {string} side */
  const player = (side) => (players[side] !== "human" || isProofs(side) ? players[side] : "");
  /** @param {boolean} shown */
  const changed = (shown) => HINTS.filter((hint) => hints[hint] === shown && offer.hints[hint] !== shown).join("-");
  const own = {
    puzzle: url.searchParams.get("puzzle") ?? "",
    x: player("X"),
    o: player("O"),
    hide: changed(false),
    show: changed(true),
    layout: layout === offer.layouts[0] ? "" : layout,
  };
  const written = new URL(url);
  written.search = String(new URLSearchParams(Object.entries(own).filter(([, value]) => value)));
  return written;
}
