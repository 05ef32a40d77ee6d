"""What a session reports, as sentences: the same on the device, the terminal and the browser."""

from minesweeper.core import view
from minesweeper.play import view as says
from minesweeper.play.shown import ShownGame
from minesweeper.play.words import THINKING, seconds

_MESSAGES = {
    says.NO_MESSAGE: "",
    view.YOU_WON: "You won: every safe cell is open.",
    view.HIT_A_MINE: "You hit a mine.",
    says.NEW_BOARD: "Dig anywhere: the first dig is always safe.",
    says.RESUMED: "Your game is as you left it.",
    says.TAKEN_BACK: "The last move is taken back. This is now a practice game.",
    says.RETRIED: "The same board again, as a practice game.",
    says.PLAYING_ON: "Play on from here, as a practice game.",
    says.PLAYING_ON_EARLIER: "Play on from the last move that was kept, as a practice game.",
    says.QUESTIONED: "Clear the question mark to dig.",
    says.SEARCHING: "Dealing a board that needs no guess",
    says.SEARCH_FAILED: "No guess-free board was found. A classic one may need a guess.",
    says.SEARCH_CANCELLED: "Dealing was cancelled.",
    says.THINKING: THINKING,
}


def sentence(message: int, shown: ShownGame) -> str:
    if message == says.ADVICE:
        return shown.adviser.steps[shown.adviser.step][0]
    if message == says.ODDS and shown.adviser.odds:
        return shown.adviser.odds.sentence()
    if message == says.SCORE:
        return f"You won in {seconds(shown.game.elapsed_ms)} s."
    return _MESSAGES[message]
