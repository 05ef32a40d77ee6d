"""Deal a board that can be finished by logic alone.

Shuffle as usual and play the board. Wherever logic sticks, move one of the mines in the way and
carry on. A move can spoil an earlier deduction, so the board is accepted only after a whole
play-through from the first dig in which nothing moved.
"""

from array import array

from minesweeper.core.cells import DIAGONAL, cell_at
from minesweeper.core.kernels import CELLS, shuffle_mines
from minesweeper.core.viper import const
from minesweeper.solver.kernels import (
    BLOCK,
    KEPT_CLEAR,
    MINE_WEIGHT,
    MINED,
    NUMBER,
    SAFE_WEIGHT,
    UNKNOWN,
    WAITING,
    add_around,
    load,
    play_out,
    select,
)

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.core.game import Game
    from minesweeper.solver.workspace import Workspace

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

    def __init__(self, game: "Game", workspace: "Workspace") -> None:
        self.game = game
        self._workspace = workspace
        self.progress = 0
        self._status = GAVE_UP

    def start(self, x: int, y: int) -> None:
        game = self.game
        if game.has_mines or not (0 <= x < game.width and 0 <= y < game.height):
            raise ValueError("nothing to deal there")
        self._opening = cell_at(x, y)
        self._changed = array("H", bytes(2 * game.width * game.height + 2))  # see `play_out`
        self._status = WORKING
        self._steps = self.progress = 0
        self._turn = -1

    def step(self) -> int:
        if self._status == WORKING:
            if self._turn == self._workspace.turn:
                self._steps += _SLICE - self._work(_SLICE)
            else:
                self._shuffle()
            self.progress = min(100, self._steps * 100 // _BUDGET)
            if self._status == WORKING and self._steps >= _BUDGET:
                self._status = GAVE_UP
        return self._status

    def _shuffle(self) -> None:
        game = self.game
        state = self._workspace.state
        self._turn = self._workspace.take_turn()
        load(state, self._workspace.tally, game.faces, 0)
        shuffle_mines(CELLS, game.faces, self._opening, game.mines, game.generator.limbs)
        for index in range(game.mines):
            state[CELLS[index]] = MINED
        for offset in BLOCK:
            state[self._opening - DIAGONAL + offset] = KEPT_CLEAR
        self._from_start = True
        self._steps += _SLICE

    def _work(self, steps: int) -> int:
        """Use up these steps, and return what is left of them: usually a little under zero."""
        game = self.game
        workspace = self._workspace
        state = workspace.state
        changed = self._changed
        while steps > 0:
            if self._from_start:
                if steps < _SLICE:  # the first flood cannot be paused, so it gets a fresh slice
                    break
                self._from_start = self._moved = False
                load(state, workspace.tally, game.faces, MINED | KEPT_CLEAR)
                changed[0] = 0
                steps -= 50 + game.width * game.height // 4
                steps = play_out(workspace, changed, CELLS, self._opening, steps)
            elif changed[0]:
                steps = play_out(workspace, changed, CELLS, 0, steps)
            elif select(CELLS, state, SAFE_WEIGHT, SAFE_WEIGHT):
                self._move_a_mine()
                steps -= _MOVE_STEPS
            elif self._moved:
                self._from_start = True
            else:
                select(CELLS, state, MINED, MINED)
                game.lay(CELLS, self._opening)
                self._status = DONE
                break
        return steps

    def _move_a_mine(self) -> None:
        """The mine may land on any free cell. Sparing the solved part would heap up the rest."""
        below = self.game.generator.below
        state = self._workspace.state
        count = select(CELLS, state, NUMBER, NUMBER)
        if count:
            corner = CELLS[below(count)] - DIAGONAL
            count = 0
            for offset in BLOCK:
                if state[corner + offset] & MINE_WEIGHT:
                    CELLS[count] = corner + offset
                    count += 1
        else:
            # No number touches an unknown cell, so proven mines wall them off. Breach the wall.
            for index in range(select(CELLS, state, MINED | UNKNOWN, MINED)):
                if self._workspace.tally[CELLS[index]]:
                    CELLS[count] = CELLS[index]
                    count += 1
        mine = CELLS[below(count)]
        self._toggle(CELLS[below(select(CELLS, state, MINED | KEPT_CLEAR, 0))])
        self._toggle(mine)
        self._moved = True

    def _toggle(self, cell: int) -> None:
        """Add or remove a mine. A known cell stays known, and the next play-through checks it."""
        state = self._workspace.state
        changed = self._changed
        bits = state[cell] ^ MINED
        if bits & UNKNOWN:
            state[cell] = bits ^ UNKNOWN
            change = MINE_WEIGHT - SAFE_WEIGHT
            add_around(self._workspace.tally, cell, change if bits & MINED else -change)
        else:
            state[cell] = bits & ~NUMBER if bits & MINED else bits | NUMBER
        for offset in BLOCK:
            near = cell - DIAGONAL + offset
            if state[near] & (NUMBER | WAITING) == NUMBER:
                state[near] |= WAITING
                changed[0] += 1
                changed[changed[0]] = near
