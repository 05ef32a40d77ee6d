// Mouse buttons, which are never in doubt. A move is made on release. As in the classic game, a
// press that digs follows the pointer, and a press that marks stays with the cell where it began.

const QUESTION_MS = 500;
const GESTURES = ["tap", "chord", "hold"]; // by button: left, middle, right
const MIDDLE_BUTTON = 1;
const LEFT_AND_RIGHT = 3;

/** A pen counts as a mouse while its button is held, and otherwise as a finger. */
export const isMouse = (event) => event.pointerType === "mouse" || event.button > 0;

/** `play(gesture, cell)` makes a move, and returns whether it changed anything. */
export function watchMouse(canvas, board, play, holdDigs) {
  let press = null;

  function end() {
    if (!press) return;
    clearTimeout(press.timer);
    press = null;
    board.press(null);
  }

  /** A hold that can set no question mark is only a slow click, and marks on release. */
  function hold() {
    if (play("question", press.cell)) end();
  }

  canvas.addEventListener("pointerdown", (event) => {
    end();
    if (!isMouse(event)) return;
    const cell = board.cellAt(event);
    const gesture = event.ctrlKey ? "hold" : GESTURES[event.button];
    if (cell === null || !gesture) return;
    const marks = gesture === "hold" && !holdDigs();
    press = { cell, gesture, marks };
    canvas.setPointerCapture(event.pointerId);
    if (marks) press.timer = setTimeout(hold, QUESTION_MS);
    board.press(cell, !marks);
  });

  canvas.addEventListener("pointermove", (event) => {
    if (!press) return;
    if (event.buttons === LEFT_AND_RIGHT) {
      clearTimeout(press.timer);
      press.gesture = "chord";
      press.marks = false;
    }
    if (press.marks) return;
    press.cell = board.cellAt(event); // null off the board, where a release does nothing
    board.press(press.cell, press.cell !== null);
  });

  canvas.addEventListener("pointerup", (event) => {
    // The wheel can take a cell from under a pointer that has not moved.
    const cell = board.cellAt(event);
    if (press && (press.marks || (cell !== null && cell === press.cell))) play(press.gesture, press.cell);
    end();
  });

  canvas.addEventListener("pointercancel", end);
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("mousedown", (event) => {
    if (event.button === MIDDLE_BUTTON) event.preventDefault(); // no autoscroll
  });
}
