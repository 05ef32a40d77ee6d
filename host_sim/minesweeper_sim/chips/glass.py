"""The glass in front of a panel controller: how it is mounted, and what the eye sees on it."""

from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

WIDTH = 320  # of the usual glass
HEIGHT = 240
SIZES = {"ili9341": (WIDTH, HEIGHT), "st7789": (WIDTH, HEIGHT), "st7796": (480, 320)}

# Bits of the MADCTL register.
MY = 0x80
MX = 0x40
MV = 0x20
BGR = 0x08
ORIENTATIONS = (0x00, 0x20, 0x40, 0x60, 0x80, 0xA0, 0xC0, 0xE0)

# Bits of a layout, which says how pixel addresses lie on the glass. 0 is upright.
FLIP_X = 1
FLIP_Y = 2
TRANSPOSED = 4


class PanelVariant:
    """The panel that is really fitted, whatever the profile claims.

    `madctl` is the MY, MX and MV that give an upright landscape picture; MV is clear on
    landscape-native glass. `bgr` and `invert` are the settings that give true colours.
    `identity` is what an ST7789 answers to command 0x04.
    """

    def __init__(
        self,
        controller: str = "ili9341",
        madctl: int = MV,
        bgr: bool = True,
        invert: bool = False,
        needs_mode_3: bool = False,
        identity: int = 0x858552,
    ) -> None:
        if controller not in SIZES:
            raise ValueError(f"the controller must be one of {', '.join(SIZES)}, not {controller}")
        if madctl not in ORIENTATIONS:
            raise ValueError(f"madctl may hold only MY, MX and MV, not {madctl:#04x}")
        self.controller = controller
        self.madctl = madctl
        self.bgr = bgr
        self.invert = invert
        self.needs_mode_3 = needs_mode_3
        self.identity = identity
        self.size = SIZES[controller]

    @classmethod
    def of(cls, profile: "Mapping[str, Any]") -> "PanelVariant":
        """The panel that a profile describes."""
        madctl = MV * profile["SWAP_XY"] | MX * profile["MIRROR_X"] | MY * profile["MIRROR_Y"]
        needs_mode_3 = profile.get("PANEL_MODE") == 3
        return cls(profile["PANEL"], madctl, profile["BGR"], profile["INVERT"], needs_mode_3)

    def layout(self, madctl: int) -> int:
        """How addresses lie on this glass while the controller is set to `madctl`."""
        wrong = madctl ^ self.madctl
        # MX and MY mirror the glass's own columns and rows, which MV does not exchange.
        across, down = (MY, MX) if self.madctl & MV else (MX, MY)
        return (
            (FLIP_X if wrong & across else 0)
            | (FLIP_Y if wrong & down else 0)
            | (TRANSPOSED if wrong & MV else 0)
        )

    def __repr__(self) -> str:
        settings = f"bgr={self.bgr}, invert={self.invert}, needs_mode_3={self.needs_mode_3}"
        return f"PanelVariant('{self.controller}', {self.madctl:#04x}, {settings})"


TWO_USB_CYD = PanelVariant("st7789", MV | MX, bgr=False)


def rearrange(ram: bytearray, size: "tuple[int, int]", old: int, new: int) -> bytearray:
    """The same picture on the glass, stored in the address order of another layout."""
    if old == new:
        return ram
    width, height = size
    pixels = list(array("H", ram))  # only lists can be sliced with a step in MicroPython
    if old & TRANSPOSED:
        rows = [pixels[y::height] for y in range(height)]
    else:
        rows = [pixels[y * width : (y + 1) * width] for y in range(height)]
    del pixels
    if (old ^ new) & FLIP_X:
        for row in rows:
            row.reverse()
    if (old ^ new) & FLIP_Y:
        rows.reverse()
    result = array("H")
    for line in zip(*rows) if new & TRANSPOSED else rows:  # noqa: B905 (MicroPython has no strict)
        result.extend(array("H", line))
    return bytearray(result)


def _colour_tables(flip: int) -> "list[bytes]":
    """What each byte of a pixel adds to 8-bit red, green (from both bytes) and blue."""
    values = [value ^ flip for value in range(256)]
    return [
        bytes([high & 0xF8 | high >> 5 for high in values]),
        bytes([(high & 7) << 5 | (high & 7) >> 1 for high in values]),
        bytes([low >> 5 << 2 for low in values]),
        bytes([(low & 31) << 3 | (low & 31) >> 2 for low in values]),
    ]


_TABLES = (_colour_tables(0), _colour_tables(0xFF))


def to_rgb888(ram: bytearray, swap_red_and_blue: bool, invert: bool) -> bytes:
    """Expand big-endian RGB565 pixels."""
    red, green_high, green_low, blue = _TABLES[invert]
    red_at, blue_at = (2, 0) if swap_red_and_blue else (0, 2)
    count = len(ram) // 2
    rgb = bytearray(3 * count)
    if hasattr(ram, "translate"):  # CPython: whole planes at once, fast enough for a window
        highs, lows = ram[0::2], ram[1::2]
        green = int.from_bytes(highs.translate(green_high), "big")
        green |= int.from_bytes(lows.translate(green_low), "big")
        rgb[red_at::3] = highs.translate(red)
        rgb[1::3] = green.to_bytes(count, "big")
        rgb[blue_at::3] = lows.translate(blue)
    else:
        for index in range(count):
            high, low = ram[2 * index], ram[2 * index + 1]
            rgb[3 * index + red_at] = red[high]
            rgb[3 * index + 1] = green_high[high] | green_low[low]
            rgb[3 * index + blue_at] = blue[low]
    return bytes(rgb)
