"""`minesweeper pull`: copy a board's history and records, and change nothing on it."""

import sys
from argparse import ArgumentParser, Namespace
from datetime import date
from itertools import count
from pathlib import Path

from minesweeper_host.errors import UserError
from minesweeper_host.output import write_atomically
from minesweeper_tools.device import board_saves, pulled_files


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--out", type=Path, metavar="FOLDER", help="new or empty; by default games-DATE"
    )
    board_saves.add_port_argument(parser)


def run(arguments: Namespace) -> int:
    folder: Path = arguments.out or _unused_folder()
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UserError(f"{folder} is not an empty folder, so it was left as it is. Name another.")
    with board_saves.paused_game(arguments.port) as board:
        saves = board_saves.read_past_games(board)
    files, warnings = pulled_files.convert(saves)
    for warning in warnings:
        print(f"warning: {warning}", file=sys.stderr)
    if not files:
        print("The board has no past games or records to copy.")
        return 0
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            write_atomically(folder / name, text.encode())
    except OSError as error:
        raise UserError(f"cannot write to {folder}: {error.strerror}") from error
    games = sum(name.endswith(".moves") for name in files)
    parts = [f"{games} game{'s' * (games > 1)}"] * bool(games)
    parts += ["the records"] * (pulled_files.RECORDS in files)
    print(f"Copied {' and '.join(parts)} to {folder}")
    return 0


def _unused_folder() -> Path:
    names = (f"games-{date.today()}" + f"-{number}" * (number > 1) for number in count(1))
    return next(Path(name) for name in names if not Path(name).exists())
