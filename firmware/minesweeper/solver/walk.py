"""Follows a supposition from number to number until one breaks, as a person would."""

from minesweeper.core.cells import NEIGHBOURS
from minesweeper.core.viper import const
from minesweeper.solver import advice
from minesweeper.solver.advice import Deduction
from minesweeper.solver.kernels import MINE_WEIGHT, NUMBER, SAFE_WEIGHT, UNKNOWN
from minesweeper.solver.pace import within

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from minesweeper.solver.knowledge import Knowledge
    from minesweeper.solver.pace import Work


class Walker:
    """It reasons only from `numbers`, and tries the first of them first."""

    def __init__(self, known: "Knowledge", numbers: "Sequence[int]") -> None:
        self._known = known
        self._numbers = numbers
        self._decided: list[int] = []

    def refute(self, cell: int, is_mine: bool, depth: int, budget: int) -> "Work[list[Deduction]]":
        """A walk that shows this supposition to fail, or none. It leaves the knowledge as it was.

        `depth` is how many further suppositions may lie one inside another.
        """
        walk = yield from within(budget, self._follow(cell, is_mine, depth))
        self._undo_to(0)
        return walk or []

    def _follow(self, cell: int, is_mine: bool, depth: int) -> "Work[list[Deduction]]":
        start = len(self._decided)
        walk = []
        broken = 0
        step: "Deduction | None" = Deduction(advice.SUPPOSED, (), (cell,), is_mine)
        while step:
            walk.append(step)
            broken = self._make(step)
            if broken:
                walk.append(Deduction(advice.NUMBER_IS_BROKEN, (broken,), (), step.is_mine))
                break
            yield 4 + len(self._numbers) // 4
            step = self._by_one_number() or (yield from self._by_a_pair())
            if depth and not step:
                step = yield from self._by_cases(depth - 1)
        self._undo_to(start)
        return _trimmed(walk) if broken else []

    def _make(self, step: Deduction) -> int:
        """Decide its cells. Returns a number that cannot bear one of them, or 0."""
        known = self._known
        for cell in step.cells:
            if number := broken_by(known, cell, step.is_mine):
                return number
            self._decided.append(cell)
            known.decide((cell,), MINE_WEIGHT if step.is_mine else SAFE_WEIGHT)
        return 0

    def _undo_to(self, count: int) -> None:
        while len(self._decided) > count:
            self._known.undecide(self._decided.pop())

    def _by_one_number(self) -> "Deduction | None":
        for number in self._numbers:
            tally = self._known.tally[number]
            if tally and (tally < MINE_WEIGHT or tally % MINE_WEIGHT == 0):
                is_mine = tally >= MINE_WEIGHT
                reason = advice.NUMBER_HAS_NO_CHOICE if is_mine else advice.NUMBER_IS_FULL
                return Deduction(reason, (number,), self._known.around(number, UNKNOWN), is_mine)
        return None

    def _by_a_pair(self) -> "Work[Deduction | None]":
        known = self._known
        for number in self._numbers:
            for first, second in known.pairs_with(number, 0):
                safe = known.own_cells(second, first)
                cells = safe or known.own_cells(first, second)
                step = Deduction(advice.PAIR_OF_NUMBERS, (first, second), cells, not safe)
                step.shared = known.tally[second] // MINE_WEIGHT
                return step
            yield 3
        return None

    def _by_cases(self, depth: int) -> "Work[Deduction | None]":
        """Find a cell for which one case fails, which leaves the other."""
        tried = []
        for number in self._numbers:
            for cell in self._known.around(number, UNKNOWN):
                for is_mine in () if cell in tried else (True, False):
                    case = yield from self._follow(cell, is_mine, depth)
                    if case:
                        numbers = numbers_in(case)
                        step = Deduction(advice.OTHER_CASE_FAILS, numbers, (cell,), not is_mine)
                        step.case = case
                        return step
                tried.append(cell)
        return None


def broken_by(known: "Knowledge", cell: int, is_mine: bool) -> int:
    """A number that cannot bear this unknown cell's being a mine, or being safe. 0 for none."""
    for number in known.around(cell, NUMBER):
        tally = known.tally[number]
        if not (tally // MINE_WEIGHT if is_mine else tally % MINE_WEIGHT):
            return number
    return 0


def numbers_in(walk: "Sequence[Deduction]") -> list[int]:
    numbers: list[int] = []
    for step in walk:
        numbers += [number for number in step.numbers if number not in numbers]
    return numbers


def _trimmed(walk: list[Deduction]) -> list[Deduction]:
    """Without the deductions that the broken number does not hang on."""
    kept = walk[-1:]
    for step in walk[-2:0:-1]:
        if any([_leans_on(later, step) for later in kept]):
            kept.append(step)
    return walk[:1] + kept[::-1]


def _leans_on(later: Deduction, earlier: Deduction) -> bool:
    # A number is filled or overfilled only by mines, and is left short of room only by safe cells.
    if later.reason == advice.NUMBER_IS_BROKEN:
        matters = earlier.is_mine == later.is_mine
    else:
        matters = later.reason >= advice.PAIR_OF_NUMBERS or earlier.is_mine != later.is_mine
    return matters and any(
        [cell - number in NEIGHBOURS for cell in earlier.cells for number in later.numbers]
    )
