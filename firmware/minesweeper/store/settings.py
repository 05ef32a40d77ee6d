"""Settings changed on the device, over config.txt and the board profile.

Each change is stored with the configured value that it replaced, and whether config.txt set that
key. If either is different at the next start, the owner has edited config.txt, and the edit counts.
"""

import json

from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any, TypeVar

    Value = TypeVar("Value")

VERSION = const(1)

# A reset keeps the level, and what the panel needs to give a true picture.
_KEPT = const(("board", "panel", "swap_xy", "mirror_x", "mirror_y", "bgr", "invert"))
_OFF_ON = const(("Off", "On"))

# The rows of the settings page: an attribute, its label, its steps, and the words for each step.
ROWS: "list[tuple[str, str, tuple[Any, ...], str | tuple[str, ...]]]" = []


def _setting(
    name: str,
    first: "Value",
    label: str,
    words: "str | tuple[str, ...]" = _OFF_ON,
    steps: "tuple[Any, ...]" = (False, True),
) -> "Value":
    """Give a setting its row. `words` has one for each step, or is a format for any of them."""
    ROWS.append((name, label, steps, words))
    return first


class Settings:
    """A line here is all that a setting needs to be shown, stepped, checked and saved."""

    hold_ms = _setting("hold_ms", 350, "Hold time", "%d ms", (250, 350, 450, 600, 800))
    question_marks = _setting("question_marks", True, "Question marks")
    tap_flags = _setting("tap_flags", False, "A tap", ("Digs", "Flags"))
    keep_flag_mode = _setting("keep_flag_mode", False, "Keep flag mode")
    chording = _setting("chording", True, "Chording")
    fade_numbers = _setting("fade_numbers", False, "Fade numbers")
    motion = _setting("motion", True, "Motion")
    dark = _setting("dark", False, "Theme", ("Light", "Dark"))
    colour_blind = _setting("colour_blind", False, "Digits", ("Classic", "Colour-blind"))
    brightness = _setting("brightness", 5, "Brightness", "%d of 5", (1, 2, 3, 4, 5))
    stay_on = _setting("stay_on", False, "Screen stays on")
    rotation = _setting("rotation", 0, "Rotation", "%d degrees", (0, 90, 180, 270))
    sound = _setting("sound", True, "Sound")

    def __init__(self, config: "dict[str, Any]") -> None:
        """These are saved too, but have no row: other screens and config.txt set them."""
        self.board: list[int] = [config["COL"], config["ROW"], config["MINE_COUNT"]]
        self.no_guess: bool = config["NO_GUESS"]
        self.help_seen = 0
        self.panel: str = config["PANEL"]
        self.swap_xy: bool = config["SWAP_XY"]
        self.mirror_x: bool = config["MIRROR_X"]
        self.mirror_y: bool = config["MIRROR_Y"]
        self.bgr: bool = config["BGR"]
        self.invert: bool = config["INVERT"]

    @property
    def portrait(self) -> bool:
        return self.rotation % 180 == 90

    @property
    def turned(self) -> bool:
        return self.rotation >= 180


class SettingsFile:
    """`opening.unpack_settings` reads what `pack` writes."""

    def __init__(self, config: "dict[str, Any]") -> None:
        self.settings = Settings(config)
        self.configured = Settings(config).__dict__.copy()
        for row in ROWS:
            self.configured[row[0]] = getattr(self.settings, row[0])
        self.written = [
            "board" if key in ("COL", "ROW", "MINE_COUNT") else key.lower()
            for key in config.get("written", ())
        ]
        self.stored: "dict[str, Any]" = {}
        self.foreign: "dict[str, Any]" = {}  # entries of another version, which are passed on

    def reset(self) -> None:
        for name, value in self.configured.items():
            if name not in _KEPT:
                setattr(self.settings, name, value)

    def is_unsaved(self) -> bool:
        return self._entries() != self.stored

    def pack(self) -> bytes:
        return json.dumps(self._entries()).encode()

    def mark_saved(self) -> None:
        self.stored = self._entries()

    def _entries(self) -> "dict[str, Any]":
        entries = self.foreign.copy()
        for name, configured in self.configured.items():
            value = getattr(self.settings, name)
            if value != configured:
                entries[name.upper()] = [value, configured, name in self.written]
        return entries
