// The buttons, the slider and the keys that go through a past game, in place of those that play.

import { isDialogOpen } from "./dialogs.js";
import { element, enable, setText } from "./panel.js";

const LEAP = 10;
const STEPS = {
  arrowleft: -1, h: -1, arrowright: 1, l: 1,
  arrowup: -LEAP, k: -LEAP, arrowdown: LEAP, j: LEAP, home: -Infinity, end: Infinity,
};
const BUTTON_KEYS = { " ": "playing", "m": "mistake", "t": "play-on", "escape": "leave" };

/** `review` is that part of the core's update, which is null while the player's own game shows. */
export function showReview(review) {
  element("game-keys").hidden = review !== null;
  element("review-keys").hidden = review === null;
  if (!review) return;
  const { dig, digs, isPlaying } = review;
  const slider = element("position");
  slider.max = digs;
  slider.value = dig;
  slider.setAttribute("aria-valuetext", dig < digs ? `${dig + 1} of ${digs}` : "the end");
  setText("playing", isPlaying ? "Pause" : "Play");
  enable({
    "earlier": dig > 0, "later": dig < digs, "mistake": dig < digs,
    "position": digs > 0, "playing": digs > 0, "play-on": digs > 0,
  });
}

/** `current()` is as for `showReview`, and `act(name, ...values)` calls the playback. */
export function setUpReview(current, act, { leave, playOn }) {
  const step = (digs) => act("go_to", Math.max(0, Math.min(current().dig + digs, current().digs)));
  const actions = {
    "earlier": () => step(-1),
    "later": () => step(1),
    "playing": () => act("switch_playing"),
    "mistake": () => act("next_mistake"),
    "play-on": playOn,
    "leave": leave,
  };
  for (const [id, action] of Object.entries(actions)) {
    element(id).addEventListener("click", (event) => {
      // After a click, Space plays again. And the last two buttons are about to be hidden.
      if (event.detail || id === "play-on" || id === "leave") {
        element("board").focus({ preventScroll: true });
      }
      action();
    });
  }
  element("position").addEventListener("input", ({ target }) => act("go_to", target.valueAsNumber));

  document.addEventListener("keydown", (event) => {
    if (!current() || isDialogOpen() || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    if (key in STEPS) {
      step(STEPS[key]);
    } else if (key in BUTTON_KEYS && !(key === " " && event.target.closest("button"))) {
      if (!event.repeat) element(BUTTON_KEYS[key]).click();
    } else {
      return;
    }
    event.preventDefault();
  });
}
