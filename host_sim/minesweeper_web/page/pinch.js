// Zooming the board: with two fingers, with a trackpad, or with Ctrl and the wheel.

import { distance } from "./touch.js";

const WHEEL_PIXELS_TO_DOUBLE = 150;
const LARGEST_WHEEL_STEP = 40; // one notch of a mouse wheel is over 100
const WHEEL_REST_MS = 120;

const between = (a, b) => ({ clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 });

export function watchPinches(stage, viewport) {
  let pinch = null;
  let wheelTimer;

  function follow(event) {
    if (event.touches.length !== 2) {
      if (pinch) viewport.zoomTo(viewport.cellSize);
      pinch = null;
      return;
    }
    if (event.cancelable) event.preventDefault(); // or the browser would scroll as well
    const [spread, middle] = [Math.max(1, distance(...event.touches)), between(...event.touches)];
    pinch ??= { sizePerSpread: viewport.cellSize / spread, middle };
    viewport.zoomTo(pinch.sizePerSpread * spread, pinch.middle, true);
    viewport.scrollBy(pinch.middle.clientX - middle.clientX, pinch.middle.clientY - middle.clientY);
    pinch.middle = middle;
  }

  for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"]) {
    stage.addEventListener(type, follow, { passive: false });
  }

  // A browser reports a pinch on a trackpad as the wheel with Ctrl held.
  const onWheel = (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    const step = Math.max(-LARGEST_WHEEL_STEP, Math.min(event.deltaY, LARGEST_WHEEL_STEP));
    viewport.zoomTo(viewport.cellSize / 2 ** (step / WHEEL_PIXELS_TO_DOUBLE), event, true);
    clearTimeout(wheelTimer);
    wheelTimer = setTimeout(() => viewport.zoomTo(viewport.cellSize), WHEEL_REST_MS);
  };
  stage.addEventListener("wheel", onWheel, { passive: false });
}
