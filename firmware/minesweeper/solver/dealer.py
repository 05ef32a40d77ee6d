"""Deal a board that can be finished by logic alone.

Shuffle as usual and play the board. Wherever logic sticks, move one of the mines in the way and
carry on. A move can spoil an earlier deduction, so the board is accepted only after a whole
play-through from the first dig in which nothing moved.
"""

from minesweeper.core import kernels
from minesweeper.core.cells import DIAGONAL, cell_at
from minesweeper.core.kernels import CELLS
from minesweeper.core.viper import const
from minesweeper.solver.knowledge import (
    BLOCK,
    KEPT_CLEAR,
    MINE_WEIGHT,
    MINED,
    NOTES,
    NUMBER,
    SAFE_WEIGHT,
    STATE,
    TALLY,
    UNKNOWN,
    USER,
    WAITING,
    add_around,
    load,
    select,
)
from minesweeper.solver.playout import play_out

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.core.game import Game

WORKING = const(0)
DONE = const(1)
GAVE_UP = const(2)

# A step is the work of deciding one cell. The rest is charged at what it takes on a Pico.
_BUDGET = const(300_000)
_SLICE = const(600)
_MOVE_STEPS = const(80)


class NoGuessDealer:
    """Call `start`, then `step` until it stops returning WORKING, or just stop calling.

    Only DONE changes the game: its mines are then laid, and the caller plays the first dig.
    `progress` is the percentage of the budget that is used.
    """

    def __init__(self, game: "Game") -> None:
        self.game = game
        self.progress = 0
        self._status = GAVE_UP

    def start(self, x: int, y: int) -> None:
        game = self.game
        if game.has_mines or not (0 <= x < game.width and 0 <= y < game.height):
            raise ValueError("nothing to deal there")
        self._opening = cell_at(x, y)
        self._status = WORKING
        self._steps = self.progress = USER[0] = 0

    def step(self) -> int:
        if self._status == WORKING:
            if USER[0] == id(self):
                self._steps += _SLICE - self._work(_SLICE)
            else:
                self._shuffle()
            self.progress = min(100, self._steps * 100 // _BUDGET)
            if self._status == WORKING and self._steps >= _BUDGET:
                self._status = GAVE_UP
        return self._status

    def _shuffle(self) -> None:
        game = self.game
        USER[0] = id(self)
        load(game.faces, 0)
        kernels.shuffle_mines(CELLS, game.faces, self._opening, game.mines, game.generator.limbs)
        for index in range(game.mines):
            STATE[CELLS[index]] = MINED
        for offset in BLOCK:
            STATE[self._opening - DIAGONAL + offset] = KEPT_CLEAR
        self._from_start = True
        self._steps += _SLICE

    def _work(self, steps: int) -> int:
        """Use up these steps, and return what is left of them: usually a little under zero."""
        game = self.game
        while steps > 0:
            if self._from_start:
                if steps < _SLICE:  # the first flood cannot be paused, so it gets a fresh slice
                    break
                self._from_start = self._moved = False
                load(game.faces, MINED | KEPT_CLEAR)
                NOTES[0] = 0
                steps = play_out(self._opening, steps - 50 - game.width * game.height // 4)
            elif NOTES[0]:
                steps = play_out(0, steps)
            elif select(STATE, SAFE_WEIGHT, SAFE_WEIGHT):
                self._move_a_mine()
                steps -= _MOVE_STEPS
            elif self._moved:
                self._from_start = True
            else:
                select(STATE, MINED, MINED)
                game.lay(CELLS, self._opening)
                self._status = DONE
                break
        return steps

    def _move_a_mine(self) -> None:
        """The mine may land on any free cell. Sparing the solved part would heap up the rest."""
        below = self.game.generator.below
        count = select(STATE, NUMBER, NUMBER)
        if count:
            corner = CELLS[below(count)] - DIAGONAL
            count = 0
            for offset in BLOCK:
                if STATE[corner + offset] & MINE_WEIGHT:
                    CELLS[count] = corner + offset
                    count += 1
        else:
            # No number touches an unknown cell, so proven mines wall them off. Breach the wall.
            for index in range(select(STATE, MINED | UNKNOWN, MINED)):
                if TALLY[CELLS[index]]:
                    CELLS[count] = CELLS[index]
                    count += 1
        mine = CELLS[below(count)]
        _toggle(CELLS[below(select(STATE, MINED | KEPT_CLEAR, 0))])
        _toggle(mine)
        self._moved = True


def _toggle(cell: int) -> None:
    """Add or remove a mine. A known cell stays known, and the next play-through will check it."""
    bits = STATE[cell] ^ MINED
    if bits & UNKNOWN:
        STATE[cell] = bits ^ UNKNOWN
        change = MINE_WEIGHT - SAFE_WEIGHT
        add_around(cell, change if bits & MINED else -change)
    else:
        STATE[cell] = bits & ~NUMBER if bits & MINED else bits | NUMBER
    for offset in BLOCK:
        near = cell - DIAGONAL + offset
        if STATE[near] & (NUMBER | WAITING) == NUMBER:
            STATE[near] |= WAITING
            NOTES[0] += 1
            NOTES[NOTES[0]] = near
