// Wires the page to the core. The rules are all in Python: this sends commands and shows updates.

import { Board } from "./board.js";
import { Refusal, startCore } from "./core.js";
import { ask, closeDialogs, offerOtherDeals, setUpNewGame, setUpSharing } from "./dialogs.js";
import { guardAgainstDoubleClicks } from "./double-click.js";
import { element, sentence, warn } from "./elements.js";
import { historyFiles } from "./history-files.js";
import { speakCursor, watchKeys } from "./keys.js";
import { takeLink } from "./links.js";
import { Loop } from "./loop.js";
import { setUpMenu } from "./menu.js";
import { watchMouse } from "./mouse.js";
import { setUpOpening } from "./opening.js";
import { setUpOptions } from "./options.js";
import { showButtons, showPanel } from "./panel.js";
import { setUpPastGames } from "./past.js";
import { watchPinches } from "./pinch.js";
import { markEnding, showResult } from "./result.js";
import { setUpReview, showReview } from "./review.js";
import { SavedGame } from "./saved-game.js";
import { SETTINGS, storeSettings, storedSettings } from "./storage.js";
import { watchTouch } from "./touch.js";

const SERVED_GAME = "review.moves"; // what `minesweeper play --web --game FILE` serves

const call = await startCore(historyFiles);
const canvas = element("board");
const board = new Board(canvas, (cell) => call("chord", cell));
const saved = new SavedGame(call, warn);
const loop = new Loop(call, show, settle);
let settings = storedSettings();
let linkedDeal = {}; // how a link has asked this tab to deal: see `startLinkedGame`
let waiting = null; // while another game shows: the view of the player's own, and the way back
let hasJustEnded = false;

const latest = () => loop.latest;
const hasEnded = ({ mode, phase }) => mode === "game" && ["won", "lost"].includes(phase);
const send = (...command) => loop.send(...command);
const play = (gesture, cell) => send("play", gesture, cell);
const act = (...action) => send("act", ...action);

function show(update) {
  showPanel(update);
  showReview(update.review);
  if (update.mode !== "game" || update.phase !== "won") showResult(null);
  board.show(update);
  showButtons(board.viewport);
  speakCursor(board);
  offerOtherDeals(update, act);
  if (update.isReplaced) hasJustEnded = false;
  else if (update.movedAt !== null) hasJustEnded = hasEnded(update);
}

/** A win is ranked once it has been saved, so that only a record that is kept is called one. */
function settle() {
  save();
  past.refresh();
  menu.refresh();
  const result = !waiting && latest().phase === "won" ? call("past.result") : null;
  showResult(result);
  if (hasJustEnded) markEnding(board, result, settings.sound && call("tunes"));
  hasJustEnded = false;
  loop.refresh(); // a game that has been kept has its mistakes counted next
}

function save() {
  loop.countTime();
  if (!waiting) saved.save({ flagMode: latest().flagMode, view: board.view, linkedDeal });
}

function choose(changes) {
  if (!storeSettings(changes)) warn("settings", "This browser could not store that setting.");
  apply({ ...settings, ...changes });
}

function apply(chosen) {
  settings = chosen;
  call("choose", { ...settings, noGuess: dealsNoGuess() });
  showOptions(settings);
}

const dealsNoGuess = () => linkedDeal.staysNoGuess === true || settings.noGuess;

// Starting a game.

async function mayReplaceGame() {
  const cost = call("cost_of_leaving");
  return cost === null || ask("Give up this game?", cost, { no: "Keep playing", yes: "Give it up" });
}

/** Replace the player's game by way of this command. */
function start(deal, ...command) {
  leaveOtherGame();
  linkedDeal = deal;
  apply(settings);
  send(...command);
}

const unlinked = () => ({ staysNoGuess: linkedDeal.staysNoGuess });

async function restart() {
  if (await mayReplaceGame()) start(unlinked(), "act", "restart");
}

async function openBoard(id, deal = unlinked()) {
  if (call("is_in_play", id)) leaveOtherGame();
  else if (await mayReplaceGame()) start(deal, "load", id);
}

/** A link's seed is for its one board. Its `no-guess` lasts in this tab, and changes no setting. */
function startLinkedGame({ size, seed, noGuess }) {
  start({ size, seed, noGuess, staysNoGuess: noGuess }, "new", ...size, seed, noGuess);
}

