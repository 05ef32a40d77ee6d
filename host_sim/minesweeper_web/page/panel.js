// Everything around the board that follows the game: readouts, the message and the buttons.

export const element = (id) => document.getElementById(id);

export const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}.`;

/** Always as text, since a message may quote a link. A screen reader repeats every write. */
export function setText(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

export function showPanel(update) {
  const { phase } = update;
  const isOver = phase === "won" || phase === "lost";
  const isOpen = phase === "ready" || phase === "running";
  document.body.dataset.state = phase;
  setText("counter", String(update.minesLeft).padStart(3, "0"));
  setText("timer", String(update.seconds).padStart(3, "0"));
  setText("title", update.title);
  const mines = `${update.mines} ${update.mines === 1 ? "mine" : "mines"}`;
  setText("subtitle", [mines, ...update.badges].join(" · "));
  setText("message", update.message);
  element("progress").value = update.progress;
  element("flag-mode").setAttribute("aria-pressed", update.flagMode);
  element("share").disabled = !update.hasMines;
  element("new").disabled = element("help").disabled = false;

  const shown = {
    "progress": phase === "dealing",
    "cancel-deal": !isOpen && !isOver,
    "deal-again": phase === "no-board",
    "deal-classic": phase === "no-board",
    "hint": isOpen,
    "flag-mode": isOpen,
    "play-again": isOver,
    "retry": isOver,
    "take-back": phase === "lost",
  };
  for (const [id, isShown] of Object.entries(shown)) element(id).hidden = !isShown;
  if (update.flashesCounter) {
    element("counter").animate({ background: ["#fff", "#07090d"] }, { duration: 250, iterations: 2 });
  }
}
