"""Deal a board that can be finished by logic alone.

Shuffle as usual and play the board. Wherever logic sticks, move one mine and carry on. A move can
spoil an earlier deduction, so the board is accepted only after a whole play-through without one.
"""

from minesweeper.core import kernels
from minesweeper.core.cells import cell_at
from minesweeper.core.solver.knowledge import (
    BLOCK,
    CELLS,
    NOTES,
    STATE,
    add_around,
    load,
    select,
)
from minesweeper.core.solver.knowledge import TALLY as _TALLY
from minesweeper.core.solver.playout import play_out
from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.core.game import Game

WORKING = const(0)
DONE = const(1)
GAVE_UP = const(2)

_SAFE_WEIGHT = const(1)
_MINE_WEIGHT = const(16)
_UNKNOWN = const(17)
_NUMBER = const(2)
_WAITING = const(4)
_KEPT_CLEAR = const(8)
_MINE = const(32)

_BUDGET = const(400_000)
_SLICE = const(600)
_LOAD_STEPS = const(200)
_MOVE_STEPS = const(80)


class NoGuessDealer:
    def __init__(self, game: "Game") -> None:
        self.game = game
        self.progress = 0
        self._status = GAVE_UP

    def start(self, x: int, y: int) -> None:
        game = self.game
        if game.has_mines or not (0 <= x < game.width and 0 <= y < game.height):
            raise ValueError("no board to deal there")
        self._opening = cell_at(x, y)
        self._status = WORKING
        self._steps = self.progress = 0

    def step(self) -> int:
        if self._status == WORKING:
            self._steps += _SLICE - self._work(_SLICE) if self._steps else self._shuffle()
            self.progress = min(100, self._steps * 100 // _BUDGET)
            if self._status == WORKING and self._steps >= _BUDGET:
                self._status = GAVE_UP
        return self._status

    def _shuffle(self) -> int:
        game = self.game
        load(game.faces, 0)
        kernels.shuffle_mines(CELLS, game.faces, self._opening, game.mines, game.generator.limbs)
        for index in range(game.mines):
            STATE[CELLS[index]] = _MINE
        for offset in BLOCK:
            STATE[self._opening - 33 + offset] = _KEPT_CLEAR
        self._from_start = True
        return _SLICE

    def _work(self, steps: int) -> int:
        while steps > 0:
            if self._from_start:
                self._from_start = self._moved = False
                load(self.game.faces, _MINE | _KEPT_CLEAR)
                NOTES[0] = 0
                steps = play_out(self._opening, steps - _LOAD_STEPS)
            elif NOTES[0]:
                steps = play_out(0, steps)
            elif select(STATE, _SAFE_WEIGHT, _SAFE_WEIGHT):
                self._move_a_mine()
                steps -= _MOVE_STEPS
            elif self._moved:
                self._from_start = True
            else:
                select(STATE, _MINE, _MINE)
                self.game.lay(CELLS, self._opening)
                self._status = DONE
                break
        return steps

    def _move_a_mine(self) -> None:
        self._moved = True
        number = self._pick(_NUMBER, _NUMBER)
        if number:
            mines = _TALLY[number] >> 4
            safe = _TALLY[number] & 15
            fill = safe < mines + self.game.generator.below(2)
            cell = self._pick_around(number, _UNKNOWN, _SAFE_WEIGHT if fill else _MINE_WEIGHT)
        else:
            cell = self._pick_around(self._pick(_SAFE_WEIGHT, _SAFE_WEIGHT), _MINE, _MINE)
        if cell:
            other = self._pick(_MINE | _KEPT_CLEAR, STATE[cell] & _MINE ^ _MINE)
            _toggle(cell)
            _toggle(other)

    def _pick(self, mask: int, wanted: int) -> int:
        count = select(STATE, mask, wanted)
        while count:
            cell = CELLS[self.game.generator.below(count)]
            if self.game.faces[cell] != 15:
                return cell
        return 0

    def _pick_around(self, centre: int, mask: int, wanted: int) -> int:
        count = 0
        for offset in BLOCK:
            CELLS[count] = cell = centre - 33 + offset
            if STATE[cell] & mask == wanted:
                count += 1
        return CELLS[self.game.generator.below(count)] if count else 0


def _toggle(cell: int) -> None:
    bits = STATE[cell] ^ _MINE
    if bits & _UNKNOWN:
        STATE[cell] = bits ^ _UNKNOWN
        add_around(cell, 15 if bits & _MINE else -15)
    else:
        STATE[cell] = bits & ~_NUMBER if bits & _MINE else bits | _NUMBER
    for offset in BLOCK:
        near = cell - 33 + offset
        if STATE[near] & (_NUMBER | _WAITING) == _NUMBER:
            STATE[near] |= _WAITING
            NOTES[0] += 1
            NOTES[NOTES[0]] = near
