// The marks of advice, as in play/marks.py. Each has a shape of its own, so none needs its colour.

const CIRCLED = 1;
const DOT = 2;
const BOXED = 4;
const SQUARE = 8;
export const TICK = 16;
export const CROSS = 32;
export const FRAME = 64;
const UNDERLINED = 128;
const STAR = 256;
const IF_MINE = 512;
const IF_SAFE = 1024;

const circle = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const line = (path, width, colour = "ink") => ({ path, width, colour });
const solid = (path, colour = "ink") => ({ path, width: 0.04, colour, isFilled: true });
const CORNERS = "M.08 .32V.08H.32M.68 .08H.92V.32M.92 .68V.92H.68M.32 .92H.08V.68";

// In the order of drawing: the bit, its name, the background that it gives, and its shape in a
// unit square.
const MARKS = [
  [CIRCLED, "circled", "first-shade", line(circle(0.49, 0.49, 0.42), 0.09, "first")],
  [BOXED, "boxed", "second-shade", line("M.08 .08H.9V.9H.08Z", 0.09, "second")],
  [UNDERLINED, "underlined", "proof", line("M.2 .87H.8", 0.09)],
  [DOT, "dot", "first-shade", solid(circle(0.26, 0.26, 0.14), "first")],
  [SQUARE, "square", "second-shade", line("M.61 .14H.85V.38H.61Z", 0.09, "second")],
  [STAR, "starred", "proof", solid("M.5 .2 .68 .77 .2 .42H.8L.32 .77Z")],
  [IF_MINE, "M", "proof", line("M.3 .74V.36L.5 .6 .7 .36V.74", 0.09)],
  [IF_SAFE, "S", "proof", line("M.64 .39C.52 .27 .28 .36 .39 .5 .46 .57 .65 .55 .65 .67 .63 .8 .42 .79 .35 .71", 0.09)],
  [TICK, "ticked", "safe", line("M.26 .63 .43 .8 .72 .52", 0.12)],
  [CROSS, "crossed", "danger", line("M.33 .47 .67 .81M.67 .47 .33 .81", 0.12)],
  [FRAME, "framed", "proof", line(CORNERS, 0.12)],
].map(([bit, name, shade, shape]) => ({ bit, name, shade, ...shape }));

export const marksIn = (bits) => MARKS.filter(({ bit }) => bits & bit);

/** The name of the colour behind these marks, or "" if there are none. */
export const shadeOf = (bits) => marksIn(bits).at(-1)?.shade ?? "";

export const takesCorners = (bits) => Boolean(bits & (DOT | SQUARE));

/** Whether a mark lies across the middle of the cell, so that the face must make way. */
export const hidesFace = (bits) => Boolean(bits & (TICK | CROSS | STAR | IF_MINE | IF_SAFE));
