// Wires the page to the core. The rules are all in Python: this sends commands and shows updates.

import { Board } from "./board.js";
import { Refusal, startCore } from "./core.js";
import { confirmGivingUp, isDialogOpen, setUpNewGame, setUpSharing } from "./dialogs.js";
import { element, sentence, setText, showPanel } from "./panel.js";
import { watchPointer } from "./pointer.js";
import { GAME, Storage } from "./storage.js";

const TICK_MS = 100;
const LONGEST_TICK_MS = 2000; // a longer gap means that the computer slept
const WORK_SLICE_MS = 25;

const STEPS = {
  arrowleft: [-1, 0], arrowdown: [0, 1], arrowup: [0, -1], arrowright: [1, 0],
  h: [-1, 0], j: [0, 1], k: [0, -1], l: [1, 0],
};
const CELL_KEYS = { "enter": "dig", " ": "mark", "?": "question" };

const call = await startCore().catch((error) => {
  setText("message", `The game could not be loaded. Try a reload. (${error.message})`);
  throw error;
});
const canvas = element("board");
const board = new Board(canvas);
const storage = new Storage(call, (text) => setText("warning", text));
let settings = storage.settings;
let latest; // the last update from the core
let isUnsaved = false;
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
  showPanel(latest);
}

function send(...command) {
  countTime();
  call(...command);
  isUnsaved = true;
  show();
}

function show() {
  refresh();
  requestAnimationFrame(() => setTimeout(work)); // the move goes to the screen first
}

/** Deal, or judge a loss, in slices that leave the page alive. Then save. */
function work() {
  if (latest.isBusy) {
    const until = performance.now() + WORK_SLICE_MS;
    countTime();
    while (call("work") && performance.now() < until);
    refresh();
  }
  if (latest.isBusy) setTimeout(work);
  else if (isUnsaved) save();
}

function save() {
  countTime();
  storage.save();
  isUnsaved = false;
}

function choose(changes) {
  storage.settings = settings = { ...settings, ...changes };
  call("choose", settings.noGuess, settings.questionMarks);
}

async function mayReplaceGame(reason) {
  return latest.phase !== "running" || confirmGivingUp(reason);
}

async function restart() {
  if (await mayReplaceGame("Restarting deals a new board.")) send("act", "restart");
}

const openNewGame = setUpNewGame(call, async (size, chosen) => {
  if (!(await mayReplaceGame("The new game will replace it."))) return;
  choose(chosen);
  send("new", ...size);
});

/** A link is #game=ID, or #size=WxH&mines=N. Either may add &seed=TEXT and &no-guess. */
async function followLink() {
  if (!location.hash) return;
  const link = new URLSearchParams(location.hash.slice(1));
  history.replaceState(null, "", location.pathname + location.search); // so that a reload resumes
  let command;
  try {
    if (link.has("game")) {
      if (call("is_in_play", link.get("game"))) return;
      command = ["load", link.get("game")];
    } else if (link.has("size")) {
      const [, width = "", height = ""] = /^(\d+)x(\d+)$/i.exec(link.get("size")) ?? [];
      command = ["new", width, height, link.get("mines") ?? ""];
      call("check_size", ...command.slice(1));
    } else {
      throw new Refusal("it names no board");
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    setText("warning", sentence(`This link cannot be opened: ${error.message}`));
    return;
  }
  if (!(await mayReplaceGame("The link’s board will replace the game you have under way."))) return;
  if (link.has("seed")) call("seed", link.get("seed"));
  // A size and a seed name a board only together with the way of dealing.
  if (link.has("no-guess") || !link.has("game")) choose({ noGuess: link.has("no-guess") });
  send(...command);
}

const actions = {
  "hint": () => send("act", "hint"),
  "take-back": () => send("act", "take_back"),
  "retry": () => send("act", "retry"),
  "deal-again": () => send("act", "deal_again"),
  "deal-classic": () => send("act", "deal_classic"),
  "cancel-deal": () => send("act", "cancel_deal"),
  "play-again": restart,
  "new": () => openNewGame(latest, settings),
  "help": () => element("help-dialog").showModal(),
  "flag-mode": () => send("set_flag_mode", !latest.flagMode),
};
const ACTION_KEYS = {
  i: "hint", u: "take-back", t: "retry", r: "play-again", n: "new", escape: "cancel-deal",
};

function onKey(event) {
  if (isDialogOpen() || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  if (key in STEPS) {
    canvas.focus({ preventScroll: true });
    board.moveCursor(...STEPS[key]);
  } else if (key in CELL_KEYS && (key === "?" || !event.target.closest("button"))) {
    // The first key only shows the cursor: nobody should dig a cell that they cannot see.
    const wasShown = board.showsCursor;
    board.moveCursor(0, 0);
    if (!event.repeat && (wasShown || latest.phase === "ready")) {
      send("play", CELL_KEYS[key], board.cursor);
    }
  } else if (key in ACTION_KEYS) {
    if (!event.repeat) actions[ACTION_KEYS[key]]();
  } else {
    return;
  }
  event.preventDefault();
  setText("spoken", board.describeCursor());
}

/** The game may have gone on in another tab. */
function catchUp() {
  settings = storage.settings;
  call("choose", settings.noGuess, settings.questionMarks);
  if (storage.resume()) show();
}

call("choose", settings.noGuess, settings.questionMarks);
if (!storage.resume()) call("act", "restart");
show();

for (const [id, action] of Object.entries(actions)) {
  element(id).addEventListener("click", (event) => {
    if (event.detail) canvas.focus({ preventScroll: true }); // after a click, Enter digs again
    action();
  });
}
setUpSharing(call);
watchPointer(canvas, element("hold-ring"), board, (gesture, cell) => send("play", gesture, cell));
document.addEventListener("keydown", onKey);
document.addEventListener("visibilitychange", save);
addEventListener("pagehide", save);
addEventListener("hashchange", followLink);
addEventListener("storage", ({ key }) => key === GAME && catchUp());
addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
setInterval(() => {
  countTime();
  if (latest.phase === "running" && clock.isRunning) refresh();
}, TICK_MS);
followLink();
