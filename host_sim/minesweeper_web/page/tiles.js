// The tile art. Each picture is drawn in a unit square, once for each size and theme.

// Faces, as in core/cells.py. 0 to 8 are open cells.
export const CLOSED = 9;
const FLAG = 10;
const QUESTION = 11;
const MINE = 12;
const EXPLODED = 13;
const WRONG_FLAG = 14;

// A tick and an exclamation mark, so that a hint does not depend on colour alone.
const SIGNS = { safe: "M.3 .53 .45 .67 .7 .35", danger: "M.5 .27V.55M.5 .73h.001" };

const FACE_NAMES = ["closed", "flag", "question mark", "mine", "exploded mine", "wrong flag"];

export function describe(face) {
  return face < CLOSED ? String(face) : FACE_NAMES[face - CLOSED];
}

export class Tiles {
  #pictures = new Map();
  #style = getComputedStyle(document.documentElement);

  /** `size` is in device pixels, so that a tile is copied without being scaled. */
  constructor(size) {
    this.size = size;
    // Drawn now, because loading a font or a glyph would make a click miss its frame.
    for (let face = 0; face <= WRONG_FLAG; face++) this.picture(face, "", false);
  }

  /** `tint` is "", or the name of a colour in style.css to use as the background. */
  picture(face, tint, hasCursor) {
    const key = `${face} ${tint} ${hasCursor}`;
    if (!this.#pictures.has(key)) this.#pictures.set(key, this.#draw(face, tint, hasCursor));
    return this.#pictures.get(key);
  }

  #colour(name) {
    return this.#style.getPropertyValue(`--${name}`);
  }

  #draw(face, tint, hasCursor) {
    const canvas = document.createElement("canvas");
    canvas.width = canvas.height = this.size;
    const pen = canvas.getContext("2d");
    const isRaised = face === CLOSED || face === FLAG || face === QUESTION;
    if (isRaised && tint !== "open") this.#raised(pen, tint || "closed");
    else this.#flat(pen, face === EXPLODED ? "blast" : tint || "open");

    if (face === QUESTION) this.#letter(pen, "?", "ink");
    else if (face > 0 && face < CLOSED) this.#letter(pen, String(face), `number-${face}`);

    pen.scale(this.size, this.size);
    pen.lineCap = pen.lineJoin = "round";
    if (face === FLAG) this.#flag(pen, "flag");
    if (face === MINE || face === EXPLODED) this.#mine(pen);
    if (face === WRONG_FLAG) {
      this.#flag(pen, "faint");
      this.#stroke(pen, "M.2 .2 .8 .8M.8 .2 .2 .8", 0.09, "flag");
    }
    if (face === CLOSED && tint in SIGNS) this.#stroke(pen, SIGNS[tint], 0.1, "ink");
    if (hasCursor) this.#stroke(pen, "M.06 .06H.94V.94H.06Z", 0.1, "accent");
    return canvas;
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
