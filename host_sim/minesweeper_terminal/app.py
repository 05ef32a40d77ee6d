"""The terminal's loop: keys and clicks become moves, and questions are asked under the board."""

import re
import time
from collections.abc import Callable
from typing import NamedTuple

from minesweeper.core.cells import cell_at
from minesweeper.core.game import CHORD, DIG, LOST, MARK, RUNNING, SET_QUESTION, WON
from minesweeper.core.levels import LEVEL_NAMES, LEVELS, check_size
from minesweeper.play.session import DEALING, NO_BOARD, Session
from minesweeper_terminal.console import Console, Mouse
from minesweeper_terminal.how_to_play import PAGES
from minesweeper_terminal.screen import Screen
from minesweeper_terminal.theme import ASCII, UNICODE, Theme

_FRAME_SECONDS = 0.1
_QUESTION_SECONDS = 0.5
_BAR_LENGTH = 20
_LONGEST_ENTRY = 12
_SCROLL_CELLS = 3

_DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_KEY_NAMES = {
    "KEY_ENTER": "Enter",
    "KEY_ESCAPE": "Esc",
    "KEY_BACKSPACE": "Backspace",
    "KEY_DELETE": "Backspace",
    " ": "Space",
}
_STEPS = {
    key: _DIRECTIONS[name]
    for name, letter in zip(_DIRECTIONS, "KJHL", strict=True)
    for key in (f"KEY_{name.upper()}", letter)
}
_BUTTON_MOVES = {"LEFT": DIG, "MIDDLE": CHORD, "RIGHT": MARK}
_WHEEL = {
    "SCROLL_UP": "up",
    "SCROLL_DOWN": "down",
    "SHIFT_SCROLL_UP": "left",
    "SHIFT_SCROLL_DOWN": "right",
    "BUTTON_6": "left",
    "BUTTON_7": "right",
}


class _Prompt(NamedTuple):
    """The text under the board, and for each key its label ("" to hide it) and its action."""

    text: str
    keys: dict[str, tuple[str, Callable[[], object]]]


class _Press(NamedTuple):
    button: str
    cell: tuple[int, int]
    time: float


