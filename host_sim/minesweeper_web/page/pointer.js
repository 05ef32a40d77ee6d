// Mouse and touch gestures. A wrong dig ends the game, so every doubt resolves away from digging.

const HOLD_MS = 350;
const DOUBT_MS = 80; // a release this close to a hold may have been meant as one
const BOUNCE_MS = 150;
const QUESTION_MS = 500;
const DRAG_PIXELS = 10;
const BOTH_BUTTONS = 3;

/** Calls `act(gesture, cell)` with "tap", "mark", "question" or "chord". */
export function watchPointer(canvas, ring, board, act) {
  let press = null;
  let lastTap = { cell: null, time: 0 };

  function end() {
    if (!press) return;
    clearTimeout(press.timer);
    press = null;
    ring.hidden = true;
    board.press(null);
  }

  function fireHold() {
    const { cell, isTouch } = press;
    press.gesture = null;
    board.press(null);
    act(isTouch ? "mark" : "question", cell);
    ring.classList.add("fired");
    if (isTouch && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(15);
  }

  canvas.addEventListener("pointerdown", (event) => {
    end();
    const cell = board.cellAt(event);
    if (cell === null || !event.isPrimary || event.button > 2) return; // a second finger is a pinch
    const gesture = event.ctrlKey ? "mark" : ["tap", "chord", "mark"][event.button];
    const isTouch = event.pointerType !== "mouse" && gesture === "tap";
    press = { cell, gesture, isTouch, start: event };
    canvas.setPointerCapture(event.pointerId);
    if (gesture !== "mark") board.press(cell);
    if (isTouch || gesture === "mark") {
      press.timer = setTimeout(fireHold, isTouch ? HOLD_MS : QUESTION_MS);
    }
    if (isTouch) {
      ring.className = "";
      ring.style.left = `${event.clientX}px`;
      ring.style.top = `${event.clientY}px`;
      ring.hidden = false;
    }
  });

  canvas.addEventListener("pointermove", (event) => {
    if (!press) return;
    if (press.isTouch) {
      const { clientX, clientY } = press.start;
      if (Math.hypot(event.clientX - clientX, event.clientY - clientY) > DRAG_PIXELS) end();
    } else if (board.cellAt(event) !== press.cell) {
      end();
    } else if (event.buttons === BOTH_BUTTONS) {
      clearTimeout(press.timer);
      press.gesture = "chord";
    }
  });

  canvas.addEventListener("pointerup", (event) => {
    if (!press) return;
    const { cell, isTouch, start } = press;
    let gesture = press.gesture;
    if (isTouch && gesture) {
      // Timed by the events, since a busy page runs the hold's timer late.
      const held = event.timeStamp - start.timeStamp;
      const isBounce = cell === lastTap.cell && start.timeStamp - lastTap.time < BOUNCE_MS;
      if (held >= HOLD_MS) gesture = "mark";
      else if (held >= HOLD_MS - DOUBT_MS || isBounce) gesture = null;
      else lastTap = { cell, time: event.timeStamp };
    }
    if (gesture) act(gesture, cell);
    end();
  });

  canvas.addEventListener("pointercancel", end); // the browser took the stroke, to scroll
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("mousedown", (event) => {
    if (event.button === 1) event.preventDefault(); // no autoscroll on a middle click
  });
}
