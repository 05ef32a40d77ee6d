"""The solver's judgement of a dig, in words."""

from minesweeper.core.cells import column_of, row_of
from minesweeper.solver import review
from minesweeper.solver.odds import percent

NAMES = {
    review.SAFE_DIG: "safe",
    review.FORCED_GUESS: "forced guess",
    review.TOSS_UP: "forced guess",
    review.NEEDLESS_GUESS: "needless guess",
    review.PROVABLE_MINE: "provable mine",
}


def phrase(judgement: review.Judgement) -> str:
    kind = judgement.kind
    if kind in (review.SAFE_DIG, review.PROVABLE_MINE):
        return NAMES[kind]
    about = "" if judgement.exact else "about "
    safest = f"{column_of(judgement.safest)},{row_of(judgement.safest)}"
    if kind == review.TOSS_UP:
        other = "nothing could ever resolve it"
    elif kind == review.NEEDLESS_GUESS:
        other = f"{safest} was safe"
    elif percent(judgement.lowest) < percent(judgement.risk):
        other = f"{safest} was safest, at {about}{percent(judgement.lowest)}%"
    else:
        other = "no cell was safer"
    return f"{NAMES[kind]}: risk {about}{percent(judgement.risk)}%; {other}"
