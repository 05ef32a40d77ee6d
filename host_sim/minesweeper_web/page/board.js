// The canvas. It remembers the picture in each cell, and copies a tile only where that changed.

import { CLOSED, Tiles, describe } from "./tiles.js";
import { Viewport } from "./viewport.js";

// Cell sizes, in CSS pixels. A board that would need smaller cells than SMALLEST scrolls instead.
const LARGEST = 52;
const SMALLEST = 21;
const SCROLLING = matchMedia("(pointer: coarse)").matches ? 32 : 24;

export class Board {
  #canvas;
  #viewport;
  #stage;
  #pen;
  #tiles;
  #faces = [];
  #painted = [];
  #dirty = new Set();
  #marks = new Map();
  #odds = [];
  #mustFit = []; // places that the board shrinks for, if it has to
  #finished = new Set(); // numbers to fade
  #pressed = [];
  #chordOf;
  #isReview = false;
  #showsCursor = false;

  /** Cells are numbered row by row, from 0. */
  width = 0;
  height = 0;
  cursor = 0;

  /** `chordOf(cell)` gives the cells that a chord there would open. */
  constructor(canvas, chordOf) {
    this.#chordOf = chordOf;
    this.#canvas = canvas;
    this.#viewport = new Viewport(canvas.parentElement);
    this.#stage = canvas.closest("#stage");
    this.#pen = canvas.getContext("2d", { alpha: false });
    new ResizeObserver(() => this.#fit()).observe(this.#stage);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#repaint());
    canvas.addEventListener("contextrestored", () => this.#repaint());
    this.#watchDensity();
  }

  /** Take the changed cells, the marks and the odds from one of the core's updates, and paint them. */
  show(update) {
    if (update.width !== this.width || update.height !== this.height) this.#reshape(update);
    for (const [cell, face] of update.cells) {
      this.#faces[cell] = face;
      this.#finished.delete(cell);
      this.#dirty.add(cell);
    }
    for (const [cell, isFinished] of update.finished) {
      if (isFinished) this.#finished.add(cell);
      else this.#finished.delete(cell);
      this.#dirty.add(cell);
    }
    this.#isReview = update.review !== null;
    const marks = new Map(update.marks);
    for (const cell of [...this.#marks.keys(), ...marks.keys()]) this.#dirty.add(cell);
    this.#marks = marks;
    if (update.odds) {
      this.#odds = update.odds;
      this.#dirty = new Set(this.#faces.keys());
    }
    if (update.isReplaced) {
      this.#shrinkFor([]);
      this.centreOn(update.focus ?? this.#middle());
    } else if (update.focus !== null) {
      this.#goTo(update.focus);
    }
    if (update.target !== null) this.#pointAt(update.target, update.phase === "lost");
    this.#paint();
  }

  get sight() {
    return this.#viewport.sight;
  }

  get isLargerThanSight() {
    const [left, top, right, bottom] = this.sight;
    return right - left < this.width || bottom - top < this.height;
  }

  /** Where the player is on the board, as plain data to store. */
  get view() {
    return { cursor: this.cursor, centre: this.#viewport.centre };
  }

  /** A stored view may be absent or damaged, and then the board stays where it is. */
  set view(stored) {
    const { cursor, centre } = stored ?? {};
    if (Number.isInteger(cursor) && cursor in this.#faces) this.#placeCursor(cursor);
    if (Array.isArray(centre) && Number.isFinite(centre[0]) && Number.isFinite(centre[1])) {
      this.#viewport.centre = centre;
    }
    this.#paint();
  }

  /** The cell under a pointer event, or null. A board under review has none to press. */
  cellAt({ clientX, clientY }) {
    if (this.#isReview || document.elementFromPoint(clientX, clientY) !== this.#canvas) return null;
    const box = this.#canvas.getBoundingClientRect();
    const x = Math.floor(((clientX - box.left) / box.width) * this.width);
    const y = Math.floor(((clientY - box.top) / box.height) * this.height);
    return x >= 0 && x < this.width && y >= 0 && y < this.height ? y * this.width + x : null;
  }

  /** The pointer is down on a cell, or on none. A number pushes in what its chord would open. */
  press(cell, isPushedIn = false) {
    const before = this.#pressed;
    if (cell !== null) {
      this.#placeCursor(cell);
      this.#showsCursor = false;
    }
    if (!isPushedIn) this.#pressed = [];
    else this.#pressed = this.#faces[cell] < CLOSED ? this.#chordOf(cell) : [cell];
    for (const at of [...before, ...this.#pressed]) this.#dirty.add(at);
    this.#paint();
  }

  centreOn(cell) {
    this.#placeCursor(cell);
    this.#viewport.centre = this.#placeOf(cell).map((edge) => edge + 1 / 2);
  }

  get showsCursor() {
    return this.#showsCursor;
  }

  moveCursor(right, down) {
    const within = (value, size) => Math.max(0, Math.min(size - 1, value));
    const x = within((this.cursor % this.width) + right, this.width);
    const y = within(Math.floor(this.cursor / this.width) + down, this.height);
    this.#showsCursor = true;
    this.#goTo(y * this.width + x);
    this.#paint();
  }

  hideCursor() {
    this.#showsCursor = false;
    this.#dirty.add(this.cursor);
    this.#paint();
  }

  describeCursor() {
    const [column, row] = this.#placeOf(this.cursor);
    const cell = describe(this.#faces[this.cursor], this.#adviceOn(this.cursor));
    return `${cell}, column ${column + 1}, row ${row + 1}`;
  }

  #reshape({ width, height }) {
    this.width = width;
    this.height = height;
    this.#faces = new Array(width * height).fill(CLOSED);
    this.#marks.clear();
    this.#mustFit = [];
    this.#dirty.clear();
    this.#pressed = [];
    this.#tiles = null;
    this.cursor = this.#middle();
    this.#fit();
  }

  #middle() {
    return Math.floor(this.height / 2) * this.width + Math.floor(this.width / 2);
  }

  #placeOf(cell) {
    return [cell % this.width, Math.floor(cell / this.width)];
  }

  #placeCursor(cell) {
    this.#dirty.add(this.cursor).add(cell);
    this.cursor = cell;
  }

  #goTo(cell) {
    this.#placeCursor(cell);
    this.#viewport.reveal([this.#placeOf(cell)]);
  }

  /** Show a step's marks. A board shrinks only after a loss, when that can cause no wrong dig. */
  #pointAt(cell, mayShrink) {
    const marked = [...this.#marks.keys()].map((at) => this.#placeOf(at));
    if (mayShrink) this.#shrinkFor(marked);
    this.#placeCursor(cell);
    this.#viewport.reveal(marked);
    if (!this.#viewport.holds(this.#placeOf(cell))) this.#goTo(cell); // they did not all fit
  }

  #shrinkFor(places) {
    this.#mustFit = places;
    this.#fit();
  }

  #adviceOn(cell) {
    return { marks: this.#marks.get(cell) ?? 0, percent: this.#odds[cell] ?? -1 };
  }

  #fit() {
    if (!this.width) return;
    const room = this.#stage.getBoundingClientRect();
    const fitting = Math.min(room.width / this.width, room.height / this.height, LARGEST);
    const limits = [room.width, room.height].map((span, axis) => {
      const indexes = this.#mustFit.map((place) => place[axis]);
      return indexes.length ? span / (Math.max(...indexes) - Math.min(...indexes) + 2) : LARGEST;
    });
    const cssSize = fitting >= SMALLEST ? fitting : Math.min(SCROLLING, ...limits);
    const size = Math.floor(cssSize * devicePixelRatio);
    this.#canvas.style.width = `${(this.width * size) / devicePixelRatio}px`;
    this.#canvas.style.height = `${(this.height * size) / devicePixelRatio}px`;
    if (size !== this.#tiles?.size) this.#repaint(size);
    this.#viewport.rescale(size / devicePixelRatio);
  }

  /** Zooming, or moving to another screen, changes how many pixels a CSS pixel has. */
  #watchDensity() {
    const onChange = () => {
      this.#fit();
      this.#watchDensity();
    };
    const density = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    density.addEventListener("change", onChange, { once: true });
  }

  #repaint(size = this.#tiles?.size) {
    if (!size) return;
    this.#tiles = new Tiles(size);
    this.#canvas.width = this.width * size;
    this.#canvas.height = this.height * size;
    this.#painted = [];
    this.#dirty = new Set(this.#faces.keys());
    this.#paint();
  }

  #paint() {
    const size = this.#tiles.size;
    for (const cell of this.#dirty) {
      const face = this.#faces[cell];
      const isPushedIn = this.#pressed.includes(cell) && face === CLOSED;
      const hasCursor = this.#showsCursor && cell === this.cursor;
      const look = { isPushedIn, hasCursor, isFinished: this.#finished.has(cell) };
      const picture = this.#tiles.picture(face, { ...this.#adviceOn(cell), ...look });
      if (picture === this.#painted[cell]) continue;
      this.#painted[cell] = picture;
      this.#pen.drawImage(picture, (cell % this.width) * size, Math.floor(cell / this.width) * size);
    }
    this.#dirty.clear();
  }
}
