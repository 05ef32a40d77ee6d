"""The chance of a mine under every closed cell, from the numbers and the count of mines.

Each stretch of the frontier is counted alone. The count of mines then ties the stretches to each
other and to the inland cells, which touch no number. Flags are not evidence.
"""

from array import array
from struct import pack_into

from minesweeper.core.viper import const
from minesweeper.solver.advice import CERTAIN, Odds
from minesweeper.solver.frontier import Frontier
from minesweeper.solver.kernels import MINE_WEIGHT, MINED, NUMBER, SAFE_WEIGHT, UNKNOWN
from minesweeper.solver.knowledge import Knowledge
from minesweeper.solver.pace import TooHard, in_slices, within
from minesweeper.solver.sweep import WHOLE, Layer, go_back
from minesweeper.solver.workspace import room_for_chances

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable

    from minesweeper.solver.pace import Job, Work
    from minesweeper.solver.workspace import Workspace

_COUNTING_BUDGET = const(12_000)
_MOST_TRACED = const(12_000)  # bytes of heap
_TRACE_OVERHEAD = const(28)  # what the heap adds to each
_ESTIMATE_ROUNDS = const(2)


def find_odds(workspace: "Workspace", faces: bytearray, mines: int) -> "Job[Odds]":
    """The odds of a position. The arguments are as for `Knowledge`."""
    return in_slices(workspace, lambda: work_out(Knowledge(workspace, faces, mines)))


def work_out(known: Knowledge) -> "Work[Odds]":
    yield from known.begin()
    yield from known.settle()
    return (yield from weigh(known))


def weigh(
    known: Knowledge, room: "array[int] | None" = None, may_skimp: bool = True
) -> "Work[Odds]":
    """The odds, given all that has been decided. `room` is from `room_for_chances`.

    With `may_skimp`, a full heap gets estimates. Without, it raises MemoryError.
    """
    odds = Odds(room or room_for_chances(known.faces))
    pack_into(f"{2 * len(odds.chances)}s", odds.chances, 0, b"")  # which zeroes it
    _fill(odds.chances, known.listed(MINED), CERTAIN)
    mines = known.mines - known.count(MINED)
    yield 15
    if not (yield from within(_COUNTING_BUDGET, _count(known, odds.chances, mines), may_skimp)):
        odds.exact = False
        yield from _estimate(known, odds.chances, mines)
    return odds


def _count(known: Knowledge, chances: "array[int]", mines: int) -> "Work[bool]":
    numbers = known.listed(NUMBER)
    frontier = Frontier(known, numbers)
    traces: list[bytearray] = []
    traced = 0
    stretches = []  # for each: its last layer, and how many traces came before its own
    together = [1]  # the ways to lay the fewest mines that the frontier needs, one more, and so on
    for number in numbers:
        if frontier.is_waiting(number):
            layer = Layer()
            stretches.append((layer, len(traces)))
            for step in frontier.stretch(number):
                traces.append(layer.advance(step))
                traced += _TRACE_OVERHEAD + len(traces[-1])
                if traced > _MOST_TRACED or not layer.states:
                    return False
                yield 10 + len(traces[-1]) // 2
            mines -= min(layer.states)
            together = _multiplied(together, _ways(layer))
            yield len(together) * len(layer.states) // 4

    inland = known.count(SAFE_WEIGHT) - len(frontier.cells)
    weights = _inland_ways(len(together), mines, inland)
    shares = _shares([ways * weights[extra] for extra, ways in enumerate(together)])
    _fill(chances, known.unknown_at_once(), _chance(shares, inland, mines, -1))
    yield 25

    end = len(frontier.cells)
    while stretches:
        layer, first = stretches.pop()
        shares = _end_shares(layer, together, weights)
        yield len(together) * len(layer.states) // 2
        while len(traces) > first:
            size = frontier.sizes[len(traces) - 1]
            shares, by_mines = go_back(traces.pop(), shares, size)
            _fill(chances, frontier.cells[end - size : end], _chance(by_mines, size, 0, 1))
            end -= size
            yield 4 + len(shares) // 3
    return True


