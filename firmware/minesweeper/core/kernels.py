"""The loops of the rules that touch many cells, in viper.

`faces` is what the player sees. `truth` holds each cell's count of neighbouring mines, plus
HAS_MINE where it has one itself. `cells` is a scratch list of cell indexes. Viper folds only
this module's own constants, so those of `cells.py` are repeated here, and a test keeps them equal.
"""

from array import array

from minesweeper.core.pcg32 import draw_below
from minesweeper.core.viper import const, micropython, ptr8, ptr16

_CLOSED = const(9)
_FLAG = const(10)
_QUESTION = const(11)
_WRONG_FLAG = const(14)
_BORDER = const(15)
HAS_MINE = const(16)
_GRID_SIZE = const(1024)
_DIAGONAL = const(33)

# From a cell's upper left neighbour to each of the eight.
_AROUND = b"\x00\x01\x02\x20\x22\x40\x41\x42"

# One scratch list serves every game and the solver. It holds nothing from one move to the next.
CELLS = array("H", bytes(2 * _GRID_SIZE))


@micropython.viper
def close_all(faces: ptr8, width: int, height: int):
    """Make a closed board of this size, with border everywhere else."""
    cell = 0
    while cell < _GRID_SIZE:
        inside = 0 < (cell & 31) <= width and 0 < (cell >> 5) <= height
        faces[cell] = _CLOSED if inside else _BORDER
        cell += 1


@micropython.viper
def shuffle_mines(free: ptr16, faces: ptr8, start: int, mines: int, generator: object) -> int:
    """List the cells outside the 3x3 block at `start`, and return how many there are.

    The first `mines` steps of a Fisher-Yates shuffle leave a fair choice at the front of the list.
    """
    count = 0
    cell = _DIAGONAL
    while faces[cell] != _BORDER:
        near_row = -1 <= (cell >> 5) - (start >> 5) <= 1
        while faces[cell] != _BORDER:
            if not (near_row and -1 <= (cell & 31) - (start & 31) <= 1):
                free[count] = cell
                count += 1
            cell += 1
        cell = (cell | 31) + 2
    draw = draw_below
    placed = 0
    while placed < mines:
        pick = placed + int(draw(generator, count - placed))
        cell = free[pick]
        free[pick] = free[placed]
        free[placed] = cell
        placed += 1
    return count


@micropython.viper
def lay_mines(truth: ptr8, cells: ptr16, mines: int):
    """Rebuild `truth` with a mine on each of the first `mines` listed cells."""
    cell = 0
    while cell < _GRID_SIZE:
        truth[cell] = 0
        cell += 1
    around = ptr8(_AROUND)
    while mines:
        mines -= 1
        corner = cells[mines] - _DIAGONAL
        truth[corner + _DIAGONAL] += HAS_MINE
        side = 0
        while side < 8:
            cell = corner + around[side]
            truth[cell] += 1
            side += 1


@micropython.viper
def flood(faces: ptr8, left: int, truth: ptr8, queue: ptr16) -> int:
    """Open the first `left` listed cells, spread from each zero, and return how many were opened.

    A cell is opened as it is queued, so it is queued once, the queue never has to wrap, and what
    is left in it afterwards is the list of changed cells. Flags stop the flood; questions do not.
    """
    queued = left  # which is in a register, so it goes on to count the neighbours too
    while left:
        left -= 1
        faces[queue[left]] = truth[queue[left]]
    around = ptr8(_AROUND)
    head = 0
    while head - queued:  # in viper, quicker than a comparison
        corner = queue[head] - _DIAGONAL
        head += 1
        left = 0 if faces[corner + _DIAGONAL] else 8
        while left:
            left -= 1
            if (faces[corner + around[left]] | 2) - _QUESTION:  # neither closed nor a question
                continue
            cell = corner + around[left]
            faces[cell] = truth[cell]
            queue[queued] = cell
            queued += 1
    return queued


@micropython.viper
def touches_open(faces: ptr8, cell: int) -> int:
    """1 if any neighbour of the cell is open, or else 0."""
    around = ptr8(_AROUND)
    side = 8
    while side:
        side -= 1
        if faces[cell - _DIAGONAL + around[side]] < _CLOSED:
            return 1
    return 0


def list_around(cells: "array[int]", count: int, faces: bytearray, centre: int, wanted: int) -> int:
    """Add to a list of `count` cells the neighbours with the wanted face. Returns its length."""
    for offset in _AROUND:
        if faces[centre - _DIAGONAL + offset] == wanted:
            cells[count] = centre - _DIAGONAL + offset
            count += 1
    return count


@micropython.viper
def show_mines(faces: ptr8, truth: ptr8, cells: ptr16, count: int, shown_as: int) -> int:
    """Give unflagged mines a face, cross out wrong flags, and add both to the list of cells."""
    cell = 0
    while cell < _GRID_SIZE:
        before = faces[cell]
        if truth[cell] >= HAS_MINE:
            if before | 2 == _QUESTION:
                faces[cell] = shown_as
        elif before == _FLAG:
            faces[cell] = _WRONG_FLAG
        if faces[cell] != before:
            cells[count] = cell
            count += 1
        cell += 1
    return count
