"""`minesweeper hint`: print the hint and the odds for the last position of each game in a file."""

import argparse
import json
from collections.abc import Generator, Iterable
from typing import TypeVar

from minesweeper.core.cells import CLOSED, cell_at, column_of, row_of
from minesweeper.core.game import READY, WON, Game
from minesweeper.core.pcg32 import Pcg32
from minesweeper.formats import movefile
from minesweeper.play import advice_words, marks
from minesweeper.solver import advice, hints, odds
from minesweeper_tools.commands import replay
from minesweeper_tools.games import game_files

_T = TypeVar("_T")

_KINDS = {
    advice.SAFE: "safe",
    advice.MINE: "mine",
    advice.WRONG_FLAG: "wrong-flag",
    advice.GUESS: "guess",
}

# Each mark's name, and what is printed before and after the cell's face.
_SIGNS = {
    marks.TICK: ("ticked", "v", ""),
    marks.CROSS: ("crossed", "x", ""),
    marks.FRAME: ("framed", "{", "}"),
    marks.STAR: ("starred", "*", ""),
    marks.CIRCLED: ("circled", "(", ")"),
    marks.BOXED: ("boxed", "[", "]"),
    marks.UNDERLINED: ("underlined", "_", "_"),
    marks.DOT: ("a dot", "", "o"),
    marks.SQUARE: ("a square", "", "="),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    replay.add_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each game")


def run(arguments: argparse.Namespace) -> int:
    game = Game(Pcg32())
    for index, recording in enumerate(game_files.read_games(arguments.file)):
        movefile.play(game, recording)
        # A lost game shows its mines, so its odds are those from just before the fatal move.
        faces = game.faces_before_loss if game.fatal else game.faces
        weighed = finish(odds.find_odds(faces, game.width, game.height, game.mines))
        hint = _advise(game, weighed)
        if arguments.json:
            print(json.dumps(_as_json(game, faces, hint, weighed)))
        else:
            print("\n" * bool(index) + "\n".join(_as_text(game, faces, hint, weighed)))
    return 0


def draw(game: Game, faces: bytearray, marked: dict[int, int]) -> list[str]:
    """The board with a step's marks, and a key to them."""

    def signed(face: str, bits: int) -> str:
        signs = [sign for bit, sign in _SIGNS.items() if bits & bit]
        return f"{''.join(s[1] for s in signs):>1}{face}{''.join(s[2] for s in signs):<2}"

    lines = [
        "".join(signed(replay.FACES[faces[cell]], marked.get(cell, 0)) for cell in row).rstrip()
        for row in _rows(game)
    ]
    numbers = marks.CIRCLED | marks.BOXED | marks.UNDERLINED
    key = [
        f"{before}{'n' if bit & numbers else '#'}{after} {name}"
        for bit, (name, before, after) in _SIGNS.items()
        if any(bits & bit for bits in marked.values())
    ]
    return lines + ["Key: " + ", ".join(key)] * bool(key)


def _advise(game: Game, weighed: odds.Odds) -> advice.Advice:
    if game.fatal:
        return finish(hints.judge_loss(game))
    if game.state == WON:
        return advice.Advice(advice.NOTHING_CERTAIN, advice.GAME_OVER)
    if game.state == READY:  # the mines are laid, so the first dig is a guess like any other
        guess = advice.Advice(advice.GUESS, advice.MUST_GUESS, cell_at(0, 0))
        guess.chance = guess.lowest = weighed.chances[guess.cell]
        return guess
    return finish(hints.find_hint(game.faces, game.width, game.height, game.mines))


def _headline(hint: advice.Advice) -> tuple[str, list[int] | None]:
    if hint.exploded or not hint.cell:
        return "over", None
    return _KINDS[hint.kind], [column_of(hint.cell), row_of(hint.cell)]


def _as_json(
    game: Game, faces: bytearray, hint: advice.Advice, weighed: odds.Odds
) -> dict[str, object]:
    kind, place = _headline(hint)
    return {
        "kind": kind,
        "cell": place,
        "text": " ".join(text for text, _ in advice_words.steps(hint, faces)),
        "exact": weighed.exact,
        "odds": [
            [weighed.chances[at] / odds.CERTAIN if faces[at] >= CLOSED else None for at in row]
            for row in _rows(game)
        ],
    }


def _as_text(game: Game, faces: bytearray, hint: advice.Advice, weighed: odds.Odds) -> list[str]:
    kind, place = _headline(hint)
    lines = [f"{kind} {place[0]},{place[1]}" if place else kind]
    drawn: dict[int, int] = {}
    for text, marked in advice_words.steps(hint, faces):
        if marked != drawn:
            lines += draw(game, faces, marked)
            drawn = marked
        lines.append(text)
    when = " before the last move" if game.fatal else ""
    lines.append(f"{'Odds' if weighed.exact else 'Estimated odds'} of a mine{when}, in percent:")
    for row in _rows(game):
        lines.append(
            " ".join(f"{weighed.percent(at) if faces[at] >= CLOSED else '.':>3}" for at in row)
        )
    return lines


def _rows(game: Game) -> Iterable[range]:
    return (range(cell_at(0, y), cell_at(game.width, y)) for y in range(game.height))


def finish(job: Generator[None, None, _T]) -> _T:
    try:
        while True:
            next(job)
    except StopIteration as end:
        result: _T = end.value
        return result
