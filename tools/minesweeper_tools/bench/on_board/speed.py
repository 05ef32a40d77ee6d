"""Runs on a board: times the game with no finger, and prints one line of JSON. Nothing is saved."""

import gc
import json
from array import array
from time import ticks_diff, ticks_us

from minesweeper.core.cells import CLOSED, NEIGHBOURS, cell_at, column_of, row_of
from minesweeper.core.game import DIG
from minesweeper.modules import borrow
from minesweeper.ui.gestures import PRESS, TAP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from minesweeper.app import App
    from minesweeper.shell import Shell

REPAINT_ONLY = False
FIRST_DIGS = 12


def new_game(shell: "Shell", width: int, height: int, mines: int) -> None:
    shell.game.new(width, height, mines)
    shell.place.flag_mode = shell.place.large_cells = False
    shell.board.viewport.centre_on_board()
    shell.show("game")


def expert_under_way(shell: "Shell") -> None:
    game = shell.game
    new_game(shell, 30, 16, 99)
    game.generator.seed(b"bench")
    game.play(DIG, 15, 8)


def repaints(shell: "Shell") -> list[int]:
    """Beginner with its banner, then expert at an odd offset in each cell size."""
    new_game(shell, 9, 9, 10)
    times = [shell.repaint_us]
    expert_under_way(shell)
    for large, overview in ((False, False), (True, False), (False, True)):
        shell.place.large_cells = large
        shell.place.overview = overview
        shell.place.scroll_x = 251
        shell.place.scroll_y = 83
        shell.show("game")
        times.append(shell.repaint_us)
    return times


def tap(app: "App", cell: int) -> int:
    """The events and ticks of a real tap. Returns the time from the last one to the last pixel."""
    shell = app.shell
    gestures = shell.gestures
    viewport = shell.board.viewport
    gestures.x = gestures.start_x = column_of(cell) * 24 + 12 - viewport.x
    gestures.y = gestures.start_y = row_of(cell) * 24 + 12 - viewport.y
    gestures.gap_ms = -1
    app.handle(PRESS, 0)
    gestures.gap_ms = 20
    shell.screen.tick(0)
    shell.canvas.flush()
    opened = shell.game.opened
    app.handle(TAP, 0)
    if shell.game.opened == opened:
        raise RuntimeError("the tap did not dig")
    return shell.tap_us


def single_digs(app: "App") -> list[int]:
    shell = app.shell
    game = shell.game
    expert_under_way(shell)
    lone = [
        cell
        for cell in range(cell_at(0, 0), cell_at(0, 16))
        if game.faces[cell] == CLOSED
        and shell.board.viewport.shows(cell)
        and not game.is_mine(cell)
        and any(game.is_mine(cell + step) for step in NEIGHBOURS)
    ]
    return [tap(app, cell) for cell in lone[:12]]


def first_dig(app: "App") -> int:
    new_game(app.shell, 30, 16, 99)
    return tap(app, cell_at(15, 8))


def first_hint(shell: "Shell") -> int:
    """From the button to the last pixel, with the solver and the game screen still to load."""
    expert_under_way(shell)
    started = ticks_us()
    shell.open("hint")
    shell.change_screen()
    return ticks_diff(ticks_us(), started)


def flood(shell: "Shell", width: int, height: int) -> int:
    """One mine beside a corner leaves that corner closed, so the game goes on."""
    new_game(shell, width, height, 1)
    shell.game.lay(array("H", [cell_at(1, 0)]))
    gc.collect()
    started = ticks_us()
    shell.game.play(DIG, width // 2, height // 2)
    spent = ticks_diff(ticks_us(), started)
    if shell.game.opened != width * height - 2:
        raise RuntimeError("the flood stopped short")
    return spent


def main() -> None:
    boot = borrow("boot").Boot(print)
    try:
        app = boot.assemble([])
        shell = app.shell
        shell.settings.reset()
        shell.settings["NO_GUESS"] = False
        shell.settings["HELP_SEEN"] = 7
        figures = {"hertz": shell.panel_hertz(), "repaint_us": max(repaints(shell))}
        if not REPAINT_ONLY:
            figures["tap_us"] = max(single_digs(app))
            figures["first_dig_us"] = max(first_dig(app) for _ in range(FIRST_DIGS))
            shell.touch_map.calibrated = True
            figures["hint_us"] = first_hint(shell)
            for width, height in ((9, 9), (16, 16), (30, 16), (30, 30)):
                figures[f"flood_{width}x{height}_us"] = flood(shell, width, height)
        print(json.dumps(figures))
    finally:
        boot.hardware.close()
