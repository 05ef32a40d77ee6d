"""A panel controller's RAM, and the window through which it is written."""

from minesweeper_sim.chips.fault import ChipFault
from minesweeper_sim.chips.glass import TRANSPOSED, rearrange
from minesweeper_sim.chips.noise import Noise

# A prime length, so that the repeats do not line up into a pattern on the glass.
_STATIC = Noise(9341).take(4093)


class FrameMemory:
    """Pixels are kept in the order of their addresses, so a write is always a few slices.

    `portrait` is whether the last window that was as large as the screen stood on end.
    """

    def __init__(self, size: "tuple[int, int]") -> None:
        self._size = size
        self.byte_count = 2 * size[0] * size[1]
        self.portrait = False
        self._ram = bytearray((_STATIC * (self.byte_count // len(_STATIC) + 1))[: self.byte_count])
        self._layout = 0
        self._written: bytearray | None = None
        self.overdrawn_bytes = 0
        self._allowance = 0  # bytes that the open window still takes
        self._first = self._end = self._row_bytes = self._stride = 0
        self._position = self._row_end = 0

    def address_range(self, layout: int) -> "tuple[int, int]":
        """The number of columns and of pages."""
        width, height = self._size
        return (height, width) if layout & TRANSPOSED else (width, height)

    def seen(self, scan_flips: int, layout: int) -> bytearray:
        """The picture on the glass, in the order of this layout."""
        return rearrange(self._ram, self._size, self._layout ^ scan_flips, layout)

    def watch_overdraw(self) -> None:
        self._written = bytearray(self.byte_count)
        self.overdrawn_bytes = 0

    def open_window(self, layout: int, left: int, right: int, top: int, bottom: int) -> None:
        """Start at the first pixel of a window, whose edges are inclusive."""
        columns, pages = self.address_range(layout)
        if (left, top) == (0, 0) and sorted((right + 1, bottom + 1)) == sorted(self._size):
            self.portrait = bottom > right
        # A window within the driver's screen, on glass that is not addressed that way, is the wrong
        # variant, which the owner must be able to see and cure. Anything else is a driver's bug.
        width, height = self.address_range(TRANSPOSED * self.portrait)
        if (right >= columns or bottom >= pages) and (right >= width or bottom >= height):
            raise ChipFault(f"the window ({left}, {top}) to ({right}, {bottom}) is off the panel")
        if layout != self._layout:
            self._ram = rearrange(self._ram, self._size, self._layout, layout)
            if self._written is not None:
                self._written = rearrange(self._written, self._size, self._layout, layout)
            self._layout = layout
        self._allowance = 2 * (right - left + 1) * (bottom - top + 1)
        self._stride = 2 * columns
        self._row_bytes = 2 * max(0, min(right + 1, columns) - left) if top < pages else 0
        self._first = self._position = top * self._stride + 2 * left
        self._row_end = self._first + self._row_bytes
        self._end = min(bottom + 1, pages) * self._stride

    def write_byte(self, byte: int) -> None:
        position = self._position
        if position + 1 < self._row_end and self._allowance and self._written is None:
            self._ram[position] = byte
            self._position = position + 1
            self._allowance -= 1
        else:
            self.write(bytes((byte,)))

    def write(self, data: bytes) -> None:
        size = len(data)
        if size > self._allowance:
            raise ChipFault("more pixels were sent than the window holds")
        self._allowance -= size
        row_bytes = self._row_bytes
        if not row_bytes:
            return
        ram, written, stride = self._ram, self._written, self._stride
        position, row_end = self._position, self._row_end
        done = 0
        while done < size:
            count = min(row_end - position, size - done)
            stop = position + count
            ram[position:stop] = data[done : done + count]
            if written is not None:
                self.overdrawn_bytes += bytes(written[position:stop]).count(b"\1")
                written[position:stop] = b"\1" * count
            done += count
            position = stop
            if position == row_end:
                position += stride - row_bytes
                if position >= self._end:
                    position = self._first
                row_end = position + row_bytes
        self._position, self._row_end = position, row_end
