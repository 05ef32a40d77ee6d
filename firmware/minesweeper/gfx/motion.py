"""Plays out a change of cells as a wave that spreads from one of them.

The rules have finished before it starts. A motion only hides the changed cells' faces behind other
tiles, through the canvas's `looks`, and takes those away again. So it ends on the plain picture.
"""

from minesweeper.core.cells import CLOSED, EXPLODED, FLAG, MINE
from minesweeper.core.viper import const, micropython, ptr8, ptr16, ptr32
from minesweeper.gfx import tiles

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from minesweeper.gfx.canvas import Canvas

    Kind = tuple[bytearray, bytearray, int]

FRAME_MS = const(28)

_FEW = const(8)
_MOVING = const(192)  # as in canvas.py
_DIAGONAL = const(33)  # as in core/cells.py
_CELLS_END = const(991)


def kind(spread: int, *runs: "tuple[Iterable[int], tuple[int, ...]]") -> "Kind":
    """A wave that takes `spread` frames to reach its last cell.

    A run is some faces, and the tiles that a cell with one of them shows in turn. It shows the
    first until the wave comes.
    """
    first_looks = bytearray(tiles.TILE_COUNT)
    next_looks = bytearray(tiles.TILE_COUNT)
    for faces, run in runs:
        for face in faces:
            first_looks[face] = _MOVING + run[0]
        for at in range(1, len(run)):
            next_looks[run[at - 1]] = _MOVING + run[at]
    return first_looks, next_looks, spread


STILL = kind(1)
RIPPLE = kind(5, (range(CLOSED), (CLOSED, tiles.OPENING)), ((FLAG,), (tiles.POLE, tiles.HALF_MAST)))
BLAST = kind(12, ((MINE,), (CLOSED, tiles.FLASH, tiles.BURST)), ((EXPLODED,), (tiles.FLASH,)))


def kind_for(first_face: int, count: int, is_loss: bool) -> "Kind":
    """A dig or a chord of a few cells shows at once, since a fast player is waiting for them."""
    if is_loss:
        return BLAST
    return RIPPLE if count > _FEW or first_face == FLAG else STILL


class Motion:
    """While `canvas.moving`, call `tick` at every turn. It allocates nothing."""

    def __init__(self, canvas: "Canvas") -> None:
        self._canvas = canvas
        self._kind = STILL
        self._origin = self._farthest = self._frame = self._wait_ms = 0

    def start(self, kind: "Kind", cells: "Sequence[int]", count: int, origin: int) -> None:
        """Give these cells their first looks. The caller damages them, as for a plain change."""
        canvas = self._canvas
        _cover(canvas.looks, canvas.faces, cells, count, kind[0])
        if kind is not STILL:
            self._kind = kind
            self._origin = origin
            if canvas.faces[origin] < CLOSED:  # the dig itself shows in the first frame
                canvas.looks[origin] = 0
            self._frame = 0
            self._wait_ms = FRAME_MS
            canvas.moving = True

    def tick(self, elapsed_ms: int) -> bool:
        """Returns whether it was time for a frame."""
        self._wait_ms -= elapsed_ms
        if self._wait_ms > 0:
            return False
        self._wait_ms = max(1, self._wait_ms + FRAME_MS)  # after a stall it does not hurry
        canvas = self._canvas
        spread = self._kind[2]
        if not self._frame:  # only now, so that the first frame did not wait for it
            self._farthest = max(self._step(-1), spread * spread)  # at least a cell a frame
        self._frame += 1
        # Squares of distances save a root. The last frame also frees an earlier wave's cells.
        reach = self._farthest * self._frame * self._frame // (spread * spread)
        if self._frame >= spread:
            reach = 2 * _DIAGONAL * _DIAGONAL
        canvas.moving = self._step(reach) >= 0
        canvas.damage_cells(canvas.row_masks, 0)
        return True

    def _step(self, reach: int) -> int:
        canvas = self._canvas
        return _move_on(canvas.looks, canvas.row_masks, self._kind[1], self._origin, reach)


@micropython.viper
def _cover(looks: ptr8, faces: ptr8, cells: ptr16, count: int, first_looks: ptr8):
    """Set each listed cell's look by its face."""
    while count:
        count -= 1
        cell = cells[count]
        looks[cell] = first_looks[faces[cell]]


@micropython.viper
def _move_on(looks: ptr8, row_masks: ptr32, next_looks: ptr8, origin: int, reach: int) -> int:
    """Move on each look within reach, and mark its cell.

    Returns the squared distance of the farthest that is still moving, or -1 if none is.
    """
    farthest = -1
    cell = _DIAGONAL
    while cell - _CELLS_END:
        look = looks[cell]
        if look >= _MOVING:
            across = (cell & 31) - (origin & 31)
            down = (cell >> 5) - (origin >> 5)
            distance = across * across + down * down
            if distance <= reach:
                look = next_looks[look - _MOVING]
                looks[cell] = look
                row_masks[cell - _DIAGONAL >> 5] |= 1 << (cell - _DIAGONAL & 31)
            if look and distance > farthest:
                farthest = distance
        cell += 1
    return farthest
