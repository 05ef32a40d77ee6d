// The end of a game: its tune, the blast of a loss, and for a win its card and its celebration.

import { element, make, setText } from "./elements.js";
import { animateElement } from "./motion.js";
import { playTune } from "./sound.js";

const POP = { scale: [0.7, 1.06, 1], opacity: [0, 1, 1] };
const POP_MS = 350;

/** `result` is what past.py gives for a win, or null while there is none to show. */
export function showResult(result) {
  element("result").hidden = !result;
  element("message").hidden = Boolean(result);
  if (!result) return;
  element("result").classList.toggle("record", result.isRecord);
  setText("result-time", result.time);
  setText("standing", result.standing);
  element("result-figures").replaceChildren(...result.figures.map((figure) => make("span", "", figure)));
}

/** The game has ended just now, as opposed to having been found so after a reload. */
export function markEnding(board, result, tunes) {
  if (result) {
    board.celebrate(result.isRecord);
    animateElement(element("result"), POP, POP_MS);
  } else {
    board.explode();
  }
  if (tunes) playTune(tunes[!result ? "loss" : result.isRecord ? "record" : "win"]);
}
