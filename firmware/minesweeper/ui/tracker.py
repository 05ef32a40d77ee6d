"""Where the finger is, from samples that are noisy, and wild as contact is made or broken."""

from minesweeper.core.viper import const

_STEADY = const(4)  # pixels
_STEADY_MS = const(4)  # longer than a film stays wild


class Tracker:
    """`x` and `y` are the median of the last three samples, so they need a `count` of three.

    Two wild samples outvote a true one. Only a position that is `steady` is sure to be true.
    """

    def __init__(self) -> None:
        self.x = self.y = self.count = 0  # set `count` to 0 when contact breaks
        self.steady = False
        self._x1 = self._x2 = self._y1 = self._y2 = 0
        self._anchor_x = self._anchor_y = self._agreeing = self._steady_ms = 0

    def add(self, x: int, y: int, elapsed_ms: int) -> None:
        self.x = _median(x, self._x1, self._x2)
        self.y = _median(y, self._y1, self._y2)
        self._x2 = self._x1
        self._y2 = self._y1
        self._x1 = x
        self._y1 = y
        if self.count and near(x - self._anchor_x, y - self._anchor_y, _STEADY):
            self._agreeing += 1
            self._steady_ms += elapsed_ms
        else:
            self._anchor_x = x
            self._anchor_y = y
            self._agreeing = 1
            self._steady_ms = 0
        self.steady = self._agreeing >= 3 and self._steady_ms >= _STEADY_MS
        self.count += 1


def near(dx: int, dy: int, distance: int) -> bool:
    return dx * dx + dy * dy <= distance * distance


def _median(a: int, b: int, c: int) -> int:
    if a > b:
        a, b = b, a
    return a if c < a else b if c > b else c
