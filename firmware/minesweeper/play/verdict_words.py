"""The judge's answer as steps to read and draw: for a loss, and for a dig in a review."""

from minesweeper.core.cells import CLOSED, FLAG
from minesweeper.core.game import LOST
from minesweeper.core.viper import const
from minesweeper.play import marks
from minesweeper.play.phrases import beside, mark, plural, risk, the
from minesweeper.solver import judge
from minesweeper.solver.advice import MINE, SEEN_IN_A_LOSS, WRONG_FLAG, Advice, percent

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.core.game import Game
    from minesweeper.play.phrases import Step, Steps
    from minesweeper.solver.judgement import Judgement


def verdict(judgement: "Judgement", faces: bytearray, game: "Game") -> "Steps":
    """For a dig that was not sure to be safe. `faces` are those before it.

    The game stands either just before the dig, or after it and lost. Only the words about what the
    dig hit look at its mines.
    """
    has_hit = game.state == LOST
    told = [_what_it_was(judgement, faces, has_hit)]
    hit = [cell for cell in judgement.opened if game.is_mine(cell)]
    flags = wrong_flags(faces, judgement.dug, game)
    if hit and flags:
        mines = f"the {plural(len(hit), 'mine')} that you hit"
        text = f"{the(flags, 'ticked', 'flag')} {'were' if flags[1:] else 'was'} wrong."
        text += f" So the circled {faces[judgement.dug]} looked finished, and opened"
        text += f" {mines if has_hit else the(hit, 'crossed', 'mine')}."
        drawn = mark(mark({judgement.dug: marks.CIRCLED}, flags, marks.TICK), hit, marks.CROSS)
        told.insert(0, (text[0].upper() + text[1:], drawn))
    lesson = judgement.lesson
    if lesson:
        from minesweeper.play.proof_words import proof_steps  # only a mistake needs it

        told += proof_steps(lesson, faces, game.mines, has_hit and lesson.kind == MINE)
    return told


def after_take_back(game: "Game", fatal: int) -> "tuple[Steps, Advice]":
    """A hint about the wrong flags of the chord that was taken back."""
    flags = wrong_flags(game.faces, fatal, game)
    hint = Advice(WRONG_FLAG, SEEN_IN_A_LOSS, flags[0])
    hint.cells = flags
    wrong = "are wrong: take them off" if flags[1:] else "is wrong: take it off"
    text = f"Taken back, as a practice game. But {the(flags, 'ticked', 'flag')} {wrong}."
    return [(text, mark({}, flags, marks.TICK))], hint


def wrong_flags(faces: bytearray, dug: int, game: "Game") -> list[int]:
    """The flags that a chord here trusted, and that have no mine."""
    flags = beside(dug, faces, (FLAG,)) if faces[dug] < CLOSED else []
    return [cell for cell in flags if not game.is_mine(cell)]


def _what_it_was(judgement: "Judgement", faces: bytearray, has_hit: bool) -> "Step":
    kind = judgement.kind
    lesson = judgement.lesson
    cell = judgement.cell
    is_chord = cell != judgement.dug
    circled = f"the circled {faces[judgement.dug]}"
    drawn = {judgement.dug: marks.CIRCLED} if is_chord else {}
    if kind == judge.PROVABLE_MINE:
        if not (lesson and lesson.kind == MINE):
            return f"A provable mine: the flags beside {circled} could not all be right.", drawn
        which = "cell that you hit" if has_hit else "crossed cell"
        return f"The {which} was a provable mine.", {cell: marks.CROSS}
    if kind == judge.FIFTY_FIFTY:
        text = f"A forced guess: {the(judgement.pair, 'framed')} were a 50/50"
        return text + " that nothing could ever resolve.", mark({}, judgement.pair, marks.FRAME)
    if is_chord:
        dug = f"trusting the flags beside {circled}"
    else:
        drawn[cell] = marks.CROSS if has_hit else marks.FRAME
        dug = "the mine that you hit" if has_hit else "the framed cell"
    name = {judge.FORCED_GUESS: "forced ", judge.NEEDLESS_GUESS: "needless "}.get(kind, "")
    text = f"A {name}guess: {dug} had a risk of {risk(judgement.risk, judgement.exact)}. "
    if lesson:
        drawn[judgement.safest] = marks.TICK
        return text + "The ticked cell was safe.", drawn
    if not judgement.exact:
        return text + "There were too many layouts to count.", drawn
    if percent(judgement.lowest) == percent(judgement.risk):
        return text + "No cell was safer.", drawn
    if not (has_hit or is_chord):  # the frame is in use
        return text + f"The safest cell had {risk(judgement.lowest, True)}.", drawn
    drawn[judgement.safest] = marks.FRAME
    return text + f"The framed cell was safest, at {risk(judgement.lowest, True)}.", drawn
