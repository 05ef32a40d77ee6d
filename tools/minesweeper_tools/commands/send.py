"""`minesweeper send`: leave a game on a board, which then offers to play it."""

from argparse import ArgumentParser, Namespace

from minesweeper.formats.gameid import id_of
from minesweeper.play.words import board_name
from minesweeper_tools.device import board_saves
from minesweeper_tools.games import game_files


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="a game ID, a link, or a file of games")
    board_saves.add_port_argument(parser)


def run(arguments: Namespace) -> int:
    wanted = game_files.read_board(arguments.game, flag="")
    with board_saves.paused_game(arguments.port) as board:
        board_saves.leave_game(board, id_of(wanted))
    name = board_name(wanted.width, wanted.height, len(wanted.mines))
    print(f'Sent: {name}. Tap "Play it" on the board.')
    return 0
