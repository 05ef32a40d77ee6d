"""What the banner says when there is no news: how to play, until that is learnt, then the level."""

from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.gfx.art import glyphs
from minesweeper.play import words

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.play.session import Session
    from minesweeper.store.settings import Settings
    from minesweeper.ui.board.pane import Pane

# Lessons, which are the bits of the `help_seen` setting.
DUG = const(1)
MARKED = const(2)
DRAGGED = const(4)


class Coach:
    def __init__(self, session: "Session", settings: "Settings", pane: "Pane") -> None:
        self._session = session
        self._settings = settings
        self._pane = pane
        self.teaching = False
        self._caption = self._odds_caption = b""
        self._badge: "list[str] | None" = None

    def describe_game(self) -> None:
        session = self._session
        odds = session.adviser.odds
        self._odds_caption = glyphs(odds.caption() if odds else "")
        badge = words.badges(session)[-1:]
        if badge != self._badge:  # making a text takes a Pico a millisecond or two
            self._badge = badge
            self._caption = glyphs(", ".join([words.title(session)] + badge))
        self.speak()

    def learnt(self, lessons: int) -> None:
        self._settings.help_seen |= lessons
        self.speak()

    def speak(self) -> None:
        seen = self._settings.help_seen
        pane = self._pane
        has_room = pane.viewport.clears_foot()
        self.teaching = False
        if self._odds_caption:
            pane.banner.rest(self._odds_caption, inks.BACKDROP)
        elif pane.place.overview:
            pane.banner.rest(b"Tap to zoom in" if has_room else b"", inks.BACKDROP)
        elif ~seen & (DUG | MARKED):
            self.teaching = True
            if self._session.tap_flags:
                pane.banner.rest(b"Tap flags, hold digs, drag moves", inks.ACCENT)
            else:
                pane.banner.rest(b"Tap digs, hold flags, drag moves", inks.ACCENT)
        elif not (seen & DRAGGED or pane.viewport.shows_all()):
            self.teaching = True
            pane.banner.rest(b"Drag to see the rest", inks.ACCENT)
        else:
            pane.banner.rest(self._caption if has_room else b"", inks.BACKDROP)
