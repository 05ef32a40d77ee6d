// Everything around the board that follows the game: readouts, the message and the buttons.

import { element, setText } from "./elements.js";

const FLASH = { color: ["var(--flag)", "var(--flag)", "var(--ink)"] };
const FLASH_TIMING = { duration: 250, iterations: 2 };
const SMALLEST_TEXT = 11;

// The buttons under the board, in each state. No button comes or goes until the state changes.
const IN_PLAY = ["flag-mode", "hint", "odds"];
const BUTTONS = {
  lost: ["take-back", "retry", "review", "play-again"],
  won: ["share", "retry", "review", "play-again"],
  review: ["earlier", "playing", "later", "mistake", "play-on", "leave"],
  position: ["hint", "odds", "leave"],
};

export function showPanel(update) {
  const { phase, mode } = update;
  document.body.dataset.state = mode === "game" ? phase : mode;
  document.body.classList.toggle("hold-digs", update.holdDigs);
  document.body.classList.toggle("no-questions", !update.questionMarks);
  setText("counter", String(update.minesLeft));
  setText("timer", String(update.seconds));
  setText("title", update.title);
  const mines = `${update.mines} ${update.mines === 1 ? "mine" : "mines"}`;
  const about = [...(mode === "game" ? [] : [mode]), ...update.badges];
  setText("subtitle", about.join(" · ") || mines);
  element("new").ariaLabel = element("new").title = mode === "review" ? "Figures" : "New game";
  element("progress").value = update.progress;
  element("stage").ariaBusy = update.isBusy;
  element("flag-mode").ariaPressed = update.flagMode;
  element("odds").ariaPressed = update.oddsOn;
  setText("step", `${update.step + 1}/${update.steps}`);
  setShown("next-step", update.steps > 1);
  setShown("dealing", phase === "dealing");
  setShown("timeline", mode === "review");
  setIdle("restart", mode !== "game");
  setIdle("clock", mode === "position");
  if (setText("message", update.message)) fitMessage();
  if (update.flashesCounter) element("counter").animate(FLASH, FLASH_TIMING);
}

/** Only a board that is too large to fit gets the zoom, and the jump while part of it is unseen. */
export function showButtons({ isLarge, isWhole }) {
  const { state } = document.body.dataset;
  const shown = [...(BUTTONS[state] ?? IN_PLAY)];
  if (isLarge && !(state in BUTTONS)) shown.push("zoom", "jump");
  if (isLarge && state === "position") shown.push("zoom");
  for (const { id } of document.querySelectorAll("nav button")) setShown(id, shown.includes(id));
  setIdle("jump", isWhole || state !== "running");
  setFace("zoom", ...(isWhole ? ["closer", "Closer"] : ["whole", "Whole"]));
}

/** A long message is set smaller until all of it shows, since its box must not grow. */
function fitMessage() {
  const message = element("message");
  message.style.fontSize = "";
  if (!message.textContent) return;
  let size = parseFloat(getComputedStyle(message).fontSize);
  while (message.scrollHeight > message.clientHeight && --size >= SMALLEST_TEXT) {
    message.style.fontSize = `${size}px`;
  }
}

addEventListener("resize", fitMessage);

/** A control that goes must not take the keyboard's focus with it. */
function passFocusOn(id) {
  if (element(id).contains(document.activeElement)) element("board").focus({ preventScroll: true });
}

function setShown(id, isShown) {
  if (!isShown) passFocusOn(id);
  if (element(id).hidden === isShown) element(id).hidden = !isShown;
}

export function setIdle(id, isIdle) {
  if (isIdle) passFocusOn(id);
  element(id).classList.toggle("idle", isIdle);
}

/** Give a button of the bar another picture from icons.svg, and another word. */
export function setFace(id, icon, word) {
  const [picture, label] = element(id).querySelectorAll("use, span");
  if (label.textContent === word) return;
  picture.setAttribute("href", `icons.svg#${icon}`);
  label.textContent = word;
}
