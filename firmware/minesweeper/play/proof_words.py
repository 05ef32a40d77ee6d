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
        so = "So the cell you hit had to be a mine."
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
        so = f" So {'each' if len(stars) > 1 else 'the'} star is a mine."
        if ground.reason == advice.PAIR_OF_NUMBERS:
            circled, boxed, drawn = name_numbers(ground.proof, faces, stars)
            shared = [cell for cell in ground.covers[0] if cell not in ground.cells]
            text = f"{'Next' if told else 'First'}, the {circled} needs {_more(ground, 0, faces)}."
            text += f" The {boxed} allows only {ground.needs[1]} on the squares."
            told.append((text + so, mark(drawn, shared, marks.SQUARE)))
        else:  # these come first, and are all told in one step
            numbers.append(ground.proof[0])
            text = f"the underlined {faces[numbers[0]]} {_no_choice(numbers[0], faces)}"
            if numbers[1:]:
                text = "each underlined number needs a mine in every unopened cell beside it"
            told[:] = [(f"First, {text}.{so}", mark(stars, numbers, marks.UNDERLINED))]
    return told, stars


def _no_choice(cell: int, faces: bytearray) -> str:
    flags = beside(cell, faces, (FLAG,))
    counting = f", with the {plural(len(flags), 'flag')}" if flags else ""
    return f"touches only {some(faces[cell], 'unopened cell')}{counting}"


def _by_one_number(given: "Advice", faces: bytearray, stars: "Marks") -> "Step":
    circled, _, drawn = name_numbers(given.proof, faces, stars)
    cell = given.proof[0]
    number = faces[cell]
    if not number:
        return f"The {circled} touches no mine at all.", drawn
    if given.reason == advice.NUMBER_HAS_NO_CHOICE:
        return f"The {circled} {_no_choice(cell, faces)}.", drawn
    starred = sum([cell + step in stars for step in NEIGHBOURS])
    kinds = ((number - starred, "flag"), (starred, "star"))
    under = [plural(count, thing) for count, thing in kinds if count]
    its = "its mine" if number == 1 else f"its {number} mines"
    return f"The {circled} already has {its}: the {' and the '.join(under)}.", drawn


def _by_a_pair(given: "Advice", faces: bytearray, stars: "Marks") -> "Steps":
    """Squares are the cells that both numbers touch. Dots are the rest of the circled one's."""
    circled, boxed, both = name_numbers(given.proof, faces, stars)
    own = [cell for cell in given.covers[0] if cell not in given.covers[1]]
    shared = [cell for cell in given.covers[0] if cell not in own]
    needs = f"The {circled} needs {_more(given, 0, faces)}"
    count = given.needs[1]
    if given.kind == advice.MINE:
        text = f"The {boxed} needs only {_more(given, 1, faces)}, so the squares hold {count}"
        first = mark(mark(stars, given.proof[1:], marks.BOXED), shared, marks.SQUARE)
        return [
            (text + " at most.", first),
            (f"{needs}, but the squares give only {count}.", mark(both, shared, marks.SQUARE)),
        ]
    first = mark(stars, given.proof[:1], marks.CIRCLED)
    if own:
        bit, shape = marks.SQUARE, "square"
        first = mark(first, own, marks.DOT)
        text = f"{needs}. Only {len(own)} can be on the {plural(len(own), 'dot')},"
        text += f" so at least {count} must be on the squares."
    else:
        bit, shape = marks.DOT, "dot"
        text = f"{needs} among the {len(shared)} cells with a dot."
    last = "" if count == faces[given.proof[1]] else "last "
    its = f"its {last}{'mine' if count == 1 else some(count, 'mine')}"
    return [
        (text, mark(first, shared, bit)),
        (f"The {boxed} touches every {shape}, and gets {its} there.", mark(both, shared, bit)),
    ]


def _more(given: "Advice", which: int, faces: bytearray) -> str:
    """What one number of a pair needs."""
    needs = given.needs[which]
    return some(needs, "mine" if needs == faces[given.proof[which]] else "more mine")
