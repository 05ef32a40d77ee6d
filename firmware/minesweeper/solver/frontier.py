"""Put the unknown cells beside numbers in an order that sweep.py can count them in.

Cells beside the very same numbers are alike, and form a group. Groups that numbers link together
form a stretch, which lists one cell of each: its leader. NOTES has each cell's place in that list,
and for each number where a state of the sweep keeps the mines that it still needs.
"""

from array import array

from minesweeper.core.viper import const, micropython, ptr8, ptr16
from minesweeper.solver.knowledge import BLOCK, MINE_WEIGHT, NOTES, STATE, TALLY
from minesweeper.solver.pace import TooHard
from minesweeper.solver.rules import around
from minesweeper.solver.sweep import MINES_BITS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from minesweeper.solver.pace import Work
    from minesweeper.solver.sweep import Step

# Viper folds only a module's own constants, so these repeat those of cells.py and knowledge.py.
_GRID_SIZE = const(1024)
_STRIDE = const(32)
_DIAGONAL = const(_STRIDE + 1)
_UNKNOWN = const(17)
_NUMBER = const(2)

_UNLISTED = const(_GRID_SIZE)  # as a place, it comes after every other
_MOST_BEGUN = const(14)  # the sweep would drown in states, so give up before trying
_MASKS = b"\x01\x01\x03\x03\x07\x07\x07\x07\x0f"  # of the field that holds each need


@micropython.viper
def fill(grid: object, bits: int, value: int) -> int:
    """Set a value at every cell that has one of these bits in STATE. Returns how many do."""
    state = ptr8(STATE)
    values = ptr16(grid)
    count = 0
    for cell in range(_GRID_SIZE):
        if state[cell] & bits:
            values[cell] = value
            count += 1
    return count


@micropython.viper
def cells_from(number: int, place: int) -> int:
    """How many of a number's unknown cells are listed at this place or later, or not yet at all."""
    state = ptr8(STATE)
    notes = ptr16(NOTES)
    block = ptr8(BLOCK)
    count = 0
    for side in range(9):
        cell = number - _DIAGONAL + block[side]
        if state[cell] & _UNKNOWN and notes[cell] >= place:
            count += 1
    return count


@micropython.viper
def _likeness(cell: int) -> int:
    """A value that two cells share only if they touch the same numbers.

    Its low bits are the first of those numbers, and above them is a 5x3 map of the rest.
    """
    state = ptr8(STATE)
    block = ptr8(BLOCK)
    first = pattern = 0
    for side in range(9):
        number = cell - _DIAGONAL + block[side]
        if state[number] & _NUMBER:
            first = first or number
            offset = number - first + 2
            pattern |= 1 << (offset // _STRIDE * 5 + offset % _STRIDE)
    return pattern * _GRID_SIZE + first


def line_up(numbers: "Sequence[int]") -> "Work[list[Sequence[int]]]":
    """The stretches beside these numbers."""
    fill(NOTES, _UNKNOWN | _NUMBER, _UNLISTED)
    yield 5
    stretches = []
    for number in numbers:
        if NOTES[number] == _UNLISTED and TALLY[number]:
            stretches.append((yield from _list_stretch(number)))
    return stretches


def _list_stretch(number: int) -> "Work[Sequence[int]]":
    """The sweep's work grows with the numbers begun and not finished, so finish the nearest."""
    begun: list[int] = []
    leaders = array("H")
    while number:
        cells = [cell for cell in around(number, _UNKNOWN) if NOTES[cell] == _UNLISTED]
        while cells:
            leader = cells[0]
            likeness = _likeness(leader)
            for cell in cells[:]:
                if _likeness(cell) == likeness:
                    NOTES[cell] = len(leaders)
                    cells.remove(cell)
            for near in around(leader, _NUMBER):
                if NOTES[near] == _UNLISTED:
                    _begin(near, begun)
            leaders.append(leader)
            number, fewest = 0, _UNLISTED
            for near in begun[:]:
                left = cells_from(near, len(leaders))
                if not left:
                    begun.remove(near)
                elif left < fewest:
                    number, fewest = near, left
            yield 6 + len(begun) // 2
    return leaders


def _begin(number: int, begun: list[int]) -> None:
    """Give a number the lowest free field of a state. Small states take no room on the heap."""
    if len(begun) == _MOST_BEGUN:
        raise TooHard
    taken = 0
    for other in begun:
        taken |= _MASKS[TALLY[other] // MINE_WEIGHT] << NOTES[other]
    mask = _MASKS[TALLY[number] // MINE_WEIGHT]
    shift = MINES_BITS
    while taken >> shift & mask:
        shift += 1
    NOTES[number] = shift
    begun.append(number)


@micropython.viper
def count_inland() -> int:
    """How many unknown cells are in no group."""
    state = ptr8(STATE)
    notes = ptr16(NOTES)
    count = 0
    for cell in range(_GRID_SIZE):
        if state[cell] & _UNKNOWN and notes[cell] == _UNLISTED:
            count += 1
    return count


def group_of(leader: int) -> list[int]:
    number = around(leader, _NUMBER)[0]
    return [cell for cell in around(number, _UNKNOWN) if NOTES[cell] == NOTES[leader]]


def step_at(leader: int) -> "Step":
    """A group, as a step of the sweep."""
    place = NOTES[leader]
    opening = 0
    change = 1
    limits = []
    for number in around(leader, _NUMBER):
        shift = NOTES[number]
        room = cells_from(number, place + 1)
        size = cells_from(number, place) - room
        need = TALLY[number] // MINE_WEIGHT
        if size + room == need + TALLY[number] % MINE_WEIGHT:  # these are its first cells
            opening += need << shift
        change -= 1 << shift
        limits.append((shift, _MASKS[need], room))
    ways = [1]
    for mines in range(size):
        ways.append(ways[-1] * (size - mines) // (mines + 1))
    return ways, opening, change, limits
