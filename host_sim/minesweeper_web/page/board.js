// The board as the player sees it: what each cell shows, the cursor, and what a move sets going.

import { plan } from "./effects.js";
import { animate, easeOut, mayMove } from "./motion.js";
import { Painter } from "./painter.js";
import { blast, celebrate, stopSparks } from "./sparks.js";
import { CLOSED, EXPLODED, describe } from "./tiles.js";
import { Viewport } from "./viewport.js";

const PULL_BACK_MS = 450;
const SHAKE = { translate: ["0 0", "-7px 4px", "6px -4px", "-4px -2px", "2px 2px", "0 0"] };
const SHAKE_MS = 320;

export class Board {
  #canvas;
  #painter;
  #chordOf;
  #faces = [];
  #marks = new Map();
  #odds = []; // by cell: the percent to draw, and the percent to speak
  #bestGuess = null;
  #finished = new Set(); // numbers to fade
  #pressed = [];
  #takesMoves = true;
  #showsCursor = false;
  #lastMove = 0;
  #skipPullBack = () => {};
  #shake = null;

  /** Cells are numbered row by row, from 0. */
  width = 0;
  height = 0;
  cursor = 0;
  /** Advice has put the cursor where it is, and the player has not moved it since. */
  isCursorAdvised = false;
  /** Called when the cells have a new size. */
  onRescale = () => {};

  /** `chordOf(cell)` gives the cells that a chord there would open. */
  constructor(canvas, chordOf) {
    this.#canvas = canvas;
    this.#chordOf = chordOf;
    this.#painter = new Painter(canvas, (cell) => [this.#faces[cell], this.#lookOf(cell)]);
    this.viewport = new Viewport(canvas, (size) => {
      this.#painter.resize(this.width, this.height, size);
      this.onRescale();
    });
  }

  /** Take the changed cells, the marks and the odds from one of the core's updates, and paint them. */
  show(update) {
    if (update.isReplaced) this.#stopMoving();
    if (update.width !== this.width || update.height !== this.height) this.#reshape(update);
    this.#takesMoves = update.mode !== "review";
    const changes = this.#takeCells(update);
    this.#takeAdvice(update);
    if (update.movedAt !== null) this.#setGoing(changes, update);
    if (update.isReplaced) {
      this.viewport.pullBackTo(update.phase === "won" || update.mode === "position" ? 0 : Infinity);
      this.centreOn(update.focus ?? this.#middle());
    } else if (update.focus !== null) {
      this.#goTo(update.focus);
    }
    if (update.isNewStep) this.#pointAt(update);
    this.#painter.paint();
  }

  /** Throw sparks from the mine that has just gone off. */
  explode() {
    if (!mayMove()) return;
    const { left, top } = this.#canvas.getBoundingClientRect();
    const [x, y] = this.#placeOf(this.#lastMove).map((edge) => (edge + 1 / 2) * this.viewport.cellSize);
    blast({ x: left + x, y: top + y });
    this.#shake = this.#canvas.parentElement.animate(SHAKE, SHAKE_MS);
  }

  /** Pull back to the whole board, which is cleared, and light it up. */
  celebrate(isRecord) {
    const { cellSize, wholeSize } = this.viewport;
    this.#skipPullBack = animate(PULL_BACK_MS, (ms) => {
      const isMoving = ms < PULL_BACK_MS;
      const size = cellSize + (wholeSize - cellSize) * easeOut(ms / PULL_BACK_MS);
      this.viewport.pullBackTo(isMoving ? size : 0, isMoving);
    });
    const distances = this.#faces.map((_, cell) => this.#distance(cell, this.#lastMove));
    this.#painter.shine(distances, isRecord ? "gold" : "safe");
    celebrate(this.#canvas.parentElement.getBoundingClientRect(), isRecord);
  }

  /** Where the player is on the board, as plain data to store. */
  get view() {
    return { cursor: this.cursor, centre: this.viewport.centre, zoom: this.viewport.zoom };
  }

