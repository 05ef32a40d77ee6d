"""The solver's judgement of a dig, in words: for a printed list, and for a board with marks."""

from minesweeper.core.cells import CLOSED, column_of, row_of
from minesweeper.core.game import LOST, WON, Game
from minesweeper.play import marks
from minesweeper.play.words import seconds
from minesweeper.solver import review
from minesweeper.solver.odds import percent

LOOKING = "Looking for a mistake..."
NO_MORE_MISTAKES = "No more mistakes. "

NAMES = {
    review.SAFE_DIG: "safe",
    review.FORCED_GUESS: "forced guess",
    review.TOSS_UP: "forced guess",
    review.NEEDLESS_GUESS: "needless guess",
    review.PROVABLE_MINE: "provable mine",
}


def phrase(judgement: review.Judgement, safest: str = "") -> str:
    """`safest` is what to call the safest cell, if not by its column and row."""
    kind = judgement.kind
    if kind in (review.SAFE_DIG, review.PROVABLE_MINE):
        return NAMES[kind]
    about = "" if judgement.exact else "about "
    safest = safest or f"{column_of(judgement.safest)},{row_of(judgement.safest)}"
    if kind == review.TOSS_UP:
        other = "nothing could ever resolve it"
    elif kind == review.NEEDLESS_GUESS:
        other = f"{safest} was safe"
    elif percent(judgement.lowest) < percent(judgement.risk):
        other = f"{safest} was safest, at {about}{percent(judgement.lowest)}%"
    else:
        other = "no cell was safer"
    return f"{NAMES[kind]}: risk {about}{percent(judgement.risk)}%; {other}"


def shown(
    judgement: "review.Judgement | None", cell: int, faces: bytearray
) -> "tuple[str, dict[int, int]]":
    """The words and the marks for a dig at this cell. The first dig has no judgement."""
    if not judgement:
        return "the first dig.", {cell: marks.FRAME}
    kind = judgement.kind
    drawn = {cell: marks.CIRCLED} if faces[cell] < CLOSED else {}
    if kind == review.SAFE_DIG:
        for opened in review.opened_by(cell, faces):
            drawn[opened] = marks.TICK
    else:
        drawn[judgement.cell] = marks.CROSS if kind == review.PROVABLE_MINE else marks.FRAME
    if kind == review.NEEDLESS_GUESS:
        drawn[judgement.safest] = marks.TICK
    safest = "the ticked cell" if kind == review.NEEDLESS_GUESS else "another cell"
    return phrase(judgement, safest).replace(":", ",") + ".", drawn


def ending(game: Game, is_cut: bool) -> str:
    outcome = (
        "Won in" if game.state == WON else "Lost after" if game.state == LOST else "Left after"
    )
    missing = " The last moves were not kept." if is_cut else ""
    return f"{outcome} {seconds(game.elapsed_ms)} s.{missing}"
