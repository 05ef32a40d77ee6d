"""The flags that choose a game, shared by `deal` and `play`."""

import argparse
import os
import re
from dataclasses import dataclass

from minesweeper.config import reader as config
from minesweeper.core.levels import LEVEL_NAMES, LEVELS, check_size
from minesweeper.core.pcg32 import Pcg32
from minesweeper_host import profiles
from minesweeper_host.errors import UserError


@dataclass(frozen=True)
class GameOptions:
    width: int
    height: int
    mines: int
    seed: str | None = None
    no_guess: bool = False
    debug: bool = False

    def generator(self) -> Pcg32:
        """Make one for the whole run: each game draws on from where the last one stopped."""
        if self.seed is None:
            return Pcg32(os.urandom(32))
        return Pcg32(self.seed.encode(errors="surrogateescape"))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    size = parser.add_mutually_exclusive_group()
    size.add_argument("--level", type=str.lower, choices=LEVEL_NAMES, help="default: beginner")
    size.add_argument("--size", type=_size, metavar="WxH", help="a custom board, such as 12x8")
    parser.add_argument("--mines", type=int, metavar="N", help="the mines on a custom board")
    parser.add_argument("--seed", metavar="S", help="any text; one seed gives the same boards")
    parser.add_argument("--no-guess", action="store_true", help="boards that logic alone can clear")
    parser.add_argument("--config", metavar="FILE", help="a config.txt; flags override it")


def resolve(arguments: argparse.Namespace) -> GameOptions:
    """The flags, over the config file, over the defaults."""
    if arguments.seed == "":
        raise UserError("--seed is empty: give some text, or leave it out for random boards")
    values = profiles.load_config(arguments.config)
    if arguments.level:
        if arguments.mines is not None:
            raise UserError("a level has its own mine count: use --size WxH with --mines")
        level = LEVELS[LEVEL_NAMES.index(arguments.level)]
        values["COL"], values["ROW"], values["MINE_COUNT"] = level
    else:
        if arguments.size:  # the file's mine count was meant for the file's size
            values["COL"], values["ROW"] = arguments.size
            values["MINE_COUNT"] = None
        if arguments.mines is not None:
            values["MINE_COUNT"] = arguments.mines
    values = config.complete(values)
    size = (values["COL"], values["ROW"], values["MINE_COUNT"])
    try:
        check_size(*size)
    except ValueError as error:
        raise UserError(str(error)) from error
    return GameOptions(
        *size,
        seed=arguments.seed or values["SEED"],
        no_guess=arguments.no_guess or values["NO_GUESS"],
        debug=values["DEBUG"],
    )


def _size(text: str) -> tuple[int, int]:
    if match := re.fullmatch(r"\s*(\d{1,9})\s*[xX\N{MULTIPLICATION SIGN}]\s*(\d{1,9})\s*", text):
        return int(match[1]), int(match[2])
    raise argparse.ArgumentTypeError(f"give a width and a height, such as 12x8, not '{text}'")
