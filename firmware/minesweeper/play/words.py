"""Names and numbers as words: the same on the device, the terminal and the browser."""

from minesweeper.core.levels import LEVEL_NAMES, level_of
from minesweeper.play.shown import ShownGame

THINKING = "Thinking..."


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
