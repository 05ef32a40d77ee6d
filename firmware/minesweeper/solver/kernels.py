"""The solver's loops over many cells, in viper. They work on the two grids of a workspace.

`state` holds the bits below for each cell. `tally` adds up the unknown cells of each 3x3 block: 16
for a mine and 1 for a safe cell. At an open number that is just what the player can work out, and
the rules of logic read it nowhere else. A number with either count at zero decides all its cells.
"""

from minesweeper.core.viper import const, micropython, ptr8, ptr16

# Viper folds only a module's own constants, so these repeat those of core/cells.py.
_CLOSED = const(9)
_BORDER = const(15)
_GRID_SIZE = const(1024)
_STRIDE = const(32)
_DIAGONAL = const(_STRIDE + 1)

# An unknown cell has one of these two bits, which is its weight in the tally. Only the dealer can
# tell the two apart. Everything else gives each unknown cell the first.
SAFE_WEIGHT = const(1)
MINE_WEIGHT = const(16)
UNKNOWN = const(17)  # either
NUMBER = const(2)  # open, with unknown cells around it
WAITING = const(4)  # a number on the dealer's stack
KEPT_CLEAR = const(8)  # in the block of the first dig, or off the board
MINED = const(32)  # for the dealer any mine, and for everything else a proven one

BLOCK = const(b"\x00\x01\x02\x20\x21\x22\x40\x41\x42")  # a 3x3 block, from its upper left cell

_PAIR_STEPS = const(2)


@micropython.viper
def load(state: ptr8, tally: ptr8, faces: ptr8, keep: int):
    """Know only what these faces show, and the bits of `state` that are in `keep`."""
    cell = 0
    while cell < _GRID_SIZE:
        bits = state[cell] & keep
        if faces[cell] == _BORDER:
            bits = KEPT_CLEAR
        elif faces[cell] >= _CLOSED:
            bits |= MINE_WEIGHT if bits & MINED else SAFE_WEIGHT
        state[cell] = bits
        cell += 1
    block = ptr8(BLOCK)
    while cell:
        cell -= 1
        if faces[cell] < _BORDER:
            total = 0
            side = 9
            while side:
                side -= 1
                total += state[cell - _DIAGONAL + block[side]] & UNKNOWN
            if total and faces[cell] < _CLOSED:
                total += faces[cell] * (MINE_WEIGHT - SAFE_WEIGHT)
                state[cell] = NUMBER
            tally[cell] = total
        else:
            tally[cell] = 128  # nobody reads it, but the changes of a neighbour must fit


@micropython.viper
def select(listed: ptr16, grid: ptr8, mask: int, wanted: int) -> int:
    """List the cells whose byte in a grid, masked, is the wanted one. Returns how many."""
    cell = _DIAGONAL
    count = 0
    while cell < _GRID_SIZE - _DIAGONAL:
        if grid[cell] & mask == wanted:
            listed[count] = cell
            count += 1
        cell += 1
    return count


@micropython.viper
def add_around(tally: ptr8, cell: int, weight: int):
    """Add to the tally of every block that holds this cell."""
    block = ptr8(BLOCK)
    side = 9
    while side:
        side -= 1
        near = cell - _DIAGONAL + block[side]
        tally[near] = tally[near] + weight & 255


@micropython.viper
def find_partner(state: ptr8, tally: ptr8, number: int, after: int) -> int:
    """The first number beyond cell `after` that decides a cell together with this one, or 0.

    If the cells that two numbers share are as many as the safe cells of one plus the mines of the
    other, then those are all in there. So the rest of the first's cells are mines, and the rest
    of the second's are safe. The result is negative if the partner has no such cell of its own.
    """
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


@micropython.viper
def play_out(workspace: object, changed: ptr16, ready: ptr16, opening: int, steps: int) -> int:
    """Decide cells until logic is stuck or the steps are used up, and return the steps left.

    `opening` is the first dig, or 0 to carry on. `changed` is a stack of the numbers that changed
    since they were last looked at. Its height is in `changed[0]`, so logic is stuck when that is 0.
    Numbers that decide their cells alone are cheaper and go first, on the stack `ready`, which is
    empty again when this returns.
    """
    states = workspace.state
    tallies = workspace.tally
    state = ptr8(states)
    tally = ptr8(tallies)
    block = ptr8(BLOCK)
    partner_of = find_partner
    waiting = changed[0]
    ready[0] = opening
    decisive = 1 if opening else 0
    while decisive or (waiting and steps > 0):
        spared = -99  # the cells around this one stay unknown
        if decisive:
            decisive -= 1
            centre = ready[decisive]
        else:
            centre = changed[waiting]
            if state[centre] & NUMBER == 0:
                centre = 0
            elif tally[centre] > 15 and tally[centre] & 15:
                steps -= _PAIR_STEPS
                spared = centre
                centre = int(partner_of(states, tallies, centre, 0))
                if centre < 0:
                    near = spared
                    spared = 0 - centre
                    centre = near
            else:
                state[centre] = state[centre] ^ NUMBER
            if centre == 0:
                near = changed[waiting]
                state[near] = state[near] ^ WAITING
                waiting -= 1
                continue
        outer = 9
        while outer:
            outer -= 1
            cell = centre - _DIAGONAL + block[outer]
            weight = state[cell] & UNKNOWN
            if weight == 0:
                continue
            near = cell + _DIAGONAL - spared
            if 0 <= near <= 2 * _DIAGONAL and near & (_STRIDE - 1) <= 2:
                continue
            steps -= 1
            state[cell] = state[cell] ^ weight | (0 if state[cell] & MINED else NUMBER)
            side = 9
            while side:
                side -= 1
                near = cell - _DIAGONAL + block[side]
                left = tally[near] - weight
                tally[near] = left
                bits = state[near]
                if bits & NUMBER:
                    if left < 16 or left & 15 == 0:
                        state[near] = bits ^ NUMBER
                        if left:
                            ready[decisive] = near
                            decisive += 1
                    elif bits & WAITING == 0:
                        state[near] = bits | WAITING
                        waiting += 1
                        changed[waiting] = near
    changed[0] = waiting
    return steps
