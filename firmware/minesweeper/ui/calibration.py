"""Maps raw touch readings to the screen. The fit itself is in screens/affine_fit.py.

A calibration is the panel orientation that it was made in, then six terms in 16.16 fixed point:
x = (xx * raw_x + xy * raw_y + x0) >> 16, and the same for y. That absorbs a film that is swapped,
mirrored or skewed, and stays within a board's small integers.
"""

from minesweeper.core.viper import const

# An orientation's bits are swap (1), mirror x (2) and mirror y (4).
HALF_TURN = const(6)

_LAST_X = const(319)
_LAST_Y = const(239)
_ROUGH = (5120, 0, 0, 0, 3840, 0)  # enough to tell a hold from a drag during set-up


class TouchMap:
    def __init__(self) -> None:
        self.use(None, 0)

    def use(self, calibration: "tuple[int, ...] | None", orientation: int) -> None:
        """`calibrated` stays False unless it was made in this orientation or a half turn away."""
        self.calibrated = False
        self._terms: "tuple[int, ...]" = _ROUGH
        if calibration and calibration[0] ^ orientation in (0, HALF_TURN):
            self.calibrated = True
            made_in, xx, xy, x0, yx, yy, y0 = calibration
            if made_in == orientation:
                self._terms = (xx, xy, x0, yx, yy, y0)
            else:
                self._terms = (-xx, -xy, (320 << 16) - x0, -yx, -yy, (240 << 16) - y0)

    def x(self, raw_x: int, raw_y: int) -> int:
        terms = self._terms
        return max(0, min(terms[0] * raw_x + terms[1] * raw_y + terms[2] >> 16, _LAST_X))

    def y(self, raw_x: int, raw_y: int) -> int:
        terms = self._terms
        return max(0, min(terms[3] * raw_x + terms[4] * raw_y + terms[5] >> 16, _LAST_Y))
