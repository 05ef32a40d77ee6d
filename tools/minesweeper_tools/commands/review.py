"""`minesweeper review`: judge every dig of each game in a file."""

import argparse
from collections import Counter
from collections.abc import Iterator

from minesweeper.core.cells import cell_at, column_of, row_of
from minesweeper.core.game import CHORD, LOST, READY, REVEAL, Game
from minesweeper.core.pcg32 import Pcg32
from minesweeper.formats import gameid, movefile
from minesweeper.formats.movelog import move_line
from minesweeper.play.figures import Figures, efficiency, numbers_of
from minesweeper.play.moves import UNCOUNTED
from minesweeper.play.phrases import plural, risk
from minesweeper.play.recorded import session_of
from minesweeper.play.verdict_words import verdict, wrong_flags
from minesweeper.play.words import rate, seconds
from minesweeper.solver import judge
from minesweeper.solver.advice import percent
from minesweeper.solver.judgement import Judgement
from minesweeper.solver.lesson import add_lesson
from minesweeper.solver.pace import finish
from minesweeper.solver.workspace import Workspace
from minesweeper_tools.commands.replay import OUTCOMES
from minesweeper_tools.games import drawing, game_files

_INDENT = " " * 4
_NAMES = {
    judge.SAFE_DIG: "safe",
    judge.FORCED_GUESS: "forced guess",
    judge.FIFTY_FIFTY: "forced guess",
    judge.NEEDLESS_GUESS: "needless guess",
    judge.PROVABLE_MINE: "provable mine",
    judge.UNSURE_GUESS: "guess",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=game_files.HELP)
    parser.add_argument("--explain", action="store_true", help="draw the proof of each mistake")


def run(arguments: argparse.Namespace) -> int:
    for index, recording in enumerate(game_files.read_games(arguments.file)):
        if index:
            print()
        for line in _review(recording, arguments.explain):
            print(line)
    return 0


def chord_cause(faces: bytearray, dug: int, game: Game) -> str:
    """Which flags made a chord hit a mine, or "" for any other dig. `faces` are those before it."""
    flags = wrong_flags(faces, dug, game)
    hit = [cell for cell in Judgement(faces, dug).opened if game.is_mine(cell)]
    if not (flags and hit):
        return ""
    named = f"the {plural(len(flags), 'flag')} at {_places(*flags)}"
    return f"{named} {'were' if flags[1:] else 'was'} wrong, so the chord opened {_places(*hit)}"


def _review(recording: movefile.Recording, explains: bool) -> Iterator[str]:
    game = Game(Pcg32())
    gameid.start(game, recording.board)
    yield "board " + gameid.id_of(recording.board)
    counts = Counter({name: 0 for kind, name in _NAMES.items() if kind != judge.UNSURE_GUESS})
    workspace = Workspace()
    the_judge = judge.Judge(workspace, game.mines)
    moves = zip(recording.moves, recording.times, recording.rebuilt, strict=True)
    for (move, x, y), ms, is_rebuilt in moves:
        before, is_first = bytearray(game.faces), game.state == READY
        if not game.play(move, x, y) or move not in (REVEAL, CHORD):
            continue
        words = "not judged: the real moves were not kept" if is_rebuilt else "first dig"
        proof = []
        if not (is_first or is_rebuilt):
            judgement = finish(the_judge.dig(before, cell_at(x, y)))
            finish(add_lesson(judgement, workspace, before, game.mines))
            counts[_NAMES[judgement.kind]] += 1
            words = _phrase(judgement)
            if explains and judgement.is_mistake:
                proof = drawing.steps(game, before, verdict(judgement, before, game))
        if game.state == LOST:
            cause = chord_cause(before, game.fatal, game)
            words += ". It hit a mine" + (cause and ": " + cause)
        yield f"{move_line(move, x, y, ms):24}{words}"
        yield from (_INDENT + line for line in proof)
    totals = {name.replace(" ", "-"): str(count) for name, count in counts.items()}
    totals |= _figures(recording)
    pairs = " ".join(f"{name}={value}" for name, value in totals.items())
    yield f"{OUTCOMES.get(game.state, 'playing')} {pairs}"


def _phrase(judgement: Judgement) -> str:
    kind = judgement.kind
    if kind in (judge.SAFE_DIG, judge.PROVABLE_MINE):
        return _NAMES[kind]
    safest = _places(judgement.safest)
    if kind == judge.FIFTY_FIFTY:
        other = "nothing could ever resolve it"
    elif not judgement.lowest:
        other = f"{safest} was safe"
    elif not judgement.exact:
        other = "there were too many layouts to count"
    elif percent(judgement.lowest) < percent(judgement.risk):
        other = f"{safest} was safest, at {risk(judgement.lowest, True)}"
    else:
        other = "no cell was safer"
    return f"{_NAMES[kind]}: risk {risk(judgement.risk, judgement.exact)}; {other}"


def _figures(recording: movefile.Recording) -> dict[str, str]:
    """A dash stands for one that the file does not give."""
    figures = Figures(*numbers_of(session_of(recording)))
    is_timed = any(ms is not None for ms in recording.times)
    return {
        "time": seconds(figures.elapsed_ms) if is_timed else "-",
        "3bv": f"{figures.solved}/{figures.three_bv}",
        "3bv/s": rate(figures.solved, figures.elapsed_ms),
        "clicks": "-" if figures.clicks == UNCOUNTED else str(figures.clicks),
        "efficiency": efficiency(figures.solved, figures.known_clicks()),
    }


def _places(*cells: int) -> str:
    return " and ".join(f"{column_of(cell)},{row_of(cell)}" for cell in cells)
