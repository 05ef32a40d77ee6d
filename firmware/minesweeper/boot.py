"""Reads the configuration, restores what was saved, and puts the parts together."""

from minesweeper.core.game import Game
from minesweeper.core.pcg32 import Pcg32
from minesweeper.core.viper import const
from minesweeper.hw import board, panel
from minesweeper.play import records
from minesweeper.store import config, files, savegame, settings, storage

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from minesweeper.app import App

_TOUCHING = const(2)


class Boot:
    """It takes two steps, so that the caller holds `hardware` before anything is sent to it."""

    def __init__(self, notify: "Callable[[str], None]") -> None:
        self._config, self._problems = config.load()
        for problem in self._problems:
            print("# " + problem)
        self._game = Game(Pcg32())
        self._storage = storage.Storage(self._config, self._game, notify)
        self._resumed = self._storage.load()
        self.hardware = board.Board(self._config)

    def assemble(self, notices: list[str]) -> "App":
        game = self._game
        hardware = self.hardware
        hardware.reset_panel(self._storage.settings["PANEL"])
        # These load while the panel comes out of reset.
        from minesweeper.app import App
        from minesweeper.shell import Shell

        if self._config["CHIP"] == "esp32":
            # Viper code needs executable memory, which the growing heap may later have taken.
            __import__("minesweeper.solver.playout")
            __import__("minesweeper.solver.search")

        size = self._storage.settings["BOARD"]
        # An untouched board gives way to a size newly written in config.txt.
        outdated = not game.has_mines and [game.width, game.height, game.mines] != size
        if outdated:
            game.new(size[0], size[1], size[2])
        if outdated or not self._resumed:
            self._storage.begin_game()
            self._storage.game_unsaved = False  # a stall now could swallow the first touch
        seed = self._config["SEED"]
        if seed is not None:
            game.generator.seed(seed.encode())
        move_log = None
        if self._config["DEBUG"]:
            from minesweeper.formats.movefile import MoveLog

            self._print_wiring()
            move_log = MoveLog(game, print)
            game.on_move = move_log.moved

        shell = Shell(hardware, game, self._storage, notices, move_log, seed is not None)
        if outdated or not self._resumed:
            shell.board.viewport.centre_on_board()
        if hardware.touch.probe() == _TOUCHING:  # a finger held at power-on asks for set-up
            shell.gestures.ignore_finger()
            shell.open("calibrate")
        elif self._problems:
            shell.open("problems", self._problems)
        else:
            shell.open("game")
        app = App(shell)
        _drop_start_up_code(app)
        return app

    def _print_wiring(self) -> None:
        for device in ("PANEL", "TOUCH"):
            keys = sorted(key for key in self._config if key.startswith(device))
            print("#", " ".join(f"{key}={self._config[key]}" for key in keys))
        print("# the panel's real clock is", self.hardware.panel_hertz(), "Hz")


def _drop_start_up_code(app: "App") -> None:
    """Code lives on the heap. These functions have done their work, and free 8 KB by going."""
    shell = app.shell
    for owner, names in (
        (board, "_set_clocks _fastest"),
        (board.Board, "__init__ _open_bus _open_link _output _input"),
        (panel.Panel, "__init__"),
        (Game, "__init__"),
        (Pcg32, "__init__ next_word"),
        (files.Files, "__init__ read"),
        (records.Records, "__init__ unpack"),
        (savegame, "unpack _would_explode _require"),
        (settings.Settings, "__init__ unpack _check"),
        (storage.Storage, "__init__ load _unpack_game _unpack_calibration"),
    ):
        for name in names.split():
            delattr(owner, name)
    canvas = shell.canvas
    for part in (
        app,
        shell.place,
        shell.touch_map,
        shell.board.viewport,
        shell,
        canvas,
        canvas.art,
        shell.board,
        shell.gestures,
        shell.touch,
        shell.display,
    ):
        delattr(type(part), "__init__")
