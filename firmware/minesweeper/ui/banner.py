"""One line of text along the foot of the board."""

from minesweeper.core.viper import const
from minesweeper.gfx import inks

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.gfx.canvas import Canvas

UNTIL_DISMISSED = const(-1)

_TOP = const(218)
_LONGEST = const(40)
_LINGER_MS = const(400)  # a tap aimed at a message that has just gone must not dig what it hid


class Banner:
    """It shows a message if there is one, else its resting text, else nothing."""

    def __init__(self, canvas: "Canvas") -> None:
        self._canvas = canvas
        self._box = canvas.box(0, _TOP, 240, 22, inks.BACKDROP)
        self._text = canvas.text(0, _TOP + 3, 240, b"", inks.BACKDROP, room=_LONGEST)
        self._resting = self._shown = b""
        self._resting_ink = inks.BACKDROP
        self.message_ms = self._linger_ms = 0
        canvas.show(self._box, False, 2)

    def covers(self, y: int) -> bool:
        return y >= _TOP and self._linger_ms > 0

    def say(self, text: bytes, ink: int, duration_ms: int) -> None:
        self.message_ms = duration_ms
        self._show(text, ink)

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

    def _show(self, text: bytes, ink: int) -> None:
        self._canvas.show(self._box, len(text) > 0, 2)
        self._canvas.set_ink(self._box, ink, 2)
        if text != self._shown:
            self._shown = text
            self._linger_ms = _LINGER_MS
            self._canvas.set_text(self._text, text if len(text) <= _LONGEST else text[:_LONGEST])
