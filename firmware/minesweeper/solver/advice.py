"""What the solver answers: facts, which play/advice_words.py turns into sentences."""

from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

# Kinds: what the advice says of its cell.
SAFE = const(0)
MINE = const(1)
WRONG_FLAG = const(2)  # also a question mark that keeps the safe cell from being dug
NOTHING_CERTAIN = const(3)
NO_ANSWER = const(4)

# Reasons for a hint. "The number" is the first of the proof.
NUMBER_IS_FULL = const(0)
NUMBER_FILLS_THE_NEXT = const(1)
NUMBER_HAS_NO_CHOICE = const(2)
NUMBER_CANNOT_SHARE = const(3)
NO_LAYOUT_FITS = const(4)
COUNT_OF_MINES = const(5)
ALL_MINES_FOUND = const(6)
MUST_GUESS = const(7)
TOO_TANGLED = const(8)
FIRST_DIG_IS_SAFE = const(9)
NO_START_CELL = const(10)
GAME_OVER = const(11)

# Reasons for a verdict on a loss.
MISSED_A_SAFE_CELL = const(12)
DUG_A_PROVEN_MINE = const(13)
HAD_TO_GUESS = const(14)
TOO_TANGLED_TO_JUDGE = const(15)


class Advice:
    """A hint or a verdict. `cell` is the one that it points at, or 0, and `proof` lists numbers."""

    def __init__(self, kind: int, reason: int, cell: int = 0, proof: "Sequence[int]" = ()) -> None:
        self.kind = kind
        self.reason = reason
        self.cell = cell
        self.proof = proof
        self.rests_on: "Sequence[int]" = ()  # proven mines that the proof uses, not yet flagged
