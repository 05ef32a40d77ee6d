"""The chance of a mine under every closed cell, from the numbers and the count of mines.

Each stretch of the frontier is counted alone. One more sweep, with a whole stretch for each step,
ties them to each other and to the inland cells, which touch no number. Flags are not evidence.
"""

from array import array

from minesweeper.core.cells import cell_at
from minesweeper.core.viper import const
from minesweeper.solver import frontier, rules, sweep
from minesweeper.solver.knowledge import MINE_WEIGHT, MINED, NUMBER, TALLY, UNKNOWN
from minesweeper.solver.pace import TooHard, in_slices, within

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from minesweeper.solver.pace import Job, Work
    from minesweeper.solver.sweep import Layer, Shares, Step

CERTAIN = const(10_000)

_COUNTING_BUDGET = const(12_000)
_ESTIMATE_ROUNDS = const(2)


class Odds:
    """`chances[cell]` is out of CERTAIN, and is 0 or CERTAIN only where that is proven.

    An open cell has 0. Unless `exact`, the other chances are estimates.
    """

    def __init__(self, width: int, height: int) -> None:
        self.chances = array("H", bytes(2 * cell_at(width, height - 1)))
        self.exact = True

    def percent(self, cell: int) -> int:
        return percent(self.chances[cell])


def percent(chance: int) -> int:
    """A whole percent, which is 0 or 100 only for a certainty."""
    rounded = (100 * chance + CERTAIN // 2) // CERTAIN
    return min(max(rounded, 1), 99) if 0 < chance < CERTAIN else rounded


def find_odds(faces: bytearray, width: int, height: int, mines: int) -> "Job[Odds]":
    """The odds of a game under way. It yields between slices of work."""
    return in_slices(work_out(faces, width, height, mines))


def work_out(faces: bytearray, width: int, height: int, mines: int) -> "Work[Odds]":
    yield from rules.begin(faces)
    yield from rules.settle()
    return (yield from weigh(width, height, mines))


def weigh(width: int, height: int, mines: int) -> "Work[Odds]":
    """The odds of the position in STATE."""
    odds = Odds(width, height)
    mines -= frontier.fill(odds.chances, MINED, CERTAIN)
    numbers = rules.listed(NUMBER)
    yield 15
    if not (yield from within(_COUNTING_BUDGET, _count(odds.chances, numbers, mines))):
        odds.exact = False
        yield from _estimate(odds.chances, numbers, mines)
    return odds


def _count(chances: "array[int]", numbers: "Sequence[int]", mines: int) -> "Work[bool]":
    stretches = yield from frontier.line_up(numbers)
    # Only the last one's layers are kept, so let it be the longest. MicroPython's sort is unstable.
    stretches.sort(key=lambda stretch: (len(stretch), stretch[0]))
    layers: "list[Layer]" = []
    steps: "list[Step]" = []
    fewest = []
    for stretch in stretches:
        layers.clear()  # before the next ones take room
        layers = yield from sweep.count(frontier.step_at, stretch)
        layouts = layers[-1]
        if not layouts:
            return False
        fewest.append(min(layouts))
        ways = [layouts.get(used, 0) for used in range(min(layouts), max(layouts) + 1)]
        # A factor that every layout has changes no share, and would make the counts large.
        steps.append((ways if len(ways) > 1 else [1], 0, 1, ()))
    mines -= sum(fewest)

    inland = frontier.count_inland()
    joint = yield from sweep.count(lambda at: steps[at], range(len(steps)))
    shares = _with_inland(joint[-1], mines, inland)
    left = {mines - used: shares[used] for used in shares}
    frontier.fill(chances, UNKNOWN, _chance(left, inland))

    def note_stretch(index: int, shares: "Shares") -> None:
        totals.append({fewest[index] + extra: shares[extra] for extra in shares})

    def note_group(leader: int, shares: "Shares") -> None:
        cells = frontier.group_of(leader)
        chance = _chance(shares, len(cells))
        for cell in cells:
            chances[cell] = chance

    totals: "list[Shares]" = []
    yield from sweep.share_out(lambda at: steps[at], range(len(steps)), joint, shares, note_stretch)
    for shares in totals:  # which has the last stretch first
        yield from sweep.share_out(frontier.step_at, stretches.pop(), layers, shares, note_group)
    return True


def _with_inland(layouts: "Layer", mines: int, inland: int) -> "Shares":
    """The share of each count of mines on the frontier, given the ways to lay the rest inland."""
    rests = range(max(0, mines - max(layouts)), min(inland, mines) + 1)
    # Only the ratios of the binomials matter. This start lets every step divide exactly.
    ways = 1
    for rest in rests[1:]:
        ways *= rest
    weights = {}
    for rest in rests:
        if mines - rest in layouts:
            weights[mines - rest] = ways * layouts[mines - rest]
        ways = ways * (inland - rest) // (rest + 1)
    if not weights:
        raise TooHard  # no layout fits, so these faces are not those of a game
    total = sum(weights.values())
    return {used: weights[used] * sweep.WHOLE // total for used in weights}


def _chance(shares: "Shares", cells: int) -> int:
    """The chance for each of some alike cells, from the shares of each count of mines in them."""
    if max(shares) == 0:
        return 0
    if min(shares) == cells:
        return CERTAIN
    mines = 0
    for count in shares:
        mines += count * shares[count]
    return _uncertain((CERTAIN * mines // cells + sweep.WHOLE // 2) // sweep.WHOLE)


def _uncertain(chance: int) -> int:
    return min(max(chance, 1), CERTAIN - 1)


def _estimate(chances: "array[int]", numbers: "Sequence[int]", mines: int) -> "Work[None]":
    """Spread the mines evenly, then scale each number's cells in turn to hold what it needs."""
    unknown = frontier.fill(chances, UNKNOWN, 0)
    frontier.fill(chances, UNKNOWN, _uncertain(CERTAIN * mines // max(unknown, 1)))
    for _ in range(_ESTIMATE_ROUNDS):
        for number in numbers:
            cells = rules.around(number, UNKNOWN)
            need = TALLY[number] // MINE_WEIGHT * CERTAIN
            held = sum([chances[cell] for cell in cells])
            for cell in cells:
                chances[cell] = min(chances[cell] * need // held + 1, CERTAIN - 1)
            yield 5
