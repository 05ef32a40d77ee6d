"""Which scene is showing, and the question or notice that goes with it."""

import time
from collections.abc import Callable
from typing import NamedTuple

from minesweeper.core.game import RUNNING
from minesweeper.play.questions import cost_of_leaving
from minesweeper.play.session import Session
from minesweeper.play.shown import ShownGame, Worker
from minesweeper_terminal.console import Mouse
from minesweeper_terminal.paper import Footer, Paper

Action = Callable[[], object]

_NOTICE_SECONDS = 10


class Prompt(NamedTuple):
    """The text under the board, and for each key its label ("" to hide it) and its action."""

    text: str
    keys: dict[str, tuple[str, Action]]


class Scene:
    """What fills the terminal: the game, a review, or a page of text."""

    def prompt(self) -> Prompt:
        raise NotImplementedError

    def draw(self, footer: Footer) -> None:
        raise NotImplementedError

    def shown(self) -> ShownGame | None:
        """The game in sight, whose clock runs."""
        return None

    def worker(self) -> Worker | None:
        """Whatever has long work to do for this scene, once the player's own game has none."""
        return None

    def step(self, right: int, down: int) -> None:
        """An arrow key that the prompt has no use for."""

    def scroll(self, right: int, down: int) -> None:
        """The wheel, or a click on an arrow."""

    def on_mouse(self, mouse: Mouse) -> None:
        """Every press, release and turn of the wheel."""

    def tick(self) -> None:
        """Once a frame."""


class Stage:
    """`question` takes the place of the scene's prompt, until any of its keys is pressed."""

    def __init__(self, paper: Paper) -> None:
        self.paper = paper
        self.question: Callable[[], Prompt] | None = None
        self.has_quit = False
        self.notices: list[str] = []  # all that there have been, once each
        self._scenes: list[Scene] = []
        self._notice = ""
        self._notice_time = 0.0

    @property
    def scene(self) -> Scene:
        return self._scenes[-1]

    def prompt(self) -> Prompt:
        return self.question() if self.question else self.scene.prompt()

    def open(self, scene: Scene) -> None:
        self._scenes.append(scene)
        self.paper.forget()

    def back(self) -> None:
        self._scenes.pop()
        self.paper.forget()

    def back_to_the_game(self) -> None:
        del self._scenes[1:]
        self.paper.forget()

    def way_back(self, label: str = "back") -> dict[str, tuple[str, Action]]:
        return {"Esc": (label, self.back), "Q": ("", self.back)}

    def quit(self) -> None:
        self.has_quit = True

    def notify(self, notice: str) -> None:
        self._notice, self._notice_time = notice, time.monotonic()
        if notice not in self.notices:
            self.notices.append(notice)

    def notice(self) -> str:
        return self._notice if time.monotonic() - self._notice_time < _NOTICE_SECONDS else ""

    def ask(self, text: str, action: Action, key: str = "", no: str = "keep playing") -> None:
        """Y answers yes, and so does `key`, the one that led here."""
        prompt = Prompt(text, {"Y": ("yes", action), "N": (no, dismiss), "Esc": ("", dismiss)})
        if key:
            prompt.keys[key] = ("", action)
        self.question = lambda: prompt

    def give_up(self, session: Session, verb: str, action: Action, key: str = "") -> None:
        """Do something that ends the game, asking first if one is under way."""
        if session.phase == RUNNING:
            self.ask(f"Give up this game and {verb}? {cost_of_leaving(session)}", action, key)
        else:
            action()


def dismiss() -> None:
    """Any key of a question closes it, so there is nothing left to do."""
