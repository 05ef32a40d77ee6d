"""Runs on a board: visits every screen with an expert game, and prints its heap as JSON.

The heap is read after a collection, whenever a screen is drawn, and when a hint is pointed out
with the whole solver still loaded. This script's own code is taken off, and nothing is saved.
"""

import gc

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

peaks: dict[str, int] = {}


def live() -> int:
    gc.collect()
    return gc.mem_alloc()


def watch(owner: "Any", name: str, shell: "Any") -> None:
    method = getattr(owner, name)

    def watched(*arguments: "Any") -> None:
        method(*arguments)
        peaks[shell.screen_name] = max(peaks.get(shell.screen_name, 0), live())

    setattr(owner, name, watched)


def visit(shell: "Any") -> None:
    game = shell.game
    shell.settings["NO_GUESS"] = shell.touch_map.calibrated = True
    game.new(30, 16, 99)
    shell.show("game")
    shell.screen._deal(304)
    for name in ("menu", "new_game", "custom", "records", "settings", "help", "diagnostics"):
        shell.show(name)
    shell.show("confirm", ("", "", "", "", None, ""))
    shell.show("calibrate")
    shell.show("no_touch")
    shell.show("problems", [""])
    shell.show("crash", "")
    shell.show("dealing")
    shell.show("game")
    shell.open("hint")
    shell.change_screen()
    for cell in range(33, 63):
        if game.is_mine(cell):
            shell.screen._play(0, cell)
    shell.change_screen()
    game.new(30, 16, 99)
    shell.game_replaced()
    shell.show("game")
    shell.screen._deal(304)
    shell.show("calibrate")


def main(at_repl: int) -> None:
    script = live()
    from minesweeper.core import game, pcg32

    rules = [game.Game(pcg32.Pcg32())]
    rules[0].new(30, 16, 99)
    rules[0].play(0, 15, 8)
    print('{"rules_bytes":', live() - script, ",")
    rules.clear()

    from minesweeper.app import App
    from minesweeper.gfx import canvas
    from minesweeper.ui import board_view

    def visit_and_stop(app: "Any", *_: int) -> None:
        watch(canvas.Canvas, "flush", app.shell)
        watch(board_view.BoardView, "point_at", app.shell)
        visit(app.shell)
        raise KeyboardInterrupt

    App._turn = visit_and_stop  # type: ignore[assignment, method-assign]
    try:  # noqa: SIM105 (MicroPython has no contextlib)
        __import__("main")
    except KeyboardInterrupt:
        pass
    for name, peak in peaks.items():
        print(f'"{name}":', peak - script + at_repl, ",")
    print('"peak_bytes":', max(peaks.values()) - script + at_repl, "}")
    __import__("micropython").mem_info()
