"""The characters that word processors and East Asian keyboards give in place of ASCII ones."""

from minesweeper.core.viper import const

_FIRST_FULL_WIDTH = const(0xFF01)  # from here, Unicode repeats "!" to "~" at twice the width
_LAST_FULL_WIDTH = const(0xFF5E)
_LOOKALIKES = const((
    (b" ", "\u00a0\u2002\u2003\u2007\u2009\u202f\u3000\ufeff"),  # spaces, and the BOM
    (b"", "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060"),  # what has no width
    (b"-", "\u2010\u2011\u2012\u2013\u2014\u2212\u30fc"),
    (b"'", "\u2018\u2019\u201a"),
    (b'"', "\u00ab\u00bb\u201c\u201d\u201e\u300c\u300d"),
    (b",", "\u060c\u3001"),
    (b".", "\u3002"),
    (b"[", "\u3010"),
    (b"]", "\u3011"),
))  # fmt: skip


def in_ascii(line: bytes) -> bytes:
    """It works on UTF-8 without decoding it, since the line may end in a comment that is not."""
    for plain, lookalikes in _LOOKALIKES:
        for lookalike in lookalikes:
            line = line.replace(lookalike.encode(), plain)
    if b"\xef" in line:
        for code in range(_FIRST_FULL_WIDTH, _LAST_FULL_WIDTH + 1):
            line = line.replace(chr(code).encode(), bytes((code - _FIRST_FULL_WIDTH + ord("!"),)))
    return line
