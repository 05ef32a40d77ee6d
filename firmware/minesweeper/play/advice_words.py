"""The solver's advice as steps to read and draw, the same on every front end."""

from minesweeper.core.cells import CLOSED, FLAG
from minesweeper.core.viper import const
from minesweeper.play import marks
from minesweeper.solver import advice
from minesweeper.solver.odds import percent

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import TypeAlias

    from minesweeper.solver.advice import Advice

    Marks: TypeAlias = dict[int, int]
    Steps: TypeAlias = list[tuple[str, Marks]]

_MOST_UNDERLINED = const(24)  # in a proof by the count, which uses every number there is


def steps(given: "Advice", faces: bytearray) -> "Steps":
    """Each step's text, and the bits of marks.py to draw on each cell while it shows."""
    if given.reason == advice.FIRST_DIG_IS_SAFE:
        return [("Dig anywhere: the first dig is always safe.", {})]
    if given.reason == advice.NO_START_CELL:
        return [("This board has no start cell: any dig may hit a mine.", {})]
    if given.reason == advice.GAME_OVER:
        return [("The game is over.", {})]
    if given.exploded:
        return [_verdict(given)] + (steps(given.lesson, faces) if given.lesson else [])
    if given.kind == advice.GUESS:
        return [(text, {given.cell: marks.FRAME}) for text in _guess(given, faces)]
    # Every step shows the answer, for whoever wants no reasons.
    answer = {given.cell: marks.CROSS if given.kind == advice.MINE else marks.TICK}
    stars = _mark(answer, given.rests_on, marks.STAR)
    told = _proof(given, faces, stars)
    if given.grounds:
        numbers = "numbers force" if len(given.grounds) > 1 else "number forces"
        text = f"First, the underlined {numbers} a mine onto each starred cell."
        told.insert(0, (text, _mark(stars, given.grounds, marks.UNDERLINED)))
    if given.kind == advice.WRONG_FLAG:
        mark = "flag is wrong" if faces[given.cell] == FLAG else "? is in the way"
        told.insert(0, (f"The ticked cell is safe, so its {mark}: take it off.", answer))
    return told


def _guess(given: "Advice", faces: bytearray) -> list[str]:
    opening = "No cell is sure to be safe." if given.exact else "No safe cell was found."
    risk = _risk(given.chance, given)
    texts = [f"{opening} The framed cell is the best guess, with a risk of {risk}."]
    if given.reason == advice.TOSS_UP:
        texts.append("It is a 50/50 that nothing can ever resolve, so there is no use in waiting.")
    elif percent(given.lowest) < percent(given.chance):
        risk = _risk(given.lowest, given)
        texts.append(f"The lowest risk is {risk}, but this cell is likelier to open up the board.")
    if faces[given.cell] != CLOSED:
        texts.append("Clear its mark before you dig it.")
    return texts


def _verdict(given: "Advice") -> "tuple[str, Marks]":
    drawn = {given.exploded: marks.CROSS}
    risk = f"the crossed mine that you hit had a risk of {_risk(given.risk, given)}."
    if given.reason == advice.DUG_A_PROVEN_MINE:
        text = "The crossed cell that you dug was a provable mine."
    elif given.reason == advice.TOSS_UP:
        text = "A forced guess: the crossed mine was a 50/50 that nothing could ever resolve."
    elif given.reason == advice.MISSED_A_SAFE_CELL:
        text = f"A needless guess: {risk} The ticked cell was safe."
        drawn[given.cell] = marks.TICK
    else:
        text = f"A {'forced ' * given.exact}guess: {risk} "
        if percent(given.chance) == percent(given.risk):
            text += "No cell was safer."
        else:
            text += f"The framed cell was safest, at {_risk(given.chance, given)}."
            drawn[given.cell] = marks.FRAME
    return text, drawn


