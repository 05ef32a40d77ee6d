"""Points out the session's advice on the board, and says it in the banner."""

from minesweeper.core.game import LOST
from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.gfx.art import glyphs
from minesweeper.play import words
from minesweeper.play.view import ADVICE
from minesweeper.solver.advice import MINE
from minesweeper.ui.board.banner import UNTIL_DISMISSED

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.play.session import Session
    from minesweeper.ui.board.pane import Pane


def point_out(session: "Session", pane: "Pane", move_view: bool) -> None:
    advice = session.adviser.advice
    assert advice
    viewport = pane.viewport
    ink = inks.KEY
    at_top = False
    if advice.cell:
        wanted = [advice.cell] + list(advice.proof)
        hidden = not all(map(viewport.shows, wanted))
        if move_view and (hidden or (pane.place.overview and session.phase != LOST)):
            pane.centre_on(advice.cell)
        ink = inks.BAD if advice.kind == MINE else inks.GOOD
        at_top = viewport.top_of(advice.cell) > viewport.height * 2 // 3
        pane.grid.frame(advice.cell, ink)
    for number in advice.proof:
        pane.grid.frame(number, inks.NOTICE)
    pane.banner.say(glyphs(words.sentence(ADVICE, session)), ink, UNTIL_DISMISSED, at_top)
