// Stops the page's clock, so that no test depends on how fast the computer is.
// Time passes only when a test calls `passTime`. Frames, and timers of no delay, still come.
(() => {
  const [realTimeout, realClear] = [setTimeout, clearTimeout];
  const timers = new Map();
  let now = 1000;
  let lastId = 0;

  performance.now = () => now;
  Object.defineProperty(Event.prototype, "timeStamp", {
    get() {
      return (this.stoppedAt ??= now);
    },
  });
  addEventListener("pointerdown", (event) => event.timeStamp, true);
  addEventListener("pointerup", (event) => event.timeStamp, true);

  const add = (run, ms, every) => (timers.set(--lastId, { run, due: now + ms, every }), lastId);
  window.setTimeout = (run, ms) => (ms ? add(run, ms) : realTimeout(run));
  window.setInterval = (run, ms) => add(run, ms, ms);
  window.clearTimeout = (id) => timers.delete(id) || realClear(id);

  /** Timers that fall due run once, at the end, as they would after a busy spell. */
  window.passTime = (ms, runsTimers = true) => {
    now += ms;
    for (const [id, timer] of runsTimers ? [...timers] : []) {
      if (timer.due > now) continue;
      if (timer.every) timer.due = now + timer.every;
      else timers.delete(id);
      timer.run();
    }
  };

  // The browser's own animations stay at their start, until a test moves the last one on.
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...values) {
    window.frozen = animate.apply(this, values);
    if (this.closest("#hold-ring")) frozen.pause();
    else frozen.finish();
    return frozen;
  };

  /** Resolves once the page has drawn, worked and saved after the last input. */
  window.settled = async () => {
    const frame = () => new Promise((done) => requestAnimationFrame(() => realTimeout(done)));
    await frame();
    while (document.getElementById("stage").ariaBusy === "true") await frame();
  };
})();
