"""Runs the app until Ctrl-C or an error, and leaves the hardware quiet either way."""

import io
import sys

from minesweeper.core.viper import const
from minesweeper.modules import borrow

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.app import App

_MOST_NOTICES = const(6)

app: "App | None" = None  # left for inspection at the REPL
notices: list[str] = []


def notify(notice: str) -> None:
    print("# " + notice)
    if len(notices) < _MOST_NOTICES:
        notices.append(notice)


def run() -> None:
    global app
    boot = borrow("boot").Boot(notify)
    hardware = boot.hardware
    try:
        app = running = boot.assemble(notices)
        boot = None
        running.run()
    except Exception as error:
        report = io.StringIO()
        sys.print_exception(error, report)
        print("# " + report.getvalue().strip().replace("\n", "\n# "))  # so that a log still replays
        if app:
            hardware.panel.end()  # the error may have come in the middle of a window
            app.shell.show("crash", report.getvalue())
    finally:
        hardware.close()
