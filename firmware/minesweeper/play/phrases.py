"""The small pieces from which steps of advice are made.

A step is a text and its marks, `{cell: bits of marks.py}`.
"""

from minesweeper.core.cells import CLOSED, FLAG, NEIGHBOURS
from minesweeper.core.viper import const
from minesweeper.play import marks
from minesweeper.solver import advice

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import TypeAlias

    from minesweeper.solver.advice import Advice

    Marks: TypeAlias = dict[int, int]
    Step: TypeAlias = tuple[str, Marks]
    Steps: TypeAlias = list[Step]


def mark(drawn: "Marks", cells: "Sequence[int]", bit: int) -> "Marks":
    """A copy of these marks, with one more on some cells."""
    drawn = dict(drawn)
    for cell in cells:
        drawn[cell] = drawn.get(cell, 0) | bit
    return drawn


def answer_mark(hint: "Advice") -> tuple[int, str]:
    """The mark on the cells of a hint, and its name."""
    if hint.kind == advice.GUESS:
        return marks.FRAME, "framed"
    return (marks.CROSS, "crossed") if hint.kind == advice.MINE else (marks.TICK, "ticked")


def cells_to_do(hint: "Advice", faces: bytearray) -> list[int]:
    """The cells of a hint that the player has still to dig, or to flag."""
    if hint.kind == advice.MINE:
        return [cell for cell in hint.cells if faces[cell] != FLAG]
    cells = [cell for cell in hint.cells if faces[cell] >= CLOSED]
    return [] if hint.kind == advice.GUESS and len(cells) < len(hint.cells) else cells


def name_numbers(
    numbers: "Sequence[int]", faces: bytearray, drawn: "Marks"
) -> "tuple[str, str, Marks]":
    """What to call one number or a pair, and these marks with theirs added."""
    circled = f"circled {faces[numbers[0]] or 'blank'}"
    boxed = f"boxed {faces[numbers[1]]}" if numbers[1:] else ""
    return circled, boxed, mark(mark(drawn, numbers[:1], marks.CIRCLED), numbers[1:], marks.BOXED)


def beside(cell: int, faces: bytearray, wanted: "Sequence[int]") -> list[int]:
    """The neighbours that have one of these faces."""
    return [cell + step for step in NEIGHBOURS if faces[cell + step] in wanted]


def the(cells: "Sequence[int]", name: str, thing: str = "cell") -> str:
    """Such as "the ticked cell", or "the 3 ticked cells"."""
    return f"the {len(cells)} {name} {thing}s" if cells[1:] else f"the {name} {thing}"


def plural(count: int, thing: str) -> str:
    return thing if count == 1 else thing + "s"


def some(count: int, thing: str) -> str:
    return f"{count} {plural(count, thing)}"


def risk(chance: int, exact: bool) -> str:
    return f"{'' if exact else 'about '}{advice.percent(chance)}%"
