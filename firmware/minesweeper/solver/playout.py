"""The dealer's viper kernel: play a board as far as one number or a pair of them can prove."""

from minesweeper.core.kernels import CELLS
from minesweeper.core.viper import const, micropython, ptr8, ptr16
from minesweeper.solver.knowledge import BLOCK, NOTES, STATE, TALLY, find_partner

# Viper folds only a module's own constants, so these repeat those of cells.py and knowledge.py.
_STRIDE = const(32)
_DIAGONAL = const(_STRIDE + 1)
_UNKNOWN = const(17)
_NUMBER = const(2)
_WAITING = const(4)
_MINED = const(32)

_PAIR_STEPS = const(2)


@micropython.viper
def play_out(opening: int, steps: int) -> int:
    """Decide cells until logic is stuck or the steps are used up, and return the steps left.

    `opening` is the first dig, or 0 to carry on. NOTES is a stack of the numbers that changed
    since they were last looked at, with its height in NOTES[0], so stuck means that is 0. Numbers
    that decide their cells alone are cheaper, and go first, on a stack in CELLS.
    """
    state = ptr8(STATE)
    tally = ptr8(TALLY)
    block = ptr8(BLOCK)
    ready = ptr16(CELLS)
    changed = ptr16(NOTES)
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
            if state[centre] & _NUMBER == 0:
                centre = 0
            elif tally[centre] > 15 and tally[centre] & 15:
                steps -= _PAIR_STEPS
                spared = centre
                centre = int(partner_of(centre, 0))
                if centre < 0:
                    near = spared
                    spared = 0 - centre
                    centre = near
            else:
                state[centre] = state[centre] ^ _NUMBER
            if centre == 0:
                near = changed[waiting]
                state[near] = state[near] ^ _WAITING
                waiting -= 1
                continue
        outer = 9
        while outer:
            outer -= 1
            cell = centre - _DIAGONAL + block[outer]
            weight = state[cell] & _UNKNOWN
            if weight == 0:
                continue
            near = cell + _DIAGONAL - spared
            if 0 <= near <= 2 * _DIAGONAL and near & (_STRIDE - 1) <= 2:
                continue
            steps -= 1
            state[cell] = state[cell] ^ weight | (0 if state[cell] & _MINED else _NUMBER)
            side = 9
            while side:
                side -= 1
                near = cell - _DIAGONAL + block[side]
                left = tally[near] - weight
                tally[near] = left
                bits = state[near]
                if bits & _NUMBER:
                    if left < 16 or left & 15 == 0:
                        state[near] = bits ^ _NUMBER
                        if left:
                            ready[decisive] = near
                            decisive += 1
                    elif bits & _WAITING == 0:
                        state[near] = bits | _WAITING
                        waiting += 1
                        changed[waiting] = near
    changed[0] = waiting
    return steps
