"""Settings changed on the device, over config.txt and the board profile.

Each change is stored with the configured value that it replaced, and whether config.txt set that
key. If either is different at the next start, the owner has edited config.txt, and the edit counts.
"""

import json

from minesweeper.core.levels import check_size
from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

VERSION = const(1)

# What the panel needs to give a true picture, which a reset keeps.
_PANEL_KEYS = ("PANEL", "SWAP_XY", "MIRROR_X", "MIRROR_Y", "BGR", "INVERT")
_RANGES = {"HOLD_MS": (200, 800), "BRIGHTNESS": (1, 5), "HELP_SEEN": (0, 7)}


class Settings:
    def __init__(self, config: "dict[str, Any]") -> None:
        self._configured: "dict[str, Any]" = {
            "BOARD": [config["COL"], config["ROW"], config["MINE_COUNT"]],
            "HOLD_MS": 350,
            "BRIGHTNESS": 5,
            "HELP_SEEN": 0,
            "QUESTION_MARKS": True,
            "SOUND": True,
            "DARK": False,
            "COLOUR_BLIND": False,
            "TURNED": False,
        }
        for key in _PANEL_KEYS + ("NO_GUESS",):
            self._configured[key] = config[key]
        self._written = [
            "BOARD" if key in ("COL", "ROW", "MINE_COUNT") else key
            for key in config.get("written", ())
        ]
        self._values = self._configured.copy()
        self.unsaved = False

    def __getitem__(self, key: str) -> "Any":
        return self._values[key]

    def __setitem__(self, key: str, value: "Any") -> None:
        value = type(self._values[key])(value)  # a 1 stored for True would not load again
        if value != self._values[key]:
            self._values[key] = value
            self.unsaved = True

    def reset(self) -> None:
        for key, value in self._configured.items():
            if key not in _PANEL_KEYS and key != "BOARD":
                self[key] = value

    def pack(self) -> bytes:
        changed = {
            key: (self._values[key], configured, key in self._written)
            for key, configured in self._configured.items()
            if self._values[key] != configured
        }
        return json.dumps(changed).encode()

    def unpack(self, data: bytes) -> None:
        stored = json.loads(data)
        if type(stored) is not dict:
            raise ValueError
        for key, (value, _, _) in stored.items():
            self._check(key, value)
        for key, (value, replaced, written) in stored.items():
            if replaced == self._configured[key] and written == (key in self._written):
                self._values[key] = value
            else:
                self.unsaved = True  # so that undoing the edit does not bring the change back

    def _check(self, key: str, value: "Any") -> None:
        sound = type(value) is type(self._configured[key])
        if key == "BOARD":
            sound = sound and all(type(number) is int for number in value)
            check_size(*value)
        elif key == "PANEL":
            sound = value in ("ili9341", "st7789")
        elif key in _RANGES:
            sound = sound and _RANGES[key][0] <= value <= _RANGES[key][1]
        if not sound:
            raise ValueError
