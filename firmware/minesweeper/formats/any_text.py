"""Reads the games in a text, whichever of the text formats it is in."""

from minesweeper.formats import boards, movefile, rawvf
from minesweeper.formats.movefile import Recording

_RAWVF_KEYS = ("rawvf_version", "width")


def read(text: str) -> list[Recording]:
    """A move file, RAWVF or a save of Tatham's Mines. Gives at least one, or raises ValueError."""
    movefile.check_length(len(text))
    # Files that were joined can have a byte order mark anywhere. Web pages give no-break spaces.
    text = text.replace("\ufeff", "").replace("\u00a0", " ")
    lines = text.lower().replace("\r\n", "\n").replace("\r", "\n").split("\n")
    for line in lines:
        if ":" in line:
            key = line.partition(":")[0].strip()
            if key in _RAWVF_KEYS:
                return rawvf.read(lines)
            if key == "savefile":
                return [Recording(board) for board in boards.read_tatham_saves(lines)]
    if _is_position(text):
        raise ValueError("this is a position, whose mines are unknown: give it to `hint`")
    return movefile.parse(text)


def _is_position(text: str) -> bool:
    """Whether it starts as JSMinesweeper's .mine does, with the likes of 9x9x10."""
    words = text.split(None, 1)
    numbers = words[0].lower().split("x") if words else []
    return len(numbers) == 3 and all(number.isdigit() for number in numbers)
