"""What is known about a board, and the viper kernels that the dealer and the hints share.

STATE holds each cell's bits, below. TALLY counts the unknown cells of each 3x3 block: 16 for a
mine and 1 for a safe cell. At an open number that is just what the player can work out, and the
rules of logic read it nowhere else. A number with either count at zero decides all its cells.
"""

from array import array

from minesweeper.core.kernels import CELLS
from minesweeper.core.viper import const, micropython, ptr8, ptr16

# Viper folds only a module's own constants, so these repeat those of core/cells.py.
_CLOSED = const(9)
_BORDER = const(15)
_GRID_SIZE = const(1024)
_STRIDE = const(32)
_DIAGONAL = const(_STRIDE + 1)

# An unknown cell has one of these two bits, which is its weight in TALLY. Hints cannot tell the
# two apart, and give every unknown cell the first; their TALLY is right only at open cells.
SAFE_WEIGHT = const(1)
MINE_WEIGHT = const(16)
UNKNOWN = const(17)  # either
NUMBER = const(2)  # open, with unknown cells around it
WAITING = const(4)  # a number on the dealer's stack in NOTES
KEPT_CLEAR = const(8)  # in the block of the first dig, or off the board
MINED = const(32)  # for the dealer any mine, and for hints a proven one

BLOCK = b"\x00\x01\x02\x20\x21\x22\x40\x41\x42"  # a 3x3 block, from its upper left cell

STATE = bytearray(_GRID_SIZE)
TALLY = bytearray(_GRID_SIZE)
NOTES = array("H", bytes(2 * _GRID_SIZE))  # the dealer's stack, or the notes of frontier.py
USER = [0]  # the id of the dealer whose board is in these buffers, if one is


@micropython.viper
def load(faces: object, keep: int):
    """Know only what these faces show, and the bits of STATE that are in `keep`."""
    state = ptr8(STATE)
    face = ptr8(faces)
    cell = 0
    while cell < _GRID_SIZE:
        bits = state[cell] & keep
        if face[cell] == _BORDER:
            bits = KEPT_CLEAR
        elif face[cell] >= _CLOSED:
            bits |= MINE_WEIGHT if bits & MINED else SAFE_WEIGHT
        state[cell] = bits
        cell += 1
    tally = ptr8(TALLY)
    block = ptr8(BLOCK)
    while cell:
        cell -= 1
        if face[cell] < _BORDER:
            total = 0
            side = 9
            while side:
                side -= 1
                total += state[cell - _DIAGONAL + block[side]] & UNKNOWN
            if total and face[cell] < _CLOSED:
                total += face[cell] * (MINE_WEIGHT - SAFE_WEIGHT)
                state[cell] = NUMBER
            tally[cell] = total
        else:
            tally[cell] = 128  # nobody reads it, but the changes of a neighbour must fit


@micropython.viper
def select(grid: object, mask: int, wanted: int) -> int:
    """List in CELLS the cells whose byte, masked, is the wanted one. Returns how many."""
    value = ptr8(grid)
    cell = _DIAGONAL
    listed = ptr16(CELLS)
    count = 0
    while cell < _GRID_SIZE - _DIAGONAL:
        if value[cell] & mask == wanted:
            listed[count] = cell
            count += 1
        cell += 1
    return count


@micropython.viper
def add_around(cell: int, weight: int):
    """Add to the tally of every block that holds this cell."""
    tally = ptr8(TALLY)
    block = ptr8(BLOCK)
    side = 9
    while side:
        side -= 1
        near = cell - _DIAGONAL + block[side]
        tally[near] = tally[near] + weight & 255


@micropython.viper
def find_partner(number: int, after: int) -> int:
    """The first number beyond cell `after` that decides a cell together with this one, or 0.

    If the cells that two numbers share are as many as the safe cells of one plus the mines of the
    other, then those are all in there. So the rest of the first's cells are mines, and the rest
    of the second's are safe. The result is negative if the partner has no such cell of its own.
    """
    state = ptr8(STATE)
    tally = ptr8(TALLY)
    block = ptr8(BLOCK)
    mines = tally[number] >> 4
    safe = tally[number] & 15
    other = number - 2 * _DIAGONAL
    while other <= number + 2 * _DIAGONAL:
        if after < other < _GRID_SIZE and state[other] & NUMBER:
            shared = 0
            side = 9
            while side:
                side -= 1
                cell = number - _DIAGONAL + block[side]
                if state[cell] & UNKNOWN:
                    cell += _DIAGONAL - other
                    if 0 <= cell <= 2 * _DIAGONAL and cell & (_STRIDE - 1) <= 2:
                        shared += 1
            other_mines = tally[other] >> 4
            other_safe = tally[other] & 15
            if shared == safe + other_mines or shared == mines + other_safe:
                if shared < other_mines + other_safe:
                    return other
                if shared < mines + safe:
                    return 0 - other
        # On through the 5x5 block.
        other += _STRIDE - 4 if (other - number) & (_STRIDE - 1) == 2 else 1
    return 0
