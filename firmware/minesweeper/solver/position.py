"""Finds what one number or a pair proves, and keeps the reasons, so that a hint can give them."""

from minesweeper.core.cells import CLOSED, FLAG, NEIGHBOURS
from minesweeper.core.viper import const
from minesweeper.solver import advice, rules
from minesweeper.solver.advice import Advice
from minesweeper.solver.knowledge import MINE_WEIGHT, MINED, NUMBER, STATE, TALLY, UNKNOWN

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from minesweeper.solver.pace import Work

# A safe cell's rank is its cost plus these, and the lowest wins.
_NEEDS_A_FLAG_FIRST = const(1)
NEEDS_A_PAIR = const(4)
_NO_RANK = const(999)

_MOST_GROUNDS = const(24)  # more marks would explain nothing


class Position:
    """The position in STATE, after `rules.begin`. `best` is the finest safe cell found so far."""

    def __init__(self, faces: bytearray, cost: "Callable[[int], int]") -> None:
        self.faces = faces
        self.cost = cost
        self.best: "Advice | None" = None
        self._rank = _NO_RANK
        self._pair_mines: dict[int, tuple[int, int, int]] = {}  # its turn, from 1, and the pair

    def search(self, good_enough: int) -> "Work[None]":
        """Prove mines until a safe cell ranks under `good_enough`, or no more can be."""
        numbers = rules.listed(NUMBER)
        pair_mines = self._pair_mines
        known = -1
        while known < len(pair_mines):
            known = len(pair_mines)
            for number in numbers:
                if 0 < TALLY[number] < MINE_WEIGHT:
                    self._offer(rules.around(number, UNKNOWN), (number,))
                    yield 4
            if self._rank < good_enough:
                return
            for number in numbers:
                if TALLY[number] >= MINE_WEIGHT:
                    for first, second in rules.pairs_with(number):
                        self._offer(rules.own_cells(second, first), (first, second))
                        mines = rules.own_cells(first, second)
                        turn = len(pair_mines) + 1
                        for cell in mines:
                            pair_mines[cell] = (turn, first, second)
                        rules.decide(mines, MINE_WEIGHT)
                        yield 8
                    yield 2

    def _offer(self, cells: list[int], proof: "Sequence[int]") -> None:
        pair = len(proof) == 2
        reason = advice.PAIR_OF_NUMBERS if pair else advice.NUMBER_IS_FULL
        for cell in cells:
            rank = self.cost(cell) + (NEEDS_A_PAIR if pair or self._pair_mines else 0)
            if rank < self._rank:
                rank += _NEEDS_A_FLAG_FIRST * self._lacks_a_flag(proof)
            if rank < self._rank:
                self._rank = rank
                self.best = self.explain(Advice(advice.SAFE, reason, cell, proof))

    def _lacks_a_flag(self, numbers: "Sequence[int]") -> bool:
        for number in numbers:
            for cell in rules.around(number, MINED):
                if self.faces[cell] != FLAG:
                    return True
        return False

    def explain(self, hint: Advice, turn: int = _NO_RANK) -> Advice:
        """Add the facts about a hint's numbers, as they stood before this turn's mines."""
        covers = []
        needs = []
        for number in hint.proof[:2]:
            closed = rules.around(number, UNKNOWN | MINED)
            cells = [cell for cell in closed if not self._was_proven(cell, turn)]
            covers.append(cells)
            needs.append(self.faces[number] - len(closed) + len(cells))
        hint.covers = covers
        hint.needs = needs
        hint.rests_on = [cell for cell in self.mines_used(hint) if self.faces[cell] != FLAG]
        return hint

    def mines_used(self, hint: Advice) -> list[int]:
        """The mines beside a hint's numbers that it takes as proven."""
        mines = []
        for number in hint.proof:
            for cell in rules.around(number, MINED):
                if cell not in mines and not any([cell in cells for cells in hint.covers]):
                    mines.append(cell)
        return mines

    def _was_proven(self, cell: int, turn: int) -> bool:
        return STATE[cell] == MINED and self._pair_mines.get(cell, (0,))[0] < turn

    def mine_hint(self, cell: int) -> Advice:
        """Why a cell that is a proven mine in STATE is one."""
        if cell in self._pair_mines:
            turn, first, second = self._pair_mines[cell]
            hint = Advice(advice.MINE, advice.PAIR_OF_NUMBERS, cell, (first, second))
            return self.explain(hint, turn)
        faces = self.faces
        # Of the numbers with no other choice, the smallest is the easiest to check.
        _, number = min(
            (faces[cell + step], cell + step)
            for step in NEIGHBOURS
            if faces[cell + step] < CLOSED and TALLY[cell + step] % MINE_WEIGHT == 0
        )
        return self.explain(Advice(advice.MINE, advice.NUMBER_HAS_NO_CHOICE, cell, (number,)), 0)

    def first_step(self, hint: Advice) -> Advice:
        """The hint itself, or else the first mine to flag on the way to it."""
        while hint.rests_on:
            hint = self.mine_hint(hint.rests_on[0])
        return hint

    def with_grounds(self, hint: Advice) -> "Work[Advice]":
        """Add the numbers that prove the unflagged mines which a hint rests on."""
        grounds: list[int] = []
        mines = list(hint.rests_on)
        for mine in mines:  # which grows
            if len(grounds) < _MOST_GROUNDS:
                reason = self.mine_hint(mine)
                grounds += [number for number in reason.proof if number not in grounds]
                mines += [cell for cell in reason.rests_on if cell not in mines]
                yield 12
        hint.rests_on = mines
        hint.grounds = grounds
        return hint
