// How a cell gets from one picture to the next: when it starts, and what it looks like on the way.

import { easeOut, overshoot } from "./motion.js";
import { CLOSED, EXPLODED, FLAG, MINE, WRONG_FLAG } from "./tiles.js";

// An effect reaches the farthest of its cells after `spread` ms, and takes `length` ms in each.
// `draw` has a pen on which the cell is the unit square around 0,0. `part` goes from 0 to 1.
const OPENING = {
  spread: 120,
  length: 80,
  draw(pen, part, { before, after }) {
    stamp(pen, after);
    pen.globalAlpha = 1 - part * part;
    stamp(pen, before, 1 - part);
  },
};

const PLANTING = {
  spread: 0,
  length: 200,
  draw(pen, part, { bare, flag }) {
    stamp(pen, bare);
    pen.translate(0, 0.3 - 0.35 * (1 - Math.min(1, 2.5 * part))); // it drops, and then sways on its foot
    pen.rotate(0.45 * (1 - part) * Math.cos(2.5 * Math.PI * part));
    pen.translate(0, -0.3);
    stamp(pen, flag);
  },
};

const PLANTING_ALL = { ...PLANTING, spread: 600 };

const GOING_OFF = {
  spread: 900,
  length: 300,
  draw(pen, part, { after, flame }) {
    stamp(pen, after);
    stamp(pen, after, 0.6 + 0.4 * overshoot(part));
    pen.globalAlpha = 0.85 * (1 - part);
    pen.fillStyle = flame;
    pen.beginPath();
    pen.arc(0, 0, 0.3 + 0.45 * easeOut(part), 0, 2 * Math.PI);
    pen.fill();
  },
};

const stamp = (pen, picture, size = 1) => pen.drawImage(picture, -size / 2, -size / 2, size, size);

function effectFor(before, after, isWon) {
  if (before === after) return null;
  if (after < CLOSED) return OPENING;
  if (after === FLAG) return isWon ? PLANTING_ALL : PLANTING;
  return [MINE, EXPLODED, WRONG_FLAG].includes(after) ? GOING_OFF : null;
}

/**
 * Returns `{cell, effect, delay}` for each change that has an effect.
 *
 * Each of `changes` is `{cell, before, after, distance}`: its two faces, and how far it is from the
 * move. The nearest cells start a little way in, so the first frame already shows the move.
 */
export function plan(changes, isWon) {
  return [OPENING, PLANTING, PLANTING_ALL, GOING_OFF].flatMap((effect) => {
    const cells = changes.filter(({ before, after }) => effectFor(before, after, isWon) === effect);
    const distances = cells.map(({ after, distance }) => (after === EXPLODED ? 0 : distance));
    const [nearest, farthest] = [Math.min(...distances), Math.max(...distances)];
    return cells.map(({ cell }, index) => {
      const share = (distances[index] - nearest) / Math.max(farthest - nearest, 2);
      return { cell, effect, delay: share ? share * effect.spread : -effect.length / 3 };
    });
  });
}
