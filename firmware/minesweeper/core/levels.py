"""The three levels, and the limits of a custom board."""

from minesweeper.core.viper import const

MIN_SIDE = const(4)
MAX_SIDE = const(30)

LEVEL_NAMES = ("beginner", "intermediate", "expert")
LEVELS = ((9, 9, 10), (16, 16, 40), (30, 16, 99))  # width, height, mines


def most_mines(width: int, height: int) -> int:
    """All but the 3x3 block that the first dig keeps clear."""
    return width * height - 9


def check_size(width: int, height: int, mines: int) -> None:
    """Raise ValueError, with the range, unless this board can be dealt."""
    for name, value, low, high in (
        ("width", width, MIN_SIDE, MAX_SIDE),
        ("height", height, MIN_SIDE, MAX_SIDE),
        ("mines", mines, 1, most_mines(width, height)),
    ):
        if not low <= value <= high:
            raise ValueError(f"{name} must be {low} to {high}, not {value}")


def level_of(width: int, height: int, mines: int) -> int:
    """The board's index in LEVELS, or -1 for a custom board."""
    size = (width, height, mines)
    return LEVELS.index(size) if size in LEVELS else -1
