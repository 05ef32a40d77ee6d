"""Seeded boards and positions, with the solver's answers. Runs on MicroPython and on CPython.

As a script: `solver_samples.py FUNCTION ARGUMENTS_AS_JSON` prints one JSON line for each sample.
"""

import json
import sys

from minesweeper.core import game as rules
from minesweeper.core.cells import CLOSED, cell_at, column_of, row_of
from minesweeper.core.pcg32 import Pcg32
from minesweeper.play import advice_words
from minesweeper.solver import advice, dealer, hints

MOVE_FOR = {advice.SAFE: rules.REVEAL, advice.MINE: rules.SET_FLAG, advice.WRONG_FLAG: rules.CLEAR}


def new_game(width, height, mines, seed):
    game = rules.Game(Pcg32(str(seed).encode()))
    game.new(width, height, mines)
    return game


def cells_of(game):
    return [cell_at(x, y) for y in range(game.height) for x in range(game.width)]


def play(game, move, cell):
    return game.play(move, column_of(cell), row_of(cell))


def finished(job, game):
    """The advice that a job ends with, and its sentence as `text`."""
    try:
        while True:
            next(job)
    except StopIteration as end:
        end.value.text = advice_words.sentence(end.value, game.faces)
        return end.value


def hint_for(game):
    return finished(hints.find_hint(game.faces, game.width, game.height, game.mines), game)


def verdict_on(game):
    return finished(hints.judge_loss(game), game)


def deal(game, x, y):
    """Returns the dealer's last status, and how many slices of work it took."""
    worker = dealer.NoGuessDealer(game)
    worker.start(x, y)
    slices = 1
    while worker.step() == dealer.WORKING:
        slices += 1
    return worker.step(), slices


def follow_hints(game):
    """Do what the hints say until they say nothing, or ask for a move that changes nothing."""
    for _ in range(3 * game.width * game.height):
        hint = hint_for(game)
        if hint.kind not in MOVE_FOR or not play(game, MOVE_FOR[hint.kind], hint.cell):
            return


def boards(width, height, mines, count, start=None, no_guess=True):
    """Without a `start`, the four corners come first and then random cells."""
    for seed in range(count):
        game = new_game(width, height, mines, seed)
        x, y = start or (game.generator.below(width), game.generator.below(height))
        if seed < 4 and not start:
            x, y = seed % 2 * (width - 1), seed // 2 * (height - 1)
        status, slices = deal(game, x, y) if no_guess else (dealer.DONE, 0)
        game.play(rules.REVEAL, x, y)
        yield {
            "done": status == dealer.DONE,
            "slices": slices,
            "start": [x, y],
            "mines": "".join("*" if game.is_mine(cell) else "." for cell in cells_of(game)),
        }


def hinted_games(width, height, mines, count):
    """No-guess games played by hints alone. In every other one, all flags start out wrong."""
    for seed in range(count):
        game = new_game(width, height, mines, seed)
        start = _pick(game, cells_of(game))
        deal(game, column_of(start), row_of(start))
        safe = [cell for cell in cells_of(game) if not game.is_mine(cell) and cell != start]
        while seed % 2 and game.flags < mines:
            play(game, rules.SET_FLAG, _pick(game, safe))
        play(game, rules.SET_QUESTION, _pick(game, safe))
        play(game, rules.REVEAL, start)
        follow_hints(game)
        yield {"seed": seed, "won": game.state == rules.WON}


def positions(width, height, mines, count):
    """Positions from classic games, played by hints and by lucky guesses.

    Most positions of a game are easy, so only one in forty of those is kept, with all the rest.
    """
    seed = 0
    while True:
        seed += 1
        game = new_game(width, height, mines, seed)
        play(game, rules.REVEAL, _pick(game, cells_of(game)))
        mined = [cell for cell in cells_of(game) if game.is_mine(cell)]
        safe = [cell for cell in cells_of(game) if not game.is_mine(cell)]
        while game.state == rules.RUNNING:
            verdict = _verdict(game, _pick(game, mined))
            easy = verdict.kind == advice.SAFE and hints._Position(game.faces, mines).best
            if not easy or game.generator.below(40) == 0:
                yield _describe(game, verdict)
                count -= 1
                if not count:
                    return
            cell = verdict.cell or _pick(game, [c for c in safe if game.faces[c] >= CLOSED])
            play(game, rules.CLEAR, cell)
            play(game, rules.REVEAL, cell)
            if seed % 2 and game.generator.below(2):  # flags, right and wrong alike
                play(game, rules.SET_FLAG, _pick(game, _pick(game, (mined, safe))))


def _pick(game, cells):
    return cells[game.generator.below(len(cells))]


def _verdict(game, mine):
    """Lose on purpose, hear the verdict, and take the move back."""
    flagged = game.faces[mine] != CLOSED
    play(game, rules.CLEAR, mine)
    play(game, rules.REVEAL, mine)
    verdict = verdict_on(game)
    verdict.fatal = mine
    game.take_back()
    if flagged:
        play(game, rules.SET_FLAG, mine)
    return verdict


def _describe(game, verdict):
    def answer(hint):
        return {"kind": hint.kind, "cell": hint.cell, "proof": list(hint.proof), "text": hint.text}

    return {
        "faces": "".join("012345678.F?"[game.faces[cell]] for cell in cells_of(game)),
        "fatal": verdict.fatal,
        "verdict": answer(verdict),
        "hint": answer(hint_for(game)),
    }


if __name__ == "__main__":
    for sample in globals()[sys.argv[1]](*json.loads(sys.argv[2])):
        print(json.dumps(sample))
