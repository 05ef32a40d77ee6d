// Saves this tab's game after every move, and opens it again.

import { Refusal } from "./core.js";
import { savedGames, takeSlot } from "./slots.js";
import { parse, randomTag, read, write } from "./storage.js";

const DAMAGED = "minesweeper.damaged"; // the last save that could not be opened
const NO_ROOM = "This browser’s storage is full or switched off.";

export class SavedGame {
  #call;
  #warn;
  #version;
  #tab = randomTag();
  #key = null;
  #stored = null; // the slot's text, as this tab last read or wrote it
  #isSaving = true;
  #hasKeptAll = true;

  /** `warn(topic, text)` shows a warning, or with "" takes it away. */
  constructor(call, warn) {
    this.#call = call;
    this.#warn = warn;
    this.#version = call("save_version");
  }

  /** Take a slot. Resolves to what was saved beside its game, or to null if no game was opened. */
  async open() {
    const games = savedGames();
    const readable = games.filter(({ version }) => !(version > this.#version));
    if (readable.length < games.length) {
      this.#warn("newer", "A newer version saved a game here. It is kept as it is.");
    }
    this.#key = await takeSlot(readable.map(({ key }) => key));
    this.#stored = read(this.#key);
    return this.#stored === null ? null : this.#resume(parse(this.#stored));
  }

  /** Without locks, a tab that was asleep can miss the question, and another takes its game. */
  get isTakenOver() {
    const text = this.#key && read(this.#key);
    return text !== null && text !== this.#stored;
  }

  async openEmptySlot() {
    this.#key = null;
    this.#key = await takeSlot([]);
    this.#stored = null;
  }

  /** `extras` is plain data, which `open` gives back. */
  save(extras) {
    if (!this.#key || this.isTakenOver) return;
    if (!this.#call("past.keep")) {
      this.#hasKeptAll = false;
      this.#warn("history", `That game could not be added to the history. ${NO_ROOM}`);
    }
    const text = JSON.stringify({
      version: this.#version,
      data: this.#call("save"),
      isUnderWay: this.#call("is_under_way"),
      isKept: this.#hasKeptAll,
      date: Date.now(),
      tab: this.#tab,
      ...extras,
    });
    const isWritten = write(this.#key, text);
    if (isWritten) this.#stored = text;
    // Said once, so that a warning that has been dismissed does not come back with every move.
    if (isWritten !== this.#isSaving) {
      this.#warn("saving", isWritten ? "" : `Your game is not being saved. ${NO_ROOM}`);
    }
    this.#isSaving = isWritten;
  }

  #resume({ version, data, isKept, ...extras }) {
    try {
      if (!Number.isInteger(version) || version < 1 || typeof data !== "string") throw new Refusal();
      this.#call("resume", data, isKept === true);
      return extras;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#warn("damaged", "The saved game was damaged, and could not be opened.");
      write(DAMAGED, this.#stored);
      return null;
    }
  }
}
