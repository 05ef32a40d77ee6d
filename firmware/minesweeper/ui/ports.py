"""What the screens need from the rest of the firmware. Only the type checker reads this file."""

from collections.abc import Callable
from typing import Any, Protocol

from minesweeper.core.game import Game
from minesweeper.gfx.canvas import Canvas
from minesweeper.ui.board_view import BoardView
from minesweeper.ui.calibration import TouchMap
from minesweeper.ui.gestures import Gestures


class Display(Protocol):
    """The one way out for pixels: open a window, send its rows in strips, close it."""

    def begin(self, x: int, y: int, width: int, height: int) -> None: ...
    def send(self, strip: memoryview, size: int, strip_id: int) -> None: ...
    def end(self) -> None: ...


class Place(Protocol):
    flag_mode: bool
    large_cells: bool
    overview: bool
    scroll_x: int
    scroll_y: int


class Settings(Protocol):
    def __getitem__(self, key: str) -> Any: ...
    def __setitem__(self, key: str, value: Any) -> None: ...
    def reset(self) -> None: ...


class Records(Protocol):
    def row(self, level: int, no_guess: bool) -> list[int]: ...
    def best_ms(self, game: Game) -> int: ...
    def reset(self) -> None: ...


class RawTouch(Protocol):
    x: int
    y: int
    pressure: int
    failed: bool


class Host(Protocol):
    """See shell.py for what each of these does."""

    game: Game
    canvas: Canvas
    board: BoardView
    gestures: Gestures
    touch_map: TouchMap
    notices: list[str]
    contact: int
    hurried: bool
    press_us: int
    tap_us: int
    repaint_us: int

    @property
    def place(self) -> Place: ...
    @property
    def settings(self) -> Settings: ...
    @property
    def records(self) -> Records: ...
    @property
    def speaker(self) -> object: ...
    @property
    def touch(self) -> RawTouch: ...

    def open(self, name: str, argument: Any = None) -> None: ...
    @property
    def load(self) -> Callable[[str], Any]: ...
    def new_game(self, size: list[int]) -> None: ...
    def game_replaced(self) -> None: ...
    def changed(self) -> None: ...
    def seed(self) -> None: ...
    def apply_settings(self) -> None: ...
    def calibrate(self, terms: tuple[int, ...]) -> None: ...
    def play_tune(self, tune: bytes) -> None: ...
    @property
    def panel_hertz(self) -> Callable[[], int]: ...
    def log(self, line: str) -> None: ...
