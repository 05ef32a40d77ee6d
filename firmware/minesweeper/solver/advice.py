"""What the solver answers: facts, which play/advice_words.py turns into sentences and marks."""

from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from array import array
    from collections.abc import Sequence

CERTAIN = const(10_000)  # chances are out of this

# Kinds: what the advice says of its cells.
SAFE = const(0)
MINE = const(1)
WRONG_FLAG = const(2)  # also a question mark that keeps the safe cell from being dug
GUESS = const(3)
NOTHING_CERTAIN = const(4)  # there is no cell

# Reasons. "The number" is the first of the proof.
NUMBER_IS_FULL = const(0)
NUMBER_HAS_NO_CHOICE = const(1)
PAIR_OF_NUMBERS = const(2)  # the number must share enough mines to fill the second
NO_LAYOUT_FITS = const(3)  # if the cell is supposed to be the opposite
COUNT_OF_MINES = const(4)
MUST_GUESS = const(5)
TOSS_UP = const(6)  # a 50/50 that nothing could ever resolve
FIRST_DIG_IS_SAFE = const(7)
NO_START_CELL = const(8)
GAME_OVER = const(9)
SEEN_IN_A_LOSS = const(10)  # which has been taken back

# A deduction of a walk has one of the first three reasons, or one of these.
SUPPOSED = const(11)
OTHER_CASE_FAILS = const(12)
NUMBER_IS_BROKEN = const(13)  # by the cells before it. `is_mine` says that it has too many mines


def percent(chance: int) -> int:
    """A whole percent, which is 0 or 100 only for a certainty."""
    rounded = (100 * chance + CERTAIN // 2) // CERTAIN
    return min(max(rounded, 1), 99) if 0 < chance < CERTAIN else rounded


class Odds:
    """`chances[cell]` is out of CERTAIN, and is 0 or CERTAIN only where that is proven.

    An open cell has 0. Unless `exact`, the other chances are estimates.
    """

    def __init__(self, chances: "array[int]") -> None:
        self.chances = chances
        self.exact = True

    def percent(self, cell: int) -> int:
        return percent(self.chances[cell])


class Advice:
    """A hint. `cell` is the one that it is about, or 0, and `proof` lists numbers.

    `cells` has that cell and the others that the same proof decides, or all those of a toss-up.
    The facts below are set only where they apply.
    """

    covers: "Sequence[Sequence[int]]" = ()  # the undecided cells of a single number or a pair
    needs: "Sequence[int]" = ()  # and how many mines are among those
    rests_on: "Sequence[int]" = ()  # proven mines that the proof uses and no trusted flag shows
    grounds: "Sequence[Advice]" = ()  # the proofs of those, each after any that it uses
    walk: "Sequence[Deduction]" = ()  # from supposing the opposite, to a number that breaks

    # By the count: the mines not yet proven, and the nearest count that would fit otherwise.
    # `apart` says that the numbers share no cell, so that their needs simply add up.
    left = needed = 0
    apart = False

    chance = lowest = 0  # of a mine under a guess and under the safest cell
    exact = True  # whether the chances are

    def __init__(self, kind: int, reason: int, cell: int = 0, proof: "Sequence[int]" = ()) -> None:
        self.kind = kind
        self.reason = reason
        self.cell = cell
        self.cells: "Sequence[int]" = (cell,) if cell else ()
        self.proof = proof


class Deduction:
    """One step of a walk: because of these `numbers`, these `cells` would be mines, or be safe."""

    case: "Sequence[Deduction]" = ()  # for OTHER_CASE_FAILS, the walk that shows it
    shared = 0  # for a pair, the mines in the cells that both numbers touch

    def __init__(
        self, reason: int, numbers: "Sequence[int]", cells: "Sequence[int]", is_mine: bool
    ) -> None:
        self.reason = reason
        self.numbers = numbers
        self.cells = cells
        self.is_mine = is_mine