class TerminalGame:
    def __init__(self, session: Session, use_ascii: bool) -> None:
        self._console = console = Console()
        self._theme = Theme(console.term, console.colours, ASCII if use_ascii else UNICODE)
        self._screen = Screen(console, self._theme, session)
        self._session = session
        session.watch(self._screen)
        self._question: Callable[[], _Prompt] | None = None
        self._entry = ""
        self._problem = ""
        self._no_guess = False  # the switch in the new-game menu
        self._press: _Press | None = None
        self._has_quit = False

    def run(self) -> None:
        while True:
            with self._console.taken_over():
                self._screen.forget()
                self._loop()
            if self._has_quit:
                return
            self._console.suspend()

    def _loop(self) -> None:
        session, screen = self._session, self._screen
        counted = time.monotonic_ns() // 1_000_000
        while not (self._has_quit or self._console.wants_to_suspend):
            prompt = self._prompt()
            labels = [(key, label) for key, (label, _) in prompt.keys.items() if label]
            screen.draw(prompt.text, labels)
            try:
                event = self._console.read(0 if session.job else _FRAME_SECONDS)
            except EOFError:
                self._quit()
                return
            now = time.monotonic_ns() // 1_000_000
            if not (screen.is_too_small or screen.page):
                session.advance(now - counted)
            counted = now

            if screen.is_too_small:
                self._has_quit = event in ("q", "Q") and session.phase != RUNNING
            elif isinstance(event, Mouse):
                self._on_mouse(event)
            elif event:
                self._on_key(_KEY_NAMES.get(event, event.upper()))
            self._check_hold()
            session.work()

    def _on_key(self, key: str) -> None:
        keys = self._prompt().keys
        if key in keys:
            self._question = None
            keys[key][1]()
        elif key == "KEY_CTRL_L":
            self._screen.forget()
        elif key in _STEPS and not self._question:
            self._screen.move_cursor(*_STEPS[key])

    def _on_mouse(self, mouse: Mouse) -> None:
        screen = self._screen
        cell = screen.cell_under(mouse.column, mouse.row)
        button = screen.button_under(mouse.column, mouse.row) if mouse.name == "LEFT" else None
        press, self._press = self._press, None
        if direction := _DIRECTIONS.get(_WHEEL.get(mouse.name, button or "")):
            screen.scroll(direction[0] * _SCROLL_CELLS, direction[1] * _SCROLL_CELLS)
        elif button:
            self._on_key(button)
        elif self._question or cell is None:
            pass
        elif mouse.name in _BUTTON_MOVES:
            screen.cursor = cell
            is_both = press is not None and {press.button, mouse.name} == {"LEFT", "RIGHT"}
            self._press = _Press("MIDDLE" if is_both else mouse.name, cell, time.monotonic())
        elif mouse.name.endswith("RELEASED") and press and press.cell == cell:
            self._play(_BUTTON_MOVES[press.button], cell)

    def _check_hold(self) -> None:
        press = self._press
        if press and press.button == "RIGHT" and time.monotonic() - press.time >= _QUESTION_SECONDS:
            # A hold that can set no question mark is only a slow click, and marks on release.
            self._press = None if self._play(SET_QUESTION, press.cell) else press

    def _play(self, move: int, place: tuple[int, int]) -> bool:
        return self._session.play(move, cell_at(*place))

    def _prompt(self) -> _Prompt:
        session, screen = self._session, self._screen
        if self._question:
            return self._question()
        if session.phase == DEALING:
            done, to_do = tuple(self._theme.glyphs.bar)
            bar = (done * (session.progress * _BAR_LENGTH // 100)).ljust(_BAR_LENGTH, to_do)
            keys = {"Esc": ("cancel", session.cancel_deal), "Q": ("quit", self._quit)}
            return _Prompt(f"{screen.message} {bar}", dict(keys))
        adviser = session.adviser
        prompt = _Prompt(screen.message or self._odds_at_cursor(), {})
        if len(adviser.steps) > 1:
            label = f"more ({adviser.step + 1}/{len(adviser.steps)})"
            prompt.keys["M"] = (label, session.next_step)
        if session.phase == NO_BOARD:
            prompt.keys["T"] = ("try again", session.deal_again)
            prompt.keys["C"] = ("play a classic board", session.deal_classic)
            prompt.keys["Esc"] = ("cancel", session.cancel_deal)
        elif session.phase in (WON, LOST):
            if session.phase == LOST:
                prompt.keys["U"] = ("take back", session.take_back)
            prompt.keys["T"] = ("same board", session.retry)
        else:
            if not prompt.keys:  # there is no room for both
                prompt.keys["Arrows"] = ("move", _dismiss)  # only a label
            prompt.keys["Enter"] = ("dig", lambda: self._play(DIG, screen.cursor))
            prompt.keys["Space"] = ("flag", lambda: self._play(MARK, screen.cursor))
            prompt.keys["?"] = ("question", lambda: self._play(SET_QUESTION, screen.cursor))
            prompt.keys["I"] = ("hint", session.hint)
            prompt.keys["O"] = ("odds", session.switch_odds)
        prompt.keys["R"] = ("restart", lambda: self._give_up("R", "restart", session.restart))
        prompt.keys["N"] = ("new game", self._open_menu)
        prompt.keys["Q"] = ("quit", lambda: self._give_up("Q", "quit", self._quit))
        prompt.keys["P"] = ("how to play", lambda: self._turn_to(0))
        return prompt

    def _odds_at_cursor(self) -> str:
        adviser = self._session.adviser
        percent = adviser.percent(cell_at(*self._screen.cursor))
        about = "about " if adviser.is_estimate() else ""
        return f"The chance of a mine at the cursor is {about}{percent}%." if percent >= 0 else ""

    def _turn_to(self, index: int) -> None:
        """Show a page of "How to play". Beyond either end is the game."""
        if not 0 <= index < len(PAGES):
            self._screen.turn_to(None)
            return
        self._screen.turn_to(PAGES[index])
        prompt = _Prompt("", {})
        prompt.keys["M"] = (f"more ({index + 1}/{len(PAGES)})", lambda: self._turn_to(index + 1))
        prompt.keys["KEY_RIGHT"] = ("", lambda: self._turn_to(index + 1))
        prompt.keys["KEY_LEFT"] = ("", lambda: self._turn_to(index - 1))
        prompt.keys["Esc"] = ("back to the game", lambda: self._turn_to(-1))
        prompt.keys["Q"] = ("", lambda: self._turn_to(-1))
        self._question = lambda: prompt

    def _quit(self) -> None:
        self._has_quit = True

    def _give_up(self, key: str, verb: str, action: Callable[[], None]) -> None:
        """Do something that ends the game, asking first if one is under way."""
        if self._session.phase != RUNNING:
            action()
            return
        prompt = _Prompt(f"Give up this game and {verb}?", {})
        prompt.keys["Y"] = ("yes", action)
        prompt.keys["N"] = ("keep playing", _dismiss)
        prompt.keys["Esc"] = ("", _dismiss)
        if key:
            prompt.keys[key] = ("", action)
        self._question = lambda: prompt

    def _open_menu(self) -> None:
        self._no_guess = self._session.no_guess
        self._question = self._menu

    def _menu(self) -> _Prompt:
        prompt = _Prompt("New game", {})
        for number, (name, size) in enumerate(zip(LEVEL_NAMES, LEVELS, strict=True), 1):
            prompt.keys[str(number)] = (name, self._starter(*size))
        prompt.keys["C"] = ("custom", lambda: self._edit(""))
        prompt.keys["G"] = (f"no guessing: {'on' if self._no_guess else 'off'}", self._switch)
        prompt.keys["Q"] = ("", lambda: self._give_up("Q", "quit", self._quit))
        prompt.keys["Esc"] = ("back", _dismiss)
        return prompt

    def _switch(self) -> None:
        self._no_guess = not self._no_guess
        self._question = self._menu

    def _starter(self, width: int, height: int, mines: int) -> Callable[[], None]:
        def start() -> None:
            self._session.no_guess = self._no_guess
            self._session.new(width, height, mines)

        return lambda: self._give_up("", "start another", start)

    def _edit(self, entry: str, problem: str = "") -> None:
        self._entry, self._problem = entry[:_LONGEST_ENTRY], problem
        self._question = self._custom

    def _custom(self) -> _Prompt:
        def typist(character: str) -> Callable[[], None]:
            return lambda: self._edit(self._entry + character)

        prompt = _Prompt(f"{self._problem}Size and mines, as in 20x12 40: {self._entry}_", {})
        prompt.keys.update({key: ("", typist(key.lower())) for key in "0123456789X,"})
        prompt.keys["Space"] = ("", typist(" "))
        prompt.keys["Backspace"] = ("", lambda: self._edit(self._entry[:-1]))
        prompt.keys["Enter"] = ("start", self._start_custom)
        prompt.keys["Esc"] = ("back", _dismiss)
        return prompt

    def _start_custom(self) -> None:
        numbers = [int(digits) for digits in re.findall(r"\d+", self._entry)]
        try:
            if len(numbers) != 3:
                raise ValueError("three numbers are needed")
            check_size(*numbers)
        except ValueError as error:
            self._edit(self._entry, f"{str(error).capitalize()}. ")
        else:
            self._starter(*numbers)()


def _dismiss() -> None:
    """Any key of a question closes it, so there is nothing left to do."""
