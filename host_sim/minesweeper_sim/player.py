"""Plays the firmware by touch alone, for tests, benchmarks and the pictures in the docs.

It looks inside the running app to see where things are, as a person would look at the screen, but
changes it only through the fake touch chip. Every stroke is kept, so a run can be printed when it
fails, or repeated on the emulated Pico, where there is no looking inside.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple, Protocol

from minesweeper.core import cells
from minesweeper.core.game import RUNNING
from minesweeper.gfx.canvas import TEXT
from minesweeper.gfx.scene import Item, scene
from minesweeper.ui.screens.affine_fit import targets
from minesweeper_sim.chips.film import Finger
from minesweeper_sim.chips.glass import HEIGHT, WIDTH
from minesweeper_sim.fakes.interpreter import Patches
from minesweeper_sim.simulator import Simulator

Point = tuple[float, float]

BOOT_MS = 1500
NEW_SCREEN_MS = 560  # a new screen ignores taps for 400 ms once it has been painted
_TAP_MS = 70
_REST_MS = 190
_DRAG_STEP_MS = 20
_MOST_PAGES = 8


class Stroke(NamedTuple):
    """A finger that goes through `points` in `down_ms`, then stays off for `rest_ms`."""

    points: tuple[Point, ...]
    down_ms: float
    rest_ms: float


class Device(Protocol):
    """A Simulator or an EmulatedPico."""

    @property
    def touch(self) -> Finger: ...

    def run(self, ms: float) -> None: ...


def perform(device: Device, strokes: Iterable[Stroke]) -> None:
    for points, down_ms, rest_ms in strokes:
        for x, y in points:
            device.touch.press(x, y)
            device.run(down_ms / len(points))
        device.touch.release()
        device.run(rest_ms)


def calibration_strokes(width: int = WIDTH, height: int = HEIGHT) -> list[Stroke]:
    taps = [Stroke((target,), 100, 200) for target in targets(width, height)]
    return [*taps, Stroke((), 0, NEW_SCREEN_MS)]


def repeatable_deals(seed: str) -> Patches:
    """For a Simulator: the boards of this SEED, in games that still count for the records."""

    def patch(module: Any) -> None:
        run = module.App.run

        def run_with_seed(app: Any) -> None:
            if app.shell.session.entropy:
                app.shell.session.entropy = None
                app.shell.session.game.generator.seed(seed.encode())
            run(app)

        module.App.run = run_with_seed

    return {"minesweeper.app.loop": patch}


def middle_of(area: Any) -> Point:
    return area.x + area.width // 2, area.y + area.height // 2


class Player:
    def __init__(self, simulator: Simulator) -> None:
        self.simulator = simulator
        self.strokes: list[Stroke] = []

    @property
    def shell(self) -> Any:
        return self.simulator.modules["minesweeper.app.start"].app.shell

    @property
    def session(self) -> Any:
        return self.shell.session

    @property
    def game(self) -> Any:
        return self.session.game

    @property
    def settings(self) -> Any:
        return self.shell.storage.settings

    @property
    def canvas(self) -> Any:
        return self.shell.stage.canvas

    @property
    def viewport(self) -> Any:
        return self.shell.screen.pane.viewport

    @property
    def screen(self) -> str:
        return str(self.shell.screen.name)

    def start(self) -> "Player":
        """Switch on, or off and on, and calibrate if asked to."""
        self.simulator.power_on()
        self.simulator.run(BOOT_MS)
        self._check_running()
        if self.screen == "calibrate":
            self.calibrate()
        return self

    def calibrate(self) -> None:
        for stroke in calibration_strokes(self.canvas.width, self.canvas.height):
            self.stroke(*stroke)

    def stroke(self, points: tuple[Point, ...], down_ms: float, rest_ms: float = _REST_MS) -> None:
        stroke = Stroke(points, down_ms, rest_ms)
        self.strokes.append(stroke)
        perform(self.simulator, [stroke._replace(points=tuple(map(self.on_glass, points)))])
        self._check_running()

    def wait(self, ms: float) -> None:
        self.stroke((), 0, ms)

    def tap(self, x: float, y: float) -> None:
        before = self._sight()
        self.stroke(((x, y),), _TAP_MS)
        if self._sight() != before:
            self.wait(NEW_SCREEN_MS)

    def hold(self, x: float, y: float) -> None:
        self.stroke(((x, y),), self.settings.hold_ms + _TAP_MS)

    def drag(self, start: Point, end: Point, steps: int = 3) -> None:
        path = [
            (
                start[0] + (end[0] - start[0]) * n // steps,
                start[1] + (end[1] - start[1]) * n // steps,
            )
            for n in range(steps + 1)
        ]
        # It rests at the end for long enough that the slowest repaint has caught up.
        points = (*path, *[end] * 7)
        self.stroke(points, _DRAG_STEP_MS * len(points))

    def buttons(self) -> dict[str, Any]:
        """The area of each button on the screen, by its name."""
        return {button.name: button.area for button in self.shell.screen.buttons}

    def point_of_button(self, name: str) -> Point:
        """It turns the page if it must."""
        for _ in range(_MOST_PAGES):
            if name in self.buttons():
                return middle_of(self.buttons()[name])
            if "Next page" in self.buttons():
                self.press("Next page")
        raise LookupError(f"no button {name!r} on the {self.screen} screen")

    def press(self, *names: str) -> None:
        for name in names:
            self.tap(*self.point_of_button(name))

    def new_game(self, level: str) -> None:
        if self.screen == "result":
            self.press("Menu")
        elif "New game" not in self.buttons():
            self.press("Pause")
        self.press("New game", level)
        if self.screen == "confirm":
            self.press("Abandon")

    def hint(self) -> None:
        self.press("Hint")
        if self.screen == "confirm":
            self.press("Show a hint")
        while self.session.job:
            self.wait(_REST_MS)

    def point_of(self, cell: int) -> Point:
        viewport = self.viewport
        half = viewport.size // 2
        return viewport.left_of(cell) + half, viewport.top_of(cell) + half

    def reach(self, cell: int) -> Point:
        """Drag the board until the cell is in view, and return its centre."""
        viewport = self.viewport
        middle_x, middle_y = viewport.width // 2, viewport.height // 2
        most_x, most_y = viewport.width - 40, viewport.height - 40
        for _ in range(12):
            x, y = self.point_of(cell)
            if 6 <= x < viewport.width - 6 and 6 <= y < viewport.height - 6:
                return x, y
            across = max(-most_x, min(middle_x - x, most_x))
            down = max(-most_y, min(middle_y - y, most_y))
            start = (middle_x - across // 2, middle_y - down // 2)
            self.drag(start, (start[0] + across, start[1] + down))
        raise LookupError(f"cell {cells.column_of(cell)},{cells.row_of(cell)} cannot be reached")

    def dig(self, cell: int) -> None:
        self.tap(*self.reach(cell))

    def mark(self, cell: int) -> None:
        self.hold(*self.reach(cell))

    def cells(self, face: int | None = None, mine: bool | None = None) -> list[int]:
        game = self.game
        return [
            cell
            for cell in cells.cells_of(game.width, game.height)
            if face in (None, game.faces[cell]) and mine in (None, game.is_mine(cell))
        ]

    def nearest(self, cells: list[int]) -> list[int]:
        """The cells in order of their distance from the middle of the view."""

        viewport = self.viewport

        def distance(cell: int) -> float:
            x, y = self.point_of(cell)
            return float(max(abs(x - viewport.width // 2), abs(y - viewport.height // 2)))

        return sorted(cells, key=distance)

    def dig_centre(self) -> None:
        self.dig(cells.cell_at(self.game.width // 2, self.game.height // 2))

    def dig_safe_cells(self, leave: int = 0) -> None:
        """Knowing where the mines are, dig until `leave` safe cells or fewer are closed."""
        while self.game.state == RUNNING and len(safe := self.cells(cells.CLOSED, False)) > leave:
            before = self.game.opened
            self.dig(self.nearest(safe)[0])
            if self.game.opened == before:
                raise RuntimeError("a tap on a closed cell did not open it")

    def text_items(self) -> list[Item]:
        return [item for item in scene(self.canvas) if item.kind == TEXT]

    def texts(self) -> list[bytes]:
        """The lines of text and icons on the screen."""
        return [item.text for item in self.text_items()]

    def reads(self, words: str) -> bool:
        """Whether these words are on the screen, even over several lines."""
        return words.encode() in b" ".join(self.texts())

    def on_glass(self, point: Point) -> Point:
        """Where a point of the picture lies on the fake glass, which is always landscape."""
        (x, y), width, height = point, self.canvas.width, self.canvas.height
        if self.settings.portrait:
            x, y, width, height = y, width - 1 - x, height, width
        glass = self.simulator.panel
        x, y = x * glass.width / width, y * glass.height / height
        return (glass.width - 1 - x, glass.height - 1 - y) if self.settings.turned else (x, y)

    def _sight(self) -> tuple[object, ...]:
        """When any of this changes, the firmware ignores taps for a moment."""
        return self.shell.screen, self.screen, self.session.games_shown, self.canvas.width

    def _check_running(self) -> None:
        if not self.simulator.running:
            raise RuntimeError("the firmware stopped:\n" + self.simulator.serial[-2000:])
