// The card that shows the state under the pointer.

import { byId, freshPen, say } from "./dom.js";
import { outcomeText, outlookText } from "./words.js";

const TIP_BOARD = 150; // pixels, as in the style sheet

/** @param {import("./states.js").States} states @param {number} id */
function describe(states, id) {
  const { firstPly, solved } = states.data;
  const ply = firstPly + states.row(id);
  const title = `State ${id}, at ply ${ply}`;
  if (states.ending(id)) return `${title}\nGame over: ${outcomeText(states.value(id))}.`;
  const outlook = solved ? ` With perfect play, ${outlookText(states.value(id), states.left(id))}.` : "";
  return `${title}\n${states.mover(id)} to move.${outlook}`;
}

/** @param {import("./icons.js").Icons} icons @param {import("./camera.js").Camera} camera
 * @param {import("./dots.js").Spot | undefined} spot @param {boolean} pinned */
export function showTip(icons, camera, spot, pinned) {
  const tip = byId("tip", HTMLElement);
  tip.hidden = !spot;
  byId("go-there", HTMLElement).hidden = !pinned;
  if (!spot) return;
  const pen = freshPen(byId("tip-board", HTMLCanvasElement), TIP_BOARD, TIP_BOARD);
  icons.board(pen, spot.position?.board ?? icons.states.board(spot.id), TIP_BOARD / 2, TIP_BOARD / 2, TIP_BOARD - 6);
  say("tip-text", describe(icons.states, spot.id));
  const clear = Math.min(spot.r, 62) + 18;
  const fits = spot.x + clear + tip.offsetWidth < camera.width;
  tip.style.left = `${Math.max(0, fits ? spot.x + clear : spot.x - clear - tip.offsetWidth)}px`;
  tip.style.top = `${Math.max(0, Math.min(spot.y - tip.offsetHeight / 2, camera.height - tip.offsetHeight))}px`;
}
