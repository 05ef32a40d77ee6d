// The saved game, the settings and the history, in localStorage. Every tab of the site shares them.

import { Refusal } from "./core.js";

// {"version": 2, "data": "<store/savegame.py, in hex>"}, and optionally "flagMode" and "view".
export const GAME = "minesweeper.game";
const DAMAGED = "minesweeper.damaged"; // the last save that could not be opened
export const SETTINGS = "minesweeper.settings"; // those of DEFAULTS that have been chosen
// A key to a game, written once, so that no tab writes over another's. The name of store/shelf.py
// follows. {"version": 1, "data": "<store/shelf.py, in hex>", "date": <ms since 1970>}
const HISTORY = "minesweeper.history.";

const DEFAULTS = {
  noGuess: false, questionMarks: true,
  tapFlags: false, keepFlagMode: false, noChording: false, fadeNumbers: false, stayOn: false,
};

function read(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null; // storage is switched off, which the first write will report
  }
}

function parse(text) {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

/** Returns "written", or "full" if making room may help, or else "refused". */
function write(key, text) {
  try {
    localStorage.setItem(key, text);
    return "written";
  } catch (error) {
    return error.name === "QuotaExceededError" ? "full" : "refused";
  }
}

/** For stored.py. Which games stay and which go is for the core to say. */
export const keptGames = {
  names() {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(HISTORY));
      return keys.map((key) => key.slice(HISTORY.length));
    } catch {
      return [];
    }
  },
  read: (name) => parse(read(HISTORY + name)),
  write: (name, version, data) =>
    write(HISTORY + name, JSON.stringify({ version, data, date: Date.now() })),
  remove(name) {
    try {
      localStorage.removeItem(HISTORY + name);
      return true;
    } catch {
      return false;
    }
  },
};

export class Storage {
  #call;
  #warn;
  #version;
  #saved = null;
  #warned = new Set();

  constructor(call, warn) {
    this.#call = call;
    // Every move is saved, and a warning that has been dismissed must not come back with each.
    this.#warn = (text) => {
      if (!this.#warned.has(text)) warn(text, text);
      this.#warned.add(text);
    };
    this.#version = call("save_version");
  }

  get settings() {
    const stored = parse(read(SETTINGS));
    const valueOf = (name) => (typeof stored[name] === "boolean" ? stored : DEFAULTS)[name];
    return Object.fromEntries(Object.keys(DEFAULTS).map((name) => [name, valueOf(name)]));
  }

  changeSettings(changes) {
    this.#write(SETTINGS, JSON.stringify({ ...parse(read(SETTINGS)), ...changes }));
  }

  /** Open the saved game, and return whether there was one. `show(view)` returns what it shows. */
  resume(show) {
    const text = read(GAME);
    if (text === null || this.#holdsNewerSave()) return false;
    const { version, data, flagMode, view } = parse(text);
    try {
      if (!Number.isInteger(version) || version < 1 || typeof data !== "string") throw new Refusal();
      this.#call("resume", data);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#warn("The saved game was damaged, and could not be opened.");
      write(DAMAGED, text);
      return false;
    }
    this.#call("set_flag_mode", flagMode === true);
    this.#saved = this.#record(flagMode === true, show(view));
    return true;
  }

  /** Put a game that has ended into the history. */
  keep() {
    if (!this.#call("past.keep")) this.#warn("That game could not be stored in the history.");
  }

  save(flagMode, view) {
    this.keep(); // first, so that another tab finds it there when it hears of the ending
    const record = this.#record(flagMode, view);
    // An idle tab writes nothing, so it cannot undo what was played in another.
    if (record === this.#saved || this.#holdsNewerSave()) return;
    this.#saved = record;
    this.#write(GAME, record);
  }

  #record(flagMode, view) {
    return JSON.stringify({ version: this.#version, data: this.#call("save"), flagMode, view });
  }

  #holdsNewerSave() {
    const isNewer = parse(read(GAME)).version > this.#version;
    if (isNewer) {
      this.#warn("A newer version saved a game here. It is kept, so this game will not be saved.");
    }
    return isNewer;
  }

  #write(key, text) {
    let outcome = write(key, text);
    while (outcome === "full" && this.#call("past.make_room")) outcome = write(key, text);
    if (outcome !== "written") {
      this.#warn("This browser will not store the game, so a reload will lose it.");
    }
  }
}
