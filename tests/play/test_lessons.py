"""What "How to play" teaches is true."""

from itertools import product

import pytest

from minesweeper.core.cells import CLOSED, NEIGHBOURS
from minesweeper.play import marks
from minesweeper.play.lessons import PATTERNS


def touching(cell, cells):
    return {cell + step for step in NEIGHBOURS} & set(cells)


@pytest.mark.parametrize("pattern", PATTERNS, ids=lambda pattern: pattern.title)
def test_the_two_numbers_prove_the_answers_and_cover_the_marked_cells(pattern):
    def marked(bit):
        return {cell for _, drawn in pattern.steps for cell, bits in drawn.items() if bits & bit}

    closed = [cell for cell, face in pattern.faces.items() if face == CLOSED]
    (circled,), (boxed,) = marked(marks.CIRCLED), marked(marks.BOXED)
    assert marked(marks.DOT) == touching(circled, closed)
    assert marked(marks.SQUARE) in (set(), touching(boxed, closed) & marked(marks.DOT))
    layouts = [
        {cell for cell, is_mine in zip(closed, choice, strict=True) if is_mine}
        for choice in product((False, True), repeat=len(closed))
    ]
    fitting = [
        mines
        for mines in layouts
        if all(len(touching(number, mines)) == pattern.faces[number] for number in (circled, boxed))
    ]
    assert fitting and marked(marks.TICK)
    assert all(marked(marks.CROSS) <= mines and not marked(marks.TICK) & mines for mines in fitting)
