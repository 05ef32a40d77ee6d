// The options' switches, and the options that are the page's own: motion, and keeping the screen on.

import { element, setText } from "./elements.js";
import { isMotionReduced, switchMotion } from "./motion.js";

let isWanted = false;
let lock = null;
let changes = Promise.resolve(); // one at a time, or a quick on and off could leave a lock held

/** A browser lets go of the lock whenever the tab is hidden, so it is asked for again. */
async function updateLock() {
  let note = "The screen does not dim or lock while this page is in sight.";
  try {
    if (!navigator.wakeLock) {
      note = isSecureContext ? "This browser does not offer it." : "This needs an https address.";
    } else if (!isWanted) {
      await lock?.release();
      lock = null;
    } else if (!document.hidden && (!lock || lock.released)) {
      lock = await navigator.wakeLock.request("screen");
    }
  } catch {
    note = "The browser refused, as it may when it is saving the battery.";
  }
  setText("stay-on-note", note);
}

const queueUpdate = () => (changes = changes.then(updateLock));

/** Returns `show(settings)`. Calls `choose(changes)` when the player flips a switch. */
export function setUpOptions(choose) {
  const switches = element("options").querySelectorAll("input");
  element("options").querySelector("[name=stayOn]").disabled = !navigator.wakeLock;
  element("options").addEventListener("change", ({ target }) => choose({ [target.name]: target.checked }));
  document.addEventListener("visibilitychange", queueUpdate);
  return (settings) => {
    for (const option of switches) option.checked = settings[option.name];
    switchMotion(settings.motion);
    const reduced = "Your system asks for less motion, so there is none.";
    const usual = "Openings ripple, mines go off and wins are celebrated.";
    setText("motion-note", isMotionReduced() ? reduced : usual);
    isWanted = settings.stayOn;
    queueUpdate();
  };
}
