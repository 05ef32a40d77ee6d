"""`minesweeper restore`: put a backup on the same or another board, and lose nothing there."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from minesweeper_tools.device import board_saves, player_files, restoring


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder", type=Path, metavar="FOLDER", help="one that `minesweeper pull` wrote"
    )
    board_saves.add_port_argument(parser)


def run(arguments: Namespace) -> int:
    backup = player_files.read_backup(arguments.folder)
    with board_saves.paused_game(arguments.port) as board:
        board_saves.check_is_recent(board)
        present = board_saves.read_player_files(board)
        present[player_files.IDENTITY] = board_saves.read_identity(board)
        plan = restoring.plan(present, backup)
        for old, new in plan.renames.items():
            board.run(f"os.rename({old!r}, {new!r})")
        for path, content in plan.writes.items():
            board_saves.write_save(board, path, content)
    print(*plan.remarks, sep="\n")
    return 0
