// The list of kept games, and the dialog of one game's figures.

import { Refusal } from "./core.js";
import { download } from "./dialogs.js";
import { element, make, sentence, setTable, setText } from "./elements.js";
import { historyFiles } from "./history-files.js";

const DATE = { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" };

function dateOf(name) {
  const { date } = historyFiles.read(name);
  return Number.isFinite(date) ? new Date(date).toLocaleString(undefined, DATE) : "";
}

function rowOf({ name, number, title, badges, outcome, time, isReadable, isWon, isRecord }) {
  const about = make("small", "", [dateOf(name), badges].filter(Boolean).join(" · "));
  const result = make("span", isWon ? "won" : "", outcome, make("small", "", time));
  const columns = [make("small", "", number), make("span", "", title, about), result];
  const row = make("button", isRecord ? "record" : "", ...columns);
  row.disabled = !isReadable;
  row.value = name;
  return row;
}

/** Run `deed`, and if the core turns it down, give the cause in the element of this id. */
function explaining(id, deed) {
  try {
    deed();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    setText(id, sentence(error.message));
    element(id).scrollIntoView({ block: "nearest" });
  }
}

/** `review(onLeaving)` shows the chosen game on the board. */
export function setUpPastGames(call, send, review) {
  let chosen = null; // the kept game whose figures show, or null for the game under review

  function showHistory() {
    const { rows, note } = call("past.games");
    setText("history-note", note);
    element("games").replaceChildren(...rows.map(rowOf));
  }

  function showFigures() {
    const { title, lines, note } = call("past.figures", chosen);
    setText("figures-heading", chosen ? `Game ${parseInt(chosen)}: ${title}` : title);
    setTable("figures", lines);
    setText("figures-note", note);
  }

  function openFigures(name = null) {
    chosen = name;
    if (name) send("past.choose", name);
    showFigures();
    setText("figures-problem", "");
    element("open-review").hidden = !name;
    element("figures-dialog").showModal();
  }

  function returnToHistory(name) {
    showHistory();
    element("menu-dialog").showModal();
    [...element("games").children].find((row) => row.value === name)?.focus();
  }

  element("games").addEventListener("click", ({ target }) => {
    const row = target.closest("button");
    if (row) explaining("history-note", () => openFigures(row.value));
  });

  element("save-past").addEventListener("click", () => {
    const name = `minesweeper${chosen ? `-${parseInt(chosen)}` : ""}.moves`;
    explaining("figures-problem", () => download(name, call("past.move_file", chosen)));
  });

  element("open-review").addEventListener("click", () => {
    const name = chosen;
    explaining("figures-problem", () => review(() => returnToHistory(name)));
  });

  return {
    showHistory,
    openFigures,
    /** The count of mistakes comes a moment after the other figures. */
    refresh: () => element("figures-dialog").open && showFigures(),
  };
}
