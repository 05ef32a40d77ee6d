"""The board profile and config.txt: one format, read into one dict.

docs/configuration.md describes the format. A line with a fault is named and left out whole, so
`ROW=99 COL=30 MINE_COUNT=200` never leaves half a board behind. The text stays bytes throughout,
since a comment may be in any encoding.
"""

from minesweeper.core.levels import LEVELS, MAX_SIDE, MIN_SIDE
from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from minesweeper.store.config_checks import Faults, Lines, Values

MAX_BYTES = const(16384)
# Every line is kept until all are checked together, so the heap limits their number.
_MAX_LINES = const(100)
_MAX_WIDTH = const(1000)  # parsing makes several copies of a line
_MAX_SHOWN = const(12)

_REQUIRED = const((
    "CHIP", "PANEL", "PANEL_SPI", "PANEL_SCK", "PANEL_MOSI", "PANEL_CS", "PANEL_DC",
    "TOUCH_SPI", "TOUCH_SCK", "TOUCH_MOSI", "TOUCH_MISO", "TOUCH_CS",
))  # fmt: skip
_OPTIONAL = const((
    "PANEL_MISO", "PANEL_RST", "PANEL_LED", "PANEL_TE", "PANEL_MODE", "TOUCH_IRQ", "SPEAKER",
    "MINE_COUNT", "SEED",
))  # fmt: skip
_SWITCHES = const(("SWAP_XY", "MIRROR_X", "MIRROR_Y", "BGR", "INVERT", "NO_GUESS", "DEBUG"))
_NOT_SEEDS = const((
    "random", "rand", "auto", "default", "time", "off", "no", "false", "null", "disabled", "-1",
))  # fmt: skip
_CHOICES = {
    "CHIP": ("rp2040", "rp2350", "esp32"),
    "PANEL": ("ili9341", "st7789"),
    "PANEL_MODE": ("0", "3"),
}


def load() -> "tuple[Values, list[str]]":
    """Read board.txt and config.txt. Returns every key's value, and messages for the screen.

    With a config.txt there is one more entry, "written": the keys that it sets.
    """
    # The profile was checked when it was installed, so a boot does not pay for that again.
    values, problems = read("board.txt", _contents("board.txt"), defaults(), False)
    del values["written"]
    problems = problems or lacking("board.txt", values)
    text = _contents("config.txt")
    if text:
        values, more = read("config.txt", text, values, True)
        problems += more
    if len(problems) > _MAX_SHOWN:
        problems[_MAX_SHOWN - 1 :] = [f"and {len(problems) - _MAX_SHOWN + 1} more"]
    return complete(values), problems


def warnings(values: "Values") -> "list[str]":
    """Messages about values that are taken as written, but were probably meant otherwise."""
    seed = values["SEED"]
    if seed and seed.lower() in _NOT_SEEDS:
        return [f"SEED={seed} deals the same boards every time. Remove it for random ones."]
    return []


def defaults() -> "Values":
    """Every key, as it is before any file is read."""
    values: Values = dict.fromkeys(_REQUIRED + _OPTIONAL)
    values.update(dict.fromkeys(_SWITCHES, False))
    values.update(SWAP_XY=True, BGR=True, KEEP_HIGH=(), ROW=9, COL=9)
    values.update(PANEL_CLOCK=24_000_000, TOUCH_CLOCK=1_000_000, TOUCH_GAP=40, TOUCH_OHMS=4000)
    return values


def lacking(name: str, profile: "Values") -> "list[str]":
    """A message for each key that a profile must set and does not."""
    return [f"{name}: {key} is missing" for key in _REQUIRED if profile[key] is None]


def complete(values: "Values") -> "Values":
    """Choose the mines, unless a file did: a level's count, or the intermediate level's density."""
    if values["MINE_COUNT"] is None:
        size = (values["COL"], values["ROW"])
        values["MINE_COUNT"] = size[0] * size[1] * 40 // 256
        for width, height, mines in LEVELS:
            if size in ((width, height), (height, width)):
                values["MINE_COUNT"] = mines
    return values


def read(name: str, text: bytes, base: "Values", check: bool) -> "tuple[Values, list[str]]":
    """Lay a file over `base`. Returns the values, its keys as "written", and its problems.

    With `check`, lines that clash with others are left out too.
    """
    faults: Faults = []
    lines = _lines(text, base, faults)
    if check:
        from minesweeper.store.config_checks import drop_clashes

        drop_clashes(lines, base, faults)
    written: Values = {}
    for _, settings in lines:
        written.update(settings)
    values = dict(base, written=sorted(written))
    values.update(written)
    return values, [f"{name} line {number}: {fault}" for number, fault in sorted(faults)]


def _contents(name: str) -> bytes:
    """The file, or as much of it as shows that it is too long. Empty if there is none."""
    try:
        with open(name, "rb") as file:
            # read() allocates all that it is asked for, so ask for no more than there is.
            size = min(file.seek(0, 2), MAX_BYTES + 1)
            file.seek(0)
            return file.read(size)  # type: ignore[no-any-return]
    except OSError:
        return b""


