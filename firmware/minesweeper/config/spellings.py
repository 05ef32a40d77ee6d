"""Reads one value, in any of the ways that people write it.

Each `read_` function takes the bytes after the "=". If they will not do, it raises ValueError
with the words that finish "KEY must be ...".
"""

from minesweeper.core.viper import const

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


def is_plain(text: bytes) -> bool:
    """Whether it is all printable ASCII."""
    return not text or (min(text) >= 32 and max(text) < 127)


def read_switch(typed: bytes) -> bool:
    if typed.lower() in (b"1", b"true", b"yes", b"on"):
        return True
    if typed.lower() in (b"0", b"false", b"no", b"off"):
        return False
    raise ValueError("1 or 0")


def read_text(typed: bytes, longest: int) -> "str | None":
    if len(typed) > longest or not is_plain(typed):
        raise ValueError(f"up to {longest} ASCII characters")
    return typed.decode() or None


def read_choice(typed: bytes, *choices: str) -> str:
    name = typed.lower().replace(b"-", b"").replace(b" ", b"").decode() if is_plain(typed) else ""
    # What follows a chip's number is its revision: ILI9341V, ST7789T3.
    for model in (name, name.rstrip("abdgstuv"), name[:6] if name[6:7].isalpha() else ""):
        model = _SAME_DRIVER.get(model, model)
        if model in choices:
            return model
    raise ValueError(", ".join(choices[:-1]) + " or " + choices[-1])


def read_number(typed: bytes, low: int, high: int, wanted: str = "") -> int:
    if typed.isdigit() and len(typed) < 16 and low <= int(typed) <= high:
        return int(typed)
    raise ValueError(wanted or f"{low} to {high}")


def read_milliseconds(typed: bytes, low: int, high: int) -> int:
    return read_number(
        typed.lower().replace(b"ms", b"").strip(), low, high, f"{low} to {high} (ms)"
    )


def read_hertz(typed: bytes, low: int, high: int, wanted: str) -> int:
    word = typed.lower()
    return read_number(_in_digits(word[:-2] if word[-2:] == b"hz" else word), low, high, wanted)


def read_ohms(typed: bytes, low: int, high: int) -> int:
    return read_number(_in_digits(typed.lower().partition(b"ohm")[0]), low, high)


def read_spi_mode(typed: bytes) -> int:
    return int(read_choice(typed, "0", "3"))


def read_touch_spi(typed: bytes) -> "int | str":
    if typed.lower() in (b"soft", b"softspi"):
        return "soft"
    return read_number(typed, 0, 2, "0 to 2, or soft")


def read_pin(typed: bytes) -> int:
    return read_number(_without_prefix(typed), 0, 99, "a GPIO number")


def read_pins(typed: bytes) -> "tuple[int, ...]":
    word = typed.lower()
    pins = word.strip(b"[](){}").replace(b",", b" ").replace(b"io ", b"io").split(None, 40)
    return () if word in _NO_PIN else tuple(read_pin(pin) for pin in pins)


def means_no_pin(typed: bytes) -> bool:
    return _without_prefix(typed) in _NO_PIN


def means_tied_high(typed: bytes) -> bool:
    return typed.lower() in _TIED_HIGH


def _without_prefix(typed: bytes) -> bytes:
    """The 27 of GPIO27, IO27, GPIO_NUM_27 or Pin(27). A "D2" or a "pin 2" is often not GPIO2."""
    word = typed.lower()
    for prefix in _BEFORE_A_PIN:
        if word.startswith(prefix):
            word = word[len(prefix) :]
    return word.strip(b" ()")


def _in_digits(word: bytes) -> bytes:
    """26.7m becomes 26700000. This works on the text, since a board's floats hold seven digits."""
    word = word.replace(b"_", b"").replace(b" ", b"")
    places = {b"m": 6, b"k": 3}.get(word[-1:])
    if places:
        whole, _, fraction = word[:-1].replace(b",", b".").partition(b".")
        word = whole + (fraction + b"000000")[:places]
    return word.replace(b",", b"")