def _proof(given: "Advice", faces: bytearray, drawn: "Marks") -> "Steps":
    if given.kind == advice.MINE:
        suppose, so = "Suppose the crossed cell were safe.", "So the crossed cell is a mine."
    else:
        suppose, so = "Suppose the ticked cell were a mine.", "So the ticked cell is safe."
    proof = given.proof
    if given.reason == advice.COUNT_OF_MINES:
        numbers = proof if len(proof) <= _MOST_UNDERLINED else ()
        return _by_count(given, suppose, so, _mark(drawn, numbers, marks.UNDERLINED))

    first = faces[proof[0]]
    circled = f"The circled {first}"
    drawn = _mark(_mark(drawn, proof[:1], marks.CIRCLED), given.covers[0], marks.DOT)
    if given.reason == advice.NUMBER_IS_FULL:
        mine = "proven mine" if given.rests_on else "flagged mine"
        text = f"{circled} already has {_some(first, mine)}, leaving none for any cell with a dot."
        if not first:
            text = "The circled cell is blank, which means that no mine touches it."
        return [(f"{text} {so}", drawn)]
    if given.reason == advice.NUMBER_HAS_NO_CHOICE:
        text = f"{circled} needs {_some(first, 'mine')}"
        return [(f"{text}, and touches only {_some(first, 'unopened cell')}. {so}", drawn)]

    second = faces[proof[1]]
    both = _mark(_mark(drawn, proof[1:2], marks.BOXED), given.covers[1], marks.SQUARE)
    if given.reason == advice.PAIR_OF_NUMBERS:
        needs = f"{circled} needs {_more(given.needs[0], first)} among the cells with a dot."
        return [(needs, drawn)] + [(text, both) for text in _by_pair(given, circled, second, so)]
    others = " and every underlined number" if proof[2:] else ""
    drawn = _mark(drawn, proof[2:], marks.UNDERLINED)
    both = _mark(both, proof[2:], marks.UNDERLINED)
    return [
        (f"{suppose} Now lay mines to fit the circled {first}{others}.", drawn),
        (f"However you lay them, the boxed {second} gets too many or too few. {so}", both),
    ]


def _by_pair(given: "Advice", circled: str, second: int, so: str) -> "Sequence[str]":
    needs, shared = given.needs
    own = needs - shared  # as many as the first number has cells to itself
    wants = _more(shared, second)
    boxed = f"The boxed {second} needs only {wants}"
    mines = _some(shared, "mine")
    alone = f"{_some(own, 'cell')} with only a dot"
    if given.kind == advice.MINE:
        return (
            f"{boxed}, so the cells with both marks hold at most {mines}.",
            f"That leaves {_some(own, 'mine')} for the {alone}. {so}",
        )
    if not own:
        return (f"The boxed {second} touches every dot, which gives it the {wants} it needs. {so}",)
    return (
        f"{circled} has just {alone}, so the cells with both marks hold at least {mines}.",
        f"{boxed}, leaving none for a cell with only a square. {so}",
    )


def _by_count(given: "Advice", suppose: str, so: str, drawn: "Marks") -> "Steps":
    if not given.left:
        return [(f"Every mine is accounted for: 0 are left. {so}", drawn)]
    if given.needed > given.left:
        trouble = f"it would take {given.needed} mines in all to fit the numbers"
    elif given.needed < given.left:
        trouble = f"the numbers would leave room for only {given.needed}"
    else:
        trouble = f"no way to fit the numbers would use exactly {given.left}"
    left = f"Besides the proven ones, the board has {_some(given.left, 'mine')} left."
    return [(f"{left} {suppose}", drawn), (f"Then {trouble}. {so}", drawn)]


def _mark(drawn: "Marks", cells: "Sequence[int]", bit: int) -> "Marks":
    """A copy of these marks, with one more on some cells."""
    drawn = dict(drawn)
    for cell in cells:
        drawn[cell] = drawn.get(cell, 0) | bit
    return drawn


def _some(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"


def _more(needs: int, number: int) -> str:
    return _some(needs, "mine" if needs == number else "more mine")


def _risk(chance: int, given: "Advice") -> str:
    return f"{'' if given.exact else 'about '}{percent(chance)}%"
