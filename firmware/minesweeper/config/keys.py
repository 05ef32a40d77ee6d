"""The keys of a profile and of config.txt, and what each takes as its value."""

from minesweeper.core.levels import MAX_SIDE, MIN_SIDE
from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    Values = dict[str, Any]

PANEL_KEYS = const(("PANEL", "PANEL_SPI", "PANEL_SCK", "PANEL_MOSI", "PANEL_CS", "PANEL_DC"))
_SPI_TOUCH_KEYS = const(("TOUCH_SPI", "TOUCH_SCK", "TOUCH_MOSI", "TOUCH_MISO", "TOUCH_CS"))
_I2C_TOUCH_KEYS = const(("TOUCH_I2C", "TOUCH_SDA", "TOUCH_SCL"))
_OPTIONAL_PINS = const((
    "PANEL_MISO", "PANEL_RST", "PANEL_LED", "PANEL_TE", "TOUCH_IRQ", "TOUCH_RST", "SPEAKER",
))  # fmt: skip
_OPTIONAL = const(("PANEL_MODE", "MINE_COUNT", "SEED"))
_SWITCHES = const((
    "SWAP_XY", "MIRROR_X", "MIRROR_Y", "BGR", "INVERT", "RADIO", "NO_GUESS", "DEBUG",
    "PANEL_THREAD", "BLUETOOTH_RAM",
))  # fmt: skip

_CHOICES = {
    "CHIP": ("rp2040", "rp2350", "esp32", "esp32s3"),
    "PANEL": ("ili9341", "st7789", "st7796"),
    "PANEL_MODE": ("0", "3"),
    "TOUCH": ("xpt2046", "ft6x36", "cst816", "cst328", "gt911"),
}
_SAME_DRIVER = {
    "hr2046": "xpt2046",
    "ft6206": "ft6x36",
    "ft6236": "ft6x36",
    "ft6336": "ft6x36",
    "cst820": "cst816",
    "cst3530": "cst328",
}

# How vendors' pin lists and example programs write a pin, and the lack of one.
_BEFORE_A_PIN = const((b"machine.", b"pin(", b"gpio", b"_num", b"gp", b"io", b"_"))
_NO_PIN = const((b"none", b"-1", b"nc", b"n/c", b"n.c.", b"n/a", b"null", b"not connected", b"-"))
_TIED_HIGH = const((b"en", b"3v3", b"3.3v", b"vcc"))


def defaults() -> "Values":
    """Every key, as it is before any file is read."""
    values: Values = {"CHIP": None, "TOUCH": "xpt2046"}
    for keys in (PANEL_KEYS, _SPI_TOUCH_KEYS, _I2C_TOUCH_KEYS, _OPTIONAL_PINS, _OPTIONAL):
        values.update(dict.fromkeys(keys))
    values.update(dict.fromkeys(_SWITCHES, False))
    values.update(
        SWAP_XY=True,
        BGR=True,
        PANEL_THREAD=True,
        BLUETOOTH_RAM=True,
        KEEP_HIGH=(),
        KEEP_LOW=(),
        ROW=9,
        COL=9,
    )
    values.update(PANEL_CLOCK=24_000_000, TOUCH_CLOCK=1_000_000, TOUCH_GAP=40, TOUCH_OHMS=4000)
    return values


def touch_keys(values: "Values") -> "tuple[str, ...]":
    """The keys that this board's touch chip cannot do without."""
    return _SPI_TOUCH_KEYS if values["TOUCH"] == "xpt2046" else _I2C_TOUCH_KEYS


def foreign_touch_keys(values: "Values") -> "tuple[str, ...]":
    """The keys of the other kind of touch chip."""
    return _I2C_TOUCH_KEYS + ("TOUCH_RST",) if values["TOUCH"] == "xpt2046" else _SPI_TOUCH_KEYS


