"""The steps of a long proof, which supposes the opposite and shows what then goes wrong."""

from minesweeper.core.cells import CLOSED
from minesweeper.core.viper import const
from minesweeper.play import marks
from minesweeper.play.phrases import beside, mark, name_numbers, some, the
from minesweeper.solver import advice

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from minesweeper.play.phrases import Marks, Step, Steps
    from minesweeper.solver.advice import Advice, Deduction

_MOST_UNDERLINED = const(24)  # in a proof by the count, which may use every number there is


def by_supposing(given: "Advice", faces: bytearray, mines: int, stars: "Marks") -> "Steps":
    """The last step draws only the stars, and leaves the conclusion to be added."""
    as_mine = given.kind != advice.MINE
    drawn = mark(stars, (given.cell,), _letter(as_mine))
    suppose = "Suppose that the cell marked " + ("M is a mine." if as_mine else "S is safe.")
    if given.reason == advice.COUNT_OF_MINES:
        proven = mines - given.left
        text = f"The board has {some(mines, 'mine')}, and none is proven yet."
        if proven:
            text = f"The board has {some(mines, 'mine')}, and the numbers prove {proven}."
            text += f" That leaves {given.left} to find."
        told = [(text, stars)] + _by_the_count(given, suppose, drawn)
    elif given.walk:
        told = [(suppose, drawn)] + _walk(given.walk[1:], faces, drawn)
    else:
        text = f"Then no way of laying mines fits {the(given.proof, 'underlined', 'number')}."
        text += " There are too many cases to show."
        told = [(suppose, drawn), (text, mark(drawn, given.proof, marks.UNDERLINED))]
    text = f"That cell cannot be {'a mine' if as_mine else 'safe'}"
    if given.cells[1:]:
        is_inland = not beside(given.cell, faces, range(CLOSED))
        text += ", nor can others " + (
            "that touch no number" if is_inland else "by the same numbers"
        )
    return told + [(text + ".", stars)]


def _letter(is_mine: bool) -> int:
    return marks.IF_MINE if is_mine else marks.IF_SAFE


def _walk(walk: "Sequence[Deduction]", faces: bytearray, drawn: "Marks") -> "Steps":
    """Each step adds its letters to those before it."""
    told: "Steps" = []
    for step in walk:
        if step.reason == advice.NUMBER_IS_BROKEN:
            circled, _, shown = name_numbers(step.numbers, faces, drawn)
            trouble = "touches too many" if step.is_mine else "has no room for all its"
            told.append((f"But now the {circled} {trouble} mines.", shown))
        elif step.reason == advice.OTHER_CASE_FAILS:
            tried = mark(drawn, step.cells, _letter(not step.is_mine))
            text = f"Now there are two cases. First try the new {_what(not step.is_mine)}."
            told += [(text, tried)] + _walk(step.case[1:], faces, tried)
            drawn = mark(drawn, step.cells, _letter(step.is_mine))
            text = f"That case fails. So go back, and make that cell {_what(step.is_mine)}."
            told.append((text, drawn))
        else:
            text, drawn = _deduction(step, faces, drawn)
            told.append((text, name_numbers(step.numbers, faces, drawn)[2]))
    return told


def _what(is_mine: bool) -> str:
    return "M, a mine" if is_mine else "S, safe"


def _deduction(step: "Deduction", faces: bytearray, drawn: "Marks") -> "Step":
    circled, boxed, _ = name_numbers(step.numbers, faces, {})
    cells = list(step.cells)
    if not boxed:
        # A deduction that the proof does without may have come to some of these cells first.
        closed = beside(step.numbers[0], faces, (CLOSED,))
        cells += [cell for cell in closed if cell not in drawn and cell not in cells]
    shared = some(step.shared, "mine")
    if step.is_mine and boxed:
        text = f"can put only {shared} beside the {boxed}. So the {circled}'s other"
    elif step.is_mine:
        text = f"still needs {some(len(cells), 'mine')}. So its last"
        text += f" {len(cells)}" if cells[1:] else ""
    elif boxed:
        text = f"puts {shared} beside the {boxed}. That fills the {boxed}: its other"
    else:
        text = "has all its mines. So its other"
    if step.is_mine:
        text += " cells are mines (M)." if cells[1:] else " cell is a mine (M)."
    else:
        text += " cells are safe (S)." if cells[1:] else " cell is safe (S)."
    return f"Then the {circled} {text}", mark(drawn, cells, _letter(step.is_mine))


def _by_the_count(given: "Advice", suppose: str, drawn: "Marks") -> "Steps":
    if not given.left:
        return [(f"{suppose} That is one too many.", drawn)]
    supposed = given.kind != advice.MINE
    left = given.left - supposed
    needed = given.needed - supposed
    told = [(f"{suppose} That leaves {some(left, 'mine')} for the other cells.", drawn)]
    numbers = "the numbers on the board"
    if 0 < len(given.proof) <= _MOST_UNDERLINED:
        numbers = the(given.proof, "underlined", "number")
        drawn = mark(drawn, given.proof, marks.UNDERLINED)
    if given.apart and given.proof[1:]:
        text = f"But {numbers} share no closed cell, and still need {needed} between them."
    elif needed > left:
        text = f"But it takes at least {needed} more to satisfy {numbers}."
    elif needed < left:
        text = f"But with {numbers} satisfied, there is room for only {needed}."
    else:
        text = f"But no way to satisfy {numbers} uses exactly {left}."
    return told + [(text, drawn)]
