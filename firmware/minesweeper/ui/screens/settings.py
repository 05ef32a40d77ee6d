"""Each tap steps one setting, and it takes effect at once."""

from minesweeper.ui.screens.page import Page, on_off

_CHOICES = {"HOLD_MS": (250, 350, 450, 600, 800), "BRIGHTNESS": (1, 2, 3, 4, 5)}


class Settings(Page):
    def build(self) -> None:
        host = self.host
        settings = host.settings
        self.heading("Settings", "menu")
        rows = [
            ("Hold time", str(settings["HOLD_MS"]) + " ms", "HOLD_MS"),
            ("Question marks", on_off(settings["QUESTION_MARKS"]), "QUESTION_MARKS"),
            ("Theme", "Dark" if settings["DARK"] else "Light", "DARK"),
            ("Digits", "Colour-blind" if settings["COLOUR_BLIND"] else "Classic", "COLOUR_BLIND"),
            ("Brightness", str(settings["BRIGHTNESS"]) + " of 5", "BRIGHTNESS"),
            ("Upside down", on_off(settings["TURNED"]), "TURNED"),
            ("Set up screen", ">", "calibrate"),
            ("Diagnostics", ">", "diagnostics"),
            ("Reset", ">", "reset"),
        ]
        if host.speaker:
            rows.insert(6, ("Sound", on_off(settings["SOUND"]), "SOUND"))
        for number, (name, value, key) in enumerate(rows):
            area = (number % 2 * 160, 40 + number // 2 * 40, 160, 40)
            self.choice(area, name, value, self._step if key.isupper() else self._open, key)

    def _step(self, key: str) -> None:
        host = self.host
        value = host.settings[key]
        if key in _CHOICES:
            higher = [choice for choice in _CHOICES[key] if choice > value]
            host.settings[key] = (higher or _CHOICES[key])[0]
        else:
            host.settings[key] = not value
        host.apply_settings()
        if key == "SOUND":
            host.play_tune(b"\x58\x50")
        elif key == "TURNED":
            host.gestures.guard()  # another button is now under the finger
        self.rebuild()

    def _open(self, name: str) -> None:
        if name != "reset":
            self.host.open(name)
            return
        cost = "Settings and records will be erased.\nThe game and the screen set-up stay."
        self.host.open("confirm", ("Reset?", cost, "Keep them", "Erase", self._reset, "settings"))

    def _reset(self, _: None) -> None:
        host = self.host
        host.settings.reset()
        host.records.reset()
        host.apply_settings()
        host.open("settings")


SCREEN = Settings