def value_of(key: str, typed: bytes) -> "Any":
    """The value that `typed` spells. Raises ValueError, saying what the key takes."""
    word = typed.lower()
    if word == b"none" and key in _OPTIONAL:
        return None
    if key in _SWITCHES:
        if word in (b"1", b"true", b"yes", b"on"):
            return True
        if word in (b"0", b"false", b"no", b"off"):
            return False
        raise ValueError("1 or 0")
    if key in _CHOICES:
        choice = _choice(word, _CHOICES[key])
        return int(choice) if key == "PANEL_MODE" else choice
    if key == "SEED":
        if len(typed) > 64 or not is_plain(typed):
            raise ValueError("up to 64 ASCII characters")
        return typed.decode() or None
    if key in ("KEEP_HIGH", "KEEP_LOW"):
        pins = word.strip(b"[](){}").replace(b",", b" ").replace(b"io ", b"io").split(None, 40)
        return () if word in _NO_PIN else tuple(_pin(pin) for pin in pins)
    if key == "PANEL_CLOCK":
        return _scaled(word, 1_000_000, 80_000_000, "1MHz to 80MHz")
    if key == "TOUCH_CLOCK":
        return _scaled(word, 100_000, 2_000_000, "100kHz to 2MHz")
    if key == "TOUCH_GAP":
        return _number(word.replace(b"ms", b"").strip(), 10, 100, "10 to 100 (ms)")
    if key == "TOUCH_OHMS":
        return _scaled(word.partition(b"ohm")[0], 500, 20_000, "500 to 20000")
    if key in ("ROW", "COL"):
        return _number(word, MIN_SIDE, MAX_SIDE, f"{MIN_SIDE} to {MAX_SIDE}")
    if key == "MINE_COUNT":
        return _number(word, 1, 999_999, "a number from 1")  # the top depends on other lines
    if key == "PANEL_SPI":
        return _number(word, 0, 2, "0 to 2")
    if key == "TOUCH_SPI":
        return "soft" if word in (b"soft", b"softspi") else _number(word, 0, 2, "0 to 2, or soft")
    if key == "TOUCH_I2C":
        return _number(word, 0, 1, "0 or 1")
    if key in _OPTIONAL_PINS and _without_prefix(word) in _NO_PIN:
        return None
    if key in ("PANEL_RST", "TOUCH_RST", "PANEL_LED") and word in _TIED_HIGH:
        return None
    return _pin(word)


def is_plain(text: bytes) -> bool:
    """Whether it is all printable ASCII."""
    return not text or (min(text) >= 32 and max(text) < 127)


def _choice(word: bytes, choices: "tuple[str, ...]") -> str:
    name = word.replace(b"-", b"").replace(b" ", b"").decode() if is_plain(word) else ""
    # What follows a chip's number is its revision: ILI9341V, ST7789T3.
    for model in (name, name.rstrip("abdgstuv"), name[:6] if name[6:7].isalpha() else ""):
        model = _SAME_DRIVER.get(model, model)
        if model in choices:
            return model
    raise ValueError(", ".join(choices[:-1]) + " or " + choices[-1])


def _number(word: bytes, low: int, high: int, wanted: str) -> int:
    if word.isdigit() and len(word) < 16 and low <= int(word) <= high:
        return int(word)
    raise ValueError(wanted)


def _pin(word: bytes) -> int:
    return _number(_without_prefix(word), 0, 99, "a GPIO number")


def _without_prefix(word: bytes) -> bytes:
    """The 27 of GPIO27, IO27, GPIO_NUM_27 or Pin(27). A "D2" or a "pin 2" is often not GPIO2."""
    for prefix in _BEFORE_A_PIN:
        if word.startswith(prefix):
            word = word[len(prefix) :]
    return word.strip(b" ()")


def _scaled(word: bytes, low: int, high: int, wanted: str) -> int:
    """Moves the decimal point in the text, since a board's floats hold only seven digits."""
    word = word.replace(b"_", b"").replace(b" ", b"")
    if word[-2:] == b"hz":
        word = word[:-2]
    places = {b"m": 6, b"k": 3}.get(word[-1:])
    if places:
        whole, _, fraction = word[:-1].replace(b",", b".").partition(b".")
        word = whole + (fraction + b"000000")[:places]
    return _number(word.replace(b",", b""), low, high, wanted)
