// What flies over the page: the sparks of a blast, confetti for a win, and fireworks for a record.

import { animate, easeOut, mayMove } from "./motion.js";

const FIRE = ["#ffd54a", "#ff8a2a", "#e5372a"];
const PARTY = ["#ff5a5f", "#ffcf40", "#3ecf7a", "#4c9aff", "#b07cff"];
const GOLD = ["#ffcf40", "#ffb000", "#ff7a59", "#ffe27a"];

const canvas = document.getElementById("sparks");
let skip = () => {};

const random = (least, most) => least + Math.random() * (most - least);

/** Pieces thrown from a point. Each flies up to `reach` pixels, and falls by `fall` over its life. */
function burst(count, { x, y, colours, reach, fall, life, ...more }) {
  const { start = 0, aim = 0, fan = Math.PI, isPaper = false } = more;
  return Array.from({ length: count }, (_, index) => ({
    x, y, start, isPaper,
    colour: colours[index % colours.length],
    angle: aim + random(-fan, fan),
    reach: reach * random(isPaper ? 0.3 : 0.6, 1),
    fall: fall * random(0.7, 1.2),
    life: life * random(0.75, 1),
    spin: random(-14, 14),
  }));
}

function drawPiece(pen, { x, y, colour, angle, reach, fall, spin, isPaper }, part) {
  const flown = reach * easeOut(Math.min(1, part * (isPaper ? 2 : 1)));
  pen.save();
  pen.translate(x + flown * Math.cos(angle), y + flown * Math.sin(angle) + fall * part * part);
  pen.globalAlpha = Math.min(1, 4 * (1 - part));
  pen.fillStyle = colour;
  if (isPaper) {
    pen.rotate(spin * part);
    pen.scale(1, Math.cos(2 * spin * part));
    pen.fillRect(-6, -4, 12, 8);
  } else {
    pen.beginPath();
    pen.arc(0, 0, 1.5 + 3.5 * (1 - part), 0, 2 * Math.PI);
    pen.fill();
  }
  pen.restore();
}

function fly(pieces) {
  stopSparks();
  if (!mayMove()) return;
  const length = Math.max(...pieces.map(({ start, life }) => start + life));
  // One pixel for each CSS pixel is sharp enough for things that fly, and far quicker to clear.
  [canvas.width, canvas.height] = [innerWidth, innerHeight];
  const pen = canvas.getContext("2d");
  skip = animate(length, (ms) => {
    canvas.hidden = ms === length;
    pen.clearRect(0, 0, canvas.width, canvas.height);
    for (const piece of pieces) {
      const part = (ms - piece.start) / piece.life;
      if (part >= 0 && part < 1) drawPiece(pen, piece, part);
    }
  });
}

export const stopSparks = () => skip();

export function blast({ x, y }) {
  fly(burst(46, { x, y, colours: FIRE, reach: 150, fall: 50, life: 700 }));
}

/** `box` is where the board is on the screen. */
export function celebrate(box, isRecord) {
  const reach = Math.max(320, 0.9 * Math.hypot(box.width / 2, box.height));
  const paper = {
    y: box.bottom, colours: PARTY, reach, fall: 0.7 * reach, life: 2200, fan: 0.4, isPaper: true,
  };
  const cannons = (more) => [
    ...burst(55, { ...paper, x: box.left, aim: -1.15, ...more }),
    ...burst(55, { ...paper, x: box.right, aim: 1.15 - Math.PI, ...more }),
  ];
  const firework = (index) => burst(44, {
    x: box.left + box.width * [0.25, 0.75, 0.5, 0.2, 0.8, 0.5][index],
    y: box.top + box.height * [0.3, 0.2, 0.5, 0.6, 0.55, 0.2][index],
    colours: index % 2 ? PARTY : GOLD,
    reach: 130, fall: 50, life: 1000, start: 300 + 330 * index,
  });
  const pieces = cannons();
  if (isRecord) pieces.push(...cannons({ colours: GOLD, start: 900 }));
  if (isRecord) pieces.push(...[0, 1, 2, 3, 4, 5].flatMap(firework));
  fly(pieces);
}
