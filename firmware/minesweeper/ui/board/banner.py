"""A few lines of text, over the board: at its foot, unless told otherwise."""

from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.gfx.art import LONGEST_LINE
from minesweeper.gfx.group import Group
from minesweeper.ui.layout import SPACING

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.gfx.art import Art
    from minesweeper.gfx.canvas import Canvas
    from minesweeper.ui.layout import Area

UNTIL_DISMISSED = const(-1)

_MOST_LINES = const(5)
_PADDING = const(3)  # above the text, and below
_LINGER_MS = const(400)  # a tap aimed at a message that has just gone must not dig what it hid
_REACTION_MS = const(250)  # no tap is aimed at a message that was up for less


def one_line(art: "Art") -> int:
    """The banner's least height."""
    return art.text_height + 2 * _PADDING


class Banner:
    """It shows a message if there is one, else its resting text, else nothing.

    Texts are glyphs, not strings, so that showing one allocates nothing.
    """

    def __init__(self, canvas: "Canvas", board: "Area") -> None:
        self._canvas = canvas
        self._art = canvas.art
        self._board = board
        self._box = canvas.box(0, 0, 0, 0, inks.BACKDROP)
        self._lines = [
            canvas.text(0, 0, 0, b"", inks.BACKDROP, room=LONGEST_LINE) for _ in range(_MOST_LINES)
        ]
        self._resting = self._shown = b""
        self._resting_ink = inks.BACKDROP
        self.message_ms = self.top = self.height = 0
        self._linger_ms = self._up_ms = self._old_top = self._old_height = 0
        self._drawing = Group(canvas, self._box, *self._lines)
        self._drawing.show(False)

    def covers(self, y: int) -> bool:
        covered = self._linger_ms > 0 and 0 <= y - self._old_top < self._old_height
        return covered or 0 <= y - self.top < self.height

    def height_for(self, text: bytes) -> int:
        count = start = 0
        while start < len(text) and count < _MOST_LINES:
            start = self._next_word(text, self._line_end(text, start))
            count += 1
        return one_line(self._art) + (count - 1) * self._art.line

    def say(self, text: bytes, ink: int, duration_ms: int, top: int = 0, height: int = 0) -> None:
        """Without a height, it is as high as the text needs, and at the foot."""
        was_resting = not self.message_ms
        self.message_ms = duration_ms
        self._drawing.set_ink(ink)
        if text != self._shown or height:
            self._shown = text
            if self.height:
                self._linger_ms = _LINGER_MS if self._up_ms >= _REACTION_MS else 0
                self._old_top = self.top
                self._old_height = self.height
                self.height = 0
            if was_resting:
                self._up_ms = 0
                if duration_ms == UNTIL_DISMISSED:  # advice, for which the finger was on a key
                    self._linger_ms = 0
            self._drawing.show(False)
            if text:
                self.height = height or self.height_for(text)
                self.top = top if height else self._board.height - self.height
                self._set_out(text)

    def rest(self, text: bytes, ink: int) -> None:
        self._resting = text
        self._resting_ink = ink
        if not self.message_ms:
            self.say(text, ink, 0)

    def dismiss(self) -> None:
        self.say(self._resting, self._resting_ink, 0)

    def tick(self, elapsed_ms: int) -> None:
        if self._up_ms < _REACTION_MS:
            self._up_ms += elapsed_ms
        if self._linger_ms > 0:
            self._linger_ms -= elapsed_ms
        if self.message_ms > 0:
            self.message_ms -= elapsed_ms
            if self.message_ms <= 0:
                self.dismiss()

    def _line_end(self, text: bytes, start: int) -> int:
        return self._art.line_end(text, start, self._board.width - 2 * SPACING)

    def _set_out(self, text: bytes) -> None:
        canvas = self._canvas
        width = self._board.width
        canvas.place(self._box, 0, self.top, width, self.height)
        top = self.top + _PADDING + (self.height - self.height_for(text)) // 2
        count = start = 0
        while start < len(text) and top + self._art.text_height <= self.top + self.height:
            end = self._line_end(text, start)
            canvas.place(self._lines[count], 0, top, width, self._art.text_height)
            canvas.set_text(self._lines[count], text, start, end)
            canvas.show(self._lines[count], True)
            count += 1
            top += self._art.line
            start = self._next_word(text, end)
        canvas.show(self._box, True)

    def _next_word(self, text: bytes, at: int) -> int:
        while at < len(text) and text[at] == ord(" "):
            at += 1
        return at
