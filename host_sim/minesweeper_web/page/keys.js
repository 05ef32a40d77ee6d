// The keyboard: a cursor on the board, and a letter for each button.

import { isDialogOpen } from "./dialogs.js";
import { setText } from "./elements.js";

const STEPS = {
  arrowleft: [-1, 0], arrowdown: [0, 1], arrowup: [0, -1], arrowright: [1, 0],
  h: [-1, 0], j: [0, 1], k: [0, -1], l: [1, 0],
};
const CELL_KEYS = { "enter": "dig", " ": "mark", "?": "question" };
const ACTION_KEYS = {
  game: {
    i: "hint", m: "next-step", o: "odds", p: "help", g: "jump", v: "review", s: "menu", z: "zoom",
    u: "take-back", t: "retry", r: "restart", n: "new", escape: "cancel-deal",
  },
  position: {
    i: "hint", m: "next-step", o: "odds", p: "help", s: "menu", z: "zoom", n: "new", escape: "leave",
  },
};

/** Tell a screen reader what is under the cursor, whenever that changes. */
export function speakCursor(board) {
  if (board.showsCursor) setText("spoken", board.describeCursor());
}

/** `actions` has a function for each button's id. `latest()` is the core's last update. */
export function watchKeys(canvas, board, play, actions, latest) {
  let isAfterButton = false; // the focus came back from a button or a dialog, and not by Tab

  function playAtCursor(gesture) {
    const { phase, steps, hasMines, isThinking } = latest();
    // Nobody should dig a cell that they cannot see, or by a second Enter meant for a button.
    const isDeliberate = (board.showsCursor && !isAfterButton) || (phase === "ready" && !hasMines);
    board.showsCursor = true;
    if (gesture === "dig" && isThinking) return;
    if (gesture === "dig" && board.isCursorAdvised && steps && phase === "running") actions["follow-hint"]();
    else if (isDeliberate || gesture !== "dig") play(gesture, board.cursor);
  }

  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const actionKeys = ACTION_KEYS[latest().mode];
    if (!actionKeys || event.defaultPrevented) return; // review.js has keys of its own
    const key = event.key.toLowerCase();
    if (key === "tab") isAfterButton = false;
    if (isDialogOpen() || (key !== "?" && key in CELL_KEYS && event.target.closest("button"))) {
      isAfterButton = true;
      return;
    }
    if (key in STEPS) {
      canvas.focus({ preventScroll: true });
      board.moveCursor(...STEPS[key]);
    } else if (key in CELL_KEYS) {
      if (!event.repeat) playAtCursor(CELL_KEYS[key]);
    } else if (key in actionKeys) {
      if (!event.repeat) actions[actionKeys[key]]();
    } else {
      return;
    }
    if (!event.repeat) isAfterButton = false;
    event.preventDefault();
    speakCursor(board);
  });

  canvas.addEventListener("focus", () => {
    if (!canvas.matches(":focus-visible") || latest().mode === "review") return;
    board.showsCursor = true;
    speakCursor(board);
  });
  canvas.addEventListener("blur", () => {
    board.showsCursor = false;
    setText("spoken", "");
  });
}
