"""`minesweeper replay`: play a move file and print each game's board and result."""

import argparse

from minesweeper.core.cells import cell_at
from minesweeper.core.game import LOST, WON, Game
from minesweeper.core.pcg32 import Pcg32
from minesweeper.core.scoring import three_bv
from minesweeper.formats import movefile
from minesweeper_tools.games import game_files
from minesweeper_tools.games.drawing import FACES

OUTCOMES = {WON: "won", LOST: "lost"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=game_files.HELP)


def run(arguments: argparse.Namespace) -> int:
    game = Game(Pcg32())
    for index, recording in enumerate(game_files.read_games(arguments.file)):
        movefile.play(game, recording)
        if index:
            print()
        for y in range(game.height):
            row = game.faces[cell_at(0, y) : cell_at(game.width, y)]
            print(" ".join(FACES[face] for face in row))
        print(f"{OUTCOMES.get(game.state, 'playing')} opened={game.opened} 3bv={three_bv(game)}")
    return 0
