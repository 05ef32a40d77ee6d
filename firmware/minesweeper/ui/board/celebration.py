"""After a win: the view pulls back to the whole board, gold sweeps it, and confetti falls."""

from minesweeper.core.cells import FLAG, cell_at, cells_of
from minesweeper.core.viper import const
from minesweeper.gfx import inks, tiles
from minesweeper.gfx.motion import FRAME_MS, STILL, kind

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from minesweeper.core.game import Game
    from minesweeper.gfx.motion import Motion
    from minesweeper.ui.board.pane import Pane
    from minesweeper.ui.screen import Stage

_GOLD = kind(10, *[((face,), (face, tiles.FLASH)) for face in range(FLAG + 1)])
_INKS = (inks.NOTICE, inks.BAD, inks.ACCENT, inks.GOOD)
_PIECES = const(10)  # a record has twice as many
_RECORD_ROUNDS = const(3)
_PIECE = const(8)  # pixels
_TUMBLE = const(b"\x08\x06\x04\x02\x04\x06")  # a piece's width, frame by frame


class Celebration:
    """Make it last, so that the confetti is in front. Tick it while `stage.is_lively`."""

    def __init__(
        self, stage: "Stage", pane: "Pane", motion: "Motion", game: "Game", is_record: bool
    ) -> None:
        self._stage = stage
        self._pane = pane
        self._motion = motion
        self._game = game
        self._confetti = [
            stage.canvas.box(0, 0, 0, 0, _INKS[at % len(_INKS)])
            for at in range(_PIECES * (1 + is_record))
        ]
        self._frames = self._play(_RECORD_ROUNDS if is_record else 1)
        self._wait_ms = 0
        stage.is_lively = True

    def tick(self, elapsed_ms: int) -> None:
        self._wait_ms -= elapsed_ms
        if self._wait_ms <= 0:
            self._wait_ms = max(1, self._wait_ms + FRAME_MS)
            next(self._frames)

    def _play(self, rounds: int) -> "Iterator[None]":
        """Each `yield` is a frame."""
        while self._stage.canvas.moving:  # the last opening
            yield
        while self._pane.pull_back():
            yield
        game = self._game
        cells = cells_of(game.width, game.height)
        self._motion.start(STILL, cells, len(cells), 0)  # the gold starts from unfaded numbers
        self._pane.show_whole()
        yield
        for round_number in range(rounds):
            self._motion.start(_GOLD, cells, len(cells), cell_at(game.width // 2, game.height // 2))
            frame = 0
            while self._place_confetti(frame, round_number):
                frame += 1
                yield
        self._stage.is_lively = False
        yield

    def _place_confetti(self, frame: int, round_number: int) -> bool:
        """Returns whether any has yet to fall out of sight."""
        area = self._pane.area
        falling = False
        for at, piece in enumerate(self._confetti):
            scatter = (at + 1) * 97 + round_number * 41  # primes, for places that look random
            x = _PIECE + scatter % (area.width - 3 * _PIECE)
            y = frame * (area.height // 48 + at % 3) - scatter % 67
            width = _TUMBLE[(frame // 2 + at) % len(_TUMBLE)]
            in_sight = 0 <= y <= area.height - _PIECE
            self._stage.canvas.place(
                piece, x + (_PIECE - width) // 2, y * in_sight, width * in_sight, _PIECE
            )
            falling |= y <= area.height - _PIECE
        return falling
