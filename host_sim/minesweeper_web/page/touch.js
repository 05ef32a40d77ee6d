// Taps, holds and drags. A wrong dig ends the game, so a doubtful stroke never digs. But doubt
// belongs to one stroke in one place, and a stroke that is refused shows that it was.

import { isMouse } from "./mouse.js";
import { Ring } from "./ring.js";

const HOLD_MS = 350;
const DOUBT_MS = 80; // a release this close to a hold may have been meant as one
const BOUNCE_MS = 150; // a finger that is back this soon, where it lifted, may never have left
const BOUNCE_PIXELS = 14;
const DRAG_PIXELS = 10;
const GLIDE_MS = 100; // a board that moved this recently is still gliding from a flick
const EDGE_MS = 400; // a flick that the edge cuts short still has its stopping tap on the way
const BUZZ_MS = 15;

export const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/** `play(gesture, cell)` makes a move, and returns whether it changed anything. */
export function watchTouch(canvas, board, play, undoMark, holdDigs) {
  const ring = new Ring();
  let stroke = null;
  let zoomTap = null; // a finger on cells too small to hit, which brings them closer instead
  let lastLift = { time: -Infinity };
  let glidesUntil = -Infinity;

  function noteLift(place, time) {
    const { clientX, clientY } = place;
    lastLift = { clientX, clientY, time, cell: board.cellAt(place) };
  }

  function isBounce(event, cell) {
    if (event.timeStamp - lastLift.time >= BOUNCE_MS) return false;
    return cell === lastLift.cell || distance(event, lastLift) <= BOUNCE_PIXELS;
  }

  function hasStrayed(event) {
    const path = [event, ...(event.getCoalescedEvents?.() ?? [])];
    return path.some((point) => distance(point, stroke.start) > DRAG_PIXELS);
  }

  /** A dig cannot be taken back if the finger then drags, so it waits for the lift. */
  function hold() {
    stroke.isHeld = true;
    stroke.digs = holdDigs();
    if (!stroke.digs) {
      board.press(null);
      stroke.hasMarked = play("hold", stroke.cell);
    }
    ring.fire();
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
  }

  function end() {
    clearTimeout(stroke.timer);
    stroke = null;
    ring.hide();
    board.press(null);
  }

  /** The stroke was a drag or a pinch all along, so the mark of its rest was not meant. */
  function abandon() {
    if (!stroke) return;
    if (stroke.hasMarked) undoMark();
    end();
  }

  function onScroll(event) {
    const wait = board.viewport.isAtEdge ? EDGE_MS : GLIDE_MS;
    glidesUntil = Math.max(glidesUntil, event.timeStamp + wait);
    if (!stroke) return;
    const { start } = stroke; // the board has moved under a finger that did not drag it
    abandon();
    ring.refuse(start);
  }

  canvas.addEventListener("pointerdown", (event) => {
    abandon();
    zoomTap = null;
    if (isMouse(event) || !event.isPrimary) return;
    const cell = board.cellAt(event);
    if (cell === null) return;
    if (event.timeStamp < glidesUntil) {
      ring.refuse(event); // this finger only stops the board, however long it stays
      return;
    }
    if (board.viewport.isTooSmallToTouch) {
      zoomTap = event;
      return;
    }
    const timer = setTimeout(hold, HOLD_MS);
    stroke = { cell, start: event, timer, mayTap: !isBounce(event, cell) };
    canvas.setPointerCapture(event.pointerId);
    board.press(cell, true);
    ring.fill(event, HOLD_MS);
  });

  canvas.addEventListener("pointermove", (event) => {
    if (event.pointerId === stroke?.start.pointerId && hasStrayed(event)) abandon();
  });

  canvas.addEventListener("pointerup", (event) => {
    if (event.pointerId === zoomTap?.pointerId && distance(event, zoomTap) <= DRAG_PIXELS) {
      board.viewport.zoomIn(event);
      glidesUntil = event.timeStamp + EDGE_MS; // the other half of a double tap must not dig
    }
    if (event.pointerId !== stroke?.start.pointerId) return;
    noteLift(event, event.timeStamp);
    if (hasStrayed(event)) {
      abandon();
      return;
    }
    const { cell, start, mayTap, isHeld, digs } = stroke;
    end();
    if (isHeld && !digs) return;
    // Timed by the events, since a busy page runs the hold's timer late.
    const length = event.timeStamp - start.timeStamp;
    if (isHeld || length >= HOLD_MS) play("hold", cell);
    else if (mayTap && length < HOLD_MS - DOUBT_MS) play("tap", cell);
    else ring.refuse(start);
  });

  // Once the browser takes a stroke, to scroll, only a touch event tells where it ended.
  canvas.addEventListener("pointercancel", abandon);
  // The second finger of a pinch may land beside the board.
  addEventListener("pointerdown", ({ isPrimary }) => {
    if (isPrimary) return;
    abandon();
    zoomTap = null;
  });
  canvas.addEventListener("touchend", (event) => noteLift(event.changedTouches[0], event.timeStamp));
  canvas.parentElement.addEventListener("scroll", onScroll);
  visualViewport.addEventListener("scroll", onScroll); // a page that is zoomed in glides too
}
