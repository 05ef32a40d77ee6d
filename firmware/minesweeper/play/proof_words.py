"""A proof as steps to read and draw, for a hint and for the lesson of a mistake alike."""

from minesweeper.core.cells import FLAG, NEIGHBOURS
from minesweeper.core.viper import const
from minesweeper.play import marks
from minesweeper.play.phrases import (
    answer_mark,
    beside,
    cells_to_do,
    mark,
    name_numbers,
    plural,
    some,
    the,
)
from minesweeper.solver import advice

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.play.phrases import Marks, Step, Steps
    from minesweeper.solver.advice import Advice


def proof_steps(given: "Advice", faces: bytearray, mines: int, was_hit: bool = False) -> "Steps":
    """Why the cells are safe, or are mines. The last step ticks or crosses them.

    With `was_hit`, the cell shows as the mine that went off, and the proof is about it alone.
    """
    told, stars = _grounds(given, faces)
    bit, name = answer_mark(given)
    cells = cells_to_do(given, faces) or given.cells
    what = "safe" if bit == marks.TICK else "mines" if cells[1:] else "a mine"
    so = f"So {the(cells, name)} {'are' if cells[1:] else 'is'} {what}."
    if was_hit:
        cells = (given.cell,)
        so = "So the cell that you hit had to be a mine."
    if given.reason < advice.PAIR_OF_NUMBERS:
        told.append(_by_one_number(given, faces, stars))
    elif given.reason == advice.PAIR_OF_NUMBERS:
        told += _by_a_pair(given, faces, stars)
    else:
        from minesweeper.play.supposition_words import by_supposing  # few hints need it

        told += by_supposing(given, faces, mines, stars)
    text, drawn = told.pop()
    return told + [(f"{text} {so}", mark(drawn, cells, bit))]


def _grounds(given: "Advice", faces: bytearray) -> "tuple[Steps, Marks]":
    """The steps that prove the starred mines, and the stars."""
    told: "Steps" = []
    stars: "Marks" = {}
    numbers = []
    for ground in given.grounds:
        starred = [at for at in ground.cells if at in given.rests_on or faces[at] != FLAG]
        stars = mark(stars, starred, marks.STAR)
        if ground.reason == advice.PAIR_OF_NUMBERS:
            circled, boxed, drawn = name_numbers(ground.proof, faces, stars)
            shared = [cell for cell in ground.covers[0] if cell not in ground.cells]
            text = f"The {circled} needs {_more(ground, 0, faces)}, but the {boxed} allows only"
            text += f" {ground.needs[1]} on the squares. Stars mark the rest."
            told.append((text, mark(drawn, shared, marks.SQUARE)))
        else:  # these come first, and are all told in one step
            numbers.append(ground.proof[0])
            text = "First, each underlined number touches only as many"
            text += " unopened cells as it needs mines."
            if not numbers[1:]:
                number = faces[numbers[0]]
                text = (
                    f"First, the underlined {number} touches only {some(number, 'unopened cell')}."
                )
            text += f" So {'each' if len(stars) > 1 else 'the'} star is a mine."
            told[:] = [(text, mark(stars, numbers, marks.UNDERLINED))]
    return told, stars


def _by_one_number(given: "Advice", faces: bytearray, stars: "Marks") -> "Step":
    circled, _, drawn = name_numbers(given.proof, faces, stars)
    cell = given.proof[0]
    number = faces[cell]
    if not number:
        return f"The {circled} touches no mine at all.", drawn
    if given.reason == advice.NUMBER_HAS_NO_CHOICE:
        flags = beside(cell, faces, (FLAG,))
        counting = f", counting the {plural(len(flags), 'flag')}" if flags else ""
        return f"The {circled} touches only {some(number, 'unopened cell')}{counting}.", drawn
    starred = sum([cell + step in stars for step in NEIGHBOURS])
    kinds = ((number - starred, "flag"), (starred, "star"))
    under = [plural(count, thing) for count, thing in kinds if count]
    its = "its mine" if number == 1 else f"its {number} mines"
    return f"The {circled} already has {its}: the {' and the '.join(under)}.", drawn


def _by_a_pair(given: "Advice", faces: bytearray, stars: "Marks") -> "Steps":
    circled, boxed, both = name_numbers(given.proof, faces, stars)
    cells = given.covers[0]
    text = f"The {circled} needs {_more(given, 0, faces)} among the {len(cells)} cells with a dot."
    told = [(text, mark(mark(stars, given.proof[:1], marks.CIRCLED), cells, marks.DOT))]
    own = [cell for cell in cells if cell not in given.covers[1]]
    wants = _more(given, 1, faces)
    if not own:
        text = f"The {boxed} touches every dot, so it gets its {wants} there."
        return told + [(text, mark(both, cells, marks.DOT))]
    shared = [cell for cell in cells if cell not in own]
    both = mark(both, shared, marks.SQUARE)
    dotted = mark(both, own, marks.DOT)
    text = f"The {boxed} touches {len(shared)} of them, now squares."
    if given.kind == advice.MINE:
        return told + [
            (f"{text} It allows only {wants} there.", dotted),
            (f"The {circled} still needs {len(own)} more, with just the room for that.", both),
        ]
    dots = "one dot holds" if len(own) == 1 else f"{len(own)} dots hold"
    text += f" The {dots} {len(own)} at most, so the squares hold at least {given.needs[1]}."
    return told + [(text, dotted), (f"That is all that the {boxed} needs.", both)]


def _more(given: "Advice", which: int, faces: bytearray) -> str:
    """What one number of a pair needs."""
    needs = given.needs[which]
    return some(needs, "mine" if needs == faces[given.proof[which]] else "more mine")