async function followLink() {
  warn("link", "");
  try {
    const link = takeLink(call);
    if (link?.isReview) {
      const response = await fetch(SERVED_GAME).catch(() => null);
      if (!response?.ok) throw new Refusal("this server has no game to review");
      await openFile(new File([await response.blob()], SERVED_GAME));
    } else if (link?.size) {
      if (await mayReplaceGame()) startLinkedGame(link);
    } else if (link) {
      await openBoard(link.boardId, { staysNoGuess: link.noGuess });
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    warn("link", sentence(`This link cannot be opened: ${error.message}`));
  }
}

// A review or a position shows in place of the player's own game, which waits.

/** The core may turn the command down, or give the ID of a board that is to be played instead. */
function showOtherGame(command, onLeaving = () => {}) {
  save();
  const view = waiting?.view ?? board.view;
  const boardId = send(...command);
  closeDialogs();
  if (boardId) return openBoard(boardId);
  waiting = { view, onLeaving };
  canvas.focus({ preventScroll: true });
  board.showsCursor = false;
}

function leaveOtherGame() {
  if (!waiting) return;
  const { view } = waiting;
  waiting = null;
  send("show_own_game");
  board.view = view;
}

/** The first time that help would cost a game its place in the records, the player is told. */
async function help(kind, command) {
  const question = settings.warnsOfHelp && !waiting && call("before_help", kind);
  if (question) {
    if (!(await ask(...question, { no: "Not now", yes: "Show" }, true))) return;
    choose({ warnsOfHelp: false });
  }
  send(...command);
}

const showOptions = setUpOptions((changes) => {
  choose(changes);
  send("advance", 0); // an option can change the flag mode, or the look of the numbers
});
const openNewGame = setUpNewGame(call, async (size, chosen) => {
  if (!(await mayReplaceGame())) return;
  choose(chosen);
  start({}, "new", ...size);
});
const openFile = setUpOpening(call, openBoard, (text) => showOtherGame(["open_text", text]));
const openSharing = setUpSharing(call);
const past = setUpPastGames(call, send, (onLeaving) => showOtherGame(["review_chosen"], onLeaving));
const menu = setUpMenu(call, past, latest);

const actions = {
  ...setUpReview(() => latest().review, act),
  "hint": () => help("hint", ["hint", ...board.viewport.sight]),
  "odds": () => help("odds", ["act", "switch_odds"]),
  "next-step": () => act("next_step"),
  "follow-hint"() {
    if (!send("follow_hint")) board.isCursorAdvised = false; // so the next Enter takes the guess
  },
  "flag-mode": () => act("set_flag_mode", !latest().flagMode),
  "zoom": () => board.viewport.switchZoom(),
  "jump"() {
    if (latest().phase !== "running" || board.viewport.isWhole) return;
    const cell = call("jump", ...board.viewport.sight);
    if (cell !== null) board.centreOn(cell);
    loop.refresh();
  },
  "take-back": () => act("take_back"),
  "retry": () => act("retry"),
  "cancel-deal": () => act("cancel_deal"),
  "restart": restart,
  "play-again": restart,
  "new"() {
    if (latest().review) past.openFigures();
    else openNewGame(latest(), { ...settings, noGuess: dealsNoGuess() });
  },
  "menu"(page) {
    send("past.count_mistakes");
    menu.open(page);
  },
  "help": () => actions.menu("help"),
  "share": openSharing,
  "share-from-menu": openSharing,
  "review"() {
    if (hasEnded(latest())) showOtherGame(["review_own_game"]);
  },
  async "play-on"() {
    if (latest().review.isPlaying) act("switch_playing");
    if (!(await mayReplaceGame())) return;
    waiting = null;
    linkedDeal = unlinked();
    send("play_on");
  },
  "leave"() {
    const { onLeaving } = waiting;
    leaveOtherGame();
    onLeaving();
  },
};

/** Open this tab's saved game, or else a new one. */
async function begin() {
  const stored = await saved.open();
  linkedDeal = stored?.linkedDeal ?? {};
  apply(settings);
  if (!stored) return act("restart");
  if (linkedDeal.size) call("deal_as_linked", linkedDeal.seed ?? null, linkedDeal.noGuess === true);
  act("set_flag_mode", stored.flagMode === true);
  board.view = stored.view;
}

async function noticeTakeOver() {
  if (!saved.isTakenOver) return;
  const opening = saved.openEmptySlot();
  leaveOtherGame();
  send("forget_game");
  await opening;
  warn("moved", "Your game has gone on in another tab, so this one has a new board.");
}

await begin();
for (const [id, action] of Object.entries(actions)) {
  element(id)?.closest("button")?.addEventListener("click", (event) => {
    if (event.detail) canvas.focus({ preventScroll: true }); // after a click, the keys play again
    action();
  });
}
board.onRescale = () => showButtons(board.viewport);
guardAgainstDoubleClicks();
watchMouse(canvas, board, play, () => latest().holdDigs);
watchTouch(canvas, board, play, () => act("undo_mark"), () => latest().holdDigs);
watchPinches(element("stage"), board.viewport);
watchKeys(canvas, board, play, actions, latest);
document.addEventListener("visibilitychange", save);
addEventListener("pagehide", save);
addEventListener("pageshow", noticeTakeOver);
addEventListener("hashchange", followLink);
addEventListener("storage", ({ key }) => {
  noticeTakeOver();
  if (key !== SETTINGS) return;
  apply(storedSettings());
  loop.refresh();
});
followLink();
