"""`minesweeper review`: judge every dig of each game in a file."""

import argparse
from collections import Counter
from collections.abc import Iterator

from minesweeper.core.cells import GRID_SIZE, cell_at
from minesweeper.core.game import CHORD, LOST, READY, REVEAL, Game
from minesweeper.core.pcg32 import Pcg32
from minesweeper.formats import gameid, movefile
from minesweeper.formats.movelog import move_line
from minesweeper.play import review_words
from minesweeper.solver.review import judge_dig
from minesweeper_tools.commands.hint import finish
from minesweeper_tools.commands.replay import OUTCOMES
from minesweeper_tools.games import game_files


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=game_files.HELP)


def run(arguments: argparse.Namespace) -> int:
    for index, recording in enumerate(game_files.read_games(arguments.file)):
        if index:
            print()
        for line in _review(recording):
            print(line)
    return 0


def _review(recording: movefile.Recording) -> Iterator[str]:
    game = Game(Pcg32())
    gameid.start(game, recording.board)
    yield "board " + gameid.id_of(recording.board)
    counts = Counter(dict.fromkeys(review_words.NAMES.values(), 0))
    proven = bytearray(GRID_SIZE)
    moves = zip(recording.moves, recording.times, recording.rebuilt, strict=True)
    for (move, x, y), ms, is_rebuilt in moves:
        before, is_first = bytearray(game.faces), game.state == READY
        if not game.play(move, x, y) or move not in (REVEAL, CHORD):
            continue
        words = "not judged: the real moves were not kept" if is_rebuilt else "first dig"
        if not (is_first or is_rebuilt):
            judgement = finish(
                judge_dig(before, game.width, game.height, game.mines, cell_at(x, y), proven)
            )
            counts[review_words.NAMES[judgement.kind]] += 1
            words = review_words.phrase(judgement)
        line = move_line(move, x, y, ms)
        yield f"{line:24}{words}{'. It hit a mine' * (game.state == LOST)}"
    totals = " ".join(f"{name.replace(' ', '-')}={count}" for name, count in counts.items())
    yield f"{OUTCOMES.get(game.state, 'playing')} {totals}"
