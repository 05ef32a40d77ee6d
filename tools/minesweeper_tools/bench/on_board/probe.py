"""Runs on a board beside the game, and prints what a player would see. It drives the tour.

Whenever the game has been at rest for a while, it prints one line, which tour/tourist.py reads.
It allocates next to nothing, and changes nothing but the source of the deals.
"""

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_CLOSED = 9
_LAST_SCREEN = "no_touch"  # of a lap
_REST_MS = 500  # a new screen ignores taps for 400 ms
_SLICES_A_WEIGHING = 4


class Probe:
    """After `plain_laps` it starts to note the least free heap, in long work too.

    That takes collections, which keep the heap tidier than it would be. So most laps go without.
    """

    def __init__(self, plain_laps: int) -> None:
        self.plain_laps = plain_laps
        self.showing = ""
        self.app: Any = None
        self.rest_ms = self.slices = self.least_free = 0

    def attach(self, *_: object) -> None:
        """Call this now and then, until the game has started."""
        app = getattr(sys.modules.get("minesweeper.app.start"), "app", None)
        if app and not self.app:
            self.app = app
            app.turn = self.turn
            app.shell.session.entropy = lambda: b"tour"

    def turn(self, elapsed_ms: int, unseen_ms: int) -> None:
        shell = self.app.shell
        stage = shell.stage
        type(self.app).turn(self.app, elapsed_ms, unseen_ms)
        self.rest_ms += elapsed_ms
        worker = shell.screen.worker
        is_busy = stage.hurried or stage.is_lively or shell.session.job or (worker and worker.job)
        if is_busy or stage.gestures.down or stage.next_screen:
            self.rest_ms = 0
            self.slices += stage.hurried
            if self.slices == _SLICES_A_WEIGHING:
                self.weigh()
        elif self.rest_ms >= _REST_MS:
            self.rest_ms = 0
            self.weigh()
            self.report(shell)

    def weigh(self) -> None:
        self.slices = 0
        if self.plain_laps <= 0:
            gc.collect()
            free = gc.mem_free()
            self.least_free = min(self.least_free or free, free)

    def report(self, shell: "Any") -> None:
        screen = shell.screen
        playback = screen.playback if shell.showing == "review" else None
        game = (playback or shell.session).game
        adviser = (playback or shell.session).adviser
        print("@", shell.showing, self.least_free, game.state, game.width, game.height, end=" ")
        print(game.opened, game.flags, _exactness(adviser.odds), end=" ")
        print(_exactness(adviser.advice or adviser.judgement), len(adviser.steps), end=" ")
        print(playback.dig if playback else 0, playback.digs if playback else 0, end="")
        self.least_free = 0
        self.plain_laps -= self.showing == _LAST_SCREEN != shell.showing
        self.showing = shell.showing
        for button in screen.buttons:
            area = button.area
            _print_place(button.name, area.x + area.width // 2, area.y + area.height // 2)
        if shell.showing == "board":
            _print_cells(game, screen.pane.viewport)
        print()


def _exactness(answer: "Any") -> int:
    return (1 if answer.exact else 2) if answer else 0


def _print_place(name: str, x: int, y: int) -> None:
    print("", name, x, y, sep="\t", end="")


def _print_cells(game: "Any", view: "Any") -> None:
    """The closed safe cell and the closed mine that are nearest to the middle of the view."""
    middle_x, middle_y = view.width // 2, view.height // 2
    _print_place("the middle", middle_x, middle_y)
    for is_mine in (False, True):
        least = best_x = best_y = 9999
        for cell in range(len(game.faces)):
            if game.faces[cell] == _CLOSED and game.is_mine(cell) == is_mine:
                x = view.left_of(cell) + view.size // 2
                y = view.top_of(cell) + view.size // 2
                distance = max(abs(x - middle_x), abs(y - middle_y))
                if distance < least:
                    least, best_x, best_y = distance, x, y
        if least < 9999:
            _print_place("a mine" if is_mine else "a safe cell", best_x, best_y)
