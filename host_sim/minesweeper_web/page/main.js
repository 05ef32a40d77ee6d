// Wires the page to the core. The rules are all in Python: this sends commands and shows updates.

import { Board } from "./board.js";
import { Refusal, startCore } from "./core.js";
import {
  confirmGivingUp, isDialogOpen, offerOtherDeals, setUpNewGame, setUpPasting, setUpSharing,
} from "./dialogs.js";
import { guardAgainstDoubleClicks } from "./double-click.js";
import { watchKeys } from "./keys.js";
import { openHowToPlay } from "./lessons.js";
import { setUpMenu } from "./menu.js";
import { watchMouse } from "./mouse.js";
import { setUpOptions } from "./options.js";
import { element, sentence, showPanel, warn } from "./panel.js";
import { setUpPastGames } from "./past.js";
import { setUpReview, showReview } from "./review.js";
import { GAME, SETTINGS, Storage, keptGames } from "./storage.js";
import { watchTouch } from "./touch.js";

const TICK_MS = 100;
const LONGEST_TICK_MS = 2000; // a longer gap means that the computer slept
const WORK_SLICE_MS = 25;
const PLAYBACK_MS = 30; // a playback makes at most one move in this time

const call = await startCore(keptGames);
const canvas = element("board");
const board = new Board(canvas, (cell) => call("chord", cell));
const storage = new Storage(call, warn);
let settings = storage.settings;
let latest; // the last update from the core
let waiting = null; // during a review: the view of the player's own game, and the way back
let isUnsaved = false;
let workTimer;
let clock = { time: 0, isRunning: false };

/** Give the core the time for which the board has been in sight. */
function countTime() {
  const time = Math.floor(performance.now());
  if (clock.isRunning) call("advance", Math.min(time - clock.time, LONGEST_TICK_MS));
  clock = { time, isRunning: !document.hidden && !isDialogOpen() };
}

function refresh() {
  latest = call("update");
  board.show(latest);
  showPanel(latest, board.isLargerThanSight);
  showReview(latest.review);
  offerOtherDeals(latest, act);
}

function send(...command) {
  countTime();
  const result = call(...command);
  isUnsaved = true;
  show();
  return result;
}

const play = (gesture, cell) => send("play", gesture, cell);
const act = (...action) => send("act", ...action);

function show() {
  refresh();
  requestAnimationFrame(() => setTimeout(work)); // the move goes to the screen first
}

/** Deal, find a hint or the odds, or judge a loss, in slices that leave the page alive. Then save. */
function work() {
  clearTimeout(workTimer);
  if (latest.isBusy || latest.review?.isPlaying) {
    const until = performance.now() + WORK_SLICE_MS;
    countTime();
    while (call("work") && performance.now() < until);
    refresh();
  }
  if (latest.isBusy) workTimer = setTimeout(work);
  else if (latest.review?.isPlaying) workTimer = setTimeout(work, PLAYBACK_MS);
  else if (isUnsaved) save();
}

function save() {
  countTime();
  if (waiting) return; // it was saved as the review began
  storage.save(latest.flagMode, board.view);
  isUnsaved = false;
}

function resume() {
  return storage.resume((view) => {
    if (waiting) return (waiting.view = view);
    show();
    board.view = view;
    return board.view;
  });
}

function choose(changes) {
  storage.changeSettings(changes);
  apply({ ...settings, ...changes });
}

function apply(chosen) {
  settings = chosen;
  call("choose", settings);
  showOptions(settings);
}

async function mayReplaceGame(reason) {
  return !call("is_under_way") || confirmGivingUp(reason);
}

async function restart() {
  if (await mayReplaceGame("Restarting deals a new board.")) act("restart");
}

const openNewGame = setUpNewGame(call, async (size, chosen) => {
  if (!(await mayReplaceGame("The new game will replace it."))) return;
  choose(chosen);
  send("new", ...size);
});

setUpPasting(call, async (text) => {
  if (await mayReplaceGame("The pasted board will replace it.")) send("load", text);
});

