"""The hints' viper kernels: try to lay mines along the frontier so that every number is right."""

from minesweeper.core.kernels import CELLS
from minesweeper.core.viper import const, micropython, ptr8, ptr16
from minesweeper.solver.knowledge import BLOCK, NOTES, STATE, TALLY

_GRID_SIZE = const(1024)
_SAFE_WEIGHT = const(1)
_MINE_WEIGHT = const(16)  # as a bit of STATE: being tried as a mine
_NUMBER = const(2)
_LISTED = const(4)
_LAST_TRY = const(8)
_CAN_BE_SAFE = const(64)
_CAN_BE_MINE = const(128)

# NOTES has the step at which each unknown cell was given its value, and at which each number last
# refused one. Row 0 is off the board: the slot at a weight's index has the step at which the count
# of mines last refused that weight, and this slot has the steps so far.
_CLOCK = const(0)

_FITS = const(0)
_IMPOSSIBLE = const(1)
_UNDECIDED = const(2)


@micropython.viper
def list_frontier(first: int, everything: int) -> int:
    """List in CELLS the unknown cells that numbers link to `first`, nearest first.

    With `everything`, the other stretches of the frontier follow, and `first` may be 0. Listed
    cells are also marked in STATE. Returns the list's length.
    """
    state = ptr8(STATE)
    block = ptr8(BLOCK)
    listed = ptr16(CELLS)
    cell = 0
    while cell < _GRID_SIZE:
        state[cell] = state[cell] & (255 - _LISTED)
        cell += 1
    listed[0] = first
    state[first] = state[first] | _LISTED
    count = 1 if first else 0
    head = 0
    scan = 0 if everything else _GRID_SIZE
    while head < count or scan < _GRID_SIZE:
        if head < count:
            centre = listed[head]
            head += 1
        else:
            centre = scan
            scan += 1
            if state[centre] & (_NUMBER | _LISTED) != _NUMBER:
                continue
        outer = 9
        while outer:
            outer -= 1
            number = centre - 33 + block[outer]
            if state[number] & (_NUMBER | _LISTED) == _NUMBER:
                state[number] = state[number] | _LISTED
                side = 9
                while side:
                    side -= 1
                    cell = number - 33 + block[side]
                    if state[cell] & (_SAFE_WEIGHT | _LISTED) == _SAFE_WEIGHT:
                        state[cell] = state[cell] | _LISTED
                        listed[count] = cell
                        count += 1
    return count


@micropython.viper
def fit(count: int, weight: int, mines: int, safe: int, deadline: int) -> int:
    """Suppose CELLS[0] has this weight, and look for values for the rest of the `count` cells.

    At most `mines` of them may be mines and at most `safe` safe. A layout that fits is noted in
    each cell's _CAN_BE bits. On the way back from a dead end, a cell gets its other value only if
    something that it affects has objected since it got its first. TALLY ends as it began.
    """
    state = ptr8(STATE)
    tally = ptr8(TALLY)
    block = ptr8(BLOCK)
    listed = ptr16(CELLS)
    when = ptr16(NOTES)
    clock = when[_CLOCK]
    outcome = _IMPOSSIBLE
    last_try = _LAST_TRY
    depth = 0
    while depth >= 0:
        clock += 1
        cell = listed[depth]
        if weight:
            # Forwards: give the cell its weight, unless the count or a number objects.
            state[cell] = state[cell] & (255 - _LAST_TRY - _MINE_WEIGHT) | last_try | weight
            when[cell] = clock
            nibble = weight * 15
            objector = 0
            if (safe if weight == _SAFE_WEIGHT else mines) <= 0:
                objector = weight
            side = 9
            while side:
                side -= 1
                near = cell - 33 + block[side]
                if state[near] & _NUMBER and tally[near] & nibble == 0:
                    objector = near
            if objector:
                when[objector] = clock
                if last_try:
                    weight = 0
                    depth -= 1
                else:
                    weight ^= _SAFE_WEIGHT | _MINE_WEIGHT
                    last_try = _LAST_TRY
                continue
            change = 0 - weight
        else:
            # Backwards: take its weight away again.
            change = _MINE_WEIGHT if state[cell] & _MINE_WEIGHT else _SAFE_WEIGHT
        latest = when[0 if weight else change]
        side = 9
        while side:
            side -= 1
            near = cell - 33 + block[side]
            if state[near] & _NUMBER:
                tally[near] = tally[near] + change
                if when[near] > latest:
                    latest = when[near]
        if change & 1:
            safe += change
        else:
            mines += change >> 4
        if weight:
            weight = 0
            if depth + 1 == count:
                outcome = _FITS
            elif clock > deadline:
                outcome = _UNDECIDED
            else:
                depth += 1
                last_try = 0
                # A value not seen yet makes the layout worth more.
                weight = _SAFE_WEIGHT if state[listed[depth]] & _CAN_BE_MINE else _MINE_WEIGHT
            continue
        bits = state[cell]
        if outcome == _FITS:
            state[cell] = bits | (_CAN_BE_SAFE if change & 1 else _CAN_BE_MINE)
        if outcome == _IMPOSSIBLE and bits & _LAST_TRY == 0 and latest > when[cell]:
            weight = change ^ (_SAFE_WEIGHT | _MINE_WEIGHT)
            last_try = _LAST_TRY
        else:
            depth -= 1
    when[_CLOCK] = clock
    return outcome
