"""The terminal's wiring and its loop: draw a frame, hand on a key or a click, do some work."""

import os
import sys
import time

from minesweeper.core.game import RUNNING
from minesweeper.core.pcg32 import Pcg32
from minesweeper.play.session import Session
from minesweeper.play.shown import Worker
from minesweeper_terminal.console import Console, Mouse, ignore_hang_ups
from minesweeper_terminal.options_page import apply_options
from minesweeper_terminal.paper import MORE_KEYS, Footer, Paper
from minesweeper_terminal.playing import Playing
from minesweeper_terminal.saves import MOST_MOVES, Saves, usual_folder
from minesweeper_terminal.stage import Stage
from minesweeper_terminal.theme import ASCII, UNICODE, Theme

_FRAME_SECONDS = 0.1
_WORK_SECONDS = 0.02  # between frames
_SCROLL_CELLS = 3

_DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_KEY_NAMES = {
    "KEY_ENTER": "Enter",
    "KEY_ESCAPE": "Esc",
    "KEY_BACKSPACE": "Backspace",
    "KEY_DELETE": "Backspace",
    "KEY_TAB": "Tab",
    "KEY_HOME": "Home",
    "KEY_END": "End",
    "KEY_UP": "Up",
    "KEY_DOWN": "Down",
    "KEY_LEFT": "Left",
    "KEY_RIGHT": "Right",
    "K": "Up",
    "J": "Down",
    "H": "Left",
    "L": "Right",
    " ": "Space",
    "=": MORE_KEYS,  # which needs Shift on many keyboards
}
_WHEEL = {
    "SCROLL_UP": "up",
    "SCROLL_DOWN": "down",
    "SHIFT_SCROLL_UP": "left",
    "SHIFT_SCROLL_DOWN": "right",
    "BUTTON_6": "left",
    "BUTTON_7": "right",
}


class TerminalGame:
    """Give `session` a board, and then `run`."""

    def __init__(self, seed: str | None, use_ascii: bool) -> None:
        self._console = console = Console()
        theme = Theme(console.term, console.colours, ASCII if use_ascii else UNICODE)
        self._paper = Paper(console, theme)
        self._stage = stage = Stage(self._paper)
        self._saves = saves = Saves(usual_folder(), stage.notify)
        self.session = session = Session(Pcg32(os.urandom(32)), saves.tally, MOST_MOVES)
        if seed is not None:
            session.fix_seed(seed.encode(errors="surrogateescape"))
        session.keeper = lambda: saves.keep(session)
        apply_options(saves, session)
        if saves.settings.keep_flag_mode and (flag_mode := saves.flag_mode()) is not None:
            session.set_flag_mode(flag_mode)
        stage.open(Playing(stage, session, saves))

    def run(self) -> None:
        stage = self._stage
        while not stage.has_quit:
            with self._console.taken_over():
                self._paper.forget()
                try:
                    self._loop()
                finally:  # also after Ctrl-C, or when the terminal's window is closed
                    if stage.has_quit or sys.exception():
                        self._leave()
            if not stage.has_quit:
                self._console.suspend()
        if stage.notices:  # in full, since a narrow terminal cuts them short
            folder = f"The data folder is {self._saves.folder}"
            print(*stage.notices, folder, sep="\n", file=sys.stderr)

    def _leave(self) -> None:
        ignore_hang_ups()
        self.session.leave()
        self._saves.save_records()
        if self._saves.settings.keep_flag_mode:
            self._saves.save_flag_mode(self.session.flag_mode)

    def _loop(self) -> None:
        session, stage = self.session, self._stage
        counted = time.monotonic_ns() // 1_000_000
        while not (stage.has_quit or self._console.wants_to_suspend):
            self._draw()
            self._saves.save_records()
            session.keep()
            try:
                event = self._console.read(0 if self._busy_worker() else _FRAME_SECONDS)
            except EOFError:
                stage.quit()
                return
            now = time.monotonic_ns() // 1_000_000
            if (shown := stage.scene.shown()) and not self._paper.is_too_small:
                shown.advance(now - counted)
            counted = now

            if self._paper.is_too_small:
                stage.has_quit = event in ("q", "Q") and session.phase != RUNNING
            elif isinstance(event, Mouse):
                self._on_mouse(event)
            elif event:
                self._on_key(_KEY_NAMES.get(event.upper(), event.upper()))
            stage.scene.tick()
            self._work()

    def _draw(self) -> None:
        paper, stage = self._paper, self._stage
        paper.begin()
        if paper.is_too_small:
            paper.put(0, 0, "Enlarge the terminal"[: paper.columns])
        else:
            prompt = stage.prompt()
            labels = [(key, label) for key, (label, _) in prompt.keys.items() if label]
            stage.scene.draw(Footer(prompt.text, labels, stage.notice()))
        paper.finish()

    def _busy_worker(self) -> Worker | None:
        workers = (self.session, self._stage.scene.worker())
        return next((worker for worker in workers if worker and worker.job), None)

    def _work(self) -> None:
        deadline = time.perf_counter() + _WORK_SECONDS
        while (worker := self._busy_worker()) and time.perf_counter() < deadline:
            worker.work()

    def _on_key(self, key: str) -> None:
        stage = self._stage
        keys = stage.prompt().keys
        if key in keys:
            stage.question = None
            keys[key][1]()
        elif key == "KEY_CTRL_L":
            self._paper.forget()
        elif key == MORE_KEYS:
            self._paper.turn_choices()
        elif key.lower() in _DIRECTIONS and not stage.question:
            stage.scene.step(*_DIRECTIONS[key.lower()])

    def _on_mouse(self, mouse: Mouse) -> None:
        scene = self._stage.scene
        button = self._paper.button_under(mouse.column, mouse.row) if mouse.name == "LEFT" else None
        scene.on_mouse(mouse)
        if direction := _DIRECTIONS.get(_WHEEL.get(mouse.name, button or "")):
            scene.scroll(direction[0] * _SCROLL_CELLS, direction[1] * _SCROLL_CELLS)
        elif button:
            self._on_key(button)
