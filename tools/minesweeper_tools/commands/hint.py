"""`minesweeper hint`: print the hint and the odds for a position, or for each game in a file."""

import argparse
import json
from collections.abc import Iterator

from minesweeper.core.cells import CLOSED, cell_at, column_of, row_of
from minesweeper.core.game import READY, WON, Game
from minesweeper.core.pcg32 import Pcg32
from minesweeper.formats import minefile, movefile
from minesweeper.play import advice_words, verdict_words
from minesweeper.play.study import Study
from minesweeper.solver import advice, hints, odds
from minesweeper.solver.judge import Judge
from minesweeper.solver.lesson import add_lesson
from minesweeper.solver.pace import finish
from minesweeper.solver.workspace import Workspace
from minesweeper_host.text import decode
from minesweeper_tools.commands.review import chord_cause
from minesweeper_tools.games import drawing, game_files

_KINDS = {
    advice.SAFE: "safe",
    advice.MINE: "mine",
    advice.WRONG_FLAG: "wrong-flag",
    advice.GUESS: "guess",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a .mine position, " + game_files.HELP)
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each game")


def run(arguments: argparse.Namespace) -> int:
    for index, game in enumerate(_games_in(arguments.file)):
        answer = _Answer(game)
        if arguments.json:
            print(json.dumps(answer.as_json()))
        else:
            print("\n" * bool(index) + "\n".join(answer.as_text()))
    return 0


def _games_in(path: str) -> Iterator[Game]:
    with game_files.opened(path) as data:
        text = decode(data)
        if minefile.is_position(text) or path.lower().endswith(".mine"):
            yield Study(minefile.read(text)).game
            return
        recordings = game_files.parse(data, path)
    for recording in recordings:
        game = Game(Pcg32())
        movefile.play(game, recording)
        yield game


class _Answer:
    def __init__(self, game: Game) -> None:
        self._game = game
        workspace = Workspace()
        # A lost game shows its mines, so its odds are those from just before the fatal move.
        self._faces = faces = game.faces_before_loss if game.fatal else game.faces
        self._odds = finish(odds.find_odds(workspace, faces, game.mines))
        self._kind = "over"
        self._place: list[int] | None = None
        if game.fatal:
            judgement = finish(Judge(workspace, game.mines).dig(faces, game.fatal))
            finish(add_lesson(judgement, workspace, faces, game.mines))
            self._steps = verdict_words.verdict(judgement, faces, game)
            if cause := chord_cause(faces, game.fatal, game):
                text, drawn = self._steps[0]
                self._steps[0] = (f"{text} That is, {cause}.", drawn)
            return
        if game.state == WON:
            hint = advice.Advice(advice.NOTHING_CERTAIN, advice.GAME_OVER)
        elif game.state == READY or not game.opened:  # the first dig is a guess like any other
            hint = advice.Advice(advice.GUESS, advice.MUST_GUESS, cell_at(0, 0))
            hint.chance = hint.lowest = self._odds.chances[hint.cell]
        else:
            hint = finish(hints.find_hint(workspace, faces, game.mines))
        self._steps = advice_words.steps(hint, faces, game.mines)
        if hint.cell:
            self._kind = _KINDS[hint.kind]
            self._place = [column_of(hint.cell), row_of(hint.cell)]

    def as_json(self) -> dict[str, object]:
        chances, faces = self._odds.chances, self._faces
        return {
            "kind": self._kind,
            "cell": self._place,
            "text": " ".join(text for text, _ in self._steps),
            "exact": self._odds.exact,
            "odds": [
                [chances[at] / advice.CERTAIN if faces[at] >= CLOSED else None for at in row]
                for row in drawing.rows(self._game)
            ],
        }

    def as_text(self) -> list[str]:
        game, faces, place, weighed = self._game, self._faces, self._place, self._odds
        lines = [f"{self._kind} {place[0]},{place[1]}" if place else self._kind]
        lines += drawing.steps(game, faces, self._steps)
        when = " before the last move" if game.fatal else ""
        lines.append(
            f"{'Odds' if weighed.exact else 'Estimated odds'} of a mine{when}, in percent:"
        )
        for row in drawing.rows(game):
            lines.append(
                " ".join(f"{weighed.percent(at) if faces[at] >= CLOSED else '.':>3}" for at in row)
            )
        return lines