const showOptions = setUpOptions((changes) => {
  choose(changes);
  isUnsaved = true; // an option can change the flag mode
  show();
});

const past = setUpPastGames(call, (onLeaving) => {
  save();
  call("open_review");
  waiting = { view: board.view, onLeaving };
  board.hideCursor();
  show();
});
const openMenu = setUpMenu(call, past, () => [latest, settings]);

function closeReview() {
  if (!waiting) return;
  const { view } = waiting;
  countTime();
  call("close_review");
  waiting = null;
  show();
  board.view = view;
}

setUpReview(() => latest.review, act, {
  leave() {
    const { onLeaving } = waiting;
    closeReview();
    onLeaving();
  },
  async playOn() {
    if (latest.review.isPlaying) act("switch_playing");
    if (!(await mayReplaceGame("Playing on from here will replace the game you have under way."))) return;
    waiting = null;
    send("play_on");
  },
});

function jump() {
  if (element("jump").disabled) return;
  const cell = call("jump", ...board.sight);
  if (cell !== null) board.centreOn(cell);
  refresh();
}

/** A link is #game=ID, or #size=WxH&mines=N. Either may add &seed=TEXT and &no-guess. */
async function followLink() {
  if (!location.hash) return;
  const link = new URLSearchParams(location.hash.slice(1));
  history.replaceState(null, "", location.pathname + location.search); // so that a reload resumes
  warn("link", "");
  let command;
  try {
    if (link.has("game")) {
      if (call("is_in_play", link.get("game"))) return;
      command = ["load", link.get("game")];
    } else if (link.has("size")) {
      const [, width, height] = /^([^x]*)x?(.*)$/is.exec(link.get("size"));
      command = ["new", width, height, link.get("mines") ?? ""];
      call("check_size", ...command.slice(1));
    } else {
      throw new Refusal("it names no board");
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    warn("link", sentence(`This link cannot be opened: ${error.message}`));
    return;
  }
  if (!(await mayReplaceGame("The link’s board will replace the game you have under way."))) return;
  closeReview();
  if (link.has("seed")) call("seed", link.get("seed"));
  // A size and a seed name a board only together with the way of dealing.
  if (link.has("no-guess") || !link.has("game")) choose({ noGuess: link.has("no-guess") });
  send(...command);
}

const actions = {
  "hint": () => send("hint", ...board.sight),
  "next-step": () => act("next_step"),
  "odds": () => act("switch_odds"),
  "take-back": () => act("take_back"),
  "retry": () => act("retry"),
  "cancel-deal": () => act("cancel_deal"),
  "play-again": restart,
  "new": () => openNewGame(latest, settings),
  "help": () => openHowToPlay(call("how_to_play")),
  "menu": () => {
    send("settle");
    openMenu();
  },
  "review": () => {
    if (element("review").disabled) return;
    send("settle");
    past.openFigures();
  },
  "jump": jump,
  "flag-mode": () => send("set_flag_mode", !latest.flagMode),
};

/** The game may have gone on in another tab. */
function catchUp() {
  apply(storage.settings);
  resume();
}

apply(settings);
if (resume()) storage.keep(); // an earlier release kept no history
else act("restart");

for (const [id, action] of Object.entries(actions)) {
  element(id).addEventListener("click", (event) => {
    if (event.detail) canvas.focus({ preventScroll: true }); // after a click, Enter digs again
    action();
  });
}
setUpSharing(call);
guardAgainstDoubleClicks();
watchMouse(canvas, board, play, () => latest.holdDigs);
watchTouch(canvas, board, play, () => act("undo_mark"), () => latest.holdDigs);
watchKeys(canvas, board, play, actions, () => latest);
document.addEventListener("visibilitychange", save);
addEventListener("pagehide", save);
addEventListener("hashchange", followLink);
addEventListener("storage", ({ key }) => {
  if (key === GAME) catchUp();
  if (key !== SETTINGS) return;
  apply(storage.settings);
  refresh();
});
addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
setInterval(() => {
  countTime();
  if (latest.phase === "running" && clock.isRunning && !waiting) refresh();
}, TICK_MS);
followLink();
