// The canvas. It remembers the picture in each cell, and copies a tile only where that changed.

import { CLOSED, Tiles, describe } from "./tiles.js";

// Cell sizes, in CSS pixels. A board that would need smaller cells than SMALLEST scrolls instead.
const LARGEST = 52;
const SMALLEST = 21;
const SCROLLING = matchMedia("(pointer: coarse)").matches ? 32 : 24;

export class Board {
  #canvas;
  #scroller;
  #stage;
  #pen;
  #tiles;
  #faces = [];
  #painted = [];
  #dirty = new Set();
  #tints = new Map();
  #pressed = null;
  #showsCursor = false;

  /** Cells are numbered row by row, from 0. */
  width = 0;
  height = 0;
  cursor = 0;

  constructor(canvas) {
    this.#canvas = canvas;
    this.#scroller = canvas.parentElement;
    this.#stage = this.#scroller.parentElement;
    this.#pen = canvas.getContext("2d", { alpha: false });
    new ResizeObserver(() => this.#fit()).observe(this.#stage);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#repaint());
    canvas.addEventListener("contextrestored", () => this.#repaint());
    this.#scroller.addEventListener("scroll", () => this.#showOverflow());
    this.#watchDensity();
  }

  /** Take the changed cells and the highlights from one of the core's updates, and paint them. */
  show(update) {
    if (update.width !== this.width || update.height !== this.height) this.#reshape(update);
    for (const [cell, face] of update.cells) {
      this.#faces[cell] = face;
      this.#dirty.add(cell);
    }
    const tints = new Map(update.highlights);
    for (const cell of [...this.#tints.keys(), ...tints.keys()]) this.#dirty.add(cell);
    this.#tints = tints;
    if (update.focus !== null) this.#placeCursor(update.focus);
    this.#paint();
  }

  /** The cell under a pointer event, or null. */
  cellAt({ clientX, clientY }) {
    if (document.elementFromPoint(clientX, clientY) !== this.#canvas) return null;
    const box = this.#canvas.getBoundingClientRect();
    const x = Math.floor(((clientX - box.left) / box.width) * this.width);
    const y = Math.floor(((clientY - box.top) / box.height) * this.height);
    return x >= 0 && x < this.width && y >= 0 && y < this.height ? y * this.width + x : null;
  }

  /** Show a cell, or none, as pushed in. */
  press(cell) {
    if (this.#pressed !== null) this.#dirty.add(this.#pressed);
    if (cell !== null) {
      this.#dirty.add(cell).add(this.cursor);
      this.cursor = cell;
      this.#showsCursor = false;
    }
    this.#pressed = cell;
    this.#paint();
  }

  get showsCursor() {
    return this.#showsCursor;
  }

  moveCursor(right, down) {
    const within = (value, size) => Math.max(0, Math.min(size - 1, value));
    const x = within((this.cursor % this.width) + right, this.width);
    const y = within(Math.floor(this.cursor / this.width) + down, this.height);
    this.#showsCursor = true;
    this.#placeCursor(y * this.width + x);
    this.#paint();
  }

  describeCursor() {
    const [column, row] = [this.cursor % this.width, Math.floor(this.cursor / this.width)];
    return `${describe(this.#faces[this.cursor])}, column ${column + 1}, row ${row + 1}`;
  }

  #reshape({ width, height }) {
    this.width = width;
    this.height = height;
    this.#faces = new Array(width * height).fill(CLOSED);
    this.#tints.clear();
    this.#dirty.clear();
    this.#pressed = this.#tiles = null;
    this.cursor = (height >> 1) * width + (width >> 1);
    this.#fit();
    this.#placeCursor(this.cursor);
  }

  /** Scroll so that the cell and its neighbours are in sight. */
  #placeCursor(cell) {
    this.#dirty.add(this.cursor).add(cell);
    this.cursor = cell;
    const size = this.#tiles.size / devicePixelRatio;
    const view = this.#scroller;
    const reveal = (scroll, span, index) =>
      Math.min(Math.max(scroll, (index + 3) * size - span), (index - 2) * size);
    view.scrollLeft = reveal(view.scrollLeft, view.clientWidth, cell % this.width);
    view.scrollTop = reveal(view.scrollTop, view.clientHeight, Math.floor(cell / this.width));
  }

  #fit() {
    if (!this.width) return;
    const room = this.#stage.getBoundingClientRect();
    const fitting = Math.min(room.width / this.width, room.height / this.height, LARGEST);
    const size = Math.floor((fitting >= SMALLEST ? fitting : SCROLLING) * devicePixelRatio);
    this.#canvas.style.width = `${(this.width * size) / devicePixelRatio}px`;
    this.#canvas.style.height = `${(this.height * size) / devicePixelRatio}px`;
    if (size !== this.#tiles?.size) this.#repaint(size);
    this.#showOverflow();
  }

  #showOverflow() {
    const view = this.#scroller;
    const beyond = {
      up: view.scrollTop,
      down: view.scrollHeight - view.clientHeight - view.scrollTop,
      left: view.scrollLeft,
      right: view.scrollWidth - view.clientWidth - view.scrollLeft,
    };
    this.#stage.dataset.more = Object.keys(beyond).filter((side) => beyond[side] > 2).join(" ");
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
      const isPushedIn = cell === this.#pressed && face === CLOSED;
      const tint = isPushedIn ? "open" : (this.#tints.get(cell) ?? "");
      const picture = this.#tiles.picture(face, tint, this.#showsCursor && cell === this.cursor);
      if (picture === this.#painted[cell]) continue;
      this.#painted[cell] = picture;
      this.#pen.drawImage(picture, (cell % this.width) * size, Math.floor(cell / this.width) * size);
    }
    this.#dirty.clear();
  }
}
