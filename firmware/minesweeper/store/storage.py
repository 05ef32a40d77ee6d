"""Everything that outlives a power cut, and which of its files need writing."""

import struct

from minesweeper.core.game import LOST, WON
from minesweeper.core.viper import const
from minesweeper.play import records
from minesweeper.store import savegame, settings
from minesweeper.store.files import Files

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from minesweeper.play.session import Session
    from minesweeper.store.files import Piece
    from minesweeper.store.history import History

SENT_VERSION = const(1)
SAVES_FOLDER = const("saves")
HISTORY_FOLDER = const("saves/history")

PLACE = const("<HBhh")  # serial, switches, scroll x, scroll y; the packed game follows
FLAG_MODE = const(1)
OVERVIEW = const(4)
ZOOMS = const((0, 2, 10, 8))  # the bits for each step of the lens
ERASED = const(16)  # the game had ended before a reset, so it must stay out of the history
CALIBRATION = const("<B6i")  # the panel orientation that it was made in, and the six terms
CALIBRATION_VERSION = const(1)
_MOST_NOTICES = const(6)


class Place:
    """Where the player is looking. It is saved in one file with the game."""

    def __init__(self) -> None:
        self.overview = self.unsaved = False
        self.zoom = self.scroll_x = self.scroll_y = 0
        self.shown_game = 0  # the session's `games_shown` for which all this holds


class Storage:
    """`notices` are short messages about the files, which wait here until they are shown.

    opening.py fills it from the files, at power-on.
    """

    def __init__(self, config: "dict[str, Any]", session: "Session") -> None:
        assert session.records
        self._session = session
        self.settings_file = settings.SettingsFile(config)
        self.files = Files(SAVES_FOLDER, self.notify)
        self._history_files = Files(HISTORY_FOLDER)
        self._calibration_unsaved = False
        self.erased_game = -1  # the session's `games_shown` for which ERASED holds
        self.settings = self.settings_file.settings
        self.records = session.records
        self.place = Place()
        self.calibration: "tuple[int, ...] | None" = None
        self.sent = ""
        self.notices: list[str] = []
        session.keeper = self._keep_game

    def apply_options(self) -> None:
        """Give the session those of the settings that are about playing."""
        chosen = self.settings
        self._session.allow_question_marks(chosen.question_marks)
        self._session.choose(chosen.tap_flags, chosen.chording, chosen.keep_flag_mode)

    def history(self) -> "History":
        # Imported here, since a game in play has no need of it.
        from minesweeper.store.history import History

        return History(self._history_files)

    def reset(self) -> None:
        """Erase the settings, the records and the history. The game in play stays."""
        history = self.history()
        session = self._session
        if session.phase in (WON, LOST):
            # This goes first, or after a power cut the game would be kept all over again.
            session.unkept = False
            self.erased_game = session.games_shown
            session.unsaved = not self.files.write("game", savegame.VERSION, *self._pack_game(0))
        history.erase()
        self.records.reset()
        self.settings_file.reset()

    def take_sent(self) -> str:
        """The game ID that `minesweeper send` has left. It is offered only once."""
        game_id, self.sent = self.sent, ""
        self.files.remove("sent")
        return game_id

    def set_calibration(self, calibration: "tuple[int, ...]") -> None:
        self.calibration = calibration
        self._calibration_unsaved = True

    def save_one(self, lead_ms: int = 0) -> bool:
        """Write the next changed file, and return whether there may be more to write now.

        A file that cannot be written stays changed, for the next attempt. The game's clock is
        stored `lead_ms` ahead.
        """
        session = self._session
        write = self.files.write
        if self._calibration_unsaved and self.calibration:
            data = struct.pack(CALIBRATION, *self.calibration)
            saved = write("calibration", CALIBRATION_VERSION, data)
            self._calibration_unsaved = not saved
        elif self.settings_file.is_unsaved():
            saved = write("settings", settings.VERSION, self.settings_file.pack())
            if saved:
                self.settings_file.mark_saved()
        # A finished game goes before its record, which the next start can work out from it.
        # Any other game goes after, since it replaces the one that the record came from.
        elif (session.unsaved or self.place.unsaved) and (
            session.phase in (WON, LOST) or not self.records.unsaved
        ):
            saved = write("game", savegame.VERSION, *self._pack_game(lead_ms))
            session.unsaved = self.place.unsaved = not saved
            # Not "maybe": in fast play the next move comes first, and each would then be saved.
            return saved and (self.records.unsaved or session.unkept)
        elif self.records.unsaved:
            saved = write("records", records.VERSION, self.records.pack())
            self.records.unsaved = not saved
        else:
            session.keep()
            return False
        return saved

    def _keep_game(self) -> None:
        if not self.history().add(self._session):
            is_full = self._history_files.is_full
            self.notify("No room to keep that game" if is_full else "Could not keep that game")

    def notify(self, notice: str) -> None:
        print("# " + notice)
        if len(self.notices) < _MOST_NOTICES:
            self.notices.append(notice)

    def _pack_game(self, lead_ms: int) -> "tuple[Piece, ...]":
        session = self._session
        place = self.place
        switches = FLAG_MODE * session.flag_mode
        switches |= ZOOMS[place.zoom] | OVERVIEW * place.overview
        switches |= ERASED * (self.erased_game == session.games_shown)
        header = struct.pack(PLACE, session.serial, switches, place.scroll_x, place.scroll_y)
        return (header,) + savegame.pack(session, lead_ms)
