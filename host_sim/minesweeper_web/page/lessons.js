// The patterns in "How to play", drawn with the tiles and marks that hints use.

import { element } from "./elements.js";
import { Tiles } from "./tiles.js";

const CELL_PIXELS = 26;

function drawStep(canvas, tiles, { width, faces }, marks) {
  canvas.width = width * tiles.size;
  canvas.height = (faces.length / width) * tiles.size;
  canvas.style.width = `${canvas.width / devicePixelRatio}px`;
  faces.forEach((face, cell) => {
    const [x, y] = [cell % width, Math.floor(cell / width)];
    const picture = tiles.picture(face, { marks: marks[cell], isOdd: (x + y) % 2 === 1 });
    canvas.getContext("2d").drawImage(picture, x * tiles.size, y * tiles.size);
  });
}

/** Drawn at each opening, since the theme or the zoom may have changed. */
export function drawPatterns(patterns) {
  const tiles = new Tiles(Math.round(CELL_PIXELS * devicePixelRatio));
  element("patterns").replaceChildren();
  for (const pattern of patterns) {
    const heading = document.createElement("h3");
    heading.textContent = pattern.title;
    element("patterns").append(heading);
    for (const [text, marks] of pattern.steps) {
      const step = element("step-template").content.cloneNode(true);
      step.querySelector("p").textContent = text;
      drawStep(step.querySelector("canvas"), tiles, pattern, marks);
      element("patterns").append(step);
    }
  }
}
