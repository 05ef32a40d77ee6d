"""Wires the board, restores what was saved, and runs the app until Ctrl-C or an error."""

import io
import sys

from minesweeper.core.game import READY, Game
from minesweeper.core.pcg32 import Pcg32
from minesweeper.core.viper import const
from minesweeper.hw.board import Board
from minesweeper.modules import borrow
from minesweeper.store.storage import Storage

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.app import App

_MOST_NOTICES = const(6)

app: "App | None" = None  # left for inspection at the REPL


def run() -> None:
    global app
    config, problems = borrow("store.config").load()
    notices: list[str] = []

    def notify(notice: str) -> None:
        print("# " + notice)
        if len(notices) < _MOST_NOTICES:
            notices.append(notice)

    for problem in problems:
        print("# " + problem)
    game = Game(Pcg32())
    storage = Storage(config, game, notify)
    resumed = storage.load()
    size = storage.settings["BOARD"]
    # An untouched board gives way to a size newly written in config.txt.
    fresh = not resumed or (game.state == READY and [game.width, game.height, game.mines] != size)
    if fresh:
        game.new(size[0], size[1], size[2])
        storage.begin_game()

    hardware = Board(config)
    try:
        hardware.reset_panel(storage.settings["PANEL"])
        if config["DEBUG"]:
            for key in sorted(config):
                print("#", key, config[key])
            print("# real PANEL_CLOCK", hardware.panel_hertz())
        from minesweeper import app as loop  # loads while the panel comes out of reset

        app = loop.App(config, hardware, game, storage, notices)
        del config
        if fresh:
            app.board.viewport.centre_on_board()
        app.run(problems)
    except Exception as error:
        sys.print_exception(error)
        if app:
            hardware.panel.end()  # it may have come in the middle of a window
            report = io.StringIO()
            sys.print_exception(error, report)
            app.show("crash", report.getvalue())
    finally:
        hardware.close()
