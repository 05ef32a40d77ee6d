"""Which MicroPython `flash` is to install, and the user's agreement to it."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from minesweeper_host.errors import UserError
from minesweeper_tools.device import player_files, questions
from minesweeper_tools.device.chips import wrong_chip
from minesweeper_tools.image import esp32_image, pico_image, releases, stock_image


@dataclass(frozen=True)
class Order:
    """`game` is the build's files. `given`, `erases` and `is_agreed` are the command's flags."""

    chip: str
    has_radio: bool
    game: Mapping[str, bytes]
    given: Path | None
    erases: bool
    is_agreed: bool

    def check_chip(self, fitted: str) -> None:
        if fitted != self.chip:
            raise UserError(wrong_chip(self.chip, f"has an {fitted.upper()}"))

    def image(self) -> esp32_image.Image | pico_image.Image:
        """The one that was given, or else ours, which is downloaded the first time."""
        if self.given:
            return stock_image.read(self.given, self.chip)
        release = releases.release_for(self.chip, self.has_radio)
        if not releases.is_kept(release):
            questions.confirm(f"download {release.url}", self.is_agreed)
            stock_image.fetch(release, self.chip)
        return stock_image.read(release.path, self.chip)

    def confirm(self, version: str, effect: str) -> None:
        questions.confirm(f"install MicroPython {version} and the game", self.is_agreed, effect)

    def confirm_erasing(self, version: str, carried: Mapping[str, bytes]) -> dict[str, bytes]:
        """For a new file system. `carried` is the player's files. Returns all it is to hold."""
        if carried:
            self.confirm(version, "This erases the board, but for its saved games and config.txt.")
            folder = player_files.unused_folder()
            player_files.write_backup(carried, folder)
            print(f"Should it fail, `minesweeper restore {folder}` puts those back.")
        elif self.erases:
            self.confirm(version, "This erases everything on the board, saved games too.")
        else:
            self.confirm(version, "This erases the program that the board came with.")
        return {**{path: carried[path] for path in carried if path != "board.txt"}, **self.game}
