"""Proves cells, and keeps the reasons, so that a hint or a verdict can give them."""

from minesweeper.core.cells import CLOSED, FLAG, GRID_SIZE, NEIGHBOURS
from minesweeper.core.viper import const
from minesweeper.solver import advice
from minesweeper.solver.advice import CERTAIN, MINE, SAFE, Advice
from minesweeper.solver.kernels import MINE_WEIGHT, MINED, NUMBER, SAFE_WEIGHT, UNKNOWN

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from minesweeper.solver.knowledge import Knowledge
    from minesweeper.solver.pace import Work

# A safe cell's rank is its cost plus these, and the lowest wins.
_NEEDS_A_FLAG_FIRST = const(1)
NEEDS_A_PAIR = const(4)
_NO_RANK = const(999)

FEW_MINES = const(8)  # more than this many without flags are too many to point out
_MOST_TRIED = const(6)  # cells, for the shortest of the long proofs


class Reasons:
    """`known` must have just begun. `cost(cell)` says how much a cell is to be avoided.

    `best` is the finest safe cell that `search` has found.
    """

    def __init__(self, known: "Knowledge", cost: "Callable[[int], int]") -> None:
        self.known = known
        self.cost = cost
        self.best: "Advice | None" = None
        self._rank = _NO_RANK
        self._pair_mines: dict[int, tuple[int, int, int]] = {}  # its turn, from 1, and the pair

    def search(self, good_enough: int) -> "Work[None]":
        """Prove mines until a safe cell ranks under `good_enough`, or no more can be."""
        known = self.known
        tally = known.tally
        numbers = known.listed(NUMBER)
        pair_mines = self._pair_mines
        found = -1
        while found < len(pair_mines):
            found = len(pair_mines)
            for number in numbers:
                if 0 < tally[number] < MINE_WEIGHT:
                    self._offer(known.around(number, UNKNOWN), (number,))
                    yield 4
            if self._rank < good_enough:
                return
            for number in numbers:
                if tally[number] >= MINE_WEIGHT:
                    for first, second in known.pairs_with(number, number):
                        self._offer(known.own_cells(second, first), (first, second))
                        mines = known.own_cells(first, second)
                        turn = len(pair_mines) + 1
                        for cell in mines:
                            pair_mines[cell] = (turn, first, second)
                        known.decide(mines, MINE_WEIGHT)
                        yield 8
                    yield 2

    def mine_hint(self, cell: int) -> Advice:
        """Why a mine that has been decided is one."""
        if cell in self._pair_mines:
            turn, first, second = self._pair_mines[cell]
            return self._explain(Advice(MINE, advice.PAIR_OF_NUMBERS, cell, (first, second)), turn)
        faces = self.known.faces
        # Of the numbers with no other choice, the smallest is the easiest to check.
        _, number = min(
            (faces[cell + step], cell + step)
            for step in NEIGHBOURS
            if faces[cell + step] < CLOSED and self.known.tally[cell + step] % MINE_WEIGHT == 0
        )
        return self._explain(Advice(MINE, advice.NUMBER_HAS_NO_CHOICE, cell, (number,)), 0)

    def by_the_odds(self, kind: int, chances: "Sequence[int]") -> "Work[Advice | None]":
        """A hint of this kind about an unknown cell whose chance is certain, if there is one."""
        chance = CERTAIN if kind == MINE else 0
        ranked: list[int] = []
        yield self.known.count(SAFE_WEIGHT) // 8
        for cell in self.known.unknown():  # a mine with a flag is no news
            if chances[cell] == chance and (kind == SAFE or self.known.faces[cell] != FLAG):
                ranked = sorted(ranked + [self.cost(cell) * GRID_SIZE + cell])[:_MOST_TRIED]
                yield 2
        # A shorter proof is worth a little more cost, but not as much as a wrong flag saves.
        cells = [at % GRID_SIZE for at in ranked if at < ranked[0] + 3 * NEEDS_A_PAIR * GRID_SIZE]
        return (yield from self.long_hint(kind, cells)) if cells else None

    def long_hint(self, kind: int, cells: "Sequence[int]") -> "Work[Advice]":
        """As `prove` gives it, with the mines that it rests on."""
        from minesweeper.solver.proof import prove  # few hints need it

        hint = yield from prove(self.known, kind, cells)
        by_count = hint.reason == advice.COUNT_OF_MINES
        if by_count and len(self.strays()) <= FEW_MINES:
            hint.rests_on = self.strays()  # so that the player can count them all
        elif hint.apart or not by_count:
            hint.rests_on = self._unflagged(self.mines_used(hint))
        yield 4 * len(hint.proof)
        return hint

    def strays(self) -> list[int]:
        """The proven mines that have no flag."""
        return self._unflagged(self.known.listed(MINED))

    def mines_used(self, hint: Advice) -> list[int]:
        """The mines beside a hint's numbers that it takes as proven."""
        mines = []
        for number in hint.proof:
            for cell in self.known.around(number, MINED):
                if cell not in mines and not any([cell in cells for cells in hint.covers]):
                    mines.append(cell)
        return mines

    def first_step(self, hint: Advice) -> Advice:
        """The hint itself, or else the first mine to flag on the way to it."""
        while hint.rests_on:
            hint = self.mine_hint(hint.rests_on[0])
        return hint

    def with_grounds(self, hint: Advice) -> "Work[Advice]":
        """Add the proofs of the mines that a hint rests on, and of those that they rest on."""
        grounds: list[tuple[int, int, Advice]] = []
        mines = list(hint.rests_on)
        for mine in mines:  # which grows
            if not any([mine in ground.cells for _, _, ground in grounds]):
                ground = self.mine_hint(mine)
                grounds.append((self._pair_mines.get(mine, (0,))[0], mine, ground))
                mines += [cell for cell in ground.rests_on if cell not in mines]
                yield 12
        hint.rests_on = mines
        hint.grounds = [ground for _, _, ground in sorted(grounds)]
        return hint

    def _offer(self, cells: list[int], proof: "Sequence[int]") -> None:
        pair = len(proof) == 2
        reason = advice.PAIR_OF_NUMBERS if pair else advice.NUMBER_IS_FULL
        for cell in cells:
            rank = self.cost(cell) + (NEEDS_A_PAIR if pair or self._pair_mines else 0)
            if rank < self._rank:
                rank += _NEEDS_A_FLAG_FIRST * self._lacks_a_flag(proof)
            if rank < self._rank:
                self._rank = rank
                self.best = self._explain(Advice(SAFE, reason, cell, proof), _NO_RANK)

    def _lacks_a_flag(self, numbers: "Sequence[int]") -> bool:
        return any([self._unflagged(self.known.around(number, MINED)) for number in numbers])

    def _unflagged(self, cells: "Sequence[int]") -> list[int]:
        faces = self.known.faces
        return [cell for cell in cells if faces[cell] != FLAG]

    def _explain(self, hint: Advice, turn: int) -> Advice:
        """Add the facts about one number or a pair, as they stood before this turn's mines."""
        covers = []
        needs = []
        for number in hint.proof:
            closed = self.known.around(number, UNKNOWN | MINED)
            cells = [cell for cell in closed if not self._was_proven(cell, turn)]
            covers.append(cells)
            needs.append(self.known.faces[number] - len(closed) + len(cells))
        hint.covers = covers
        hint.needs = needs
        hint.cells = covers[0]
        if len(covers) > 1:
            own, other = covers if hint.kind == MINE else covers[::-1]
            hint.cells = [cell for cell in own if cell not in other]
        hint.rests_on = self._unflagged(self.mines_used(hint))
        return hint

    def _was_proven(self, cell: int, turn: int) -> bool:
        return self.known.state[cell] == MINED and self._pair_mines.get(cell, (0,))[0] < turn
