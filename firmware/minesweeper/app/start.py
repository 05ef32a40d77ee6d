"""Puts the parts together, runs them until Ctrl-C or an error, and leaves the hardware quiet."""

import gc
import io
import sys

from minesweeper.app import loading
from minesweeper.app.display import Display
from minesweeper.app.loop import App
from minesweeper.app.shell import Shell
from minesweeper.core.pcg32 import Pcg32
from minesweeper.core.viper import const
from minesweeper.gfx.canvas import Canvas
from minesweeper.hw.hardware import Hardware
from minesweeper.play.records import Records
from minesweeper.play.session import Session
from minesweeper.store.storage import Storage
from minesweeper.ui.gestures import Gestures
from minesweeper.ui.screen import Stage

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_ROOM_FOR_A_THREAD = const(96 * 1024)  # with less, the buffers leave too little for hints

app: "App | None" = None  # left for inspection at the REPL


def run() -> None:
    global app
    config, problems = read_config()
    loading.let_go()  # so that the buffers take the place of the config's reader
    take = buffer_source(config)
    if take is bytearray and gc.mem_free() < _ROOM_FOR_A_THREAD:
        config["PANEL_THREAD"] = False
    hardware = Hardware(config)
    try:
        app = assemble(hardware, config, problems, take)
        config.clear()
        loading.end_start_up()
        app.run()
    except Exception as error:
        if not (app and hardware.panel.shown):
            raise  # nothing can be drawn yet, so it is left to main.py
        app.shell.drop_everything()  # first, since the heap may be too full for a report
        loading.let_go()
        report = describe(error)
        print("# " + report.strip().replace("\n", "\n# "))  # so that a log still replays
        hardware.panel.end()  # the error may have come in the middle of a window
        app.shell.show("crash", report)
        if hardware.power:
            hardware.power.wait_for_key()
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
    from minesweeper.config import reader

    values, problems = reader.load()
    values["warnings"] = reader.warnings(values)
    for problem in problems + values["warnings"]:
        print("# " + problem)
    return values, problems


def buffer_source(config: "dict[str, Any]") -> "Callable[[int], bytearray]":
    """What gives the fixed buffers their memory."""
    if config["CHIP"] == "esp32" and config["BLUETOOTH_RAM"]:
        from minesweeper.hw import bluetooth_ram

        if bluetooth_ram.is_idle():
            return bluetooth_ram.BluetoothRam().take
    return bytearray


def assemble(
    hardware: Hardware,
    config: "dict[str, Any]",
    problems: list[str],
    take: "Callable[[int], bytearray]",
) -> App:
    hardware.reset_panel(config["PANEL"])  # now, so that its wait passes while we load
    canvas = Canvas(hardware.panel, take)  # the largest buffers first, while they can be had
    session = Session(Pcg32(), Records(), take=take)
    storage = Storage(config, session)
    from minesweeper.store.opening import open_saves

    open_saves(storage, session)
    storage.notices += config["warnings"]
    if storage.settings.panel != config["PANEL"]:
        hardware.reset_panel(storage.settings.panel)
    if config["PANEL_MISO"] is not None and not storage.calibration:  # else set-up has been done
        from minesweeper.app.fitted_panel import suit_fitted_panel

        suit_fitted_panel(hardware, config, storage.settings)
    display = Display(hardware, storage.settings)
    log = None
    if config["DEBUG"]:
        from minesweeper.app.debug_log import DebugLog

        for device in ("PANEL", "TOUCH"):
            keys = sorted(key for key in config if key.startswith(device))
            print("#", " ".join(f"{key}={config[key]}" for key in keys))
        print("# the panel's real clock is", hardware.panel_hertz(), "Hz")
        session.log = log = DebugLog(session.game, session.moves, print)
    touch = hardware.touch
    stage = Stage(canvas, Gestures(config["TOUCH_GAP"] + touch.extra_gap_ms, touch.scan_ms))
    app = App(Shell(hardware, display, stage, session, storage), problems, log)
    if config["SEED"] is not None:
        session.fix_seed(config["SEED"].encode())
    return app
