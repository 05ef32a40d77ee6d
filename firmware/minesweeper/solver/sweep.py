"""Count the layouts of mines along a row of steps, without listing them.

Two half-made layouts are alike if they have used as many mines, and leave each unfinished number
needing as many. That is a state, packed into one integer: the mines in its low bits, and above
them a field for each unfinished number. A layer holds every state that can follow some steps,
with the count of layouts that reach it. It is all whole numbers, so every machine agrees.

Only the latest layer is kept. Each step leaves a trace, of about three bytes a state, which says
where each state came from. That is enough to go back, and find the odds at every step.
"""

from struct import pack, unpack_from

from minesweeper.core.viper import const
from minesweeper.solver.pace import TooHard

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import TypeAlias

    # The ways to put 0, 1, 2... mines there; the needs of the numbers that begin there; what each
    # mine adds to a state; and for each number, its field's shift and mask, and how many of
    # its cells come later.
    Step: TypeAlias = tuple[Sequence[int], int, int, Sequence[tuple[int, int, int]]]

MINES_BITS = const(10)
WHOLE = const(1 << 26)  # the share that is every layout. Only what is impossible has a share of 0

_WIDEST = const(167)  # states in a layer, which is one slice of work

# A trace begins with the width of the layer before. Then come two bytes for each state: the state
# before that first reached it, and the mines laid on the way. Last come the other ways in. Each
# has the same two bytes, the state reached, and the part of its layouts so far that came this way.
_OTHER_WAY = const("<BBBI")
_OTHER_WAY_BYTES = const(7)
_MOST_OTHER_WAYS = const(240)  # which keeps a trace under 2 KB


class Layer:
    """`counts[i]` layouts reach `states[i]`. After the last step, a state is a count of mines."""

    def __init__(self) -> None:
        self.states = [0]
        self.counts = [1]

    def advance(self, step: "Step") -> bytearray:
        """Become the layer after one more step, and return its trace."""
        ways, opening, change, limits = step
        fields = 0
        for shift, mask, _ in limits:
            fields |= mask << shift
        choices: dict[int, range] = {}  # most states agree on the few numbers that this step meets
        states: list[int] = []
        counts: list[int] = []
        # A hash table of each state's place in `states`, from 1. A dict would take new memory
        # again and again as it grew, which is slow on a full heap and fails on a broken-up one.
        slots = 1 + 2 * min(len(self.states) * len(ways), _WIDEST)
        places = bytearray(slots)
        trace = bytearray(slots)
        trace[0] = len(self.states)
        others = bytearray()
        width = 0
        for source in range(len(self.states)):
            state = self.states[source] + opening
            needs = state & fields
            if needs not in choices:
                choices[needs] = _choices(needs, step)
            for mines in choices[needs]:
                reached = state + mines * change
                count = self.counts[source] * ways[mines]
                slot = reached % slots
                while (place := places[slot] - 1) >= 0 and states[place] != reached:
                    slot = (slot + 1) % slots
                if place >= 0:
                    counts[place] += count
                    others += pack(_OTHER_WAY, source, mines, place, count * WHOLE // counts[place])
                    if len(others) == _MOST_OTHER_WAYS * _OTHER_WAY_BYTES:
                        raise TooHard
                else:
                    states.append(reached)
                    counts.append(count)
                    places[slot] = width = width + 1
                    trace[2 * width - 1] = source
                    trace[2 * width] = mines
                    if width == _WIDEST:
                        raise TooHard
        self.states = states
        self.counts = counts
        trace = trace[: 1 + 2 * width]
        return trace + others if others else trace


def _choices(needs: int, step: "Step") -> range:
    """The counts of mines here that overfill no number, and leave each room for what it needs."""
    fewest = 0
    most = len(step[0]) - 1
    for shift, mask, room in step[3]:
        need = needs >> shift & mask
        if need < most:
            most = need
        if need - room > fewest:
            fewest = need - room
    return range(fewest, most + 1)


def go_back(trace: bytearray, shares: list[int], size: int) -> tuple[list[int], list[int]]:
    """Hand each state's share of all layouts back to the states that it came from.

    Returns their shares, and the share of the layouts with each count of mines in the `size` cells
    of this step. It uses up `shares`.
    """
    before = [0] * trace[0]
    by_mines = [0] * (size + 1)
    for at in range(len(trace) - _OTHER_WAY_BYTES, 2 * len(shares), -_OTHER_WAY_BYTES):
        source, mines, place, part = unpack_from(_OTHER_WAY, trace, at)
        if shares[place]:
            share = shares[place] * part // WHOLE or 1
            shares[place] = shares[place] - share or 1
            before[source] += share
            by_mines[mines] += share
    at = 1
    for share in shares:
        before[trace[at]] += share
        by_mines[trace[at + 1]] += share
        at += 2
    return before, by_mines
