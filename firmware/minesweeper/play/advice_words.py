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

    Marks: TypeAlias = dict[int, int]
    Steps: TypeAlias = list[tuple[str, Marks]]

_FIXED = {
    advice.FIRST_DIG_IS_SAFE: "Dig anywhere: the first dig is always safe.",
    advice.NO_START_CELL: "This board has no start cell: any dig may hit a mine.",
    advice.GAME_OVER: "The game is over.",
}


def steps(given: advice.Advice, faces: bytearray) -> "Steps":
    """Each step's text, and the bits of marks.py to draw on each cell while it shows."""
    if given.reason in _FIXED:
        return [(_FIXED[given.reason], {})]
    if given.exploded:
        return [_verdict(given)] + (steps(given.lesson, faces) if given.lesson else [])
    if given.kind == advice.GUESS:
        return [(text, {given.cell: marks.FRAME}) for text in _guess(given, faces)]
    stars = _mark({}, given.rests_on, marks.STAR)
    told = _proof(given, faces, stars)
    if given.grounds:
        numbers = "numbers force" if len(given.grounds) > 1 else "number forces"
        text = f"First, the underlined {numbers} a mine onto each starred cell."
        told.insert(0, (text, _mark(stars, given.grounds, marks.UNDERLINED)))
    return told


def sentence(given: advice.Advice, faces: bytearray) -> str:
    return " ".join([text for text, _ in steps(given, faces)])


def _guess(given: advice.Advice, faces: bytearray) -> list[str]:
    opening = "No cell is sure to be safe." if given.exact else "No safe cell was found."
    risk = _risk(given.chance, given)
    texts = [f"{opening} The framed cell is the best guess, with a risk of {risk}."]
    if given.reason == advice.TOSS_UP:
        texts.append("It is a 50/50 that nothing can ever resolve, so there is no use in waiting.")
    elif percent(given.lowest) < percent(given.chance):
        risk = _risk(given.lowest, given)
        texts.append(f"The lowest risk is {risk}, but the framed cell is likelier to lead on.")
    if faces[given.cell] != CLOSED:
        texts.append("Clear its mark before you dig it.")
    return texts


def _verdict(given: advice.Advice) -> "tuple[str, Marks]":
    drawn = {given.exploded: marks.CROSS}
    risk = _risk(given.risk, given)
    if given.reason == advice.DUG_A_PROVEN_MINE:
        text = "You dug the crossed cell, which was a provable mine."
    elif given.reason == advice.TOSS_UP:
        text = "A forced guess: the crossed mine was a 50/50 that nothing could ever resolve."
    elif given.reason == advice.MISSED_A_SAFE_CELL:
        text = f"A needless guess: the crossed mine's risk was {risk}. The ticked cell was safe."
        drawn[given.cell] = marks.TICK
    else:
        opening = "A forced guess" if given.exact else "A guess"
        text = f"{opening}: the crossed mine's risk was {risk}. "
        if percent(given.chance) == percent(given.risk):
            text += "No cell was safer."
        else:
            text += f"The framed cell was safest, at {_risk(given.chance, given)}."
            drawn[given.cell] = marks.FRAME
    return text, drawn


def _proof(given: advice.Advice, faces: bytearray, stars: "Marks") -> "Steps":
    if given.kind == advice.MINE:
        otherwise, so = "the crossed cell were safe", "So the crossed cell is a mine."
    else:
        otherwise, so = "the ticked cell were a mine", "So the ticked cell is safe."
        if given.kind == advice.WRONG_FLAG:
            flagged = faces[given.cell] == FLAG
            so = "So the ticked flag is wrong." if flagged else "So the ticked ? is safe."
    answer = _mark(stars, (given.cell,), marks.CROSS if given.kind == advice.MINE else marks.TICK)
    if given.reason == advice.COUNT_OF_MINES:
        return _by_count(given, otherwise, so, _mark(answer, given.proof, marks.UNDERLINED))

    first = faces[given.proof[0]]
    circled = _mark(
        _mark(answer, given.proof[:1], marks.CIRCLED), given.covers[0], marks.SMALL_CIRCLE
    )
    if given.reason == advice.NUMBER_HAS_NO_CHOICE:
        text = f"The circled {first} needs {_some(first, 'mine')}"
        return [(f"{text}, and touches only {_some(first, 'unopened cell')}. {so}", circled)]
    if given.reason == advice.NUMBER_IS_FULL:
        mines = _some(first, "starred mine" if first == len(given.rests_on) else "mine")
        text = f"The circled {first} already touches {mines}, and can have no more."
        if not first:
            text = "The circled cell is blank, which means that no mine touches it."
        return [(f"{text} {so}", circled)]

    second = faces[given.proof[1]]
    both = _mark(_mark(circled, given.proof[1:2], marks.BOXED), given.covers[1], marks.SMALL_BOX)
    if given.reason == advice.PAIR_OF_NUMBERS:
        return [(text, both) for text in _by_pair(given, first, second, so)]
    both = _mark(both, given.proof[2:], marks.UNDERLINED)
    others = " and each underlined number" if given.proof[2:] else ""
    return [
        (
            f"Suppose {otherwise}. Give the circled {first}{others} its mines.",
            both,
        ),
        (f"Then the boxed {second} always gets too many or too few. {so}", both),
    ]


def _by_pair(given: advice.Advice, first: int, second: int, so: str) -> "Sequence[str]":
    needs, shared = given.needs
    own = needs - shared  # as many as the first number has cells to itself
    circled = f"The circled {first} needs {_more(needs, first)}"
    boxed = f"The boxed {second} needs only {_more(shared, second)}"
    if given.kind == advice.MINE:
        return (
            f"{boxed}, so the cells with both a box and a circle hold at most {shared}.",
            f"{circled}: that leaves {own} for its {_some(own, 'unboxed cell')}. {so}",
        )
    if own:
        circled += f", but has just {_some(own, 'unboxed cell')}. "
        circled += f"So its boxed cells hold at least {shared}."
    else:
        circled += ". Every cell with its circle also has a box."
    return circled, f"{boxed}, and gets {shared} from the circled cells. {so}"


def _by_count(given: advice.Advice, otherwise: str, so: str, drawn: "Marks") -> "Steps":
    if not given.left:
        return [(f"Every mine is accounted for: 0 are left. {so}", drawn)]
    if given.needed > given.left:
        trouble = f"it would take {given.needed} to satisfy the underlined numbers"
    elif given.needed < given.left:
        trouble = f"there would be room for only {given.needed}"
    else:
        trouble = f"no layout would have exactly {given.left}"
    left = f"Besides the proven ones, the board has {_some(given.left, 'mine')} left."
    return [(f"{left} Suppose {otherwise}.", drawn), (f"Then {trouble}. {so}", drawn)]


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


def _risk(chance: int, given: advice.Advice) -> str:
    return f"{'' if given.exact else 'about '}{percent(chance)}%"
