// How large the cells are, and which part of the board is in sight. Places are in cells, so they
// outlast a change of size. Sizes are in CSS pixels.

const LARGEST = 64;
const SMALLEST = 21; // a board that would need smaller cells to fit scrolls instead
const SCROLLING = matchMedia("(pointer: coarse)").matches ? 32 : 24;
const TOUCHABLE = 20;
const MARGIN_CELLS = 2;
const SLACK_PIXELS = 2; // scroll positions are rounded

export class Viewport {
  #canvas;
  #scroller;
  #onRescale;
  #shape = [0, 0]; // columns and rows
  #cellSize = 0;
  #chosen = null; // the size that the player has zoomed to
  #limit = Infinity; // the size that an ending has pulled back to
  #centre = [0, 0];
  #placedAt = ""; // the scroll position that #centre belongs to
  #room = ""; // and the size of the scroller

  /** `onRescale(size)` is given the size of a cell in device pixels, once it has come to rest. */
  constructor(canvas, onRescale) {
    this.#canvas = canvas;
    this.#scroller = canvas.parentElement;
    this.#onRescale = onRescale;
    this.#scroller.addEventListener("scroll", () => this.#follow());
    new ResizeObserver(() => this.fit()).observe(this.#scroller.parentElement);
    this.#watchDensity();
  }

  reshape(width, height) {
    this.#shape = [width, height];
    this.#chosen = null;
    this.pullBackTo(Infinity);
  }

  get cellSize() {
    return this.#cellSize;
  }

  /** The size at which the whole board is in sight. */
  get wholeSize() {
    return this.sizeToHold(...this.#shape);
  }

  sizeToHold(columns, rows) {
    const room = this.#scroller.parentElement.getBoundingClientRect();
    return Math.min(room.width / columns, room.height / rows, LARGEST);
  }

  /** Whether the board has to scroll, at a size that can be played. */
  get isLarge() {
    return this.wholeSize < SMALLEST;
  }

  get isWhole() {
    return this.#cellSize <= this.wholeSize;
  }

  get isTooSmallToTouch() {
    return this.#cellSize < TOUCHABLE;
  }

  /** Whether the board has been scrolled as far as it goes, in some direction. */
  get isAtEdge() {
    const { up, down, left, right } = this.#beyond();
    return up !== down || left !== right;
  }

  /** The size that the player has chosen, or null for the usual one. */
  get zoom() {
    return this.#chosen;
  }

  set zoom(size) {
    this.#chosen = size;
    this.fit();
  }

  /** Keep the place under `point` where it is. While `isMoving`, the old tiles are stretched. */
  zoomTo(size, point = null, isMoving = false) {
    const before = this.#canvas.getBoundingClientRect();
    const oldSize = this.#cellSize;
    this.#chosen = size;
    this.pullBackTo(Infinity, isMoving);
    if (!point) return;
    const after = this.#canvas.getBoundingClientRect();
    const growth = this.#cellSize / oldSize;
    this.scrollBy(
      after.left + (point.clientX - before.left) * growth - point.clientX,
      after.top + (point.clientY - before.top) * growth - point.clientY,
    );
  }

  scrollBy(right, down) {
    this.#scroller.scrollBy(right, down);
    this.#follow();
  }

  zoomIn(point) {
    this.zoomTo(null, point);
  }

  switchZoom() {
    this.zoomTo(this.isWhole ? null : 0);
  }

  /** Make the cells no larger than this, without forgetting the player's own zoom. */
  pullBackTo(size, isMoving = false) {
    this.#limit = size;
    this.fit(isMoving);
  }

  /** The cells or the room have a new size. Keep the same place in the middle. */
  fit(isMoving = false) {
    const [width, height] = this.#shape;
    if (!width) return;
    const whole = this.wholeSize;
    const usual = whole < SMALLEST ? SCROLLING : whole;
    const wanted = Math.max(whole, Math.min(this.#chosen ?? usual, this.#limit, LARGEST));
    // At rest a cell is a whole number of the screen's pixels, so that its tile is sharp.
    const pixels = Math.max(1, Math.floor(wanted * devicePixelRatio));
    this.#cellSize = isMoving ? wanted : pixels / devicePixelRatio;
    this.#canvas.style.width = `${width * this.#cellSize}px`;
    this.#canvas.style.height = `${height * this.#cellSize}px`;
    this.#scroller.classList.toggle("whole", this.isWhole);
    this.centre = this.#centre;
    if (!isMoving) this.#onRescale(pixels);
  }

  get centre() {
    this.#follow();
    return this.#centre;
  }

  set centre([x, y]) {
    const view = this.#scroller;
    view.scrollLeft = x * this.#cellSize - view.clientWidth / 2;
    view.scrollTop = y * this.#cellSize - view.clientHeight / 2;
    this.#centre = [x, y];
    this.#placedAt = this.#position();
    this.#room = this.#size();
    this.#showArrows();
  }

  /** The columns and rows that are wholly in sight, as [left, top, right, bottom]. */
  get sight() {
    const [view, size] = [this.#scroller, this.#cellSize];
    const first = (scroll) => Math.ceil((scroll - SLACK_PIXELS) / size);
    const end = (scroll, span) => Math.floor((scroll + span + SLACK_PIXELS) / size);
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = view;
    return [
      first(scrollLeft), first(scrollTop), end(scrollLeft, clientWidth), end(scrollTop, clientHeight),
    ];
  }

  holds([x, y]) {
    const [left, top, right, bottom] = this.sight;
    return left <= x && x < right && top <= y && y < bottom;
  }

  /** Scroll as little as brings these [x, y] into sight, with what margin fits. */
  reveal(places) {
    const [view, size] = [this.#scroller, this.#cellSize];
    const nearest = (scroll, span, indexes) => {
      const [start, end] = [Math.min(...indexes) * size, (Math.max(...indexes) + 1) * size];
      if (end - start > span) return Math.min(Math.max(scroll, start), end - span);
      const margin = Math.min(MARGIN_CELLS * size, (span - (end - start)) / 2);
      return Math.min(Math.max(scroll, end + margin - span), start - margin);
    };
    view.scrollLeft = nearest(view.scrollLeft, view.clientWidth, places.map(([x]) => x));
    view.scrollTop = nearest(view.scrollTop, view.clientHeight, places.map(([, y]) => y));
    this.#follow();
  }

  #position() {
    return `${this.#scroller.scrollLeft} ${this.#scroller.scrollTop}`;
  }

  #size() {
    return `${this.#scroller.clientWidth} ${this.#scroller.clientHeight}`;
  }

  /** Note where the player has scrolled to. A resize also scrolls, just before `fit`. */
  #follow() {
    const view = this.#scroller;
    if (this.#position() === this.#placedAt || this.#size() !== this.#room) return;
    this.#placedAt = this.#position();
    this.#centre = [
      (view.scrollLeft + view.clientWidth / 2) / this.#cellSize,
      (view.scrollTop + view.clientHeight / 2) / this.#cellSize,
    ];
    this.#showArrows();
  }

  /** For each side, whether the board goes on there. */
  #beyond() {
    const view = this.#scroller;
    return {
      up: view.scrollTop > SLACK_PIXELS,
      down: view.scrollHeight - view.clientHeight - view.scrollTop > SLACK_PIXELS,
      left: view.scrollLeft > SLACK_PIXELS,
      right: view.scrollWidth - view.clientWidth - view.scrollLeft > SLACK_PIXELS,
    };
  }

  #showArrows() {
    const beyond = this.#beyond();
    this.#scroller.parentElement.dataset.more = Object.keys(beyond).filter((side) => beyond[side]).join(" ");
  }

  /** The browser's zoom, or a move to another screen, changes how many pixels a CSS pixel has. */
  #watchDensity() {
    const onChange = () => {
      this.fit();
      this.#watchDensity();
    };
    const density = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    density.addEventListener("change", onChange, { once: true });
  }
}
