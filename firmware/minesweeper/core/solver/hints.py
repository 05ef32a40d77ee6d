"""Hints that explain themselves, and the verdict on a loss. Both see only the faces."""

from minesweeper.core.solver.knowledge import (
    STATE,
    load,
    select,
)
from minesweeper.core.solver.prover import Prover
from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from minesweeper.core.game import Game

SAFE = const(0)
MINE = const(1)
WRONG_FLAG = const(2)
NOTHING_CERTAIN = const(3)
NO_ANSWER = const(4)


class Hint:
    def __init__(self, kind: int, text: str, cell: int = 0, proof: "Sequence[int]" = ()) -> None:
        self.kind = kind
        self.text = text
        self.cell = cell
        self.proof = proof


def find_hint(faces: bytearray, width: int, height: int, mines: int) -> Hint:
    load(faces, 0)
    if not select(STATE, 2, 2):
        return Hint(NOTHING_CERTAIN, "Dig anywhere: the first is safe")
    prover = Prover(mines)
    cell = prover.find(16, faces, 0xFFFF)
    if cell:
        if faces[cell] != 9:
            return Hint(WRONG_FLAG, "Unflag: no mine fits here", cell, prover.proof)
        return Hint(SAFE, "Safe: no mine fits here", cell, prover.proof)
    if prover.unsure:
        return Hint(NO_ANSWER, "Too tangled to work out in time")
    return Hint(NOTHING_CERTAIN, "No safe cell: you must guess")


def judge_loss(game: "Game") -> Hint:
    hint = find_hint(game.faces_before_loss, game.width, game.height, game.mines)
    if hint.cell:
        return Hint(SAFE, "This cell was provably safe", hint.cell, hint.proof)
    return hint if hint.kind == NO_ANSWER else Hint(NOTHING_CERTAIN, "No safe move existed")
