"""Asks the solver for a hint, or for its verdict on a loss, and points the answer out.

The solver is the largest thing ever loaded, so this runs between two screens, with neither loaded.
"""

from minesweeper.core.game import LOST
from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.play.advice_words import sentence
from minesweeper.solver import hints

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.ui.ports import Host


def advise(host: "Host") -> None:
    game = host.game
    if game.state == LOST:
        hint = _finish(hints.judge_loss(game))
    else:
        hint = _finish(hints.find_hint(game.faces, game.width, game.height, game.mines))
        game.practice |= hint.kind != hints.NO_ANSWER
        viewport = host.board.viewport
        wanted = [hint.cell] + list(hint.proof)
        if hint.cell and (host.place.overview or not all(map(viewport.shows, wanted))):
            viewport.centre_on(hint.cell)
    ink = inks.KEY if not hint.cell else inks.BAD if hint.kind == hints.MINE else inks.GOOD
    host.board.point_at(hint.cell, ink, hint.proof, sentence(hint, game.faces).encode())


def _finish(job):
    try:
        while True:
            next(job)
    except StopIteration as end:
        return end.value
