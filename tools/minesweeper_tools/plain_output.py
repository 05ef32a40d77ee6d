"""Keeps text from a file or a board from steering the terminal that it is printed on."""

import re
from typing import Any, TextIO

# Every control character but a tab and a line's end, and those that turn text backwards.
_CONTROL = re.compile("\r(?!\n)|[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class PlainOutput:
    """Stands in for a text stream, and spells out control characters, as in `\\x1b`."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        self._stream.write(_CONTROL.sub(lambda found: ascii(found[0]).strip("'"), text))
        return len(text)

    def writelines(self, lines: list[str]) -> None:
        self.write("".join(lines))

    def isatty(self) -> bool:
        """So that no library tries to colour what it prints."""
        return False

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
