// The tile art. Each picture is drawn in a unit square, once for each size and theme.

import { FRAME, hidesFace, marksIn, shadeOf, takesCorners } from "./marks.js";

// Faces, as in core/cells.py. 0 to 8 are open cells.
export const CLOSED = 9;
const FLAG = 10;
const QUESTION = 11;
const MINE = 12;
const EXPLODED = 13;
const WRONG_FLAG = 14;

const BANDS = [0, 24, 49, 99, 100]; // the highest percent of each shade of the odds
const FADED = 0.3;
const FINISHED = 0.35;

const FACE_NAMES = ["closed", "flag", "question mark", "mine", "exploded mine", "wrong flag"];

export function describe(face, { marks, percent }) {
  const name = face < CLOSED ? String(face) : FACE_NAMES[face - CLOSED];
  const odds = face >= CLOSED && percent >= 0 ? [`${percent}%`] : [];
  return [name, ...odds, ...marksIn(marks).map((mark) => mark.name)].join(", ");
}

export class Tiles {
  #pictures = new Map();
  #style = getComputedStyle(document.documentElement);

  /** `size` is in device pixels, so that a tile is copied without being scaled. */
  constructor(size) {
    this.size = size;
    // Drawn now, because loading a font or a glyph would make a click miss its frame.
    for (let face = 0; face <= WRONG_FLAG; face++) this.picture(face, {});
  }

  /** `marks` are the bits of marks.js, and a `percent` of -1 is none. */
  picture(face, { marks = 0, percent = -1, isPushedIn = false, hasCursor = false, isFinished = false }) {
    // A flag says 100% well enough, and most marks leave no room for a figure.
    if (face < CLOSED || (face === FLAG && percent === 100) || marks & ~FRAME) percent = -1;
    const look = [face, marks, percent, isPushedIn, hasCursor, isFinished && !marks];
    const key = look.join();
    if (!this.#pictures.has(key)) this.#pictures.set(key, this.#draw(...look));
    return this.#pictures.get(key);
  }

  #colour(name) {
    return this.#style.getPropertyValue(`--${name}`);
  }

  #draw(face, marks, percent, isPushedIn, hasCursor, isFinished) {
    const canvas = document.createElement("canvas");
    canvas.width = canvas.height = this.size;
    const pen = canvas.getContext("2d");
    const isRaised = face === CLOSED || face === FLAG || face === QUESTION;
    const isShaded = percent >= 0 && face === CLOSED && !marks && !isPushedIn;
    const band = isShaded ? `odds-${BANDS.findIndex((most) => percent <= most)}` : "";
    const shade = shadeOf(marks) || band;
    if (isRaised && !isPushedIn) this.#raised(pen, shade || "closed");
    else this.#flat(pen, face === EXPLODED ? "blast" : (!isPushedIn && shade) || "open");

    if (percent >= 0) this.#figure(pen, percent, face === CLOSED, band ? `${band}-ink` : "ink");
    pen.save();
    if (percent >= 0) pen.setTransform(0.56, 0, 0, 0.56, this.size * 0.22, 0); // above the figure
    if (hidesFace(marks) || (marks && face === MINE)) pen.globalAlpha = FADED;
    else if (takesCorners(marks)) pen.setTransform(0.7, 0, 0, 0.7, this.size * 0.17, this.size * 0.32);
    if (isFinished) pen.globalAlpha = FINISHED;
    this.#face(pen, face);
    pen.restore();

    pen.scale(this.size, this.size);
    for (const mark of marksIn(marks)) this.#mark(pen, mark, face === EXPLODED);
    if (hasCursor) this.#stroke(pen, "M.06 .06H.94V.94H.06Z", 0.1, "accent");
    return canvas;
  }

  #face(pen, face) {
    if (face === QUESTION) this.#letter(pen, "?", "ink");
    else if (face > 0 && face < CLOSED) this.#letter(pen, String(face), `number-${face}`);
    pen.scale(this.size, this.size);
    if (face === FLAG) this.#flag(pen, "flag");
    if (face === MINE || face === EXPLODED) this.#mine(pen);
    if (face === WRONG_FLAG) {
      this.#flag(pen, "faint");
      this.#stroke(pen, "M.2 .2 .8 .8M.8 .2 .2 .8", 0.09, "flag");
    }
  }

  #mark(pen, { path, width, colour, isFilled }, isOnBlast) {
    this.#stroke(pen, path, width, isOnBlast && colour === "ink" ? "on-blast" : colour);
    pen.fillStyle = pen.strokeStyle;
    if (isFilled) pen.fill(new Path2D(path));
  }

  /** Smaller and lighter than a cell's number, so that neither is taken for the other. */
  #figure(pen, percent, isAlone, colour) {
    pen.font = `600 ${Math.round(this.size * (isAlone ? 0.5 : 0.44))}px system-ui, sans-serif`;
    pen.textAlign = "center";
    pen.fillStyle = this.#colour(colour);
    const baseline = Math.round(this.size * (isAlone ? 0.68 : 0.87));
    pen.fillText(percent, this.size / 2, baseline, this.size * 0.84);
  }

  // Backgrounds are drawn in whole pixels, to keep their edges sharp.
  #flat(pen, colour) {
    const line = Math.max(1, Math.round(this.size / 40));
    this.#box(pen, 0, 0, this.size, this.size, "grid");
    this.#box(pen, 0, 0, this.size - line, this.size - line, colour);
  }

  #raised(pen, colour) {
    const edge = Math.max(1, Math.round(this.size / 18));
    this.#box(pen, 0, 0, this.size, this.size, "closed-dark");
    this.#box(pen, 0, 0, this.size - edge, this.size - edge, "closed-light");
    this.#box(pen, edge, edge, this.size - 2 * edge, this.size - 2 * edge, colour);
  }

  #box(pen, x, y, width, height, colour) {
    pen.fillStyle = this.#colour(colour);
    pen.fillRect(x, y, width, height);
  }

  #letter(pen, text, colour) {
    pen.font = `800 ${Math.round(this.size * 0.64)}px system-ui, sans-serif`;
    pen.textAlign = "center";
    pen.fillStyle = this.#colour(colour);
    const height = pen.measureText(text).actualBoundingBoxAscent;
    pen.fillText(text, this.size / 2, Math.round((this.size + height) / 2));
  }

  #stroke(pen, path, width, colour) {
    pen.lineCap = pen.lineJoin = "round";
    pen.lineWidth = width;
    pen.strokeStyle = this.#colour(colour);
    pen.stroke(new Path2D(path));
  }

  #flag(pen, colour) {
    this.#stroke(pen, "M.58 .22V.76M.36 .78H.72", 0.07, "ink");
    pen.fillStyle = this.#colour(colour);
    pen.fill(new Path2D("M.615 .16 .2 .36 .615 .56Z"));
  }

  #mine(pen) {
    this.#stroke(pen, "M.5 .17V.83M.17 .5H.83M.27 .27 .73 .73M.73 .27 .27 .73", 0.07, "ink");
    this.#stroke(pen, "M.5 .5h.001", 0.48, "ink");
    this.#stroke(pen, "M.42 .42h.001", 0.12, "open");
  }
}
