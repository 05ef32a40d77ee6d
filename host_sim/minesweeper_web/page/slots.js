// Each tab keeps its game in a slot of its own: a key of localStorage that it holds a lock on.
// The browser frees the lock when the tab closes or crashes, and the next tab takes the game up.

import { attempt, parse, read, storedKeys } from "./storage.js";

const FIRST = "minesweeper.game";
const ANY = /^minesweeper\.game(\.\d+)?$/;
const OWN = "minesweeper.slot"; // in sessionStorage, which is one tab's and outlasts a reload

let held = null;

// A page on plain http has no locks. There, tabs say which slots they hold while a new one loads.
const heldByOthers = new Set();
const otherTabs = navigator.locks ? null : new BroadcastChannel("minesweeper.slots");
otherTabs?.addEventListener("message", ({ data }) => {
  if (data === "which?") otherTabs.postMessage(held);
  else heldByOthers.add(data);
});
otherTabs?.postMessage("which?");

/** Resolves to whether the slot was free. It is then this tab's for as long as the page lives. */
function lock(key) {
  if (!navigator.locks) return !heldByOthers.has(key);
  return new Promise((resolve) => {
    const keep = (granted) => {
      resolve(granted !== null);
      return granted && new Promise(() => {});
    };
    navigator.locks.request(key, { ifAvailable: true }, keep).catch(() => resolve(true));
  });
}

/** The saved games. This tab's own comes first, then those under way, and the latest of equals. */
export function savedGames() {
  const own = attempt(() => sessionStorage.getItem(OWN));
  const slots = storedKeys().filter((key) => ANY.test(key)).map((key) => {
    const { version, isUnderWay = true, date = 0 } = parse(read(key));
    return { key, version, date, rank: key === own ? 2 : Number(isUnderWay) };
  });
  return slots.sort((a, b) => b.rank - a.rank || b.date - a.date);
}

/** Resolves to the first of these keys that no other tab holds, or else to an empty slot. */
export async function takeSlot(keys) {
  for (const key of followedByEmptySlots(keys)) {
    if (await lock(key)) {
      attempt(() => sessionStorage.setItem(OWN, key));
      return (held = key);
    }
  }
}

function* followedByEmptySlots(keys) {
  yield* keys;
  for (let number = 1; ; number++) {
    const key = number === 1 ? FIRST : `${FIRST}.${number}`;
    if (read(key) === null) yield key;
  }
}
