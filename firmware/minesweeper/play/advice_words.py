"""The solver's advice as steps to read and draw, the same on every front end.

Every mark that a step draws is named by its text, or by that of a step before it.
"""

from minesweeper.core.cells import CLOSED, FLAG, NEIGHBOURS
from minesweeper.core.viper import const
from minesweeper.play import marks
from minesweeper.play.phrases import beside, mark, name_numbers, plural, risk, some, the
from minesweeper.solver import advice
from minesweeper.solver.odds import percent

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.play.phrases import Marks, Step, Steps
    from minesweeper.solver.advice import Advice


def steps(hint: "Advice", faces: bytearray, mines: int) -> "Steps":
    """The first step of a proof only shows where to look, and the last says what to do."""
    if hint.reason == advice.FIRST_DIG_IS_SAFE:
        return [("Dig anywhere: the first dig is always safe.", {})]
    if hint.reason == advice.NO_START_CELL:
        return [("This board has no start cell: any dig may hit a mine.", {})]
    if hint.reason == advice.GAME_OVER:
        return [("The game is over.", {})]
    if hint.kind == advice.GUESS:
        told = _guess(hint)
    else:
        told = [_where_to_look(hint, faces)] + proof_steps(hint, faces, mines)
    text, drawn = told.pop()
    if _in_the_way(hint, faces):
        return told + [(text, drawn), what_is_left(hint, faces)]
    count = len(cells_to_do(hint, faces))
    if hint.kind == advice.GUESS:
        action = "Dig it." if count == 1 else "Dig any one of them."
    else:
        action = (
            f"{'Flag' if hint.kind == advice.MINE else 'Dig'} {'it' if count == 1 else 'them'}."
        )
    return told + [(f"{text} {action}", drawn)]


def cells_to_do(hint: "Advice", faces: bytearray) -> list[int]:
    """The cells of a hint that the player has still to dig, or to flag."""
    if hint.kind == advice.MINE:
        return [cell for cell in hint.cells if faces[cell] != FLAG]
    cells = [cell for cell in hint.cells if faces[cell] >= CLOSED]
    return [] if hint.kind == advice.GUESS and len(cells) < len(hint.cells) else cells


def what_is_left(hint: "Advice", faces: bytearray) -> "Step":
    """What to do next, without the reasons."""
    bit, name = _answer_mark(hint)
    cells = cells_to_do(hint, faces)
    blocked = _in_the_way(hint, faces)
    if blocked:
        cells = [cell for cell in blocked if faces[cell] == faces[blocked[0]]]
        thing = plural(len(cells), "flag" if faces[cells[0]] == FLAG else "question mark")
        text = f"Take the {thing} off {the(cells, name)}, so that you can dig there."
    elif hint.kind == advice.GUESS and cells[1:]:
        text = f"Dig any one of {the(cells, name)}."
    else:
        text = f"{'Flag' if hint.kind == advice.MINE else 'Dig'} {the(cells, name)}."
    return text, mark({}, cells, bit)


def proof_steps(given: "Advice", faces: bytearray, mines: int, was_hit: bool = False) -> "Steps":
    """Why the cells are safe, or are mines. The last step ticks or crosses them.

    With `was_hit`, the cell shows as the mine that went off, and the proof is about it alone.
    """
    told, stars = _grounds(given, faces)
    bit, name = _answer_mark(given)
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


def _answer_mark(hint: "Advice") -> tuple[int, str]:
    if hint.kind == advice.GUESS:
        return marks.FRAME, "framed"
    return (marks.CROSS, "crossed") if hint.kind == advice.MINE else (marks.TICK, "ticked")


def _in_the_way(hint: "Advice", faces: bytearray) -> list[int]:
    """The cells to dig that have a flag or a question mark. One cell of a 50/50 is enough."""
    cells = () if hint.kind == advice.MINE else cells_to_do(hint, faces)
    blocked = [cell for cell in cells if faces[cell] != CLOSED]
    return [] if hint.kind == advice.GUESS and len(blocked) < len(cells) else blocked


def _guess(hint: "Advice") -> "Steps":
    drawn = mark({}, hint.cells, marks.FRAME)
    if hint.reason == advice.TOSS_UP:
        half = "half of them are mines" if hint.cells[2:] else "one is a mine"
        return [
            (f"No cell is sure to be safe. Of {the(hint.cells, 'framed')}, {half}.", drawn),
            ("Nothing can ever show which, so it is a 50/50 whenever you take it.", drawn),
        ]
    opening = "No cell is sure to be safe." if hint.exact else "No safe cell was found."
    best = f"The framed cell is the best guess, with a risk of {risk(hint.chance, hint.exact)}."
    told = [(f"{opening} {best}", drawn)]
    if percent(hint.lowest) < percent(hint.chance):
        other = f"Another cell risks only {risk(hint.lowest, hint.exact)},"
        told.append((f"{other} but the framed one is likelier to open up the board.", drawn))
    return told


def _where_to_look(hint: "Advice", faces: bytearray) -> "Step":
    text = "One of your flags is wrong. " if faces[hint.cell] == FLAG else ""
    if hint.reason == advice.COUNT_OF_MINES:
        return text + "Look at how many mines are left.", {}
    if hint.reason == advice.NO_LAYOUT_FITS:
        text += f"Look at {the(hint.proof, 'underlined', 'number')} together."
        return text, mark({}, hint.proof, marks.UNDERLINED)
    circled, boxed, drawn = name_numbers(hint.proof, faces, {})
    return f"{text}Look at the {circled}{' and the ' + boxed if boxed else ''}.", drawn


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
