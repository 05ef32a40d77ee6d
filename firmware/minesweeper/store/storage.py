"""Everything that outlives a power cut, in four files, and which of them need writing."""

import struct

from minesweeper.core.game import READY, RUNNING, Game
from minesweeper.core.viper import const
from minesweeper.play import records
from minesweeper.store import savegame, settings
from minesweeper.store.files import Files

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_PLACE = const("<HBhh")  # serial, switches, scroll x, scroll y; the packed game follows
_PLACE_SIZE = const(7)
_CALIBRATION = const("<B6i")  # the panel orientation that it was made in, and the six terms
_CALIBRATION_SIZE = const(25)
_CALIBRATION_VERSION = const(1)


class Place:
    """How the player has left the game screen. It is saved in one file with the game."""

    def __init__(self) -> None:
        self.flag_mode = False
        self.large_cells = False
        self.overview = False
        self.scroll_x = 0
        self.scroll_y = 0


class Storage:
    def __init__(
        self, config: "dict[str, Any]", game: Game, notify: "Callable[[str], None]"
    ) -> None:
        self.settings = settings.Settings(config)
        self.records = records.Records()
        self.place = Place()
        self.calibration: "tuple[int, ...] | None" = None
        self.game_unsaved = False
        self._calibration_unsaved = False
        self._game = game
        self._files = Files(notify)
        self._serial = 0

    def load(self) -> bool:
        """Read all the files, and return whether there was a game to resume."""
        read = self._files.read
        read("settings", settings.VERSION, self.settings.unpack)
        read("records", records.VERSION, self.records.unpack)
        read("calibration", _CALIBRATION_VERSION, self._unpack_calibration)
        resumed = read("game", savegame.VERSION, self._unpack_game)
        if self._game.state > RUNNING:
            self.count_game()
        elif self._game.state == READY:
            self._serial = (self.records.last_serial + 1) & 0xFFFF
        return resumed

    def count_game(self) -> None:
        self.records.count(self._game, self._serial)

    def begin_game(self) -> None:
        """Give the game that has just been started a serial that the records have not seen."""
        self._serial = (self.records.last_serial + 1) & 0xFFFF
        self.game_unsaved = True

    def set_calibration(self, calibration: "tuple[int, ...]") -> None:
        self.calibration = calibration
        self._calibration_unsaved = True

    def save_one(self) -> bool:
        """Write the next changed file, and return whether there is more to write now.

        One at a time lets the caller look for a finger between flash stalls. A file that cannot
        be written stays changed, for the next attempt.
        """
        write = self._files.write
        if self._calibration_unsaved and self.calibration:
            data = struct.pack(_CALIBRATION, *self.calibration)
            saved = write("calibration", _CALIBRATION_VERSION, data)
            self._calibration_unsaved = not saved
        elif self.settings.unsaved:
            saved = write("settings", settings.VERSION, self.settings.pack())
            self.settings.unsaved = not saved
        # A finished game goes before its record, which the next start can work out from it.
        # Any other game goes after, since it replaces the one that the record came from.
        elif self.game_unsaved and (self._game.state > RUNNING or not self.records.unsaved):
            saved = write("game", savegame.VERSION, self._pack_game())
            self.game_unsaved = not saved
        elif self.records.unsaved:
            saved = write("records", records.VERSION, self.records.pack())
            self.records.unsaved = not saved
        else:
            return False
        return saved

    def _pack_game(self) -> bytes:
        place = self.place
        switches = place.flag_mode + 2 * place.large_cells + 4 * place.overview
        header = struct.pack(_PLACE, self._serial, switches, place.scroll_x, place.scroll_y)
        return header + savegame.pack(self._game)

    def _unpack_game(self, data: bytes) -> None:
        savegame.unpack(self._game, data[_PLACE_SIZE:])
        place = self.place
        self._serial, switches, place.scroll_x, place.scroll_y = struct.unpack_from(_PLACE, data)
        place.flag_mode = bool(switches & 1)
        place.large_cells = bool(switches & 2)
        place.overview = bool(switches & 4)

    def _unpack_calibration(self, data: bytes) -> None:
        if len(data) != _CALIBRATION_SIZE:
            raise ValueError
        values = struct.unpack(_CALIBRATION, data)
        _, xx, xy, _, yx, yy, _ = values
        # Beyond these bounds no real film gave it, and mapping a touch would leave the small ints.
        if xx * yy == xy * yx or max(abs(xx), abs(xy), abs(yx), abs(yy)) >= 1 << 15:
            raise ValueError
        if max(abs(values[3]), abs(values[6])) >= 1 << 28:
            raise ValueError
        self.calibration = values
