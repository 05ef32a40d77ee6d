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

# A reset keeps the level, and what the panel needs to give a true picture.
_KEPT = const(("board", "panel", "swap_xy", "mirror_x", "mirror_y", "bgr", "invert"))
_RANGES = {"hold_ms": (200, 800), "brightness": (1, 5), "help_seen": (0, 7)}


class Settings:
    """Every attribute is saved, under its name in capitals. These are their first values."""

    def __init__(self, config: "dict[str, Any]") -> None:
        self.board: list[int] = [config["COL"], config["ROW"], config["MINE_COUNT"]]
        self.no_guess: bool = config["NO_GUESS"]
        self.hold_ms = 350
        self.brightness = 5
        self.help_seen = 0
        self.question_marks = True
        self.sound = True
        self.dark = False
        self.colour_blind = False
        self.turned = False
        self.portrait = False
        self.tap_flags = False
        self.fade_numbers = False
        self.chording = True
        self.stay_on = False
        self.keep_flag_mode = False
        self.panel: str = config["PANEL"]
        self.swap_xy: bool = config["SWAP_XY"]
        self.mirror_x: bool = config["MIRROR_X"]
        self.mirror_y: bool = config["MIRROR_Y"]
        self.bgr: bool = config["BGR"]
        self.invert: bool = config["INVERT"]


class SettingsFile:
    def __init__(self, config: "dict[str, Any]") -> None:
        self.settings = Settings(config)
        self._configured = Settings(config).__dict__
        self._written = [
            "board" if key in ("COL", "ROW", "MINE_COUNT") else key.lower()
            for key in config.get("written", ())
        ]
        self._stored: "dict[str, Any]" = {}
        self._foreign: "dict[str, Any]" = {}  # entries of another version, which are passed on

    def reset(self) -> None:
        for name, value in self._configured.items():
            if name not in _KEPT:
                setattr(self.settings, name, value)

    def is_unsaved(self) -> bool:
        return self._entries() != self._stored

    def pack(self) -> bytes:
        return json.dumps(self._entries()).encode()

    def mark_saved(self) -> None:
        self._stored = self._entries()

    def unpack(self, data: bytes) -> None:
        stored = json.loads(data)
        # MicroPython's JSON reader takes a number for a key.
        if type(stored) is not dict or any(type(key) is not str for key in stored):
            raise ValueError
        json.loads(json.dumps(stored))  # 1e990 reads as infinity, which JSON cannot pass on
        self._stored = stored
        for key, entry in stored.items():
            name = key.lower()
            if not self._understands(name, entry):
                self._foreign[key] = entry
            elif entry[1:] == [self._configured[name], name in self._written]:
                setattr(self.settings, name, entry[0])

    def _entries(self) -> "dict[str, Any]":
        entries = self._foreign.copy()
        for name, configured in self._configured.items():
            value = getattr(self.settings, name)
            if value != configured:
                entries[name.upper()] = [value, configured, name in self._written]
        return entries

    def _understands(self, name: str, entry: "Any") -> bool:
        if name not in self._configured or type(entry) is not list or len(entry) != 3:
            return False
        value = entry[0]
        if type(value) is not type(self._configured[name]):
            return False
        if name == "board":
            try:
                check_size(*value)
            except (ValueError, TypeError):
                return False
            return all(type(number) is int for number in value)
        if name in _RANGES:
            return bool(_RANGES[name][0] <= value <= _RANGES[name][1])
        return name != "panel" or value in ("ili9341", "st7789", "st7796")
