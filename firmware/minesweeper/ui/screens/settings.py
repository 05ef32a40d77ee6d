"""Each tap steps one setting, and it takes effect at once."""

from minesweeper.core.viper import const
from minesweeper.ui import routes
from minesweeper.ui.lists import ListPage, Row, on_off

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from minesweeper.store.settings import Settings
    from minesweeper.ui.screen import Stage

_KEYS_A_ROW = const(4)  # the least width of a row
_STEPS = {"hold_ms": (250, 350, 450, 600, 800), "brightness": (1, 2, 3, 4, 5)}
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
        self._keep_in_sight = ""

    def build(self) -> None:
        settings = self._settings
        step = self._step
        rows = [
            Row("Hold time", f"{settings.hold_ms} ms", step, "hold_ms"),
            Row("Question marks", on_off(settings.question_marks), step, "question_marks"),
            Row("Tap flags, hold digs", on_off(settings.tap_flags), step, "tap_flags"),
            Row("Keep flag mode", on_off(settings.keep_flag_mode), step, "keep_flag_mode"),
            Row("Chording", on_off(settings.chording), step, "chording"),
            Row("Fade done numbers", on_off(settings.fade_numbers), step, "fade_numbers"),
            Row("Theme", "Dark" if settings.dark else "Light", step, "dark"),
            Row(
                "Digits",
                "Colour-blind" if settings.colour_blind else "Classic",
                step,
                "colour_blind",
            ),
            Row("Brightness", f"{settings.brightness} of 5", step, "brightness"),
            Row("Screen stays on", on_off(settings.stay_on), step, "stay_on"),
            Row("Portrait", on_off(settings.portrait), step, "portrait"),
            Row("Upside down", on_off(settings.turned), step, "turned"),
        ]
        if self._play_tune:
            rows.append(Row("Sound", on_off(settings.sound), step, "sound"))
        rows += [
            Row("Set up screen", ">", self.stage.open, routes.CALIBRATE),
            Row("Diagnostics", ">", self.stage.open, routes.DIAGNOSTICS),
            Row("Reset", ">", self.stage.open, routes.ASK_TO_RESET),
        ]
        if self._keep_in_sight:  # a turn changes which rows share a page
            self.wanted = [row.argument for row in rows].index(self._keep_in_sight)
            self._keep_in_sight = ""
        body = self.heading("Settings", routes.MENU)
        self.rows(body, rows, body.width // (_KEYS_A_ROW * self.stage.layout.key))

    def _step(self, setting: str) -> None:
        value = getattr(self._settings, setting)
        if setting in _STEPS:
            higher = [choice for choice in _STEPS[setting] if choice > value]
            setattr(self._settings, setting, (higher or _STEPS[setting])[0])
        else:
            setattr(self._settings, setting, not value)
        self._apply()
        if setting == "sound" and self._play_tune:
            self._play_tune(_SOUND_CHECK)
        elif setting in ("turned", "portrait"):
            self.stage.gestures.guard()  # another button is now under the finger
            self._keep_in_sight = setting
        self.rebuild()
