// Puts tiles on the canvas. It remembers the picture in each cell, and copies a tile only where
// that has changed, or where something is moving.

import { animate } from "./motion.js";
import { CLOSED, FLAG, Tiles } from "./tiles.js";

const SHINE = { spread: 700, length: 500, strength: 0.6 };

export class Painter {
  #canvas;
  #pen;
  #lookOf;
  #tiles = null;
  #width = 0;
  #height = 0;
  #painted = [];
  #dirty = new Set();
  #moving = new Map(); // by cell: its effect, how far along that is, and the picture before it
  #shining = new Map(); // by cell: a colour over it, and how strongly
  #skips = new Set();

  /** `lookOf(cell)` gives the arguments for `Tiles.picture`. */
  constructor(canvas, lookOf) {
    this.#canvas = canvas;
    this.#pen = canvas.getContext("2d", { alpha: false });
    this.#lookOf = lookOf;
    const repaint = () => this.#tiles && this.#repaint(this.#tiles.size);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", repaint);
    canvas.addEventListener("contextrestored", repaint);
  }

  /** `size` is that of a cell, in device pixels. */
  resize(width, height, size) {
    if (width === this.#width && height === this.#height && size === this.#tiles.size) return;
    [this.#width, this.#height] = [width, height];
    this.#repaint(size);
  }

  /** These cells may look different at the next `paint`. */
  touch(cells) {
    for (const cell of cells) this.#dirty.add(cell);
  }

  paint() {
    for (const cell of this.#dirty) {
      if (cell < this.#width * this.#height) this.#paintCell(cell);
    }
    this.#dirty.clear();
  }

  /** Run the effects that effects.js has planned, from the pictures that are showing now. */
  move(planned) {
    if (!planned.length) return;
    const moves = planned.map((move) => ({ ...move, before: this.#painted[move.cell] }));
    for (const move of moves) this.#moving.set(move.cell, move);
    this.#run(Math.max(...moves.map(({ delay, effect }) => delay + effect.length)), (ms) => {
      for (const move of moves.filter((each) => this.#moving.get(each.cell) === each)) {
        move.part = (ms - move.delay) / move.effect.length;
        if (ms >= move.delay + move.effect.length) this.#moving.delete(move.cell);
        if (move.part > 0) this.#dirty.add(move.cell);
      }
    });
  }

  /** The cell has changed again, so whatever was moving in it is out of date. */
  stopMoving(cell) {
    this.#moving.delete(cell);
  }

  /** Send a wave of a colour over the board. `distances` are each cell's from where it starts. */
  shine(distances, colour) {
    const farthest = Math.max(...distances);
    this.#run(SHINE.spread + SHINE.length, (ms) => {
      distances.forEach((distance, cell) => {
        const part = (ms - (SHINE.spread * distance) / farthest) / SHINE.length;
        if (part > 0 && part < 1) this.#shining.set(cell, [colour, Math.sin(Math.PI * part)]);
        else if (!this.#shining.delete(cell)) return;
        this.#dirty.add(cell);
      });
    });
  }

  /** Go straight to the plain picture. */
  finishMoving() {
    for (const skip of this.#skips) skip();
    this.#skips.clear();
  }

  #run(length, step) {
    let skip = null;
    skip = animate(length, (ms) => {
      step(ms);
      this.paint();
      if (ms === length) this.#skips.delete(skip);
    });
    this.#skips.add(skip);
  }

  #repaint(size) {
    this.#tiles = new Tiles(size);
    this.#canvas.width = this.#width * size;
    this.#canvas.height = this.#height * size;
    this.#painted = new Array(this.#width * this.#height).fill(null);
    this.touch(this.#painted.keys());
    this.paint();
  }

  #paintCell(cell) {
    const [pen, tiles, size] = [this.#pen, this.#tiles, this.#tiles.size];
    const [x, y] = [(cell % this.#width) * size, Math.floor(cell / this.#width) * size];
    const [face, look] = this.#lookOf(cell);
    const [move, shine] = [this.#moving.get(cell), this.#shining.get(cell)];
    const picture = move?.before && move.part <= 0 ? move.before : tiles.picture(face, look);
    const isMoving = move?.part > 0;
    if (!isMoving && !shine && picture === this.#painted[cell]) return;
    this.#painted[cell] = isMoving || shine ? null : picture;
    if (!isMoving) pen.drawImage(picture, x, y, size, size);
    if (!isMoving && !shine) return;

    pen.save();
    pen.setTransform(size, 0, 0, size, x + size / 2, y + size / 2);
    pen.beginPath();
    pen.rect(-0.5, -0.5, 1, 1);
    pen.clip();
    if (isMoving) {
      pen.save();
      const bare = tiles.picture(CLOSED, look);
      const [flag, flame] = [tiles.sprite(FLAG), tiles.colour("flame")];
      move.effect.draw(pen, move.part, { before: move.before ?? bare, after: picture, bare, flag, flame });
      pen.restore();
    }
    if (shine) {
      pen.fillStyle = tiles.colour(shine[0]);
      pen.globalAlpha = SHINE.strength * shine[1];
      pen.fillRect(-0.5, -0.5, 1, 1);
    }
    pen.restore();
  }
}
