"""`minesweeper export`: write a file's last game as EVF, RAWVF or a move file."""

import argparse
import sys
from pathlib import Path

from minesweeper.core.game import WON, Game
from minesweeper.core.pcg32 import Pcg32
from minesweeper.formats import movefile
from minesweeper_host.errors import UserError
from minesweeper_host.output import write_atomically
from minesweeper_tools.games import binary, game_files, rawvf
from minesweeper_tools.games.clicks import clicks_of

_WRITERS = {".evf": binary.write_evf, ".rawvf": rawvf.write}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=game_files.HELP)
    parser.add_argument(
        "--out", type=Path, required=True, metavar="NEW", help="ending in .evf, .rawvf or .moves"
    )


def run(arguments: argparse.Namespace) -> int:
    out: Path = arguments.out
    suffix = out.suffix.lower()
    if suffix not in (*_WRITERS, ".moves"):
        raise UserError(f"{out} must end in .evf, .rawvf or .moves, which chooses the format")
    if out.exists() or out.is_symlink():
        raise UserError(f"{out} already exists, so it was left as it is. Name a new file.")
    recordings = game_files.read_games(arguments.file)
    recording = recordings[-1]
    data = movefile.text_of(recording).encode() if suffix == ".moves" else _video(recording, suffix)
    try:
        write_atomically(out, data)
    except OSError as error:
        raise UserError(f"cannot write {out}: {error.strerror}") from error
    print(
        f"Wrote {f'the last of {len(recordings)} games' if recordings[1:] else 'the game'} to {out}"
    )
    return 0


def _video(recording: movefile.Recording, suffix: str) -> bytes:
    game = Game(Pcg32())
    movefile.play(game, recording)
    if game.state < WON:
        raise UserError("the game is not finished, so it can go only to a .moves file")
    if None in recording.times:
        print("warning: moves that have no time are written as taking none", file=sys.stderr)
    try:
        return _WRITERS[suffix](game, list(clicks_of(recording)))
    except ValueError as error:
        raise UserError(str(error)) from error
