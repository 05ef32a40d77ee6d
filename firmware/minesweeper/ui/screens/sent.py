"""Offers the board that `minesweeper send` has left."""

from minesweeper.core.game import RUNNING
from minesweeper.core.viper import const
from minesweeper.formats import gameid
from minesweeper.gfx import inks
from minesweeper.play.questions import cost_of_leaving
from minesweeper.play.words import board_name
from minesweeper.ui.confirm import Confirm

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.ui.screen import Parts


def make(parts: "Parts", _: object) -> Confirm:
    stage, session = parts.stage, parts.session
    try:
        board = gameid.parse(parts.storage.take_sent())
    except ValueError:
        text = "It could not be read. Please send it again."
        return Confirm(stage, "A game was sent", text, ("Back",), lambda: None, "board")
    name = board_name(board.width, board.height, len(board.mines))
    text = f"{name}, to play as practice."
    is_running = session.phase == RUNNING
    if is_running:
        text += "\n" + cost_of_leaving(session)
    answers = ("Discard it", "Play it")
    page = Confirm(stage, "A game was sent", text, answers, lambda: session.load(board), "board")
    if not is_running:
        page.answer_inks = (inks.BUTTON, inks.ACCENT)
    return page
