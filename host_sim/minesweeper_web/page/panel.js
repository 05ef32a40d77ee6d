// Everything around the board that follows the game: readouts, the message and the buttons.

const READOUT_DIGITS = 3;
const FLASH = { background: ["#fff", "#07090d"] };
const FLASH_TIMING = { duration: 250, iterations: 2 };

export const element = (id) => document.getElementById(id);

export const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}.`;

/** Always as text, since a message may quote a link. A screen reader repeats every write. */
export function setText(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/** A new element, with these children or this text. */
export function make(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** Fill a table from pairs of a name and a value. */
export function setTable(id, lines) {
  const rows = lines.map(([name, value]) => [make("th", "", name), make("td", "", value)]);
  element(id).replaceChildren(...rows.map((cells) => make("tr", "", ...cells)));
}

const warnings = new Map();

/** Show a warning until it is dismissed. It replaces any other on its topic, and "" only clears. */
export function warn(topic, text) {
  if (text) warnings.set(topic, text);
  else warnings.delete(topic);
  setText("warning", [...warnings.values()].join(" "));
  element("warnings").hidden = warnings.size === 0;
}

element("dismiss").addEventListener("click", () => {
  for (const topic of warnings.keys()) warn(topic, "");
});

const readout = (value) => String(value).padStart(READOUT_DIGITS, "0");

/** `mayJump` says that the board is larger than the part in sight. */
export function showPanel(update, mayJump) {
  const { phase, review } = update;
  document.body.dataset.state = review ? "review" : phase;
  document.body.classList.toggle("hold-digs", update.holdDigs);
  document.body.classList.toggle("no-questions", !update.questionMarks);
  setText("counter", readout(update.minesLeft));
  setText("timer", readout(update.seconds));
  setText("title", update.title);
  const mines = `${update.mines} ${update.mines === 1 ? "mine" : "mines"}`;
  setText("subtitle", [...(review ? ["Review"] : []), mines, ...update.badges].join(" · "));
  setText("message", update.message);
  element("progress").value = update.progress;
  element("flag-mode").setAttribute("aria-pressed", update.flagMode);
  element("odds").setAttribute("aria-pressed", update.oddsOn);
  setText("step", `${update.step + 1}/${update.steps}`);
  enableButtons(update, mayJump);
  if (update.flashesCounter) element("counter").animate(FLASH, FLASH_TIMING);
}

/** Every button keeps its place, so that none can turn into another under the pointer. */
function enableButtons({ phase, hasMines, steps }, mayJump) {
  const isOver = phase === "won" || phase === "lost";
  const isOpen = phase === "ready" || phase === "running";
  enable({
    "hint": isOpen,
    "next-step": steps > 1,
    "odds": phase === "running",
    "flag-mode": isOpen,
    "jump": phase === "running" && mayJump,
    "take-back": phase === "lost",
    "retry": isOver,
    "play-again": isOver,
    "review": isOver,
    "new": true,
    "menu": true,
    "share": hasMines,
    "help": true,
  });
  element("next-step").hidden = steps < 2;
  element("dealing").hidden = phase !== "dealing";
}

/** Takes whether each button is enabled, by its id. */
export function enable(buttons) {
  for (const [id, isEnabled] of Object.entries(buttons)) {
    const hadFocus = element(id) === document.activeElement;
    element(id).disabled = !isEnabled;
    if (hadFocus && !isEnabled) element("board").focus({ preventScroll: true });
  }
}
