"""Count the layouts of mines along a row of steps, without listing them.

Two half-made layouts are alike if they have used as many mines, and leave each unfinished number
needing as many. That is a state, packed into one integer: the mines in its low bits, and above
them a field for each unfinished number. A layer holds every state that can follow some steps,
with the count of layouts that reach it. It is all whole numbers, so every machine agrees.
"""

from minesweeper.core.viper import const
from minesweeper.solver.pace import TooHard

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import TypeAlias

    from minesweeper.solver.pace import Work

    # The ways to put 0, 1, 2... mines there; the needs of the numbers that begin there; what each
    # mine adds to a state; and for each number, its field's shift and mask, and how many of
    # its cells come later.
    Step: TypeAlias = tuple[Sequence[int], int, int, Sequence[tuple[int, int, int]]]
    Layer: TypeAlias = dict[int, int]
    Shares: TypeAlias = dict[int, int]  # of all layouts. Only what is impossible has no entry

MINES_BITS = const(10)
WHOLE = const(1 << 26)  # the share that is every layout

_WIDEST = const(167)  # states in a layer, which is one block of the heap and one slice of work
_MOST_KEPT = const(350)  # states in all
_STEP_TICKS = const(5)


def _choices(state: int, step: "Step") -> range:
    """The counts of mines here that overfill no number, and leave each room for what it needs."""
    ways, opening, _, limits = step
    state += opening
    fewest = 0
    most = len(ways) - 1
    for shift, mask, room in limits:
        need = state >> shift & mask
        if need < most:
            most = need
        if need - room > fewest:
            fewest = need - room
    return range(fewest, most + 1)


def advance(layer: "Layer", step: "Step") -> "Layer":
    """The layer after one more step."""
    ways, opening, change, _ = step
    after: "Layer" = {}
    for state in layer:
        for mines in _choices(state, step):
            if ways[mines]:
                if len(after) == _WIDEST:
                    raise TooHard
                reached = state + opening + mines * change
                after[reached] = after.get(reached, 0) + layer[state] * ways[mines]
    return after


def count(step_at: "Callable[[int], Step]", places: "Sequence[int]") -> "Work[list[Layer]]":
    """The latest layers, as many as fit in memory. The last has the layouts by count of mines."""
    layers = [{0: 1}]
    kept = 1
    for place in places:
        layers.append(advance(layers[-1], step_at(place)))
        kept += len(layers[-1])
        while kept > _MOST_KEPT and len(layers) > 2:
            kept -= len(layers.pop(0))
        yield _STEP_TICKS + len(layers[-1])
    return layers


def share_out(
    step_at: "Callable[[int], Step]",
    places: "Sequence[int]",
    layers: "list[Layer]",
    shares: "Shares",
    report: "Callable[[int, Shares], None]",
) -> "Work[None]":
    """Report for each place what share of the layouts has each count of mines there.

    `shares` are those of the last layer's states, and are handed back from layer to layer. That
    uses up `layers`, and any that are missing are counted again.
    """
    for end in range(len(places) - 1, -1, -1):
        if len(layers) < 2:
            layers = yield from count(step_at, places[: end + 1])
        after = layers.pop()
        shares, by_mines = _retreat(layers[-1], after, shares, step_at(places[end]))
        report(places[end], by_mines)
        yield 2 * (_STEP_TICKS + len(layers[-1]))


def _retreat(
    layer: "Layer", after: "Layer", shares: "Shares", step: "Step"
) -> "tuple[Shares, Shares]":
    """Split each state's share among the states that led to it, by the layouts that each sent."""
    ways, opening, change, _ = step
    before: "Shares" = {}
    by_mines: "Shares" = {}
    for state in layer:
        for mines in _choices(state, step):
            reached = state + opening + mines * change
            if reached in shares and ways[mines]:
                share = shares[reached] * (layer[state] * ways[mines]) // after[reached]
                before[state] = before.get(state, 0) + share
                by_mines[mines] = by_mines.get(mines, 0) + share
    return before, by_mines
