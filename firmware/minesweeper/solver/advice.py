"""What the solver answers: facts, which play/advice_words.py turns into sentences and marks."""

from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

# Kinds: what the advice says of its cell.
SAFE = const(0)
MINE = const(1)
WRONG_FLAG = const(2)  # also a question mark that keeps the safe cell from being dug
GUESS = const(3)
NOTHING_CERTAIN = const(4)  # there is no cell

# Reasons for a hint. "The number" is the first of the proof.
NUMBER_IS_FULL = const(0)
NUMBER_HAS_NO_CHOICE = const(1)
PAIR_OF_NUMBERS = const(2)  # the number must share enough mines to fill the second
NO_LAYOUT_FITS = const(3)
COUNT_OF_MINES = const(4)
MUST_GUESS = const(5)
TOSS_UP = const(6)  # a 50/50 that nothing could ever resolve. It is also a verdict
FIRST_DIG_IS_SAFE = const(7)
NO_START_CELL = const(8)
GAME_OVER = const(9)

# Reasons for a verdict on a loss.
DUG_A_PROVEN_MINE = const(10)
MISSED_A_SAFE_CELL = const(11)
HAD_TO_GUESS = const(12)


class Advice:
    """A hint or a verdict. `cell` is the one that it points at, or 0, and `proof` lists numbers.

    The facts below are set only where they apply.
    """

    covers: "Sequence[Sequence[int]]" = ()  # the undecided cells of the first two numbers
    needs: "Sequence[int]" = ()  # and how many mines are among those
    rests_on: "Sequence[int]" = ()  # proven mines that the proof uses and no trusted flag shows
    grounds: "Sequence[int]" = ()  # the numbers that prove those

    # By the count: the mines not yet proven, and the nearest count that would fit otherwise.
    left = needed = 0

    chance = lowest = 0  # of a mine under a guess and under the safest cell, out of odds.CERTAIN
    exact = True  # whether the chances are

    # For a verdict: the mine that went off, its chance, and the hint that proves `cell`.
    exploded = risk = 0
    lesson: "Advice | None" = None

    def __init__(self, kind: int, reason: int, cell: int = 0, proof: "Sequence[int]" = ()) -> None:
        self.kind = kind
        self.reason = reason
        self.cell = cell
        self.proof = proof
