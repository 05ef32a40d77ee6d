// The dialogs: a question, a deal that failed, choosing a new game, and sharing one.

import { Refusal } from "./core.js";
import { element, sentence, setText } from "./elements.js";

export const isDialogOpen = () => document.querySelector("dialog[open]") !== null;

for (const button of document.querySelectorAll("[data-closes]")) {
  button.addEventListener("click", () => button.closest("dialog").close());
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
}

/** Resolves to whether the player says yes. No is always on the left, and Enter's unless `isMild`. */
export function ask(question, cost, { no, yes }, isMild = false) {
  const dialog = element("confirm-dialog");
  setText("confirm-heading", question);
  setText("confirm-text", cost);
  setText("refuse", no);
  setText("agree", yes);
  dialog.returnValue = "";
  dialog.showModal();
  element(isMild ? "agree" : "refuse").focus();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

/** Ask what to do while the dealer has no board. `act(name)` is given the session's action. */
export function offerOtherDeals({ phase, message }, act) {
  const dialog = element("no-board-dialog");
  if (phase !== "no-board") {
    dialog.onclose = null;
    dialog.close();
  } else if (!dialog.open) {
    setText("no-board-text", message);
    dialog.returnValue = "";
    dialog.onclose = () => act(dialog.returnValue || "cancel_deal");
    dialog.showModal();
  }
}

/** Returns `open(update, settings)`. Calls `start(size, settings)` with a size the core accepts. */
export function setUpNewGame(call, start) {
  const form = element("new-form");
  const fields = form.elements;
  const sizeFields = [fields.width, fields.height, fields.mines];
  const levels = call("levels");
  const size = () => sizeFields.map((field) => field.value);

  function markLevel() {
    const level = levels.find(([, levelSize]) => String(levelSize) === String(size()));
    fields.level.value = level?.[0] ?? "custom";
  }

  function fill(values) {
    sizeFields.forEach((field, index) => (field.value = values[index]));
    checkSize();
    markLevel();
  }

  /** Show what is wrong with the size, if anything, and return the field at fault. */
  function checkSize() {
    let problem = "";
    try {
      call("check_size", ...size());
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problem = error.message;
    }
    setText("new-problem", problem && sentence(problem));
    const wrong = sizeFields.find((field) => problem.startsWith(field.name));
    for (const field of sizeFields) field.setAttribute("aria-invalid", field === wrong);
    return wrong;
  }

  const custom = element("levels").firstElementChild;
  for (const [name, [width, height, mines]] of levels) {
    const label = element("level-template").content.cloneNode(true);
    label.querySelector("input").value = name;
    label.querySelector("input").addEventListener("change", () => fill([width, height, mines]));
    label.querySelector("b").textContent = name;
    label.querySelector("small").textContent = `${width} × ${height}, ${mines} mines`;
    custom.before(label);
  }
  for (const field of sizeFields) {
    field.addEventListener("change", checkSize);
    field.addEventListener("input", () => {
      markLevel();
      if (element("new-problem").textContent) checkSize(); // but the 1 of 16 is no mistake
    });
  }
  custom.addEventListener("pointerup", () => setTimeout(() => fields.width.select()));

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const wrong = checkSize();
    if (wrong) {
      wrong.focus();
      element("new-problem").scrollIntoView({ block: "nearest" });
      return;
    }
    element("new-dialog").close();
    start(size(), { noGuess: fields.noGuess.checked, questionMarks: fields.questionMarks.checked });
  });

  return (update, settings) => {
    fill([update.width, update.height, update.mines]);
    fields.noGuess.checked = settings.noGuess;
    fields.questionMarks.checked = settings.questionMarks;
    element("new-dialog").showModal();
    form.querySelector("[name=level]:checked").focus();
  };
}

/** Returns `open()`. */
export function setUpSharing(call) {
  for (const id of ["link", "game-id"]) {
    element(id).addEventListener("focus", () => element(id).select());
  }

  element("copy").addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(element("link").value);
      setText("share-note", "Copied.");
    } catch {
      element("link").focus(); // there is no clipboard on a plain http host
      setText("share-note", "The link is selected, ready for you to copy.");
    }
  });

  element("download").addEventListener("click", () => download("minesweeper.moves", call("move_file")));

  return () => {
    const id = call("board_id");
    element("game-id").value = id;
    element("link").value = new URL(`#game=${id}`, location.href);
    const isLocal = ["127.0.0.1", "localhost"].includes(location.hostname);
    setText("share-note", isLocal ? "The link works on this computer only; the ID anywhere." : "");
    closeDialogs();
    element("share-dialog").showModal();
  };
}

export function download(name, text) {
  const link = document.createElement("a");
  link.href = `data:application/octet-stream,${encodeURIComponent(text)}`;
  link.download = name;
  link.click();
}
