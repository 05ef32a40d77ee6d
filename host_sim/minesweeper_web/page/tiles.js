// The tile art. Each picture is drawn in a unit square, once for each size and theme.

import { CROSS, FRAME, TICK, hidesFace, marksIn, shadeOf, takesCorners } from "./marks.js";

// Faces, as in core/cells.py. 0 to 8 are open cells.
export const CLOSED = 9;
export const FLAG = 10;
const QUESTION = 11;
export const MINE = 12;
export const EXPLODED = 13;
export const WRONG_FLAG = 14;

const FACE_NAMES = ["closed", "flag", "question mark", "mine", "exploded mine", "wrong flag"];
const MINE_SHADES = { [MINE]: "mine-shade", [EXPLODED]: "blast" };
const FONT = "ui-rounded, system-ui, sans-serif";
const FINISHED = 0.3;
const STARBURST =
  "M.5 .02 .61 .23 .84 .16 .77 .39 .98 .5 .77 .61 .84 .84 .61 .77 " +
  ".5 .98 .39 .77 .16 .84 .23 .61 .02 .5 .23 .39 .16 .16 .39 .23Z";

export function describe(face, { marks, percent, isBestGuess }) {
  const name = face < CLOSED ? String(face) : FACE_NAMES[face - CLOSED];
  const odds = face >= CLOSED && percent >= 0 ? [`${percent}%`, ...(isBestGuess ? ["best guess"] : [])] : [];
  return [name, ...odds, ...marksIn(marks).map((mark) => mark.name)].join(", ");
}

/** The colour of a closed cell with these odds, and that of what is drawn on it. */
function oddsColours(percent, isBestGuess) {
  if (percent === 0) return ["safe", "ink"];
  if (isBestGuess) return ["gold", "on-gold"];
  const band = percent < 25 ? "low" : percent < 50 ? "middle" : percent < 100 ? "high" : "mine";
  return [`odds-${band}`, "on-odds"];
}

export class Tiles {
  #pictures = new Map();
  #colours = new Map();
  #style = getComputedStyle(document.documentElement);

  /** `size` is in device pixels, so that a tile is copied without being scaled. */
  constructor(size) {
    this.size = size;
    // Drawn now, because loading a font or a glyph would make a click miss its frame.
    for (let face = 0; face <= WRONG_FLAG; face++) {
      for (const isOdd of [false, true]) this.picture(face, { isOdd });
    }
  }

  /** `marks` are the bits of marks.js, and a `percent` of -1 is none. */
  picture(face, look) {
    let { marks = 0, percent = -1 } = look;
    if (face === EXPLODED) marks &= ~CROSS; // the words call it the mine that you hit
    if (face === MINE && marks & ~FRAME) face = CLOSED; // a proof speaks of what the player saw
    // A proven flag stays a flag, and most marks leave no room for a figure.
    if (face < CLOSED || face >= MINE || (face === FLAG && percent === 100) || marks & ~FRAME) percent = -1;
    const traits = [look.isOdd, look.isPushedIn, look.hasCursor, look.isFinished && !marks, look.isBestGuess];
    const values = [face, marks, percent, ...traits.map(Boolean)];
    return this.#cached(values.join(), (pen) => this.#draw(pen, ...values));
  }

  /** A face alone, with nothing behind it. */
  sprite(face) {
    return this.#cached(face, (pen) => this.#face(pen, face));
  }

  colour(name) {
    if (!this.#colours.has(name)) this.#colours.set(name, this.#style.getPropertyValue(`--${name}`));
    return this.#colours.get(name);
  }

  #cached(key, draw) {
    if (!this.#pictures.has(key)) {
      const canvas = document.createElement("canvas");
      canvas.width = canvas.height = this.size;
      const pen = canvas.getContext("2d");
      pen.scale(this.size, this.size);
      pen.lineCap = pen.lineJoin = "round";
      draw(pen);
      this.#pictures.set(key, canvas);
    }
    return this.#pictures.get(key);
  }

  #draw(pen, face, marks, percent, isOdd, isPushedIn, hasCursor, isFinished, isBestGuess) {
    const [oddsShade, oddsInk] = percent >= 0 ? oddsColours(percent, isBestGuess) : [];
    const chequer = isOdd ? "-2" : "";
    const shade = MINE_SHADES[face] || shadeOf(marks) || oddsShade;
    pen.fillStyle = this.colour(`open${chequer}`);
    pen.fillRect(0, 0, 1, 1);
    if (isPushedIn) this.#plate(pen, `closed${chequer}`, 0.12, 0.45);
    else if (face >= CLOSED && !(face in MINE_SHADES)) this.#key(pen, shade || `closed${chequer}`);
    else if (shade) this.#plate(pen, shade);

    pen.save();
    if (percent >= 0) this.#odds(pen, face, percent, marks ? "ink" : oddsInk, isBestGuess);
    else this.#faceUnder(pen, face, marks, isFinished);
    pen.restore();

