"""Reads the games in a text, whichever of the text formats it is in."""

from minesweeper.formats import boards, minefile, movefile, rawvf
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
    if minefile.is_position(text):
        raise ValueError("this is a position, whose mines are unknown: give it to `hint`")
    return movefile.parse(text)
