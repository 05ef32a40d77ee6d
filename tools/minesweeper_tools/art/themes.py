"""The colours of the light and dark themes, each with classic or colour-blind-safe digits."""

Rgb = tuple[int, int, int]

# Background and foreground, by the names in gfx/inks.py.
_COMMON_INKS = {
    "PRESSED": ("b8d8ff", "081830"),
    "NOTICE": ("ffb818", "201400"),
    "RED": ("ff0000", "ffffff"),
    "GREEN": ("00ff00", "000000"),
    "BLUE": ("0000ff", "ffffff"),
    "WHITE": ("ffffff", "000000"),
    "BLACK": ("000000", "ffffff"),
}
_LIGHT_INKS = {
    "ACCENT": ("1560d8", "ffffff"),
    "BAD": ("d02028", "ffffff"),
    "GOOD": ("008840", "ffffff"),
    "PAGE": ("f8fcff", "101828"),
    "PAGE_DIM": ("f8fcff", "50607c"),
    "BUTTON": ("c8d8f0", "101828"),
    "PANEL": ("182844", "ffffff"),
    "PANEL_DIM": ("182844", "a0b4d8"),
    "KEY": ("40547c", "ffffff"),
    "BACKDROP": ("304468", "d0dcf4"),
    "FIRST": ("ffd898", "783000"),
    "SECOND": ("d8c0ff", "401090"),
    "SUPPOSED": ("f0c8d0", "301828"),
    "UNOPENED": ("a0b8e0", "101828"),
    "OPENED": ("f8f8f0", "101828"),
    "INVERSE": ("101828", "f8fcff"),
}
_DARK_INKS = {
    "ACCENT": ("58a0f8", "001028"),
    "BAD": ("f86860", "200000"),
    "GOOD": ("38d070", "001808"),
    "PAGE": ("10141c", "e8ecf4"),
    "PAGE_DIM": ("10141c", "98a4b8"),
    "BUTTON": ("303c50", "e8ecf4"),
    "PANEL": ("202838", "e8ecf4"),
    "PANEL_DIM": ("202838", "98a4b8"),
    "KEY": ("404c64", "e8ecf4"),
    "BACKDROP": ("000000", "98a4b8"),
    "FIRST": ("804400", "ffe0a8"),
    "SECOND": ("5830a0", "e8d8ff"),
    "SUPPOSED": ("783c58", "ffffff"),
    "UNOPENED": ("506080", "ffffff"),
    "OPENED": ("181c20", "e8ecf4"),
    "INVERSE": ("f0f4f8", "10141c"),
}
_COMMON_TILES = {
    "blast": "f83020",
    "flash": "ffd040",
    "safe": "10a058",
    "black": "000000",
    "white": "ffffff",
}
_LIGHT_TILES = {
    "open": "f8f8f0",
    "grid": "c8c8c8",
    "closed": "a0b8e0",
    "lit": "d8e4f8",
    "shade": "708cc0",
    "gap": "50689c",
    "flag": "e01018",
    "pole": "182038",
    "mine": "101018",
    "glint": "f8f8f0",
}
_DARK_TILES = {
    "open": "181c20",
    "grid": "303438",
    "closed": "506080",
    "lit": "788cb0",
    "shade": "384460",
    "gap": "181c28",
    "flag": "ff6050",
    "pole": "f0f4f8",
    "mine": "e0e4e8",
    "glint": "181c20",
}
# By dark, then colour-blind. The safe sets keep 1, 2 and 3 apart in lightness and on the
# blue-yellow axis, which the common kinds of colour blindness leave intact.
_DIGITS = {
    (False, False): "0000ff 008000 f00000 000080 800000 008080 000000 707070",
    (True, False): "60a8ff 58c860 ff6860 b898ff f0a850 40d0d0 f0f0f0 a0a0a0",
    (False, True): "0068e8 b07400 101010 782890 803000 007878 404878 707070",
    (True, True): "58b0f8 f8c020 ffffff c86038 b080e0 30d0b0 c0c0f8 989898",
}


def inks(dark: bool) -> dict[str, tuple[Rgb, Rgb]]:
    named = _COMMON_INKS | (_DARK_INKS if dark else _LIGHT_INKS)
    return {name: (_rgb(back), _rgb(fore)) for name, (back, fore) in named.items()}


def tile_colours(dark: bool, colour_blind: bool) -> dict[str, Rgb]:
    digits = _DIGITS[dark, colour_blind].split()
    named = _COMMON_TILES | (_DARK_TILES if dark else _LIGHT_TILES)
    named |= {f"digit{number}": colour for number, colour in enumerate(digits, 1)}
    return {name: _rgb(text) for name, text in named.items()} | {
        "backdrop": inks(dark)["BACKDROP"][0]
    }


def faded(named: dict[str, Rgb]) -> dict[str, Rgb]:
    """The same colours, with the digits two thirds of the way to their ground."""
    digits = (name for name in named if name.startswith("digit"))
    return named | {name: _mix(named[name], named["open"], 2) for name in digits}


def blend(back: Rgb, fore: Rgb, thirds: int) -> bytes:
    """RGB565, high byte first."""
    red, green, blue = _mix(back, fore, thirds)
    return (red >> 3 << 11 | green >> 2 << 5 | blue >> 3).to_bytes(2, "big")


def _mix(back: Rgb, fore: Rgb, thirds: int) -> Rgb:
    red, green, blue = (
        (b * (3 - thirds) + f * thirds) // 3 for b, f in zip(back, fore, strict=True)
    )
    return red, green, blue


def _rgb(text: str) -> Rgb:
    red, green, blue = bytes.fromhex(text)
    return red, green, blue
