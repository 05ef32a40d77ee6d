"""Runs on a board: visits every screen with an expert game, and prints its heap as JSON.

The heap is read after a collection, whenever a screen is drawn and between the slices of the
solver.
This script's own code is taken off, and nothing is saved.
"""

import gc

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

peaks: dict[str, int] = {}


def live() -> int:
    gc.collect()
    return gc.mem_alloc()


def note(name: str) -> None:
    peaks[name] = max(peaks.get(name, 0), live())


def show(shell: "Any", name: str, argument: "Any" = None) -> None:
    shell.stage.open(name, argument)
    shell.change_screen()
    while shell.is_untidy:
        shell.tidy()
    note(shell.screen.name)


def finish(shell: "Any", name: str, session: "Any") -> None:
    while session.job:
        shell.screen.tick(0)
        session.work()
        note(name)


def visit(app: "Any", *_: int) -> None:
    from minesweeper.app import loading
    from minesweeper.core.cells import cell_at, cells_of
    from minesweeper.core.game import DIG

    shell = app.shell
    session = shell.session
    session.keeper = None
    shell.storage.settings.no_guess = True
    shell.hardware.touch.needs_calibration = False
    session.new(30, 16, 99)
    show(shell, "board")
    session.play(DIG, cell_at(15, 8))
    finish(shell, "dealing", session)
    for _round in range(2):  # MicroPython keeps every name that it meets, so the second counts
        for module in loading.modules_loaded(loading.WHEN_USED):
            if module != "ui.screens.review":
                show(shell, module.split(".")[-1], ("", "") if "to_help" in module else "")
    show(shell, "board")
    session.hint()
    finish(shell, "hint", session)
    session.play(DIG, next(filter(session.game.is_mine, cells_of(30, 16))))
    shell.screen.tick(0)
    history = shell.storage.history()
    note("keeping")
    del history
    finish(shell, "verdict", session)
    show(shell, "figures")
    show(shell, "review", (None, shell.screen.buttons[-1].argument))
    shell.screen.playback.go_to(1)
    finish(shell, "review", shell.screen.playback)
    raise KeyboardInterrupt


def main(at_repl: int) -> None:
    script = live()
    from minesweeper.core import game, pcg32

    rules = [game.Game(pcg32.Pcg32())]
    rules[0].new(30, 16, 99)
    rules[0].play(0, 15, 8)
    print('{"rules_bytes":', live() - script, ",")
    rules.clear()

    from minesweeper.app.loop import App

    App.turn = visit  # type: ignore[assignment, method-assign]
    try:  # noqa: SIM105 (MicroPython has no contextlib)
        __import__("main")
    except KeyboardInterrupt:
        pass
    for name, peak in peaks.items():
        print(f'"{name}":', peak - script + at_repl, ",")
    print('"peak_bytes":', max(peaks.values()) - script + at_repl, "}")
    __import__("micropython").mem_info()
    __import__("micropython").qstr_info()