def _lines(text: bytes, base: "Values", faults: "Faults") -> "Lines":
    """The lines whose every key is known and whose every value is well formed."""
    lines: Lines = []
    if b"\0" in text[:4] or text[:2] in (b"\xff\xfe", b"\xfe\xff"):
        faults.append((1, "save this file as UTF-8, not UTF-16"))
        return lines
    too_long = len(text) > MAX_BYTES
    number = start = 0
    newline = b"\n" if b"\n" in text else b"\r"
    while start <= len(text):
        number += 1
        end = text.find(newline, start)
        if end < 0:
            end = len(text)
        if too_long and end >= MAX_BYTES:
            faults.append((number, "file is over 16 KB; the rest is ignored"))
            break
        try:
            line = text[start : min(end, start + _MAX_WIDTH)]
            if end - start > _MAX_WIDTH and b"#" not in line:
                raise ValueError("line is too long")
            settings = _settings(line, base)
            if settings:
                lines.append((number, settings))
        except ValueError as error:
            faults.append((number, str(error)))
        if len(lines) + len(faults) == _MAX_LINES:
            faults.append((number, "too many lines; the rest is ignored"))
            break
        start = end + 1
    return lines


def _settings(line: bytes, base: "Values") -> "Values":
    """What one line sets. Raises ValueError at its first fault."""
    # What editors and word processors slip in: a BOM, hard spaces, tabs and curly quotes.
    for odd in (b"\xef\xbb\xbf", b"\xc2\xa0", b"\t", b"\r"):
        line = line.replace(odd, b" ")
    if b"\xe2" in line:
        for odd in (b"\x98", b"\x99", b"\x9c", b"\x9d"):
            line = line.replace(b"\xe2\x80" + odd, b'"' if odd > b"\x99" else b"'")
    settings: Values = {}
    line = line.strip()
    if line[:1] == b";":
        return settings
    while True:
        code = line.partition(b"#")[0].partition(b"//")[0].replace(b":", b"=")
        typed_key, found, code = code.partition(b"=")
        if not found:
            # A ";" opens a comment only after a space, so the 16 of "KEEP_HIGH=4;16" is not lost.
            typed_key = typed_key.partition(b" ;")[0].strip(b" ,;")
            if typed_key:
                raise ValueError("expected KEY=value, not " + _shown(typed_key))
            return settings
        key = _shown(typed_key.strip(b" ,;\"'").upper()).replace(" ", "_").replace("-", "_")
        if key not in base:
            raise ValueError("unknown key " + key)
        line = line[len(typed_key) + 1 :].lstrip()
        if line[:1] in (b'"', b"'"):
            typed, found, line = line[1:].partition(line[:1])
            if not found:
                raise ValueError(key + " has no closing quote")
        else:
            # A bare value may hold spaces, so it runs up to the word before the next "=".
            typed, found, _ = code.lstrip().partition(b";")[0].partition(b"=")
            if found:
                typed = typed[: typed.rstrip().replace(b",", b" ").rfind(b" ") + 1]
            if key == "SEED" and typed[-1:] != b" " and line[len(typed) :][:1] in (b"#", b"/"):
                raise ValueError("SEED needs quotes to hold # or //")
            line = line[len(typed.rstrip()) :]
            typed = typed.strip(b' ,"')
        try:
            settings[key] = _value(key, typed.strip())
        except ValueError as error:
            raise ValueError(f"{key} must be {error}, not {_shown(typed)}")


def _value(key: str, typed: bytes) -> "Any":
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
        choice = _shown(word)
        if choice not in _CHOICES[key]:
            raise ValueError(" or ".join(_CHOICES[key]))
        return int(choice) if key == "PANEL_MODE" else choice
    if key == "SEED":
        if len(typed) > 64 or (typed and (min(typed) < 32 or max(typed) > 126)):
            raise ValueError("up to 64 ASCII characters")
        return typed.decode() or None
    if key == "KEEP_HIGH":
        pins = word.strip(b"[]()").replace(b",", b" ").split(None, 40)
        return () if word == b"none" else tuple(_pin(pin) for pin in pins)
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
    if key.endswith("SPI"):
        return _number(word, 0, 2, "0 to 2")
    return _pin(word)


def _number(word: bytes, low: int, high: int, wanted: str) -> int:
    if word.isdigit() and len(word) < 16 and low <= int(word) <= high:
        return int(word)
    raise ValueError(wanted)


def _pin(word: bytes) -> int:
    if word[:2] == b"gp":
        word = word[4 if word[2:4] == b"io" else 2 :].lstrip()
    return _number(word, 0, 99, "a GPIO number")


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


def _shown(typed: bytes) -> str:
    """Any bytes as short, plain ASCII."""
    text = repr(typed[:20])[2:-1]
    return (text[:17] + "..." if len(typed) > 20 or len(text) > 20 else text) or "nothing"
