"""Runs on a board: times the game with no finger, and prints one line of JSON. Nothing is saved."""

import json
from array import array
from time import ticks_diff, ticks_us

from minesweeper.app import loading, start
from minesweeper.app.holes import fill_holes
from minesweeper.core.cells import CLOSED, NEIGHBOURS, cell_at, cells_of
from minesweeper.core.game import DIG
from minesweeper.hw.hardware import Hardware
from minesweeper.ui.gestures import PRESS, TAP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from minesweeper.app.loop import App
    from minesweeper.app.shell import Shell

FIRST_DIGS = 12


def show_board(shell: "Shell") -> "Any":
    shell.close_screen()
    shell.show("board")
    return shell.screen


def settle(shell: "Shell") -> None:
    """The loop does these chores in its first spare moments."""
    shell.is_untidy = True
    while shell.is_untidy:
        shell.tidy()
    fill_holes()


def viewport_of(shell: "Any") -> "Any":
    return shell.screen.pane.viewport


def new_game(shell: "Shell", width: int, height: int, mines: int) -> None:
    shell.session.new(width, height, mines)
    shell.storage.place.zoom = 0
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
    for zoom, overview in ((0, False), (1, False), (0, True)):
        shell.storage.place.zoom = zoom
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
    gestures.down = True
    settle(shell)
    app.handle(PRESS, 0)
    shell.screen.tick(0)
    shell.stage.canvas.flush()
    gestures.gap_ms = 20
    shell.screen.tick(0)
    shell.stage.canvas.flush()
    gestures.down = False
    app.handle(TAP, 0)
    if shell.session.game.faces[cell] == CLOSED:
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


def press_button(app: "App", name: str) -> "tuple[int, int]":
    """From the recognised tap to the last pixel that follows, and the longest wait within that."""
    shell = app.shell
    stage = shell.stage
    area = next(button.area for button in shell.screen.buttons if button.name == name)
    stage.gestures.x = stage.gestures.start_x = area.x + area.width // 2
    stage.gestures.y = stage.gestures.start_y = area.y + area.height // 2
    settle(shell)
    app.handle(PRESS, 0)
    started = looked = ticks_us()
    longest = 0
    app.handle(TAP, 0)
    app.change_screen()
    drawn = ticks_us()
    while shell.session.job:  # as the loop does it
        longest = max(longest, ticks_diff(ticks_us(), looked))
        looked = ticks_us()
        shell.session.work()
        shell.hardware.touch.may_be_touched()
        shell.screen.tick(0)
        if stage.canvas.damage_end:
            stage.canvas.flush()
            drawn = ticks_us()
    return ticks_diff(drawn, started), max(longest, ticks_diff(ticks_us(), looked))


def hint(app: "App", picture: str = "") -> "tuple[int, int]":
    """In a practice game, which does not ask first. Without a picture, just after the first dig."""
    session = app.shell.session
    expert_under_way(app.shell)
    session.game.practice = True
    for cell, face in zip(cells_of(30, 16), "".join(picture.split())):  # noqa: B905
        session.game.faces[cell] = "012345678.F".index(face)
    show_board(app.shell)
    times = press_button(app, "Hint")
    advice = session.adviser.advice
    if not (advice and advice.cell and advice.exact):
        raise RuntimeError("the hint was given up")
    return times


def loss(app: "App") -> "tuple[int, int]":
    """From the recognised tap to the mines, and to the keys that follow them."""
    shell = app.shell
    game = shell.session.game
    expert_under_way(shell)
    in_view = filter(viewport_of(shell).shows, cells_of(game.width, game.height))
    mines_us = tap(app, next(filter(game.is_mine, in_view)))
    started = ticks_us()
    shell.screen.tick(0)
    shell.stage.canvas.flush()
    return mines_us, mines_us + ticks_diff(ticks_us(), started)


def flood(shell: "Shell", width: int, height: int) -> int:
    """One mine beside a corner leaves that corner closed, so the game goes on."""
    new_game(shell, width, height, 1)
    shell.session.game.lay(array("H", [cell_at(1, 0)]))
    settle(shell)
    started = ticks_us()
    shell.session.game.play(DIG, width // 2, height // 2)
    spent = ticks_diff(ticks_us(), started)
    if shell.session.game.opened != width * height - 2:
        raise RuntimeError("the flood stopped short")
    return spent


def main(hardest: str = "") -> None:
    """Without the picture of the hardest position, it times only the repaint."""
    loading.load_for_good()
    config, _ = start.read_config()
    loading.let_go()
    hardware = Hardware(config)
    try:
        app = start.assemble(hardware, config, [], start.buffer_source(config))
        shell = app.shell
        shell.session.keeper = None
        shell.storage.reset()
        shell.apply_settings()
        hardware.touch.needs_calibration = False
        shell.storage.settings.no_guess = False
        shell.storage.settings.help_seen = 7
        config.clear()
        loading.let_go()
        show_board(shell)
        settle(shell)
        times = repaints(shell)
        figures = {"hertz": hardware.panel_hertz(), "repaint_us": max(times)}
        figures["playing_repaint_us"] = max(times[:-1])
        if hardest:
            figures["tap_us"] = max(single_digs(app))
            for width, height in ((9, 9), (16, 16), (30, 16), (30, 30)):
                figures[f"flood_{width}x{height}_us"] = flood(shell, width, height)
            figures["first_dig_us"] = max(first_dig(app) for _ in range(FIRST_DIGS))
            expert_under_way(shell)
            figures["pause_us"] = press_button(app, "Pause")[0]
            figures["resume_us"] = press_button(app, "Resume")[0]
            figures["hint_us"] = hint(app)[0]
            figures["mines_us"], figures["result_us"] = loss(app)
            figures["hardest_hint_us"], figures["hint_slice_us"] = hint(app, hardest)
        print(json.dumps(figures))
    finally:
        hardware.close()
