"""A hint as steps to read and draw, the same on every front end.

Every mark that a step draws is named by its text, or by that of a step before it.
"""

from minesweeper.core.cells import CLOSED, FLAG
from minesweeper.core.viper import const
from minesweeper.play import marks
from minesweeper.play.phrases import answer_mark, cells_to_do, mark, name_numbers, plural, risk, the
from minesweeper.solver import advice
from minesweeper.solver.advice import percent

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.play.phrases import Step, Steps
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
        from minesweeper.play.proof_words import proof_steps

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


def what_is_left(hint: "Advice", faces: bytearray) -> "Step":
    """What to do next, without the reasons."""
    bit, name = answer_mark(hint)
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
            ("No dig can ever show which, so you may as well take this 50/50 now.", drawn),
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
