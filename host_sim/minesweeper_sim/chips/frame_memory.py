"""A panel controller's RAM, and the window through which it is written."""

from minesweeper_sim.chips.fault import ChipFault
from minesweeper_sim.chips.glass import HEIGHT, TRANSPOSED, WIDTH, rearrange
from minesweeper_sim.chips.noise import Noise

RAM_BYTES = 2 * WIDTH * HEIGHT
# A prime length, so that the repeats do not line up into a pattern on the glass.
STATIC = (Noise(9341).take(4093) * 38)[:RAM_BYTES]


def address_range(layout: int) -> "tuple[int, int]":
    """The number of columns and of pages."""
    return (HEIGHT, WIDTH) if layout & TRANSPOSED else (WIDTH, HEIGHT)


class FrameMemory:
    """Pixels are kept in the order of their addresses, so a write is always a few slices."""

    def __init__(self) -> None:
        self._ram = bytearray(STATIC)
        self._layout = 0
        self._written: bytearray | None = None
        self.overdrawn_bytes = 0
        self._allowance = 0  # bytes that the open window still takes
        self._first = self._end = self._row_bytes = self._stride = 0
        self._position = self._row_end = 0

    def upright(self, scan_flips: int) -> bytearray:
        return rearrange(self._ram, self._layout ^ scan_flips, 0)

    def watch_overdraw(self) -> None:
        self._written = bytearray(RAM_BYTES)
        self.overdrawn_bytes = 0

    def open_window(self, layout: int, left: int, right: int, top: int, bottom: int) -> None:
        """Start at the first pixel of a window, whose edges are inclusive."""
        columns, pages = address_range(layout)
        fits = right < columns and bottom < pages
        # A landscape window on glass that is not addressed that way is the wrong variant, which
        # the owner must be able to see and cure. Anything else out of range is a driver's bug.
        if not fits and (right >= WIDTH or bottom >= HEIGHT):
            raise ChipFault(f"the window ({left}, {top}) to ({right}, {bottom}) is off the panel")
        if layout != self._layout:
            self._ram = rearrange(self._ram, self._layout, layout)
            if self._written is not None:
                self._written = rearrange(self._written, self._layout, layout)
            self._layout = layout
        self._allowance = 2 * (right - left + 1) * (bottom - top + 1)
        self._stride = 2 * columns
        self._row_bytes = 2 * max(0, min(right + 1, columns) - left)
        self._first = self._position = top * self._stride + 2 * left
        self._row_end = self._first + self._row_bytes
        self._end = (bottom + 1) * self._stride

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
