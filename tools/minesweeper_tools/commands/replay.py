"""`minesweeper replay`: play a move file and print each game's board and result."""

import argparse
import sys

from minesweeper.core.cells import cell_at
from minesweeper.core.game import LOST, WON, Game
from minesweeper.core.pcg32 import Pcg32
from minesweeper.core.scoring import three_bv
from minesweeper.formats import movefile
from minesweeper_host.errors import UserError
from minesweeper_host.text import decode

FACES = ".12345678#F?*@X"  # in the order of minesweeper.core.cells
_OUTCOMES = {WON: "won", LOST: "lost"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a move file, or - for standard input")


def run(arguments: argparse.Namespace) -> int:
    game = Game(Pcg32())
    for index, recording in enumerate(read_games(arguments.file)):
        movefile.play(game, recording)
        if index:
            print()
        for y in range(game.height):
            row = game.faces[cell_at(0, y) : cell_at(game.width, y)]
            print(" ".join(FACES[face] for face in row))
        print(f"{_OUTCOMES.get(game.state, 'playing')} opened={game.opened} 3bv={three_bv(game)}")
    return 0


def read_games(path: str) -> list[movefile.Recording]:
    """The games of a move file, or of standard input for a path of -."""
    name = "standard input" if path == "-" else path
    try:
        if path == "-":
            data = sys.stdin.buffer.read(movefile.LARGEST + 1)
        else:
            with open(path, "rb") as file:
                data = file.read(movefile.LARGEST + 1)
        movefile.check_length(len(data))
        return movefile.parse(decode(data))
    except OSError as error:
        raise UserError(f"cannot read {name}: {error.strerror}") from error
    except ValueError as error:
        raise UserError(f"{name}: {error}") from error
