"""The keys of a profile and of config.txt.

To add a key, give it a row here and a line in docs/configuration.md. A key that is read by
`read_pin` or `read_pins` is checked against the chip, and against every other pin.
"""

from minesweeper.config.spellings import (
    means_no_pin,
    means_tied_high,
    read_choice,
    read_hertz,
    read_milliseconds,
    read_number,
    read_ohms,
    read_pin,
    read_pins,
    read_spi_mode,
    read_switch,
    read_text,
    read_touch_spi,
)
from minesweeper.core.levels import MAX_SIDE, MIN_SIDE
from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Values = dict[str, Any]

# What else is true of a key. A key that has neither default nor OPTIONAL must be in a profile.
OPTIONAL = const(1)  # it may be `none`
INPUT_PIN = const(2)  # the chip only reads this pin
MAY_BE_TIED = const(4)  # this pin may be wired to 3.3 V and not to the chip
RESISTIVE = const(8)  # the key goes only with a resistive touch chip
CAPACITIVE = const(16)  # the key goes only with a capacitive one

# The key, the function that reads its value, that function's limits, the default, and the above.
KEYS: "tuple[tuple[str, Callable[..., Any], tuple[Any, ...], Any, int], ...]" = (
    ("ROW", read_number, (MIN_SIDE, MAX_SIDE), 9, 0),
    ("COL", read_number, (MIN_SIDE, MAX_SIDE), 9, 0),
    ("MINE_COUNT", read_number, (1, 999_999, "a number from 1"), None, OPTIONAL),
    ("NO_GUESS", read_switch, (), False, 0),
    ("SEED", read_text, (64,), None, OPTIONAL),
    ("DEBUG", read_switch, (), False, 0),
    ("CHIP", read_choice, ("rp2040", "rp2350", "esp32", "esp32s3"), None, 0),
    ("RADIO", read_switch, (), False, 0),
    ("BLUETOOTH_RAM", read_switch, (), True, 0),
    ("SPEAKER", read_pin, (), None, OPTIONAL),
    ("POWER_LATCH", read_pin, (), None, OPTIONAL),
    ("POWER_KEY", read_pin, (), None, OPTIONAL | INPUT_PIN),
    ("KEEP_HIGH", read_pins, (), (), 0),
    ("KEEP_LOW", read_pins, (), (), 0),
    ("PANEL", read_choice, ("ili9341", "st7789", "st7796"), None, 0),
    ("PANEL_SPI", read_number, (0, 2), None, 0),
    ("PANEL_SCK", read_pin, (), None, 0),
    ("PANEL_MOSI", read_pin, (), None, 0),
    ("PANEL_MISO", read_pin, (), None, OPTIONAL | INPUT_PIN),
    ("PANEL_CS", read_pin, (), None, 0),
    ("PANEL_DC", read_pin, (), None, 0),
    ("PANEL_RST", read_pin, (), None, OPTIONAL | MAY_BE_TIED),
    ("PANEL_LED", read_pin, (), None, OPTIONAL | MAY_BE_TIED),
    ("PANEL_TE", read_pin, (), None, OPTIONAL | INPUT_PIN),
    ("PANEL_CLOCK", read_hertz, (1_000_000, 80_000_000, "1MHz to 80MHz"), 24_000_000, 0),
    ("PANEL_MODE", read_spi_mode, (), None, OPTIONAL),
    ("PANEL_THREAD", read_switch, (), True, 0),
    ("SWAP_XY", read_switch, (), True, 0),
    ("MIRROR_X", read_switch, (), False, 0),
    ("MIRROR_Y", read_switch, (), False, 0),
    ("BGR", read_switch, (), True, 0),
    ("INVERT", read_switch, (), False, 0),
    ("TOUCH", read_choice, ("xpt2046", "ft6x36", "cst816", "cst328", "gt911"), "xpt2046", 0),
    ("TOUCH_GAP", read_milliseconds, (10, 100), 40, 0),
    ("TOUCH_SPI", read_touch_spi, (), None, RESISTIVE),
    ("TOUCH_SCK", read_pin, (), None, RESISTIVE),
    ("TOUCH_MOSI", read_pin, (), None, RESISTIVE),
    ("TOUCH_MISO", read_pin, (), None, RESISTIVE | INPUT_PIN),
    ("TOUCH_CS", read_pin, (), None, RESISTIVE),
    ("TOUCH_IRQ", read_pin, (), None, OPTIONAL | INPUT_PIN),
    ("TOUCH_CLOCK", read_hertz, (100_000, 2_000_000, "100kHz to 2MHz"), 1_000_000, 0),
    ("TOUCH_OHMS", read_ohms, (500, 20_000), 4000, 0),
    ("TOUCH_I2C", read_number, (0, 1, "0 or 1"), None, CAPACITIVE),
    ("TOUCH_SDA", read_pin, (), None, CAPACITIVE),
    ("TOUCH_SCL", read_pin, (), None, CAPACITIVE),
    ("TOUCH_RST", read_pin, (), None, CAPACITIVE | OPTIONAL | MAY_BE_TIED),
)
_ROWS = {row[0]: row for row in KEYS}


def defaults() -> "Values":
    """Every key, as it is before any file is read."""
    return {key: default for key, _, _, default, _ in KEYS}


def value_of(key: str, typed: bytes) -> "Any":
    """The value that `typed` spells. Raises ValueError, saying what the key takes."""
    _, read, limits, _, traits = _ROWS[key]
    if traits & OPTIONAL and (
        means_no_pin(typed) if read is read_pin else typed.lower() == b"none"
    ):
        return None
    if traits & MAY_BE_TIED and means_tied_high(typed):
        return None
    return read(typed, *limits)


def keys_with(trait: int) -> "list[str]":
    return [row[0] for row in KEYS if row[4] & trait]


def foreign_touch_keys(values: "Values") -> "list[str]":
    """The keys of the kind of touch chip that this board does not have."""
    return keys_with(CAPACITIVE if values["TOUCH"] == "xpt2046" else RESISTIVE)


def missing_keys(values: "Values") -> "list[str]":
    """The keys that this board cannot do without, and that have no value."""
    unneeded = keys_with(OPTIONAL) + foreign_touch_keys(values)
    return [row[0] for row in KEYS if values[row[0]] is None and row[0] not in unneeded]


def pins_in_use(values: "Values") -> "list[tuple[str, int]]":
    """Each key that names a pin, with that pin."""
    pins = []
    for key, read, _, _, _ in KEYS:
        if read is read_pins:
            pins += [(key, pin) for pin in values[key]]
        elif read is read_pin and values[key] is not None:
            pins.append((key, values[key]))
    return pins
