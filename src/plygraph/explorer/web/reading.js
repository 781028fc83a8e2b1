// What an address says: the game so far, the settings, and where Undo and Reset lead if it has only just been opened.

import { hashOf, readMoves, tidied, visitTo } from "./address.js";
import { Puzzle } from "./puzzle.js";
import { readSettings, withoutAnswers } from "./settings.js";
import { opponent } from "./words.js";

/** @typedef {import("./position.js").Position} Position */
/** @typedef {import("./address.js").Trace} Trace */

/** A trace through one game, move by move. That of a puzzle leaves out its set-up.
 * @param {Position} now @param {Position} origin @param {boolean} isPuzzle @returns {Trace} */
function traceTo(now, origin, isPuzzle) {
  const visits = now.path.slice(isPuzzle ? Math.min(origin.row, now.row) : 0).map((position) => visitTo(position));
  return { visits, at: visits.length - 1, origin: hashOf(origin), isPuzzle };
}

/** @param {Position} now @param {string} ofMoves @param {string[]} ofSettings */
function faultText(now, ofMoves, ofSettings) {
  const shown = now.before ? `the game up to ${now.move}` : "the start";
  const faults = [
    ...(ofMoves ? [`This address can’t be played: ${ofMoves}. Here is ${shown}.`] : []),
    ...(ofSettings.length ? [`This address has a fault: ${ofSettings.join("; ")}.`] : []),
  ];
  if (faults.length && now.data.solved) faults.push("The hints are hidden, in case it was meant as a puzzle.");
  return faults.join(" ");
}

/** @param {Position} start @param {import("./address.js").Address} address
 * @param {import("./proof-player.js").ProofPlayer | undefined} prover
 * @param {Trace} [earlier] the page's trace before its address was edited */
export function readAddress(start, { url: written, trace }, prover, earlier) {
  const [url, { data }] = [tidied(written), start];
  const listing = data.puzzles?.[Number(url.searchParams.get("puzzle")) - 1];
  // A sheet's puzzle needs only its number. The rest is filled in when it is opened.
  const opening = listing && !trace ? readMoves(start, listing.hash)[0] : undefined;
  const [now, ofMoves] = readMoves(start, url.hash || (opening ? hashOf(opening) : ""));
  const proved = data.solved ? undefined : prover?.sideFor(now);
  const usual = opening ? { [opponent(opening.mover)]: "perfect" } : proved ? { [proved]: "proof" } : {};
  const [asked, ofSettings] = readSettings(url.searchParams, data.offer, usual);
  if (url.searchParams.has("puzzle") && !listing) ofSettings.push("the page has no puzzle of that number");
  const fault = faultText(now, ofMoves, ofSettings);
  const reading = { now, listing, fault, settings: fault || opening ? withoutAnswers(asked) : asked };
  if (trace) return { ...reading, trace };
  if (opening) return { ...reading, trace: traceTo(now, opening, true) };

  // Reset keeps its target if the game goes on from there, or is mistyped. Otherwise a link may set up a new one.
  const [kept, isHidden] = [earlier && readMoves(start, earlier.origin)[0], asked.hints.value === false];
  const isSetUp = !now.over && (isHidden || /[?&][xo]=/.test(url.search));
  const origin = kept && (ofMoves || (kept.before && now.path.includes(kept))) ? kept : isSetUp ? now : start;
  return {
    ...reading,
    trace: traceTo(now, origin, isHidden && origin !== start && Puzzle.suits(origin, asked.players)),
  };
}
