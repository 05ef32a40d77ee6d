"""What the rest of the firmware knows of a touch chip. Each chip is a subclass in its own file."""

from minesweeper.core.viper import const

# Contacts.
LIFTED = const(0)
UNSURE = const(1)  # something is there, but too lightly or unsteadily to say where
TOUCHING = const(2)


class Touch:
    """`x` and `y` are the pixel of the latest contact that was TOUCHING.

    `failed` means that no chip answers. The raw readings are only for set-up and diagnostics.
    """

    def __init__(self) -> None:
        self.contact = LIFTED
        self.x = self.y = self.raw_x = self.raw_y = self.ohms = 0
        self.failed = self.needs_calibration = False

    def orient(
        self, orientation: int, width: int, height: int, calibration: "tuple[int, ...] | None"
    ) -> None:
        """Follow the picture, and set `needs_calibration` if this one does not suit it."""
        raise NotImplementedError

    def may_be_touched(self) -> bool:
        """A quick look. If it says no, `read` would find nothing."""
        raise NotImplementedError

    def read(self) -> int:
        """Take a sample, and return its contact."""
        raise NotImplementedError

    def probe(self) -> int:
        """Like `read`, and also find out whether the chip and its wires still work."""
        raise NotImplementedError
