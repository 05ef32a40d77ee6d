"""Reads and writes the saved files of a board that has the game on it."""

from argparse import ArgumentParser
from base64 import b64decode
from binascii import crc32
from collections.abc import Iterator
from contextlib import contextmanager

from minesweeper.store.storage import HISTORY_FOLDER, SAVES_FOLDER, SENT_VERSION
from minesweeper_host.envelope import seal
from minesweeper_host.errors import UserError
from minesweeper_tools.device.remote_board import RemoteBoard, connect
from minesweeper_tools.device.serial_ports import find_port

OFFER_SCREEN = "minesweeper/ui/screens/sent.mpy"

_PRINT_FILE = """
with open({path!r}, "rb") as file:
    while piece := file.read(768):
        sys.stdout.write(binascii.b2a_base64(piece))
"""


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
        board.load_helpers()
        try:
            if "minesweeper" not in board.evaluate("os.listdir()"):
                raise UserError("the game is not on this board. Run `minesweeper flash` first.")
            yield board
        finally:
            board.reset()


def read_past_games(board: RemoteBoard) -> dict[str, bytes]:
    """The records and the history, by their paths on the board."""
    saves = {}
    for path, checksum in board.survey([f"{SAVES_FOLDER}/records", HISTORY_FOLDER]).items():
        if checksum is not None:
            saves[path] = b64decode(board.run(_PRINT_FILE.format(path=path)))
            if crc32(saves[path]) != checksum:
                raise UserError(f"{path} was damaged on the way. Check the cable and try again.")
    return saves


def leave_game(board: RemoteBoard, game_id: str) -> None:
    if not board.survey([OFFER_SCREEN]):
        raise UserError("the game on this board is too old for that. Run `minesweeper flash`.")
    path = f"{SAVES_FOLDER}/sent"
    board.run(f"{SAVES_FOLDER!r} in os.listdir() or os.mkdir({SAVES_FOLDER!r})")
    board.write(path + ".new", seal(SENT_VERSION, game_id.encode()), lambda _: None)
    board.run(f"os.rename({path + '.new'!r}, {path!r})")
