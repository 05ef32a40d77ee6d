"""The questions that choose a new game, which are asked under the board."""

import re
from collections.abc import Callable

from minesweeper.core.levels import LEVEL_NAMES, LEVELS, check_size
from minesweeper.play.session import Session
from minesweeper_terminal.stage import Prompt, Stage, dismiss

_LONGEST_ENTRY = 12


class NewGame:
    def __init__(self, stage: Stage, session: Session) -> None:
        self._stage = stage
        self._session = session
        self._no_guess = session.no_guess
        self._entry = ""
        self._problem = ""

    def ask(self) -> None:
        self._stage.question = self._menu

    def _menu(self) -> Prompt:
        stage = self._stage
        prompt = Prompt("New game", {})
        for number, (name, size) in enumerate(zip(LEVEL_NAMES, LEVELS, strict=True), 1):
            prompt.keys[str(number)] = (name, self._starter(*size))
        prompt.keys["C"] = ("custom", lambda: self._edit(""))
        prompt.keys["G"] = (f"no guessing: {'on' if self._no_guess else 'off'}", self._switch)
        prompt.keys["Q"] = ("", lambda: stage.give_up(self._session, "quit", stage.quit, "Q"))
        prompt.keys["Esc"] = ("back", dismiss)
        return prompt

    def _switch(self) -> None:
        self._no_guess = not self._no_guess
        self._stage.question = self._menu

    def _starter(self, width: int, height: int, mines: int) -> Callable[[], None]:
        def start() -> None:
            self._session.no_guess = self._no_guess
            self._session.new(width, height, mines)

        return lambda: self._stage.give_up(self._session, "start another", start)

    def _edit(self, entry: str, problem: str = "") -> None:
        self._entry, self._problem = entry[:_LONGEST_ENTRY], problem
        self._stage.question = self._custom

    def _custom(self) -> Prompt:
        def typist(character: str) -> Callable[[], None]:
            return lambda: self._edit(self._entry + character)

        prompt = Prompt(f"{self._problem}Size and mines, as in 20x12 40: {self._entry}_", {})
        prompt.keys.update({key: ("", typist(key.lower())) for key in "0123456789X,"})
        prompt.keys["Space"] = ("", typist(" "))
        prompt.keys["Backspace"] = ("", lambda: self._edit(self._entry[:-1]))
        prompt.keys["Enter"] = ("start", self._start_custom)
        prompt.keys["Esc"] = ("back", dismiss)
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
