// The card of a state. It floats beside the pointer. One that stays up lies beneath the graph, where it hides nothing.

import { byId, freshPen, say } from "./dom.js";
import { atBest, outcomeText, outlookText } from "./words.js";

const TIP_BOARD = 150; // pixels, as in the style sheet

/** @param {import("./states.js").States} states @param {import("./dots.js").Spot} spot */
function describe(states, { id, position }) {
  const { firstPly, solved, puzzle } = states.data;
  const title = `State ${id}, at ply ${firstPly + states.row(id)}${position?.move ? `, after ${position.move}` : ""}`;
  if (states.ending(id)) return `${title}\nGame over: ${outcomeText(states.value(id))}.`;
  const outlook = solved ? `${atBest()}, ${outlookText(states.value(id), states.left(id))}.` : "";
  return `${title}\n${puzzle ? "" : `${states.mover(id)} to move. `}${outlook}`.trim();
}

/** @param {import("./icons.js").Icons} icons @param {import("./camera.js").Camera} camera
 * @param {import("./dots.js").Spot | undefined} spot @param {{isPinned: boolean, isLost: boolean}} standing */
export function showTip(icons, camera, spot, { isPinned, isLost }) {
  const tip = byId("tip", HTMLElement);
  tip.hidden = !spot;
  tip.classList.toggle("pinned", isPinned);
  if (!spot) return;
  const pen = freshPen(byId("tip-board", HTMLCanvasElement), TIP_BOARD, TIP_BOARD);
  icons.board(pen, spot.position?.picture ?? icons.states.board(spot.id), TIP_BOARD / 2, TIP_BOARD / 2, TIP_BOARD - 6);
  say(
    "tip-text",
    describe(icons.states, spot) + (isLost ? " It is out of reach, so going there takes moves back." : ""),
  );
  const clear = Math.min(spot.r, 62) + 18;
  const fits = spot.x + clear + tip.offsetWidth < camera.width;
  const left = Math.max(0, fits ? spot.x + clear : spot.x - clear - tip.offsetWidth);
  const top = Math.max(0, Math.min(spot.y - tip.offsetHeight / 2, camera.height - tip.offsetHeight));
  Object.assign(tip.style, isPinned ? { left: "", top: "" } : { left: `${left}px`, top: `${top}px` });
  if (isPinned) tip.scrollIntoView({ block: "nearest" });
}
