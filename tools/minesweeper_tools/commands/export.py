"""`minesweeper export`: write a file's last game as EVF, RAWVF or a move file."""

import argparse
import sys
from pathlib import Path

from minesweeper.core.game import WON
from minesweeper.formats import movefile, rawvf
from minesweeper.formats.clicks import clicks_of, events_of
from minesweeper.play.recorded import session_of
from minesweeper_host.errors import UserError
from minesweeper_host.output import write_atomically
from minesweeper_tools.games import binary, game_files


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=game_files.HELP)
    parser.add_argument(
        "--out", type=Path, required=True, metavar="NEW", help="ending in .evf, .rawvf or .moves"
    )


def run(arguments: argparse.Namespace) -> int:
    out: Path = arguments.out
    suffix = out.suffix.lower()
    if suffix not in (".evf", ".rawvf", ".moves"):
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
    session = session_of(recording)
    game = session.game
    if game.state < WON:
        raise UserError("the game is not finished, so it can go only to a .moves file")
    if any(recording.rebuilt):
        raise UserError(
            "not all of this game's moves were kept, so it can go only to a .moves file,"
            " which marks those that are missing"
        )
    if None in recording.times:
        _warn("moves that have no time are written as taking none")
    clicks = clicks_of(recording, session.moves.clicks)
    if len(clicks) > session.moves.clicks:
        _warn(
            f"the file has {len(clicks)} clicks, not {session.moves.clicks}:"
            " a chord beside a question mark had to be written as single digs"
        )
    if suffix == ".rawvf":
        return rawvf.write(game, events_of(clicks)).encode()
    try:
        return binary.write_evf(game, events_of(clicks))
    except ValueError as error:
        raise UserError(str(error)) from error


def _warn(text: str) -> None:
    print(f"warning: {text}", file=sys.stderr)
