// The keyboard: a cursor on the board, and a letter for each button.

import { isDialogOpen } from "./dialogs.js";
import { setText } from "./panel.js";

const STEPS = {
  arrowleft: [-1, 0], arrowdown: [0, 1], arrowup: [0, -1], arrowright: [1, 0],
  h: [-1, 0], j: [0, 1], k: [0, -1], l: [1, 0],
};
const CELL_KEYS = { "enter": "dig", " ": "mark", "?": "question" };
const ACTION_KEYS = {
  i: "hint", m: "next-step", o: "odds", p: "help", g: "jump", v: "review", s: "menu",
  u: "take-back", t: "retry", r: "play-again", n: "new", escape: "cancel-deal",
};

/** `actions` has a function for each button's id. `latest()` is the core's last update. */
export function watchKeys(canvas, board, play, actions, latest) {
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (latest().review || event.defaultPrevented) return; // review.js has keys of its own
    const key = event.key.toLowerCase();
    if (isDialogOpen() || (key !== "?" && key in CELL_KEYS && event.target.closest("button"))) {
      board.hideCursor(); // so that a second Enter, meant for the same button, does not dig
      return;
    }
    if (key in STEPS) {
      canvas.focus({ preventScroll: true });
      board.moveCursor(...STEPS[key]);
    } else if (key in CELL_KEYS) {
      // The first key only shows the cursor: nobody should dig a cell that they cannot see.
      const wasShown = board.showsCursor;
      board.moveCursor(0, 0);
      if (!event.repeat && (wasShown || !latest().hasMines)) play(CELL_KEYS[key], board.cursor);
    } else if (key in ACTION_KEYS) {
      if (!event.repeat) actions[ACTION_KEYS[key]]();
    } else {
      return;
    }
    event.preventDefault();
    setText("spoken", board.describeCursor());
  });
}
