"""What a session reports, as sentences: the same on the device, the terminal and the browser."""

from minesweeper.core import view
from minesweeper.core.levels import LEVEL_NAMES, level_of
from minesweeper.play import session as flow

_MESSAGES = {
    flow.NO_MESSAGE: "",
    view.YOU_WON: "You won: every safe cell is open.",
    view.HIT_A_MINE: "You hit a mine.",
    flow.NEW_BOARD: "Dig anywhere: the first dig is always safe.",
    flow.RESUMED: "Your game is as you left it.",
    flow.TAKEN_BACK: "The last move is taken back. This is now a practice game.",
    flow.RETRIED: "The same board again, as a practice game.",
    flow.SEARCHING: "Dealing a board that needs no guess",
    flow.SEARCH_FAILED: "No guess-free board was found. A classic one may need a guess.",
    flow.SEARCH_CANCELLED: "Dealing was cancelled.",
    flow.THINKING: "Thinking...",
}


def sentence(message: int, session: flow.Session) -> str:
    game = session.game
    if message == flow.ADVICE:
        from minesweeper.play import advice_words

        assert session.advice
        return advice_words.sentence(session.advice, game.faces)
    if message == flow.SCORE:
        from minesweeper.core.scoring import three_bv

        return f"You won in {seconds(game.elapsed_ms)} s. 3BV: {three_bv(game)}."
    return _MESSAGES[message]


def title(session: flow.Session) -> str:
    game = session.game
    level = level_of(game.width, game.height, game.mines)
    return level_name(level) if level >= 0 else f"Custom {game.width}x{game.height}"


def badges(session: flow.Session) -> list[str]:
    game = session.game
    no_guess = game.no_guess if game.has_mines else session.no_guess
    return ["no guessing"] * no_guess + ["practice"] * game.practice


def level_name(level: int) -> str:
    name = LEVEL_NAMES[level]
    return name[0].upper() + name[1:]


def seconds(milliseconds: int) -> str:
    return f"{milliseconds // 1000}.{milliseconds // 100 % 10}"
