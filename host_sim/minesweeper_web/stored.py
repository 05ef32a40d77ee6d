"""The history's files, in the browser's storage. history-files.js is the other half."""

import json
from binascii import hexlify, unhexlify

from minesweeper.store.files import Files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def hex_of(*pieces: "bytes | memoryview") -> str:
    return "".join(hexlify(piece).decode() for piece in pieces)


class StoredFiles(Files):
    """Nothing is remembered here, since another tab may add or drop a game at any time.

    ask_page: takes an operation and its arguments, and gives the answer, both as JSON.
    """

    def __init__(self, ask_page: "Callable[[str], str]") -> None:
        self._ask_page = ask_page

    def names(self) -> list[str]:
        return list(self._ask("names"))

    def read(self, name: str, version: int, accept: "Callable[..., object]") -> bool:
        """A game that is damaged, or of a newer version, is left as it is."""
        try:
            record = self._ask("read", name)
            if not 1 <= record["version"] <= version or not isinstance(record["data"], str):
                return False
            accept(unhexlify(record["data"]))
        except (ValueError, TypeError, LookupError):
            return False
        return True

    def write(self, name: str, version: int, *pieces: "bytes | memoryview") -> bool:
        return bool(self._ask("write", name, version, hex_of(*pieces)))

    def remove(self, name: str) -> bool:
        return bool(self._ask("remove", name))

    def _ask(self, *request: object) -> "Any":
        return json.loads(self._ask_page(json.dumps(request)))
