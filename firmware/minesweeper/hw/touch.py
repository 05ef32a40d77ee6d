"""What the rest of the firmware knows of a touch chip. Each chip is a subclass in its own file.

A calibration is the panel orientation that it was made in, then six terms in 16.16 fixed point:
x = (xx * raw_x + xy * raw_y + x0) >> 16, and the same for y. That absorbs a sensor that is swapped,
mirrored or skewed, and stays within a board's small integers.
"""

from minesweeper.core.viper import const
from minesweeper.hw.orientation import HALF_TURN, PORTRAIT

# What a sample can find. The code calls this its contact.
LIFTED = const(0)
UNSURE = const(1)  # something is there, but too lightly or unsteadily to say where
TOUCHING = const(2)
TWO_FINGERS = const(3)  # or more

_RAW_RANGE = const(4096)


class Touch:
    """`x` and `y` are the pixel of the latest contact that was TOUCHING.

    `failed` means that no chip answers. The raw readings are only for set-up and diagnostics.
    """

    resistive = False
    scan_ms = 0  # the time between a chip's reports, or 0 if it measures whenever it is asked
    extra_gap_ms = 0  # how much longer a gap can seem, where the chip must not be read often

    def __init__(self) -> None:
        self.contact = LIFTED
        self.x = self.y = self.raw_x = self.raw_y = self.ohms = 0
        self.failed = False
        self.orient(0, 1, 1, None)

    def orient(
        self, orientation: int, width: int, height: int, calibration: "tuple[int, ...] | None"
    ) -> None:
        """Work out how raw readings become pixels, for a picture of this orientation and size.

        A calibration still holds when the picture is turned, but not when it is mirrored.
        """
        self._last_x = width - 1
        self._last_y = height - 1
        # Without a calibration, a plain scale is still enough to tell a hold from a drag.
        self._terms = ((width << 16) // _RAW_RANGE, 0, 0, 0, (height << 16) // _RAW_RANGE, 0)
        self.needs_calibration = not suits(calibration, orientation)
        if self.needs_calibration or not calibration:
            return
        made_in, xx, xy, x0, yx, yy, y0 = calibration
        turns = orientation // PORTRAIT - made_in // PORTRAIT
        if turns:
            width, height = height, width  # as they were when it was calibrated
        if (made_in ^ orientation) & HALF_TURN:
            turns += 2
        for _ in range(turns % 4):  # in a quarter turn, y becomes what x was, and x the mirror of y
            xx, xy, x0, yx, yy, y0 = -yx, -yy, (height << 16) - y0, xx, xy, x0
            width, height = height, width
        self._terms = (xx, xy, x0, yx, yy, y0)

    def may_be_touched(self) -> bool:
        """A quick check that saves a `read`. If it says no, there is no finger."""
        return True

    def read(self) -> int:
        """Take a sample, and return its contact."""
        raise NotImplementedError

    def probe(self) -> int:
        """Like `read`, and also find out whether the chip and its wires still work."""
        return self.read()

    def _touching_at(self, x: int, y: int) -> int:
        self.raw_x = x
        self.raw_y = y
        xx, xy, x0, yx, yy, y0 = self._terms
        x, y = xx * x + xy * y + x0 >> 16, yx * x + yy * y + y0 >> 16
        self.x = 0 if x < 0 else x if x < self._last_x else self._last_x
        self.y = 0 if y < 0 else y if y < self._last_y else self._last_y
        return TOUCHING


def suits(calibration: "tuple[int, ...] | None", orientation: int) -> bool:
    """Whether the calibration was made in this orientation, or in a rotation of it."""
    return bool(calibration and (calibration[0] ^ orientation) & ~PORTRAIT in (0, HALF_TURN))
