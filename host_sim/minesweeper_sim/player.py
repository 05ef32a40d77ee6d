"""Plays the firmware by touch alone, for tests, benchmarks and the pictures in the docs.

It looks inside the running app to see where things are, as a person would look at the screen, but
changes it only through the fake touch chip. Every stroke is kept, so a run can be printed when it
fails, or repeated on the emulated Pico, where there is no looking inside.
"""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, Protocol

from minesweeper.core import cells
from minesweeper.core.game import RUNNING
from minesweeper.gfx import icons
from minesweeper.ui.screens.affine_fit import TARGETS
from minesweeper_sim.chips.touch import Touch
from minesweeper_sim.simulator import Simulator

Point = tuple[int, int]

BOOT_MS = 1500
NEW_SCREEN_MS = 560  # a new screen ignores taps for 400 ms once it has been painted
_TAP_MS = 70
_REST_MS = 190
_DRAG_STEP_MS = 20


class Stroke(NamedTuple):
    """A finger that goes through `points` in `down_ms`, then stays off for `rest_ms`."""

    points: tuple[Point, ...]
    down_ms: float
    rest_ms: float


class Device(Protocol):
    """A Simulator or an EmulatedPico."""

    touch: Touch

    def run(self, ms: float) -> None: ...


def perform(device: Device, strokes: Iterable[Stroke]) -> None:
    for points, down_ms, rest_ms in strokes:
        for x, y in points:
            device.touch.press(x, y)
            device.run(down_ms / len(points))
        device.touch.release()
        device.run(rest_ms)


def calibration_strokes() -> list[Stroke]:
    return [Stroke((target,), 100, 200) for target in TARGETS] + [Stroke((), 0, NEW_SCREEN_MS)]


class Player:
    def __init__(self, simulator: Simulator) -> None:
        self.simulator = simulator
        self.strokes: list[Stroke] = []

    @property
    def shell(self) -> Any:
        return self.simulator.modules["minesweeper.start"].app.shell

    @property
    def game(self) -> Any:
        return self.shell.game

    @property
    def screen(self) -> str:
        return str(self.shell.screen_name)

    def start(self) -> "Player":
        """Switch on, or off and on, and calibrate if asked to."""
        self.simulator.power_on()
        self.simulator.run(BOOT_MS)
        self._check_running()
        if self.screen == "calibrate":
            self.calibrate()
        return self

    def calibrate(self) -> None:
        for stroke in calibration_strokes():
            self.stroke(*stroke)

    def stroke(self, points: tuple[Point, ...], down_ms: float, rest_ms: float = _REST_MS) -> None:
        stroke = Stroke(points, down_ms, rest_ms)
        self.strokes.append(stroke)
        perform(self.simulator, [stroke._replace(points=tuple(map(self._on_glass, points)))])
        self._check_running()

    def wait(self, ms: float) -> None:
        self.stroke((), 0, ms)

    def tap(self, x: int, y: int) -> None:
        before = self.shell.screen
        self.stroke(((x, y),), _TAP_MS)
        if self.shell.screen is not before:
            self.wait(NEW_SCREEN_MS)

    def hold(self, x: int, y: int) -> None:
        self.stroke(((x, y),), self.shell.settings["HOLD_MS"] + _TAP_MS)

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

    def press(self, *labels: str | bytes) -> None:
        """Tap the buttons with these labels or icons, one after another."""
        for label in labels:
            wanted = label.encode() if isinstance(label, str) else label
            found = [area for area, names in self.buttons() if wanted in names]
            if not found:
                raise LookupError(f"no button {label!r} on the {self.screen} screen")
            x, y, width, height = found[0]
            self.tap(x + width // 2, y + height // 2)

    def new_game(self, level: str) -> None:
        self.press(icons.NEW if self.screen == "game" else icons.MENU)
        if self.screen == "menu":
            self.press("New game")
        self.press(level)
        if self.screen == "confirm":
            self.press("Abandon")

    def point_of(self, cell: int) -> Point:
        viewport = self.shell.board.viewport
        return (
            cells.column_of(cell) * viewport.size + viewport.size // 2 - viewport.x,
            cells.row_of(cell) * viewport.size + viewport.size // 2 - viewport.y,
        )

    def reach(self, cell: int) -> Point:
        """Drag the board until the cell is in view, and return its centre."""
        for _ in range(12):
            x, y = self.point_of(cell)
            if 6 <= x < 234 and 6 <= y < 212:
                return x, y
            across, down = max(-200, min(120 - x, 200)), max(-180, min(108 - y, 180))
            start = (120 - across // 2, 108 - down // 2)
            self.drag(start, (start[0] + across, start[1] + down))
        raise LookupError(f"cell {cells.column_of(cell)},{cells.row_of(cell)} cannot be reached")

    def dig(self, cell: int) -> None:
        self.tap(*self.reach(cell))

    def mark(self, cell: int) -> None:
        self.hold(*self.reach(cell))

    def cells(self, face: int | None = None, mine: bool | None = None) -> list[int]:
        game = self.game
        every = (cells.cell_at(x, y) for y in range(game.height) for x in range(game.width))
        return [
            cell
            for cell in every
            if face in (None, game.faces[cell]) and mine in (None, game.is_mine(cell))
        ]

    def nearest(self, cells: list[int]) -> list[int]:
        """The cells in order of their distance from the middle of the view."""

        def distance(cell: int) -> int:
            x, y = self.point_of(cell)
            return max(abs(x - 120), abs(y - 108))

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

    def texts(self) -> list[bytes]:
        """The lines of text and icons on the screen."""
        return [text for _, text in self._texts()]

    def buttons(self) -> list[tuple[tuple[int, int, int, int], list[bytes]]]:
        """Each button's area, and the texts on it."""
        texts = dict(self._texts())
        return [
            (button.area, [texts.get(button.item + 10 * n, b"") for n in range(1, button.count)])
            for button in self.shell.screen.buttons
        ]

    def _texts(self) -> Iterator[tuple[int, bytes]]:
        canvas = self.shell.canvas
        for item in range(0, canvas.items_end, 10):  # the fields are those of ui/canvas.py
            if canvas.items[item] == 2 and canvas.items[item + 8]:
                yield item, bytes(canvas.letters[canvas.items[item + 6] :]).partition(b"\0")[0]

    def _on_glass(self, point: Point) -> Point:
        return (319 - point[0], 239 - point[1]) if self.shell.settings["TURNED"] else point

    def _check_running(self) -> None:
        if not self.simulator.running:
            raise RuntimeError("the firmware stopped:\n" + self.simulator.serial[-2000:])
