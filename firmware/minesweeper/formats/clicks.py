"""Turns moves into the mouse events that play the same game in another program.

That program must count as many clicks as we do, so a move that changed nothing is a click too.
It has no question marks and no limit on flags, so some moves need other clicks there.
"""

from minesweeper.core.cells import CLOSED, FLAG, NEIGHBOURS, QUESTION, cell_at, column_of, row_of
from minesweeper.core.game import CHORD, READY, REVEAL, SET_QUESTION, WON, Game
from minesweeper.core.pcg32 import Pcg32
from minesweeper.formats import gameid
from minesweeper.formats.movefile import Recording

_LEFT = ("lc", "lr")
_RIGHT = ("rc", "rr")
_BOTH = ("lc", "rc", "lr", "rr")


class Click:
    """`codes` are its presses and releases. It is wasted if the game is the same without it."""

    def __init__(self, codes: "tuple[str, ...]", cell: int, is_wasted: bool = False) -> None:
        self.codes = codes
        self.cell = cell
        self.is_wasted = is_wasted
        self.ms = 0

    def is_flag_on(self, cell: int) -> bool:
        return self.codes == _RIGHT and self.cell == cell and not self.is_wasted


def events_of(clicks: list[Click]) -> "list[tuple[int, str, int, int]]":
    """Each press and release: its time in milliseconds, its RAWVF code, its column and its row."""
    return [
        (click.ms, code, column_of(click.cell), row_of(click.cell))
        for click in clicks
        for code in click.codes
    ]


def clicks_of(recording: Recording, count: int) -> list[Click]:
    """The clicks of a finished game, for which we show `count` of them."""
    board = recording.board
    game = Game(Pcg32())
    gameid.start(game, board)
    clicks = [Click(_LEFT, game.start)] if board.start else []
    for (move, x, y), ms in zip(recording.moves, recording.times):
        if game.state >= WON:
            break
        is_on_board = 0 <= x < game.width and 0 <= y < game.height
        cell = cell_at(x, y) if is_on_board else game.start
        before, was_ready = bytes(game.faces), game.state == READY
        has_changed = game.play(move, x, y)
        if not was_ready:
            last = clicks[-1]
            now = max(last.ms, ms or 0)
            if move == SET_QUESTION and before[cell] == FLAG and last.is_flag_on(cell):
                # The flag was only a step on the way, so neither click need reach the cell.
                last.cell = cell = game.start
                last.is_wasted = True
            for click in _clicks_for(move, cell, before, game, has_changed):
                click.ms = now
                clicks.append(click)
        elif game.state != READY:  # of the clicks before the first dig, others count only flags
            clicks = [Click(_RIGHT, at) for at in range(len(before)) if before[at] == FLAG]
            clicks.append(Click(_LEFT, cell))
    return _brought_to(count, clicks, game.start)


def _clicks_for(move: int, cell: int, before: bytes, game: Game, has_changed: bool) -> list[Click]:
    """Where a click would do more there than it did here, it goes to the start cell instead."""
    around = [cell + step for step in NEIGHBOURS]
    if move == REVEAL:
        return [Click(_LEFT, game.start if before[cell] == QUESTION else cell, not has_changed)]
    if move != CHORD:
        changes_flag = has_changed and FLAG in (before[cell], game.faces[cell])
        is_safe = changes_flag or before[cell] < CLOSED
        return [Click(_RIGHT, cell if is_safe else game.start, not changes_flag)]
    if all(before[other] != QUESTION for other in around):
        return [Click(_BOTH, cell, not has_changed)]
    if not has_changed:
        return [Click(_LEFT, game.start, True)]
    # Their chord would open the cell with the question mark too, so dig the others, mines last.
    closed = [other for other in around if before[other] == CLOSED]
    mines = [other for other in closed if game.is_mine(other)]
    return [Click(_LEFT, other) for other in closed if other not in mines] + [
        Click(_LEFT, other) for other in mines[:1]
    ]


def _brought_to(count: int, clicks: list[Click], start: int) -> list[Click]:
    """Leave out wasted clicks, or add some just after the first dig, to make `count` in all."""
    spare = len(clicks) - count
    evened = []
    for click in clicks:
        if spare > 0 and click.is_wasted:
            spare -= 1
            continue
        evened.append(click)
        if spare < 0 and click.codes == _LEFT and click is not clicks[-1]:
            evened += [Click(_LEFT, start, True)] * -spare
            spare = 0
    return evened
