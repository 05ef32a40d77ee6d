// Whether things may move, and the frames of whatever does. Motion is only drawn: the rules have
// finished before it starts, and input never waits for it.

const wantsLess = matchMedia("(prefers-reduced-motion: reduce)");
let isSwitchedOn = true;

export const switchMotion = (isOn) => (isSwitchedOn = isOn);
export const isMotionReduced = () => wantsLess.matches;
export const mayMove = () => isSwitchedOn && !wantsLess.matches;

/**
 * Call `draw(ms)` now and in every frame, until it has been given `length`.
 * Returns a function that skips to that end.
 */
export function animate(length, draw) {
  const start = performance.now();
  let isOver = false;
  function frame(ms) {
    if (isOver) return;
    isOver = ms >= length;
    draw(Math.min(ms, length));
    if (!isOver) requestAnimationFrame(() => frame(performance.now() - start));
  }
  frame(mayMove() ? 0 : length);
  return () => frame(length);
}

/** As `element.animate`, if motion is allowed. */
export const animateElement = (element, frames, timing) => mayMove() && element.animate(frames, timing);

export const easeOut = (part) => 1 - (1 - part) ** 3;

/** From 0 to 1, going a little past it on the way. */
export const overshoot = (part) => 1 + 2.7 * (part - 1) ** 3 + 1.7 * (part - 1) ** 2;
