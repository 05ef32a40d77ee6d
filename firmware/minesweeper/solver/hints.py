"""Hints that explain themselves, and the verdict on a loss. Both see only the faces.

A hint aims at progress: it finds the safe cell with the simplest proof, and if that proof rests
on a mine the player has not flagged, it offers that mine first. Flags choose among the things
that are proven. They never prove anything.
"""

from minesweeper.core.kernels import CELLS
from minesweeper.core.viper import const
from minesweeper.solver import advice
from minesweeper.solver.advice import MINE, NO_ANSWER, NOTHING_CERTAIN, SAFE, WRONG_FLAG, Advice
from minesweeper.solver.knowledge import (
    BLOCK,
    STATE,
    TALLY,
    USER,
    add_around,
    find_partner,
    load,
    select,
)
from minesweeper.solver.prover import Prover

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator, Sequence

    from minesweeper.core.game import Game

_CLOSED = const(9)
_FLAG = const(10)
_QUESTION = const(11)
_EXPLODED = const(13)
_SAFE_WEIGHT = const(1)
_MINE_WEIGHT = const(16)
_NUMBER = const(2)
_MINE_BIT = const(32)

# Sets of faces, a bit for each.
_ANY = const(0xFFFF)
_FLAGGED = const(1 << _FLAG)

# Someone who leaves more plain mines than this unflagged plays without flags, and is not helped
# by hearing of them.
_FEW_MINES = const(8)
_LONGEST_PROOF = const(24)
_STEPS_PER_NUMBER = const(20)

# A safe cell's rank is a sum of these, and the lowest wins.
_NEEDS_A_FLAG_FIRST = const(1)
_QUESTIONED = const(2)
_NEEDS_A_PAIR = const(4)
_UNFLAGGED = const(8)
_NO_RANK = const(16)


def find_hint(
    faces: bytearray, width: int, height: int, mines: int
) -> "Generator[None, None, Advice]":
    """The most useful thing that is certain. It yields between slices of work."""
    yield
    closed = select(faces, 252, 8) - select(faces, 255, 8)  # the faces 9 to 11
    if closed == width * height:
        return Advice(NOTHING_CERTAIN, advice.FIRST_DIG_IS_SAFE)
    if closed == mines or select(faces, 255, _EXPLODED):
        return Advice(NOTHING_CERTAIN, advice.GAME_OVER)
    return _Position(faces, mines).advise(select(faces, 255, _FLAG) < mines)


def judge_loss(game: "Game") -> "Generator[None, None, Advice]":
    """Whether a safe move existed just before the fatal one. It yields as `find_hint` does."""
    yield
    if not game.fatal:
        raise ValueError("the game is not lost")
    faces = game.faces_before_loss
    position = _Position(faces, game.mines)
    hint = position.safe_cell()
    if hint:
        return Advice(SAFE, advice.MISSED_A_SAFE_CELL, hint.cell, position.whole_proof(hint))
    prover = position.prover
    if prover.unsure:
        return Advice(NO_ANSWER, advice.TOO_TANGLED_TO_JUDGE)
    # A chord digs several cells, so look at those that went off.
    for offset in BLOCK:
        cell = game.fatal - 33 + offset
        if game.faces[cell] == _EXPLODED and (STATE[cell] & _MINE_BIT or prover.is_mine(cell)):
            return Advice(NOTHING_CERTAIN, advice.DUG_A_PROVEN_MINE)
    return Advice(NOTHING_CERTAIN, advice.HAD_TO_GUESS)


