// The list of kept games, and the dialog of one game's figures.

import { Refusal } from "./core.js";
import { download } from "./dialogs.js";
import { element, make, sentence, setTable, setText } from "./panel.js";
import { keptGames } from "./storage.js";

const DATE = { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" };
const EMPTY = "Each game is kept here when it ends, so that you can go through it again.";

function dateOf(name) {
  const { date } = keptGames.read(name);
  return Number.isFinite(date) ? [new Date(date).toLocaleString(undefined, DATE)] : [];
}

function rowOf({ name, number, title, badges, outcome, time, isWon, isRecord }) {
  const about = make("small", "", [...dateOf(name), ...(badges ?? [])].join(" · "));
  const game = make("span", "", title ?? "Cannot be read", about);
  const result = make("span", isWon ? "won" : "", isRecord ? "Record" : (outcome ?? ""));
  result.append(make("small", "", time ?? ""));
  const row = make("button", isRecord ? "record" : "", make("small", "", number), game, result);
  row.disabled = !title;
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
  }
}

/** `review(onLeaving)` shows the chosen game on the board. */
export function setUpPastGames(call, review) {
  let chosen; // a kept game's row, or none for the game in play

  function showHistory() {
    const games = call("past.games");
    setText("history-note", games.length ? "" : EMPTY);
    element("games").replaceChildren(...games.map(rowOf));
  }

  function openFigures(row) {
    const { title, lines, note } = call("past.choose", row?.value ?? "");
    chosen = row;
    setText("figures-heading", row ? `Game ${row.firstChild.textContent}: ${title}` : title);
    setTable("figures", lines);
    setText("figures-note", note);
    setText("figures-problem", "");
    element("figures-dialog").showModal();
  }

  function returnToHistory() {
    if (!chosen) return;
    showHistory();
    element("menu-dialog").showModal();
    [...element("games").children].find((row) => row.value === chosen.value)?.focus();
  }

  element("games").addEventListener("click", ({ target }) => {
    const row = target.closest("button");
    if (!row) return;
    explaining("history-note", () => openFigures(row));
    if (element("history-note").textContent) element("history-note").scrollIntoView();
  });

  element("save-past").addEventListener("click", () => {
    const name = `minesweeper${chosen ? `-${chosen.firstChild.textContent}` : ""}.moves`;
    explaining("figures-problem", () => download(name, call("past.move_file")));
  });

  element("open-review").addEventListener("click", () => {
    explaining("figures-problem", () => {
      review(returnToHistory);
      element("figures-dialog").close();
      element("menu-dialog").close();
      element("board").focus({ preventScroll: true });
    });
  });

  return { showHistory, openFigures };
}
