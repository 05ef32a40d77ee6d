"""The memory that the solver keeps from one job to the next."""

from array import array

from minesweeper.core.cells import BORDER, DIAGONAL, GRID_SIZE, STRIDE
from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable


class Workspace:
    """Three grids: kernels.py describes `state` and `tally`, and frontier.py `roles`.

    `take(size)` gives them memory, as `bytearray` would.

    Every job of the solver is handed a workspace, and fills it before it reads it. So a job may be
    dropped or may fail at any point, and the next one is none the worse.

    The grids serve one job at a time. A job takes a turn as it begins. If it later finds that
    another job has taken one since, it begins again.
    """

    def __init__(self, take: "Callable[[int], bytearray]" = bytearray) -> None:
        self.state = take(GRID_SIZE)
        self.tally = take(GRID_SIZE)
        self.roles = take(GRID_SIZE)
        self.turn = 0

    def take_turn(self) -> int:
        self.turn += 1
        return self.turn

    def borrow_grid(self) -> bytearray:
        """For use between the slices of a job, which will then begin again."""
        self.take_turn()
        return self.roles


def room_for_chances(faces: bytearray) -> "array[int]":
    """A number for each cell, as far as the board's last row."""
    end = DIAGONAL
    while faces[end] != BORDER:
        end += STRIDE
    return array("H", range(end))  # from bytes, it would need two large blocks
