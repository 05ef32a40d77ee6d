// The buttons, the timeline and the keys that go through a past game, in place of those that play.

import { isDialogOpen } from "./dialogs.js";
import { element, make } from "./elements.js";
import { setFace, setIdle } from "./panel.js";

const LEAP = 10;
const STEPS = {
  arrowleft: -1, h: -1, arrowright: 1, l: 1,
  arrowup: -LEAP, k: -LEAP, arrowdown: LEAP, j: LEAP, home: -Infinity, end: Infinity,
};
const BUTTON_KEYS = {
  " ": "playing", "enter": "next-step", "m": "mistake", "t": "play-on",
  "v": "new", "z": "zoom", "escape": "leave",
};
const SNAP_PIXELS = 14; // a finger cannot hit one dig of hundreds, so a mistake's pin draws it in

let pinned = "";

/** `review` is that part of the core's update, which is null unless a review shows. */
export function showReview(review) {
  if (!review) return;
  const { dig, digs, isPlaying, mistakes } = review;
  const along = (number) => `${(100 * number) / Math.max(1, digs)}%`;
  const slider = element("position");
  slider.max = digs;
  slider.value = dig;
  const place = dig < digs ? `${dig + 1} of ${digs}` : "the end";
  slider.setAttribute("aria-valuetext", mistakes.includes(dig) ? `${place}, a mistake` : place);
  element("pins").style.setProperty("--done", along(dig));
  if (pinned !== String([digs, mistakes])) {
    pinned = String([digs, mistakes]);
    const pins = mistakes.map(() => make("i", ""));
    pins.forEach((pin, index) => (pin.style.left = along(mistakes[index])));
    element("pins").replaceChildren(...pins);
  }
  setFace("playing", ...(isPlaying ? ["pause", "Pause"] : ["play", "Play"]));
  setIdle("earlier", dig === 0);
  setIdle("later", dig === digs);
  setIdle("playing", digs === 0);
  setIdle("mistake", !mistakes.some((mistake) => mistake !== dig));
}

/** Returns the actions of the review's buttons. `act(name, ...values)` calls the playback. */
export function setUpReview(current, act) {
  const step = (digs) => act("go_to", Math.max(0, Math.min(current().dig + digs, current().digs)));
  const slider = element("position");

  let snaps = false; // only where a press lands: a drag can reach every dig
  slider.addEventListener("pointerdown", () => (snaps = true));
  slider.addEventListener("input", () => {
    const { digs, mistakes } = current();
    const pixelsTo = (dig) => (Math.abs(dig - slider.valueAsNumber) * element("pins").clientWidth) / digs;
    const near = mistakes.filter((dig) => pixelsTo(dig) <= SNAP_PIXELS);
    const [nearest] = near.sort((a, b) => pixelsTo(a) - pixelsTo(b));
    act("go_to", (snaps ? nearest : null) ?? slider.valueAsNumber);
    snaps = false;
  });

  document.addEventListener("keydown", (event) => {
    if (!current() || isDialogOpen() || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    const isForButton = (key === " " || key === "enter") && event.target.closest("button");
    if (key in STEPS) step(STEPS[key]);
    else if (!(key in BUTTON_KEYS) || isForButton) return;
    else if (!event.repeat) element(BUTTON_KEYS[key]).click();
    event.preventDefault();
  });

  return {
    earlier: () => step(-1),
    later: () => step(1),
    playing: () => act("switch_playing"),
    /** After the last mistake comes the first again. */
    mistake() {
      const { dig, mistakes } = current();
      if (mistakes.length) act("go_to", mistakes.find((mistake) => mistake > dig) ?? mistakes[0]);
    },
  };
}
