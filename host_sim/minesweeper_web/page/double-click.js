// The second half of a double click or tap must not land on what the first half uncovered or
// brought up: the cell behind a dialog's button, or a button of the next dialog.

import { distance } from "./touch.js";

const DOUBLE_CLICK_MS = 500;
const DOUBLE_CLICK_PIXELS = 24;

export function guardAgainstDoubleClicks() {
  let last = null; // the event of the latest release
  let pressed = null; // what the latest press that was let through landed on
  let isSwallowing = false;

  const controlAt = ({ clientX, clientY }) =>
    document.elementFromPoint(clientX, clientY)?.closest("button, label, canvas, dialog");

  function isSecondHalf(event) {
    return (
      last !== null &&
      event.timeStamp - last.timeStamp < DOUBLE_CLICK_MS &&
      distance(event, last) <= DOUBLE_CLICK_PIXELS &&
      controlAt(last) !== pressed
    );
  }

  function swallow(event) {
    if (!isSwallowing) return;
    event.stopPropagation();
    event.preventDefault();
  }

  const listen = (type, listener) => addEventListener(type, listener, { capture: true });
  listen("pointerdown", (event) => {
    isSwallowing = isSecondHalf(event);
    if (!isSwallowing) pressed = controlAt(event);
    swallow(event);
  });
  listen("pointerup", (event) => (last = event));
  listen("mousedown", swallow);
  listen("click", (event) => {
    swallow(event);
    isSwallowing = false;
  });
  listen("keydown", () => (isSwallowing = false));
}
