"""What a session reports, as sentences: the same on the device, the terminal and the browser."""

from minesweeper.core import view
from minesweeper.core.levels import LEVEL_NAMES, level_of
from minesweeper.play import view as says
from minesweeper.play.session import Session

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
    says.SEARCHING: "Dealing a board that needs no guess",
    says.SEARCH_FAILED: "No guess-free board was found. A classic one may need a guess.",
    says.SEARCH_CANCELLED: "Dealing was cancelled.",
    says.THINKING: "Thinking...",
    says.OUT_OF_MEMORY: "There is not enough memory to work that out. You can play on.",
}


def sentence(message: int, session: Session) -> str:
    game = session.game
    if message == says.ADVICE:
        return session.adviser.steps[session.adviser.step][0]
    if message == says.ODDS:
        if session.adviser.is_estimate():
            return "There are too many layouts to count, so these odds are estimates."
        return "Each figure is the chance of a mine there, in percent."
    if message == says.SCORE:
        from minesweeper.core.scoring import three_bv

        return f"You won in {seconds(game.elapsed_ms)} s. 3BV: {three_bv(game)}. {THREE_BV}"
    return _MESSAGES[message]


def title(session: Session) -> str:
    return board_name(session.game.width, session.game.height, session.game.mines)


def board_name(width: int, height: int, mines: int) -> str:
    level = level_of(width, height, mines)
    return level_name(level) if level >= 0 else f"Custom {width}x{height}"


def badges(session: Session) -> list[str]:
    game = session.game
    no_guess = game.no_guess if game.has_mines else session.no_guess
    estimate = ["estimated odds"] * session.adviser.is_estimate()
    return ["no guessing"] * no_guess + ["practice"] * game.practice + estimate


def level_name(level: int) -> str:
    name = LEVEL_NAMES[level]
    return name[0].upper() + name[1:]


def seconds(milliseconds: int) -> str:
    return f"{milliseconds // 1000}.{milliseconds // 100 % 10}"


def rate(digs: int, elapsed_ms: int) -> str:
    """3BV/s, in at most four characters."""
    if not elapsed_ms:
        return "-"
    hundredths = digs * 100_000 // elapsed_ms
    return f"{hundredths // 100}.{hundredths % 100:02}"[:4].rstrip(".")
