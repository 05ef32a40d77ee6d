"""JSMinesweeper's .mine: a position as a player sees it, whose mines are unknown.

The first line is WIDTHxHEIGHTxMINES. Each row follows on a line of its own, with 0 to 8 for an open
cell, F for a flag, and H or any other character for a closed cell.
"""

from minesweeper.core.cells import BORDER, CLOSED, FLAG, GRID_SIZE, WRONG_FLAG, cell_at
from minesweeper.core.levels import MAX_SIDE
from minesweeper.core.viper import const

_LONGEST = const(65_536)  # characters. The largest board takes under 1,000


class Position:
    """`faces` is a grid like a game's. Nothing says that any layout of mines fits it."""

    def __init__(self, width: int, height: int, mines: int, faces: bytearray) -> None:
        self.width = width
        self.height = height
        self.mines = mines
        self.faces = faces


def is_position(text: str) -> bool:
    """Whether a text starts with the likes of 9x9x10."""
    lines = _lines(text[:_LONGEST])
    return bool(lines and _size(lines[0][1]))


def read(text: str) -> Position:
    """Raises ValueError, with the line and the cause."""
    if len(text) > _LONGEST:
        raise ValueError(f"this is too long for a position: the limit is {_LONGEST} characters")
    lines = _lines(text)
    size = _size(lines[0][1]) if lines else None
    if not size:
        raise ValueError("a position starts with WIDTHxHEIGHTxMINES, such as 9x9x10")
    width, height, mines = size
    for name, value, low, high in (
        ("width", width, 1, MAX_SIDE),
        ("height", height, 1, MAX_SIDE),
        ("mines", mines, 0, width * height),
    ):
        if not low <= value <= high:
            raise ValueError(f"line {lines[0][0]}: {name} must be {low} to {high}, not {value}")
    faces = bytearray([BORDER] * GRID_SIZE)
    for y, (number, line) in enumerate(lines[1:]):
        if y == height:
            raise ValueError(f"line {number}: the position's {height} rows have ended by here")
        # A space can stand for a closed cell, but it is more often only padding.
        row = line.strip() if len(line.strip()) == width else line
        if len(row) != width:
            raise ValueError(f"line {number}: a row needs {width} cells, not {len(row.strip())}")
        for x, sign in enumerate(row):
            faces[cell_at(x, y)] = (
                int(sign) if "0" <= sign <= "8" else FLAG if sign in "Ff" else CLOSED
            )
    if len(lines) <= height:
        raise ValueError(f"the position is cut short: it has {len(lines) - 1} of its {height} rows")
    return Position(width, height, mines, faces)


def text_of(position: Position) -> str:
    """It hides any mines that the faces show. The format has no question mark."""
    lines = [f"{position.width}x{position.height}x{position.mines}"]
    for y in range(position.height):
        row = position.faces[cell_at(0, y) : cell_at(position.width, y)]
        signs = [str(face) if face < CLOSED else "HF"[face in (FLAG, WRONG_FLAG)] for face in row]
        lines.append("".join(signs))
    return "\n".join(lines) + "\n"


def _lines(text: str) -> list[tuple[int, str]]:
    """Those that are not blank, each with its number. Web pages give no-break spaces."""
    text = text.replace("\ufeff", "").replace("\u00a0", " ")
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return [(at + 1, line) for at, line in enumerate(lines) if line.strip()]


def _size(line: str) -> "list[int] | None":
    parts = [part.strip() for part in line.lower().replace("\u00d7", "x").split("x")]
    is_size = len(parts) == 3 and all(
        [0 < len(p) < 10 and not p.strip("0123456789") for p in parts]
    )
    return [int(part) for part in parts] if is_size else None
