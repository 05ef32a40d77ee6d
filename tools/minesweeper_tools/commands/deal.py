"""`minesweeper deal`: print game IDs."""

import argparse
import re

from minesweeper.core.game import REVEAL, Game
from minesweeper.formats.gameid import game_id
from minesweeper.solver.dealer import DONE, GAVE_UP, NoGuessDealer
from minesweeper.solver.workspace import Workspace
from minesweeper_host.errors import UserError
from minesweeper_tools.commands import options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_arguments(parser)
    parser.add_argument(
        "--start", type=_start, metavar="X,Y", help="the first dig, from 0,0 (default: the centre)"
    )
    parser.add_argument("--count", type=int, default=1, metavar="N", help="how many (default: 1)")


def run(arguments: argparse.Namespace) -> int:
    chosen = options.resolve(arguments)
    x, y = arguments.start or (chosen.width // 2, chosen.height // 2)
    if not (0 <= x < chosen.width and 0 <= y < chosen.height):
        raise UserError(f"start must be 0,0 to {chosen.width - 1},{chosen.height - 1}, not {x},{y}")
    if arguments.count < 0:
        raise UserError(f"count must be 0 or more, not {arguments.count}")
    game = Game(chosen.generator())
    for _ in range(arguments.count):
        game.new(chosen.width, chosen.height, chosen.mines)
        if chosen.no_guess:
            _lay_without_guesses(game, x, y)
        game.play(REVEAL, x, y)
        print(game_id(game))
    return 0


def _lay_without_guesses(game: Game, x: int, y: int) -> None:
    dealer = NoGuessDealer(game, Workspace())
    dealer.start(x, y)
    while (progress := dealer.step()) != DONE:
        if progress == GAVE_UP:
            raise UserError(
                f"found no {game.width}x{game.height} board with {game.mines} mines that needs"
                " no guess: ask for fewer mines, or leave out --no-guess"
            )


def _start(text: str) -> tuple[int, int]:
    if match := re.fullmatch(r"\s*(-?\d{1,9})\s*,\s*(-?\d{1,9})\s*", text):
        return int(match[1]), int(match[2])
    raise argparse.ArgumentTypeError(f"give a column and a row, such as 4,0, not '{text}'")
