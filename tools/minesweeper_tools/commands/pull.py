"""`minesweeper pull`: copy a board's games, records and settings, and change nothing on it."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from minesweeper_host.errors import UserError
from minesweeper_tools.device import board_saves, player_files, pulled_files


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--out", type=Path, metavar="FOLDER", help="new or empty; by default games-DATE"
    )
    board_saves.add_port_argument(parser)


def run(arguments: Namespace) -> int:
    folder: Path = arguments.out or player_files.unused_folder()
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UserError(f"{folder} is not an empty folder, so it was left as it is. Name another.")
    with board_saves.paused_game(arguments.port) as board:
        saves = board_saves.read_player_files(board)
        identity = board_saves.read_identity(board)
    if not saves.keys() - {player_files.PROFILE}:
        print("The board has no games, records or settings to copy.")
        return 0
    player_files.write_backup(saves | {player_files.IDENTITY: identity}, folder)
    files, warnings = pulled_files.convert(saves)
    for warning in warnings:
        print(f"warning: {warning}", file=sys.stderr)
    player_files.write_files({name: text.encode() for name, text in files.items()}, folder)
    games = sum(name.endswith(".moves") for name in files)
    parts = [f"{games} game{'s' * (games > 1)}"] * bool(games)
    parts += ["the records"] * (pulled_files.RECORDS in files)
    print(f"Copied {' and '.join(parts) or 'the saves'} to {folder}")
    print(f"To put it all on a board: minesweeper restore {folder}")
    return 0
