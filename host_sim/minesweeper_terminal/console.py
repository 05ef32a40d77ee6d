"""The terminal itself: taking it over, giving it back, and reading keys and the mouse."""

import contextlib
import os
import re
import signal
import sys
from collections.abc import Iterator
from types import FrameType
from typing import Any, NamedTuple

import blessed
from blessed.dec_modes import DecModeResponse, DecPrivateMode

from minesweeper_host.errors import UserError

_ESCAPE_SECONDS = 0.05
_QUIET_SECONDS = 0.1  # a pause this long ends a paste
_MOST_TYPED_AHEAD = 512  # characters; more than this was pasted
_ASSUMED_MODES = (
    DecPrivateMode.MOUSE_REPORT_CLICK,
    DecPrivateMode.MOUSE_EXTENDED_SGR,
    DecPrivateMode.BRACKETED_PASTE,
)
_PASTE_START = "\x1b[200~"
# A control sequence, a function key, or a terminal's reply, complete or cut short (ECMA-48).
_SEQUENCE = re.compile(r"\x1b(\[[ -?]*[@-~]?|O[0-?]*.?|[]P_^X][^\a\x1b]*(\a|\x1b\\)?)", re.DOTALL)


class Mouse(NamedTuple):
    name: str  # such as LEFT, RIGHT_RELEASED or SHIFT_SCROLL_UP
    column: int
    row: int


class _Terminal(blessed.Terminal):
    def get_dec_mode(self, mode: Any, *args: Any, **kwargs: Any) -> DecModeResponse:
        """blessed turns a mode on only if the terminal says that it has it.

        tmux before 3.4 and macOS's Terminal have these and do not say so, and a terminal without
        them ignores the request. On Windows the answer picks between two ways to read the mouse.
        """
        if sys.platform != "win32" and mode in _ASSUMED_MODES:
            return DecModeResponse(mode, DecModeResponse.RESET)
        return super().get_dec_mode(mode, *args, **kwargs)

    def getch(self, decode_latin1: bool = False) -> str:
        """Read in bulk, since a long paste takes many seconds a byte at a time.

        Our keys are all ASCII, and as Latin-1 no other bytes can fail to decode.
        """
        if sys.platform == "win32":
            return super().getch(decode_latin1)
        if data := os.read(sys.stdin.fileno(), 65536):
            return data.decode("latin-1")
        raise EOFError


def require_terminal() -> None:
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        raise UserError("--terminal needs a terminal, and its input or output is not one")
    if os.environ.get("TERM") == "dumb":
        raise UserError("--terminal needs a terminal that can move its cursor, and TERM is dumb")


def speaks_utf8() -> bool:
    if sys.stdout.encoding.lower().replace("-", "") != "utf8":
        return False
    if sys.platform == "win32":
        return True
    character_type = os.environ.get("LC_CTYPE")
    if sys.flags.utf8_mode and character_type in ("C.UTF-8", "C.utf8"):
        character_type = None  # Python set this itself, on finding the C locale
    name = os.environ.get("LC_ALL") or character_type or os.environ.get("LANG", "")
    return "utf8" in name.lower().replace("-", "")


class Console:
    def __init__(self) -> None:
        # With NO_COLOR set blessed would not move the cursor either, so it must not see it.
        no_colour = os.environ.pop("NO_COLOR", "")
        try:
            self.term: blessed.Terminal = _Terminal()
        finally:
            if no_colour:
                os.environ["NO_COLOR"] = no_colour
        self.colours = 0 if no_colour else self.term.number_of_colors
        self.wants_to_suspend = False
        self._is_skipping = False

    @contextlib.contextmanager
    def taken_over(self) -> Iterator[None]:
        """Full-screen mode, which is undone however the block is left."""
        term = self.term
        with contextlib.ExitStack() as undo:
            for name, handler in (
                ("SIGTERM", _leave),
                ("SIGHUP", _leave),
                ("SIGQUIT", _leave),
                ("SIGTSTP", self._ask_to_suspend),
            ):
                if number := getattr(signal, name, None):
                    undo.callback(signal.signal, number, signal.signal(number, handler))
            undo.enter_context(term.cbreak())
            undo.callback(term.flushinp)  # or the shell would get the last click's release
            undo.enter_context(term.fullscreen())
            undo.enter_context(term.hidden_cursor())
            undo.enter_context(term.mouse_enabled())
            undo.enter_context(term.bracketed_paste())
            undo.callback(self.write, term.normal)
            yield

    def suspend(self) -> None:
        """Finish a Ctrl-Z, once the terminal is given back. Returns after `fg`."""
        self.wants_to_suspend = False
        if sys.platform != "win32":
            signal.raise_signal(signal.SIGTSTP)

    def write(self, text: str) -> None:
        if text:
            self.term.stream.write(text)
            self.term.stream.flush()

    def read(self, seconds: float) -> str | Mouse | None:
        """A character, a key's name such as KEY_UP, or a click. None for anything else."""
        term = self.term
        if self._is_skipping:
            self._is_skipping = term.kbhit(_QUIET_SECONDS)
            term.flushinp()
            return None
        key = term.inkey(seconds, esc_delay=_ESCAPE_SECONDS)
        waiting = term.flushinp()
        name = key.name or ""
        if len(waiting) > _MOST_TYPED_AHEAD or (key + waiting).startswith(_PASTE_START):
            self._is_skipping = name != "BRACKETED_PASTE"
            if self._is_skipping:
                return None
        # blessed hands over the start of a sequence that it does not know, and then the rest as
        # if it had been typed. That could be a Q.
        unknown = _SEQUENCE.match(key + waiting)
        if unknown and unknown.end() > len(key):
            term.ungetch((key + waiting)[unknown.end() :])
            return None
        term.ungetch(waiting)
        if name.startswith("MOUSE_"):
            return Mouse(name.removeprefix("MOUSE_"), *key.mouse_xy)
        if len(key) == 1 and key.isprintable():
            return str(key)
        return name if name.startswith("KEY_") else None

    def _ask_to_suspend(self, number: int, frame: FrameType | None) -> None:
        self.wants_to_suspend = True


def ignore_hang_ups() -> None:
    """Until the terminal is given back. A closing window sends several, which would cut a save."""
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)


def _leave(number: int, frame: FrameType | None) -> None:
    ignore_hang_ups()
    raise SystemExit(128 + number)
