"""Numbers that have nothing more to say, which a front end may fade."""

from minesweeper.core.cells import CLOSED, FLAG, NEIGHBOURS, QUESTION


def is_finished(faces: bytearray, cell: int) -> bool:
    """Whether this is a number with as many flags around it, and nothing else left to open."""
    flags = faces[cell]
    if not 0 < flags < CLOSED:
        return False
    for step in NEIGHBOURS:
        face = faces[cell + step]
        if face == FLAG:
            flags -= 1
        elif face == CLOSED or face == QUESTION:
            return False
    return not flags