def _ways(layer: Layer) -> list[int]:
    """A stretch's layouts with its fewest mines, with one more, and so on."""
    if len(layer.states) == 1:
        return [1]  # a factor that every layout has changes no share, and makes the counts large
    fewest = min(layer.states)
    ways = [0] * (max(layer.states) + 1 - fewest)
    for at, mines in enumerate(layer.states):
        ways[mines - fewest] = layer.counts[at]
    return ways


def _multiplied(first: list[int], second: list[int]) -> list[int]:
    """The ways of two parts together. They multiply as polynomials do."""
    product = [0] * (len(first) + len(second) - 1)
    for extra, ways in enumerate(second):
        for at in range(len(first)):
            product[at + extra] += first[at] * ways
    return product


def _end_shares(layer: Layer, together: list[int], weights: list[int]) -> list[int]:
    """The share of all layouts that each last state of a stretch has."""
    if len(layer.states) == 1:
        return [WHOLE]
    ways = _ways(layer)
    others: list[int] = []  # the ways of all the other stretches: `together` divided by `ways`
    for at in range(len(together) + 1 - len(ways)):
        rest = together[at]
        for extra in range(1, min(at + 1, len(ways))):
            rest -= ways[extra] * others[at - extra]
        others.append(rest // ways[0])
    layouts = []
    for mines in layer.states:
        extra = mines - min(layer.states)
        rest = 0
        for at in range(len(others)):
            rest += others[at] * weights[at + extra]
        layouts.append(ways[extra] * rest)
    return _shares(layouts)


def _inland_ways(count: int, mines: int, inland: int) -> list[int]:
    """The ways to lay these mines inland, then one fewer, and so on. Only their ratios matter."""
    rests = range(max(0, mines + 1 - count), min(inland, mines) + 1)
    ways = 1
    for rest in rests[1:]:  # this start lets every step below divide exactly
        ways *= rest
    weights = [0] * count
    for rest in rests:
        weights[mines - rest] = ways
        ways = ways * (inland - rest) // (rest + 1)
    return weights


def _shares(layouts: list[int]) -> list[int]:
    total = sum(layouts)
    if not total:
        raise TooHard  # no layout fits, so these faces are not those of a game
    return [count and (count * WHOLE // total or 1) for count in layouts]


def _chance(shares: list[int], cells: int, first: int, step: int) -> int:
    """The chance for each of some alike cells.

    `shares` are those of the layouts with `first` mines in them, with `first + step`, and so on.
    """
    mines = whole = 0
    for share in shares:
        mines += first * share
        whole += cells * share
        first += step
    if mines in (0, whole):
        return CERTAIN if mines else 0
    return _uncertain((CERTAIN * mines + whole // 2) // whole)


def _uncertain(chance: int) -> int:
    return min(max(chance, 1), CERTAIN - 1)


def _fill(chances: "array[int]", cells: "Iterable[int]", chance: int) -> None:
    for cell in cells:
        chances[cell] = chance


def _estimate(known: Knowledge, chances: "array[int]", mines: int) -> "Work[None]":
    """Spread the mines evenly, then scale each number's cells in turn to hold what it needs."""
    even = CERTAIN * mines // max(known.count(SAFE_WEIGHT), 1)
    _fill(chances, known.unknown_at_once(), _uncertain(even))
    for _ in range(_ESTIMATE_ROUNDS):
        for number in known.listed(NUMBER):
            cells = known.around(number, UNKNOWN)
            need = known.tally[number] // MINE_WEIGHT * CERTAIN
            held = sum([chances[cell] for cell in cells])
            for cell in cells:
                chances[cell] = min(chances[cell] * need // held + 1, CERTAIN - 1)
            yield 5
