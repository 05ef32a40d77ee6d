// The saved game and the settings, in localStorage. Every tab of the site shares them.

import { Refusal } from "./core.js";

// {"version": 2, "data": "<store/savegame.py, in hex>"}, and optionally "flagMode" and "view".
export const GAME = "minesweeper.game";
const DAMAGED = "minesweeper.damaged"; // the last save that could not be opened
const SETTINGS = "minesweeper.settings"; // {"noGuess": false, "questionMarks": true}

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
    const { noGuess, questionMarks } = parse(read(SETTINGS));
    return { noGuess: noGuess === true, questionMarks: questionMarks !== false };
  }

  set settings(values) {
    this.#write(SETTINGS, JSON.stringify({ ...parse(read(SETTINGS)), ...values }));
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
      this.#write(DAMAGED, text);
      return false;
    }
    this.#call("set_flag_mode", flagMode === true);
    this.#saved = this.#record(flagMode === true, show(view));
    return true;
  }

  save(flagMode, view) {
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
    try {
      localStorage.setItem(key, text);
    } catch {
      this.#warn("This browser will not store the game, so a reload will lose it.");
    }
  }
}