class _Position:
    """Works out mines by one number and by pairs, and remembers the best safe cell it passes."""

    def __init__(self, faces: bytearray, mines: int) -> None:
        self.faces = faces
        self.best: Advice | None = None
        self.rank = _NO_RANK
        self.pair_mines: dict[int, Advice] = {}
        USER[0] = 0
        load(faces, 0)
        count = select(STATE, _NUMBER, _NUMBER)
        for index in range(count):
            if TALLY[CELLS[index]] & 15 == 0:
                for offset in BLOCK:
                    _prove_mine(CELLS[index] - 33 + offset)
        rounds = 1
        while self._round(count, _NEEDS_A_PAIR if rounds > 1 else 0) and not self.best:
            rounds += 1
        # The budget never stops these rules: every no-guess board must yield to them.
        steps = rounds * count * _STEPS_PER_NUMBER
        self.prover = Prover(faces, mines - select(STATE, _MINE_BIT, _MINE_BIT), steps)

    def _round(self, count: int, level: int) -> bool:
        """Try each number, then each pair. Returns whether that found a new mine."""
        for index in range(count):
            number = CELLS[index]
            if 0 < TALLY[number] < 16:
                self._offer(number, 0, level)
        known = len(self.pair_mines)
        for index in range(count):
            number = partner = CELLS[index]
            while TALLY[number] > 15:
                partner = abs(find_partner(number, partner))
                if not partner:
                    break
                self._use_pair(number, partner)
        return len(self.pair_mines) > known

    def _use_pair(self, first: int, second: int) -> None:
        shared = 0
        for offset in BLOCK:
            cell = first - 33 + offset
            if STATE[cell] & _SAFE_WEIGHT and _touch(cell, second):
                shared += 1
        if shared != (TALLY[first] & 15) + (TALLY[second] >> 4):
            first, second = second, first
        # The first number must put enough mines in the shared cells to fill the second.
        if TALLY[second] < 16:
            return
        self._offer(second, first, _NEEDS_A_PAIR)
        for offset in BLOCK:
            cell = first - 33 + offset
            if STATE[cell] & _SAFE_WEIGHT and not _touch(cell, second):
                self.pair_mines[cell] = self._hint(
                    MINE, advice.NUMBER_CANNOT_SHARE, cell, (first, second)
                )
                _prove_mine(cell)

    def _offer(self, full: int, filler: int, level: int) -> None:
        """Weigh the cells of a number that has its mines, or gets them all from a `filler`."""
        faces = self.faces
        for offset in BLOCK:
            cell = full - 33 + offset
            if not STATE[cell] & _SAFE_WEIGHT or (filler and _touch(cell, filler)):
                continue
            rank = level + (_UNFLAGGED + _QUESTIONED, 0, _UNFLAGGED)[_QUESTION - faces[cell]]
            if rank >= self.rank:
                continue
            proof = (filler, full) if filler else (full,)
            if self._unflagged(proof):
                rank += _NEEDS_A_FLAG_FIRST
            if rank < self.rank:
                self.rank = rank
                why = advice.NUMBER_FILLS_THE_NEXT if filler else advice.NUMBER_IS_FULL
                self.best = self._hint(SAFE, why, cell, proof)

    def _hint(self, kind: int, reason: int, cell: int, proof: "Sequence[int]") -> Advice:
        if kind == SAFE and self.faces[cell] != _CLOSED:
            kind = WRONG_FLAG
        hint = Advice(kind, reason, cell, proof)
        hint.rests_on = self._unflagged(proof)
        return hint

    def _search(self, weight: int, among: int, share: int) -> "Advice | None":
        """Look for a cell, among those with certain faces, that cannot have this weight."""
        prover = self.prover
        cell = prover.find(weight, among, share)
        if not cell:
            return None
        why = advice.COUNT_OF_MINES if prover.by_count else advice.NO_LAYOUT_FITS
        if weight == _SAFE_WEIGHT:
            hint = self._hint(MINE, why, cell, prover.proof)
        else:
            why = why if prover.mines else advice.ALL_MINES_FOUND
            hint = self._hint(SAFE, why, cell, prover.proof)
        if prover.by_count:
            strays = self._strays()
            if len(strays) <= _FEW_MINES:
                hint.rests_on = strays
        return hint

    def safe_cell(self) -> "Advice | None":
        return self.best or self._search(_MINE_WEIGHT, _ANY, 1)

    def advise(self, can_flag: bool) -> Advice:
        hint = self._search(_MINE_WEIGHT, _FLAGGED, 4) if self.rank >= _UNFLAGGED else None
        hint = hint or self.safe_cell()
        unsure = self.prover.unsure
        if hint and (self.faces[hint.cell] == _FLAG or not can_flag):
            hint.proof = self.whole_proof(hint)
            return hint
        if hint:
            hint = self._first_step(hint)
        if not hint or len(hint.proof) > 1:
            # A mine that leads nowhere is the hint when it is all there is, or simpler to see.
            strays = self._strays()
            if not hint or len(strays) <= _FEW_MINES:
                for cell in strays:
                    stray = self._first_step(self._mine_hint(cell))
                    if not hint or len(stray.proof) < len(hint.proof):
                        hint = stray
        hint = hint or self._search(_SAFE_WEIGHT, _ANY ^ _FLAGGED, 1)
        if hint:
            return hint
        if unsure or self.prover.unsure:
            return Advice(NO_ANSWER, advice.TOO_TANGLED)
        return Advice(NOTHING_CERTAIN, advice.MUST_GUESS)

    def _first_step(self, hint: Advice) -> Advice:
        while hint.rests_on:
            hint = self._mine_hint(hint.rests_on[0])
        return hint

    def _mine_hint(self, cell: int) -> Advice:
        if cell in self.pair_mines:
            return self.pair_mines[cell]
        for offset in BLOCK:
            number = cell - 33 + offset
            if self.faces[number] < _CLOSED and TALLY[number] & 15 == 0:
                break
        return Advice(MINE, advice.NUMBER_HAS_NO_CHOICE, cell, (number,))

    def _strays(self) -> list[int]:
        """Proven mines with no flag: all of them, or just more than a few."""
        cells: list[int] = []
        for index in range(select(STATE, _MINE_BIT, _MINE_BIT)):
            if self.faces[CELLS[index]] != _FLAG and len(cells) <= _FEW_MINES:
                cells.append(CELLS[index])
        return cells

    def _unflagged(self, proof: "Sequence[int]") -> list[int]:
        """The proven mines around these numbers that have no flag."""
        cells = []
        for number in proof:
            for offset in BLOCK:
                cell = number - 33 + offset
                if STATE[cell] & _MINE_BIT and self.faces[cell] != _FLAG:
                    cells.append(cell)
        return cells

    def whole_proof(self, hint: Advice) -> list[int]:
        """A hint's numbers, and those that prove the unflagged mines it rests on."""
        proof = list(hint.proof)
        needed = list(hint.rests_on)
        for mine in needed:  # which grows
            if len(proof) >= _LONGEST_PROOF:  # more highlights would explain nothing
                break
            reason = self._mine_hint(mine)
            proof += [number for number in reason.proof if number not in proof]
            needed += [cell for cell in reason.rests_on if cell not in needed]
        return proof


def _prove_mine(cell: int) -> None:
    if STATE[cell] & _SAFE_WEIGHT:
        STATE[cell] = _MINE_BIT
        add_around(cell, -_MINE_WEIGHT)


def _touch(cell: int, other: int) -> bool:
    return abs(cell - other) in (1, 31, 32, 33)
