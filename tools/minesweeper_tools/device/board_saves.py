"""Reads and writes the saved files of a board that has the game on it."""

from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from posixpath import dirname

from minesweeper.store.storage import SAVES_FOLDER, SENT_VERSION
from minesweeper_host.envelope import seal
from minesweeper_host.errors import UserError
from minesweeper_tools.device import player_files
from minesweeper_tools.device.remote_board import RemoteBoard, connect
from minesweeper_tools.device.serial_ports import find_port

ONLY_IN_2FE4227 = "minesweeper/boot.mpy"  # that release has no history, and takes no game


def add_port_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--port", metavar="P", help="such as /dev/ttyACM0 or COM3; by default the one board found"
    )


@contextmanager
def paused_game(port: str | None) -> Iterator[RemoteBoard]:
    """The board starts again afterwards, and its game goes on from where it was saved."""
    port = port or find_port(None)
    print(f"Connecting to {port}", flush=True)
    with connect(port, None) as board:
        board.soft_reset()
        try:
            if "minesweeper" not in board.evaluate("os.listdir()"):
                raise UserError("the game is not on this board. Run `minesweeper flash` first.")
            yield board
        finally:
            board.reset()


def read_player_files(board: RemoteBoard) -> dict[str, bytes]:
    """The saves, config.txt and the profile, by their paths on the board."""
    present = board.survey([SAVES_FOLDER, player_files.CONFIG, player_files.PROFILE])
    paths = [path for path in present if present[path] is not None and player_files.is_one(path)]
    if len(paths) > player_files.MOST_FILES:
        raise UserError(f"the board has over {player_files.MOST_FILES} files in {SAVES_FOLDER}/.")
    contents = {path: board.read(path, player_files.MOST_BYTES) for path in paths}
    return {path: content for path, content in contents.items() if content is not None}


def read_identity(board: RemoteBoard) -> bytes:
    """What tells this chip from every other."""
    return bytes(board.evaluate("__import__('machine').unique_id()")).hex().encode() + b"\n"


def write_save(board: RemoteBoard, path: str, content: bytes) -> None:
    """Whole or not at all, as the game does it."""
    for folder in player_files.FOLDERS:
        if path.startswith(folder + "/"):
            name = folder.rpartition("/")[2]
            board.run(f"{name!r} in os.listdir({dirname('/' + folder)!r}) or os.mkdir({folder!r})")
    board.write(path + ".new", content)
    board.run(f"os.rename({path + '.new'!r}, {path!r})")


def check_is_recent(board: RemoteBoard) -> None:
    if board.survey([ONLY_IN_2FE4227]):
        raise UserError("the game on this board is too old for that. Run `minesweeper flash`.")


def leave_game(board: RemoteBoard, game_id: str) -> None:
    check_is_recent(board)
    write_save(board, f"{SAVES_FOLDER}/sent", seal(SENT_VERSION, game_id.encode()))
