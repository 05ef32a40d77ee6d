"""A move log for a bare game, whose moves no session has kept."""

from minesweeper.formats.movelog import MoveLog
from minesweeper.play.moves import MoveList


def rebuilding_log(game, write):
    moves = MoveList(0)
    moves.cut_short()
    return MoveLog(game, moves, write)
