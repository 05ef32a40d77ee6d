"""What a session reports, as sentences: the same on the device, the terminal and the browser."""

from minesweeper.core import view
from minesweeper.core.levels import LEVEL_NAMES, level_of
from minesweeper.play import view as says
from minesweeper.play.shown import ShownGame

THREE_BV = "3BV is the fewest closed cells that you must dig to clear the board."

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
    says.THINKING: "Thinking...",
}


def sentence(message: int, shown: ShownGame) -> str:
    if message == says.ADVICE:
        return shown.adviser.steps[shown.adviser.step][0]
    if message == says.ODDS and shown.adviser.odds:
        return shown.adviser.odds.sentence()
    if message == says.SCORE:
        return f"You won in {seconds(shown.game.elapsed_ms)} s."
    return _MESSAGES[message]


def title(shown: ShownGame) -> str:
    return board_name(shown.game.width, shown.game.height, shown.game.mines)


def board_name(width: int, height: int, mines: int) -> str:
    level = level_of(width, height, mines)
    return level_name(level) if level >= 0 else f"Custom {width}x{height}"


def badges(shown: ShownGame) -> list[str]:
    estimate = ["estimated odds"] * shown.adviser.is_estimate()
    return ["no guessing"] * shown.is_no_guess() + ["practice"] * shown.game.practice + estimate


def level_name(level: int) -> str:
    name = LEVEL_NAMES[level]
    return name[0].upper() + name[1:]


def seconds(milliseconds: int) -> str:
    return f"{milliseconds // 1000}.{milliseconds // 100 % 10}"


def rate(digs: int, elapsed_ms: int) -> str:
    """3BV/s, in at most four characters."""
    return hundredths(digs * 100_000 // elapsed_ms) if elapsed_ms else "-"


def hundredths(count: int) -> str:
    return f"{count // 100}.{count % 100:02}"[:4].rstrip(".")
