"""A kept game on the board, with keys to go through it in place of those that play."""

from minesweeper.core.game import RUNNING
from minesweeper.play import words
from minesweeper.play.figures import Figures
from minesweeper.play.playback import Playback
from minesweeper.play.questions import cost_of_leaving
from minesweeper.play.session import Session
from minesweeper.store.history import KeptGame
from minesweeper.store.mistake_counter import MistakeCounter
from minesweeper.store.settings import Settings
from minesweeper_terminal.board_view import BoardView
from minesweeper_terminal.console import Mouse
from minesweeper_terminal.figures_page import FiguresPage
from minesweeper_terminal.paper import Footer
from minesweeper_terminal.saves import Saves
from minesweeper_terminal.stage import Action, Prompt, Scene, Stage
from minesweeper_terminal.timeline import Timeline

_LEAP = 10  # digs


def open_review(
    stage: Stage, session: Session, saves: Saves, kept: KeptGame | None, name: str | None = None
) -> None:
    """`session` is the player's own, which waits. With no name, this game has just ended."""
    try:
        if kept is None:
            raise ValueError
        playback = Playback(kept.restore, kept.moves, kept.is_cut)
    except ValueError:
        stage.notify("That game cannot be read: it is damaged, or from a newer version.")
    else:
        counter = MistakeCounter(lambda: saves.history, session.adviser, stage.paper.forget)
        counter.count_game(kept, name)
        stage.open(_Review(stage, session, saves.settings, playback, kept.figures, counter))


class _Review(Scene):
    def __init__(
        self,
        stage: Stage,
        waiting: Session,
        settings: Settings,
        playback: Playback,
        figures: Figures,
        counter: MistakeCounter,
    ) -> None:
        self._stage = stage
        self._waiting = waiting
        self._playback = playback
        self._figures = figures
        self._counter = counter
        self._view = BoardView(stage.paper, playback, settings, free_rows=1)
        self._timeline = Timeline(stage.paper, playback)
        self._view.show_game()

    def shown(self) -> Playback:
        return self._playback

    def worker(self) -> Playback:
        return self._playback

    def draw(self, footer: Footer) -> None:
        title = ["REVIEW", words.title(self._playback), *self._figures.badges()]
        self._view.draw(footer, title, self._figures)
        self._timeline.draw(self._view.free_top)

    def on_mouse(self, mouse: Mouse) -> None:
        if mouse.name == "LEFT" and not self._stage.question:
            self._timeline.click(mouse.column, mouse.row)

    def scroll(self, right: int, down: int) -> None:
        self._view.scroll(right, down)

    def prompt(self) -> Prompt:
        stage, playback = self._stage, self._playback

        def move(digs: int) -> Action:
            return lambda: playback.go_to(playback.dig + digs)

        keys: dict[str, tuple[str, Action]] = {}
        step, steps = playback.adviser.step, len(playback.adviser.steps)
        if steps > 1:
            keys["Enter"] = (f"why ({step + 1}/{steps})", playback.next_step)
        keys |= {
            "Left": ("earlier", move(-1)),
            "Right": ("later", move(1)),
            "Space": ("pause" if playback.is_playing else "watch", playback.switch_playing),
            "M": ("next mistake", playback.next_mistake),
            **stage.way_back(),
            "P": ("play on from here", self._ask_to_play_on),
            "Home": ("start", move(-playback.digs)),
            "End": ("end", move(playback.digs)),
            "D": ("details", lambda: stage.open(FiguresPage(stage, self._figures, self._counter))),
            "Up": ("", move(-_LEAP)),
            "Down": ("", move(_LEAP)),
        }
        return Prompt(self._view.message, keys)

    def _ask_to_play_on(self) -> None:
        if self._playback.is_playing:  # or the position would move on under the question
            self._playback.switch_playing()
        if self._waiting.phase == RUNNING:
            cost = cost_of_leaving(self._waiting)
            question = f"Give up the game that you have under way, and play this one? {cost}"
            self._stage.ask(question, self._play_on, no="no")
        else:
            self._play_on()

    def _play_on(self) -> None:
        self._playback.position().play_on(self._waiting)
        self._stage.back_to_the_game()
