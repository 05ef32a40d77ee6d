// Which part of the board is in sight. Places are in cells, so they outlast a change of size.

const MARGIN_CELLS = 2;
const SLACK_PIXELS = 2; // scroll positions are rounded

export class Viewport {
  #scroller;
  #cellSize = 0;
  #centre = [0, 0];
  #placedAt = ""; // the scroll position that #centre belongs to
  #room = ""; // and the size of the scroller

  constructor(scroller) {
    this.#scroller = scroller;
    scroller.addEventListener("scroll", () => this.#follow());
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

  /** The cells or the room have a new size. Keep the same place in the middle. */
  rescale(cellSize) {
    this.#cellSize = cellSize;
    this.centre = this.#centre;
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

  /** Note where the player has scrolled to. A resize also scrolls, just before `rescale`. */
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

  #showArrows() {
    const view = this.#scroller;
    const beyond = {
      up: view.scrollTop,
      down: view.scrollHeight - view.clientHeight - view.scrollTop,
      left: view.scrollLeft,
      right: view.scrollWidth - view.clientWidth - view.scrollLeft,
    };
    const sides = Object.keys(beyond).filter((side) => beyond[side] > SLACK_PIXELS);
    view.parentElement.dataset.more = sides.join(" ");
  }
}
