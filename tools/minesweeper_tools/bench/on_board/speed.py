"""Runs on a board: times the game with no finger, and prints one line of JSON. Nothing is saved."""

import json
from array import array
from time import ticks_diff, ticks_us

from minesweeper import heap, start
from minesweeper.core.cells import CLOSED, NEIGHBOURS, cell_at, cells_of
from minesweeper.core.game import DIG
from minesweeper.hw.board import Board
from minesweeper.ui import routes
from minesweeper.ui.gestures import PRESS, TAP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from minesweeper.app import App
    from minesweeper.shell import Shell

REPAINT_ONLY = False
FIRST_DIGS = 12


def show_board(shell: "Shell") -> "Any":
    shell.stage.open(routes.BOARD)
    shell.hardware.touch.needs_calibration = False
    shell.change_screen()
    return shell.screen


def viewport_of(shell: "Any") -> "Any":
    return shell.screen.pane.viewport


def new_game(shell: "Shell", width: int, height: int, mines: int) -> None:
    shell.session.new(width, height, mines)
    shell.storage.place.large_cells = False
    show_board(shell)


def expert_under_way(shell: "Shell") -> None:
    session = shell.session
    new_game(shell, 30, 16, 99)
    entropy, session.entropy = session.entropy, lambda: b"bench"
    session.play(DIG, cell_at(15, 8))
    session.entropy = entropy
    shell.stage.canvas.flush()


def repaints(shell: "Shell") -> list[int]:
    """Beginner with its banner, then expert at an odd offset in each cell size."""
    new_game(shell, 9, 9, 10)
    times = [shell.stage.repaint_us]
    expert_under_way(shell)
    for large, overview in ((False, False), (True, False), (False, True)):
        shell.storage.place.large_cells = large
        shell.storage.place.overview = overview
        shell.storage.place.scroll_x = 251
        shell.storage.place.scroll_y = 83
        show_board(shell)
        times.append(shell.stage.repaint_us)
    return times


def tap(app: "App", cell: int) -> int:
    """The events and ticks of a real tap. Returns the time from the last one to the last pixel."""
    shell = app.shell
    gestures = shell.stage.gestures
    viewport = viewport_of(shell)
    gestures.x = gestures.start_x = viewport.left_of(cell) + viewport.size // 2
    gestures.y = gestures.start_y = viewport.top_of(cell) + viewport.size // 2
    gestures.gap_ms = -1
    if heap.gap.cluttered:  # the loop sees to this in its first spare moment
        heap.gap.clear()
    app.handle(PRESS, 0)
    gestures.gap_ms = 20
    shell.screen.tick(0)
    shell.stage.canvas.flush()
    opened = shell.session.game.opened
    app.handle(TAP, 0)
    if shell.session.game.opened == opened:
        raise RuntimeError("the tap did not dig")
    return shell.stage.tap_us


def single_digs(app: "App") -> list[int]:
    shell = app.shell
    game = shell.session.game
    expert_under_way(shell)
    lone = [
        cell
        for cell in cells_of(game.width, game.height)
        if game.faces[cell] == CLOSED
        and viewport_of(shell).shows(cell)
        and not game.is_mine(cell)
        and any(game.is_mine(cell + step) for step in NEIGHBOURS)
    ]
    return [tap(app, cell) for cell in lone[:12]]


def first_dig(app: "App") -> int:
    new_game(app.shell, 30, 16, 99)
    return tap(app, cell_at(15, 8))


def first_hint(shell: "Shell") -> int:
    """From the button to the last pixel."""
    expert_under_way(shell)
    started = ticks_us()
    shell.session.hint()
    while shell.session.job:
        shell.stage.canvas.flush()
        shell.session.work()
    shell.stage.canvas.flush()
    return ticks_diff(ticks_us(), started)


def flood(shell: "Shell", width: int, height: int) -> int:
    """One mine beside a corner leaves that corner closed, so the game goes on."""
    new_game(shell, width, height, 1)
    shell.session.game.lay(array("H", [cell_at(1, 0)]))
    heap.gap.clear()
    started = ticks_us()
    shell.session.game.play(DIG, width // 2, height // 2)
    spent = ticks_diff(ticks_us(), started)
    if shell.session.game.opened != width * height - 2:
        raise RuntimeError("the flood stopped short")
    return spent


def main() -> None:
    config, _ = start.read_config()
    hardware = Board(config)
    try:
        app = start.assemble(hardware, config, [])
        while app.shell.modules_due:
            app.shell.load_more()
        shell = app.shell
        shell.session.keeper = None
        shell.storage.reset()
        shell.apply_settings()
        shell.storage.settings.no_guess = False
        shell.storage.settings.help_seen = 7
        figures = {"hertz": hardware.panel_hertz(), "repaint_us": max(repaints(shell))}
        if not REPAINT_ONLY:
            figures["tap_us"] = max(single_digs(app))
            figures["first_dig_us"] = max(first_dig(app) for _ in range(FIRST_DIGS))
            figures["hint_us"] = first_hint(shell)
            for width, height in ((9, 9), (16, 16), (30, 16), (30, 30)):
                figures[f"flood_{width}x{height}_us"] = flood(shell, width, height)
        print(json.dumps(figures))
    finally:
        hardware.close()