    for (const mark of marksIn(marks)) this.#mark(pen, mark);
    if (hasCursor) this.#stroke(pen, "M.06 .06H.94V.94H.06Z", 0.11, "cursor");
  }

  /** A face, made smaller where marks need the room. */
  #faceUnder(pen, face, marks, isFinished) {
    if (isFinished) pen.globalAlpha = FINISHED;
    if (hidesFace(marks)) {
      pen.transform(0.52, 0, 0, 0.52, 0.04, 0); // into a corner
      if (face === WRONG_FLAG) face = FLAG; // a slash as well would be a scribble
    } else if (takesCorners(marks)) {
      pen.transform(0.7, 0, 0, 0.7, 0.17, 0.28);
    }
    this.#face(pen, face);
  }

  /** A certain cell gets a shape, so that safe and mined differ at any size. The rest get a figure. */
  #odds(pen, face, percent, ink, isBestGuess) {
    if (face !== CLOSED) {
      this.#text(pen, String(percent), ink, 0.36, 0.7, 600);
      pen.transform(0.55, 0, 0, 0.55, 0.22, 0.02);
      if (face === FLAG) this.#flag(pen, "flag", ink);
      else this.#text(pen, "?", ink);
    } else if (percent === 0) {
      this.#mark(pen, { ...marksIn(TICK)[0], path: "M.28 .5 .44 .66 .72 .32" });
    } else if (percent === 100) {
      pen.transform(0.8, 0, 0, 0.8, 0.1, 0.07);
      this.#mine(pen, ink, "odds-mine");
    } else {
      this.#text(pen, String(percent), ink, 0.44, 0.47, 600);
      if (isBestGuess) this.#mark(pen, { ...marksIn(FRAME)[0], colour: ink, width: 0.08 });
    }
  }

  #face(pen, face) {
    if (face > 0 && face < CLOSED) this.#text(pen, String(face), `number-${face}`);
    if (face === QUESTION) this.#text(pen, "?", "pole", 0.62, 0.47);
    if (face === FLAG) this.#flag(pen, "flag", "pole");
    if (face === EXPLODED) this.#fill(pen, STARBURST, "flame");
    if (face === MINE || face === EXPLODED) this.#mine(pen, "mine", "glint");
    if (face === WRONG_FLAG) {
      this.#flag(pen, "glint", "pole");
      this.#stroke(pen, "M.18 .78 .82 .18", 0.11, "flag");
    }
  }

  #mark(pen, { path, width, colour, isFilled }) {
    this.#stroke(pen, path, width, colour);
    if (isFilled) this.#fill(pen, path, colour);
  }

  /** A flat, rounded patch of colour. Its edges are on whole pixels, which keeps them sharp. */
  #plate(pen, colour, inset = 0.025, opacity = 1) {
    const edge = this.#wholePixels(inset);
    pen.save();
    pen.globalAlpha = opacity;
    pen.fillStyle = this.colour(colour);
    pen.beginPath();
    pen.roundRect(edge, edge, 1 - edge - this.#farEdge(inset), 1 - edge - this.#farEdge(inset), 0.16);
    pen.fill();
    pen.restore();
  }

  /** A closed cell stands up from the board like a key, with a shadow along its lower edge. */
  #key(pen, colour) {
    this.#plate(pen, colour);
    pen.save();
    pen.clip();
    const lip = 1 - this.#farEdge(0.025) - Math.max(1 / this.size, this.#wholePixels(0.07));
    const shadow = new Path2D("M0 0H1V1H0Z");
    shadow.roundRect(0, -1, 1, 1 + lip, 0.18);
    pen.fillStyle = "#00143c40";
    pen.fill(shadow, "evenodd");
    pen.restore();
  }

  #wholePixels(length) {
    return Math.round(length * this.size) / this.size;
  }

  /** Even the smallest cells have one pixel between them. */
  #farEdge(inset) {
    return Math.max(1 / this.size, this.#wholePixels(inset));
  }

  /** Text is drawn at its real size, since a font that is scaled up from one pixel blurs. */
  #text(pen, text, colour, height = 0.66, middle = 0.5, weight = 800) {
    pen.save();
    pen.scale(1 / this.size, 1 / this.size);
    pen.font = `${weight} ${Math.round(this.size * height)}px ${FONT}`;
    pen.textAlign = "center";
    pen.fillStyle = this.colour(colour);
    const baseline = this.size * middle + pen.measureText(text).actualBoundingBoxAscent / 2;
    pen.fillText(text, this.size / 2, Math.round(baseline), this.size * 0.8);
    pen.restore();
  }

  #stroke(pen, path, width, colour) {
    pen.lineWidth = width;
    pen.strokeStyle = this.colour(colour);
    pen.stroke(new Path2D(path));
  }

  #fill(pen, path, colour) {
    pen.fillStyle = this.colour(colour);
    pen.fill(new Path2D(path));
  }

  #flag(pen, cloth, pole) {
    const pennant = "M.38 .19 .77 .35 .38 .52Z";
    this.#stroke(pen, pennant, 0.06, cloth);
    this.#fill(pen, pennant, cloth);
    this.#stroke(pen, "M.36 .18V.74M.26 .75H.5", 0.075, pole);
  }

  #mine(pen, body, glint) {
    this.#stroke(pen, "M.5 .19V.81M.19 .5H.81M.28 .28 .72 .72M.72 .28 .28 .72", 0.08, body);
    this.#stroke(pen, "M.5 .5h.001", 0.48, body);
    this.#stroke(pen, "M.42 .42h.001", 0.12, glint);
  }
}