  /** A stored view may be absent or damaged, and then the board stays where it is. */
  set view(stored) {
    const { cursor, centre, zoom } = stored ?? {};
    if (Number.isInteger(cursor) && cursor in this.#faces) this.#placeCursor(cursor);
    this.viewport.zoom = Number.isFinite(zoom) ? zoom : null;
    if (Array.isArray(centre) && Number.isFinite(centre[0]) && Number.isFinite(centre[1])) {
      this.viewport.centre = centre;
    }
    this.#painter.paint();
  }

  /** The cell under a pointer event, or null. A board under review has none to press. */
  cellAt({ clientX, clientY }) {
    if (!this.#takesMoves || document.elementFromPoint(clientX, clientY) !== this.#canvas) return null;
    const box = this.#canvas.getBoundingClientRect();
    const x = Math.floor(((clientX - box.left) / box.width) * this.width);
    const y = Math.floor(((clientY - box.top) / box.height) * this.height);
    return x >= 0 && x < this.width && y >= 0 && y < this.height ? y * this.width + x : null;
  }

  /** The pointer is down on a cell, or on none. A number pushes in what its chord would open. */
  press(cell, isPushedIn = false) {
    this.#painter.touch(this.#pressed);
    if (cell !== null) {
      this.#placeCursor(cell);
      this.#showsCursor = false;
    }
    if (!isPushedIn) this.#pressed = [];
    else this.#pressed = this.#faces[cell] < CLOSED ? this.#chordOf(cell) : [cell];
    this.#painter.touch(this.#pressed);
    this.#painter.paint();
  }

  centreOn(cell) {
    this.#placeCursor(cell);
    this.viewport.centre = this.#placeOf(cell).map((edge) => edge + 1 / 2);
  }

  get showsCursor() {
    return this.#showsCursor;
  }

  set showsCursor(isShown) {
    this.#showsCursor = isShown;
    if (isShown) this.viewport.reveal([this.#placeOf(this.cursor)]);
    this.#painter.touch([this.cursor]);
    this.#painter.paint();
  }

  moveCursor(right, down) {
    const within = (value, size) => Math.max(0, Math.min(size - 1, value));
    const [x, y] = this.#placeOf(this.cursor);
    this.#placeCursor(within(y + down, this.height) * this.width + within(x + right, this.width));
    this.showsCursor = true;
  }

  describeCursor() {
    const [column, row] = this.#placeOf(this.cursor);
    const percent = this.#odds[this.cursor]?.[1] ?? -1;
    const cell = describe(this.#faces[this.cursor], { ...this.#lookOf(this.cursor), percent });
    return `${cell}, column ${column + 1}, row ${row + 1}`;
  }

  #takeCells({ cells, finished }) {
    const changes = cells.map(([cell, after]) => ({ cell, before: this.#faces[cell], after }));
    for (const { cell, before, after } of changes) {
      this.#faces[cell] = after;
      this.#finished.delete(cell);
      if (before !== after) this.#painter.stopMoving(cell);
    }
    for (const [cell, isFinished] of finished) {
      if (isFinished) this.#finished.add(cell);
      else this.#finished.delete(cell);
    }
    this.#painter.touch([...cells, ...finished].map(([cell]) => cell));
    return changes;
  }

  #takeAdvice({ marks, odds, bestGuess }) {
    this.#painter.touch(this.#marks.keys());
    this.#marks = new Map(marks);
    this.#painter.touch(this.#marks.keys());
    this.#painter.touch([this.#bestGuess ?? 0, bestGuess ?? 0]);
    this.#bestGuess = bestGuess;
    if (!odds) return;
    this.#odds = odds;
    this.#painter.touch(this.#faces.keys());
  }

  #setGoing(changes, { movedAt, phase }) {
    const exploded = changes.find(({ before, after }) => after === EXPLODED && before !== after);
    this.#lastMove = exploded?.cell ?? movedAt;
    if (!mayMove()) return;
    for (const change of changes) change.distance = this.#distance(change.cell, this.#lastMove);
    this.#painter.move(plan(changes, phase === "won"));
  }

  #stopMoving() {
    this.#painter.finishMoving();
    this.#skipPullBack();
    this.#shake?.finish();
    stopSparks();
  }

  #reshape({ width, height }) {
    this.width = width;
    this.height = height;
    this.#faces = new Array(width * height).fill(CLOSED);
    this.#marks.clear();
    this.#odds = [];
    this.#pressed = [];
    this.cursor = this.#middle();
    this.viewport.reshape(width, height);
  }

  #middle() {
    return Math.floor(this.height / 2) * this.width + Math.floor(this.width / 2);
  }

  #placeOf(cell) {
    return [cell % this.width, Math.floor(cell / this.width)];
  }

  #distance(one, other) {
    const [[x, y], [otherX, otherY]] = [this.#placeOf(one), this.#placeOf(other)];
    return Math.hypot(x - otherX, y - otherY);
  }

  #placeCursor(cell) {
    this.#painter.touch([this.cursor, cell]);
    this.cursor = cell;
    this.isCursorAdvised = false;
  }

  #goTo(cell) {
    this.#placeCursor(cell);
    this.viewport.reveal([this.#placeOf(cell)]);
  }

  /** Show a step's marks. The board scrolls or shrinks for them only where that can cause no wrong dig. */
  #pointAt({ target, isFollowed, phase, mode }) {
    if (!isFollowed || this.#showsCursor) this.#revealMarks(target, phase === "lost" || mode !== "game");
    if (target !== null) this.#placeCursor(target);
    this.isCursorAdvised = true;
  }

  #revealMarks(target, mayShrink) {
    const marked = [...this.#marks.keys()].map((at) => this.#placeOf(at));
    if (mayShrink && marked.length) {
      const span = (axis) => marked.map((place) => place[axis]);
      const cellsAlong = (axis) => Math.max(...span(axis)) - Math.min(...span(axis)) + 2;
      const size = this.viewport.sizeToHold(cellsAlong(0), cellsAlong(1));
      if (size < this.viewport.cellSize) this.viewport.pullBackTo(size);
    }
    if (marked.length) this.viewport.reveal(marked);
    if (target !== null && !this.viewport.holds(this.#placeOf(target))) this.#goTo(target); // not all fit
  }

  #lookOf(cell) {
    const [x, y] = this.#placeOf(cell);
    return {
      marks: this.#marks.get(cell) ?? 0,
      percent: this.#odds[cell]?.[0] ?? -1,
      isBestGuess: cell === this.#bestGuess,
      isOdd: (x + y) % 2 === 1,
      isPushedIn: this.#pressed.includes(cell) && this.#faces[cell] === CLOSED,
      hasCursor: this.#showsCursor && cell === this.cursor,
      isFinished: this.#finished.has(cell),
    };
  }
}
