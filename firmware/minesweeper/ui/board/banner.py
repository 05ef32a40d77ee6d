"""A few lines of text, over the foot or the top of the board."""

from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.gfx.art import LONGEST_LINE, TEXT_HEIGHT
from minesweeper.ui.layout import GAP, LINE

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.gfx.canvas import Canvas
    from minesweeper.ui.layout import Area

UNTIL_DISMISSED = const(-1)
ONE_LINE = const(22)  # the banner's least height

_MOST_LINES = const(4)
_LINGER_MS = const(400)  # a tap aimed at a message that has just gone must not dig what it hid


class Banner:
    """It shows a message if there is one, else its resting text, else nothing.

    Texts are glyphs, not strings, so that showing one allocates nothing.
    """

    def __init__(self, canvas: "Canvas", board: "Area") -> None:
        self._canvas = canvas
        self._board = board
        self._box = canvas.box(0, 0, 0, 0, inks.BACKDROP)
        self._lines = [
            canvas.text(0, 0, 0, b"", inks.BACKDROP, room=LONGEST_LINE) for _ in range(_MOST_LINES)
        ]
        self._resting = self._shown = b""
        self._resting_ink = inks.BACKDROP
        self._at_top = False
        self.message_ms = self._linger_ms = self._top = self._bottom = 0
        canvas.show(self._box, False, 1 + _MOST_LINES)

    def covers(self, y: int) -> bool:
        return self._linger_ms > 0 and self._top <= y < self._bottom

    def say(self, text: bytes, ink: int, duration_ms: int, at_top: bool = False) -> None:
        self.message_ms = duration_ms
        self._canvas.set_ink(self._box, ink, 1 + _MOST_LINES)
        if text != self._shown or at_top != self._at_top:
            self._shown = text
            self._at_top = at_top
            self._linger_ms = _LINGER_MS
            self._canvas.show(self._box, False, 1 + _MOST_LINES)
            if text:
                self._set_out(text)

    def rest(self, text: bytes, ink: int) -> None:
        self._resting = text
        self._resting_ink = ink
        if not self.message_ms:
            self.dismiss()

    def dismiss(self) -> None:
        self.say(self._resting, self._resting_ink, 0)

    def tick(self, elapsed_ms: int) -> None:
        if self._linger_ms > 0 and not self._shown:
            self._linger_ms -= elapsed_ms
        if self.message_ms > 0:
            self.message_ms -= elapsed_ms
            if self.message_ms <= 0:
                self.dismiss()

    def _set_out(self, text: bytes) -> None:
        canvas = self._canvas
        width = self._board.width
        count = start = 0
        while start < len(text) and count < _MOST_LINES:
            end = canvas.art.line_end(text, start, width - 2 * GAP)
            canvas.place(self._lines[count], 0, 0, width, TEXT_HEIGHT)
            canvas.set_text(self._lines[count], text, start, end)
            count += 1
            start = end
            while start < len(text) and text[start] == ord(" "):
                start += 1
        height = ONE_LINE + (count - 1) * LINE
        self._top = top = 0 if self._at_top else self._board.height - height
        self._bottom = top + height
        canvas.place(self._box, 0, top, width, height)
        top += (ONE_LINE - TEXT_HEIGHT) // 2
        for line in range(count):
            canvas.place(self._lines[line], 0, top + line * LINE, width, TEXT_HEIGHT)
        canvas.show(self._box, True, 1 + count)
