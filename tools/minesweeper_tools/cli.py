"""The `minesweeper` command. Each subcommand is a module in `commands/`."""

import argparse
import errno
import importlib
import io
import os
import sys
from contextlib import redirect_stderr, redirect_stdout

from minesweeper.core.version import RELEASE
from minesweeper_host.errors import UserError
from minesweeper_tools.commands.packages import explain_missing
from minesweeper_tools.plain_output import PlainOutput

_COMMANDS = {
    "play": "play in a window, a terminal or a browser",
    "boards": "list the board profiles, or print the wiring of one",
    "check": "find code that works in the window and would fail on a board",
    "build": "compile the files that go on a board",
    "flash": "put the game on a board",
    "image": "make one file for a new board, with MicroPython and the game",
    "pull": "back a board up, and copy its games and records as move files and CSV",
    "restore": "put a backup on the same or another board",
    "send": "send a game ID, a link or a file's board to a board",
    "emulate": "run the built files on an emulated Pico",
    "bench": "measure speed and memory against their limits",
    "deal": "print game IDs",
    "replay": "play a move file or a recording, and print the result",
    "hint": "print the hint and the odds for each game of a file",
    "review": "judge every dig of each game of a file",
    "export": "write a game as EVF, RAWVF or a move file",
}


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    if sys.stdout is None:  # it was closed
        sys.stdout = open(os.devnull, "w")  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        arguments = _parse(argv)
        # `play` draws in the terminal, so it alone needs control characters.
        output = sys.stdout if arguments.command == "play" else PlainOutput(sys.stdout)
        with redirect_stdout(output), redirect_stderr(PlainOutput(sys.stderr)):
            return _run(arguments)
    except ModuleNotFoundError as error:
        if not (explanation := explain_missing(error.name)):
            raise
        print(f"minesweeper {argv[0]}: {explanation}", file=sys.stderr)
        return 1


def _parse(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="minesweeper", description="Minesweeper for an ESP32 or RP2040 with a touchscreen."
    )
    parser.add_argument("--version", action="version", version=f"minesweeper {RELEASE}")
    subcommands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in _COMMANDS.items():
        subparser = subcommands.add_parser(name, help=summary, description=summary)
        if argv[:1] == [name]:  # some commands are slow to import
            command = importlib.import_module(f"minesweeper_tools.commands.{name}")
            command.add_arguments(subparser)
            subparser.set_defaults(run=command.run)
    return parser.parse_args(argv)


def _run(arguments: argparse.Namespace) -> int:
    try:
        status: int = arguments.run(arguments)
        sys.stdout.flush()
    except UserError as error:
        print(f"minesweeper {arguments.command}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as in `minesweeper deal --count 1000 | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        print(f"minesweeper {arguments.command}: {error}", file=sys.stderr)
        if error.errno == errno.ENOSPC and not error.filename:  # or leaving would flush again
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status
