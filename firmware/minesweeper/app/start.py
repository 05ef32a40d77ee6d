"""Puts the parts together, runs them until Ctrl-C or an error, and leaves the hardware quiet."""

import io
import sys

from minesweeper.app.heap import Temporary
from minesweeper.core.pcg32 import Pcg32
from minesweeper.core.viper import const
from minesweeper.hw.hardware import Hardware
from minesweeper.play.records import Records
from minesweeper.play.session import Session
from minesweeper.store.storage import Storage

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from minesweeper.app.loop import App

app: "App | None" = None  # left for inspection at the REPL


def run() -> None:
    global app
    # On an ESP32, viper code needs executable memory, which the heap takes as it grows.
    for name in ("gfx.canvas", "solver.odds", "solver.guess", "solver.dealer"):
        __import__("minesweeper." + name)
    config, problems = read_config()
    with Temporary():  # what opens the pins goes, and the drivers stay since they are in use
        hardware = Hardware(config)
    try:
        app = assemble(hardware, config, problems)
        config.clear()
        app.run()
    except Exception as error:
        if not (app and hardware.panel.shown):
            raise  # nothing can be drawn yet, so it is left to main.py
        report = describe(error)
        print("# " + report.strip().replace("\n", "\n# "))  # so that a log still replays
        hardware.panel.end()  # the error may have come in the middle of a window
        app.shell.show_crash(report)
    finally:
        hardware.close()


def describe(error: Exception) -> str:
    report = io.StringIO()
    sys.print_exception(error, report)
    try:
        from minesweeper.app.tracebacks import in_the_sources

        with open("minesweeper/linked.txt") as file:
            return in_the_sources(report.getvalue(), file.read())
    except (OSError, MemoryError):  # the simulator runs the sources as they are
        return str(report.getvalue())


def read_config() -> "tuple[dict[str, Any], list[str]]":
    with Temporary():
        from minesweeper.config import reader as config

        values, problems = config.load()
        values["warnings"] = config.warnings(values)
    for problem in problems + values["warnings"]:
        print("# " + problem)
    return values, problems


def assemble(hardware: Hardware, config: "dict[str, Any]", problems: list[str]) -> "App":
    session = Session(Pcg32(), Records())
    storage = Storage(config, session)
    storage.load()
    storage.notices += config["warnings"]
    hardware.reset_panel(storage.settings.panel)
    if config["PANEL_MISO"] is not None and not storage.calibration:  # else set-up has been done
        with Temporary():
            from minesweeper.app.fitted_panel import suit_fitted_panel

            suit_fitted_panel(hardware, config, storage.settings)
    # The panel needs 120 ms after its reset and again after it starts, and loading fills both.
    from minesweeper.app.display import Display
    from minesweeper.app.loop import App
    from minesweeper.gfx.canvas import Canvas

    display = Display(hardware, storage.settings)
    canvas = Canvas(hardware.panel, session.game.faces)
    from minesweeper.app.shell import Shell
    from minesweeper.ui.gestures import Gestures
    from minesweeper.ui.screen import Stage

    log = None
    if config["DEBUG"]:
        from minesweeper.app.debug_log import DebugLog

        for device in ("PANEL", "TOUCH"):
            keys = sorted(key for key in config if key.startswith(device))
            print("#", " ".join(f"{key}={config[key]}" for key in keys))
        print("# the panel's real clock is", hardware.panel_hertz(), "Hz")
        session.log = log = DebugLog(session.game, print)
    stage = Stage(canvas, Gestures(config["TOUCH_GAP"] + hardware.touch.extra_gap_ms))
    app = App(Shell(hardware, display, stage, session, storage), problems, log)
    if config["SEED"] is not None:
        session.fix_seed(config["SEED"].encode())
    return app
