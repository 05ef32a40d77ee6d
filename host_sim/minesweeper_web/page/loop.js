// Sends commands to the core, gives it the time, and does its long work between frames.

import { isDialogOpen } from "./dialogs.js";

const TICK_MS = 100;
const LONGEST_TICK_MS = 2000; // a longer gap means that the computer slept
const WORK_SLICE_MS = 8; // short enough to leave room for a frame of motion
const PLAYBACK_MS = 30; // a playback makes at most one move in this time

export class Loop {
  #call;
  #show;
  #settle;
  #workTimer;
  #clock = { time: 0, isRunning: false };
  #isSettled = true;

  /** The last update from the core. */
  latest = null;

  /** `show(update)` draws. `settle()` is called once a command's first frame is on the screen. */
  constructor(call, show, settle) {
    this.#call = call;
    this.#show = show;
    this.#settle = settle;
    setInterval(() => {
      this.countTime();
      const { mode, phase } = this.latest ?? {};
      if (mode === "game" && phase === "running" && this.#clock.isRunning) this.refresh();
    }, TICK_MS);
  }

  /** Give the core the time for which the board has been in sight. */
  countTime() {
    const time = Math.floor(performance.now());
    const { isRunning, time: before } = this.#clock;
    if (isRunning && time > before) this.#call("advance", Math.min(time - before, LONGEST_TICK_MS));
    this.#clock = { time, isRunning: !document.hidden && !isDialogOpen() };
  }

  refresh() {
    this.latest = this.#call("update");
    this.#show(this.latest);
  }

  send(...command) {
    this.countTime();
    const result = this.#call(...command);
    this.#isSettled = false;
    this.refresh();
    requestAnimationFrame(() => setTimeout(() => this.#work())); // the move goes to the screen first
    return result;
  }

  /** Deal, find a hint or the odds, or judge a game, in slices that leave the page alive. */
  #work() {
    clearTimeout(this.#workTimer);
    if (this.latest.isBusy || this.latest.review?.isPlaying) {
      const until = performance.now() + WORK_SLICE_MS;
      this.countTime();
      while (this.#call("work") && performance.now() < until);
      this.refresh();
      this.#isSettled &&= this.latest.isBusy; // the work may have changed the game
    }
    if (!this.#isSettled) {
      this.#isSettled = true;
      this.#settle();
    }
    if (this.latest.isBusy) this.#workTimer = setTimeout(() => this.#work());
    else if (this.latest.review?.isPlaying) this.#workTimer = setTimeout(() => this.#work(), PLAYBACK_MS);
  }
}
