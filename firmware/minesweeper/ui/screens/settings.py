"""Each tap steps one setting, and it takes effect at once."""

from minesweeper.core.viper import const
from minesweeper.store.settings import ROWS
from minesweeper.ui.lists import ListPage, Row

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from minesweeper.store.settings import Settings
    from minesweeper.ui.screen import Parts, Stage

_KEYS_A_ROW = const(4)  # the least width of a row
_SOUND_CHECK = const(b"\x58\x50")


class SettingsPage(ListPage):
    """`play_tune` is None on a board with no speaker."""

    name = "settings"

    def __init__(
        self,
        stage: "Stage",
        settings: "Settings",
        apply: "Callable[[], None]",
        play_tune: "Callable[[bytes], None] | None",
    ) -> None:
        ListPage.__init__(self, stage)
        self._settings = settings
        self._apply = apply
        self._play_tune = play_tune
        self._keep_in_sight: object = None

    def build(self) -> None:
        rows = [
            Row(label, self._in_words(name, steps, words), self._step, (name, steps))
            for name, label, steps, words in ROWS
            if name != "sound" or self._play_tune
        ]
        rows += [
            Row("Set up screen", ">", self.stage.open, "calibrate"),
            Row("Diagnostics", ">", self.stage.open, "diagnostics"),
            Row("Reset", ">", self.stage.open, "reset"),
        ]
        if self._keep_in_sight:  # a turn changes which rows share a page
            self.wanted = [row.argument for row in rows].index(self._keep_in_sight)
            self._keep_in_sight = None
        body = self.heading("Settings", "menu")
        self.rows(body, rows, body.width // (_KEYS_A_ROW * self.stage.layout.key))

    def _in_words(self, name: str, steps: "tuple[Any, ...]", words: "str | tuple[str, ...]") -> str:
        value = getattr(self._settings, name)
        return words % value if isinstance(words, str) else words[steps.index(value)]

    def _step(self, which: "tuple[str, tuple[Any, ...]]") -> None:
        setting, steps = which
        higher = [step for step in steps if step > getattr(self._settings, setting)]
        setattr(self._settings, setting, (higher or steps)[0])
        self._apply()
        if setting == "sound" and self._play_tune:
            self._play_tune(_SOUND_CHECK)
        elif setting == "rotation":
            self.stage.gestures.guard()  # another button is now under the finger
            self._keep_in_sight = which
        self.rebuild()


def make(parts: "Parts", _: None) -> SettingsPage:
    play_tune = parts.play_tune if parts.has_speaker else None
    return SettingsPage(parts.stage, parts.storage.settings, parts.apply_settings, play_tune)
