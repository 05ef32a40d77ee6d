// The files of the history, as keys of localStorage. stored.py is the other half.
// Which games stay and which go is for the core to say.

import { parse, randomTag, read, remove, storedKeys, write } from "./storage.js";

const PREFIX = "minesweeper.history.";
const GAME_NAME = /^(\d{1,9})(?!\d)([-\d]*)(\.\w+)?$/; // its number, the rest of its name, and a tag
const BY_NUMBER = new Intl.Collator("en", { numeric: true }).compare;

// By key. A name stays the same for as long as the page lives, since the core holds on to names.
const names = new Map();

/**
 * The key of each file, by its name.
 *
 * Two tabs that end a game at the same moment both give it the next number, since neither has
 * seen the other's yet. So a game's key ends in a random tag, which keeps both games, and here
 * the second of them is given the next number that is free.
 */
function keysByName() {
  const keys = storedKeys().filter((key) => key.startsWith(PREFIX));
  const taken = new Set(keys.map((key) => parseInt(names.get(key))));
  for (const key of keys.filter((each) => !names.has(each)).sort(BY_NUMBER)) {
    const name = key.slice(PREFIX.length);
    const game = GAME_NAME.exec(name);
    let number = game && Number(game[1]);
    while (game && taken.has(number)) number++;
    taken.add(number);
    names.set(key, game ? number + game[2] : name);
  }
  return new Map(keys.map((key) => [names.get(key), key]));
}

export const historyFiles = {
  names: () => [...keysByName().keys()],
  read: (name) => parse(read(keysByName().get(name))),
  remove: (name) => remove(keysByName().get(name)),
  /** Write a new file, or replace one and keep its date. */
  write(name, version, data) {
    const key = keysByName().get(name) ?? PREFIX + name + (GAME_NAME.test(name) ? `.${randomTag()}` : "");
    const { date = Date.now() } = parse(read(key));
    return write(key, JSON.stringify({ version, data, date }));
  },
};
