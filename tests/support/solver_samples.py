"""Seeded boards and positions, with the solver's answers. Runs on MicroPython and on CPython.

As a script: `solver_samples.py FUNCTION ARGUMENTS_AS_JSON` prints one JSON line for each sample.
"""

import json
import sys

from minesweeper.core import game as rules
from minesweeper.core.cells import CLOSED, cell_at, column_of, row_of
from minesweeper.core.pcg32 import Pcg32
from minesweeper.play import advice_words, verdict_words
from minesweeper.solver import advice, dealer, hints, odds
from minesweeper.solver.judge import Judge
from minesweeper.solver.lesson import add_lesson
from minesweeper.solver.pace import finish
from minesweeper.solver.workspace import Workspace

WORKSPACE = Workspace()
MOVE_FOR = {advice.SAFE: rules.REVEAL, advice.MINE: rules.SET_FLAG, advice.WRONG_FLAG: rules.CLEAR}


def new_game(width, height, mines, seed):
    game = rules.Game(Pcg32(str(seed).encode()))
    game.new(width, height, mines)
    return game


def cells_of(game):
    return [cell_at(x, y) for y in range(game.height) for x in range(game.width)]


def play(game, move, cell):
    return game.play(move, column_of(cell), row_of(cell))


def hint_for(game, in_view=None):
    return finish(hints.find_hint(WORKSPACE, game.faces, game.mines, in_view))


def steps_of(hint, game):
    return advice_words.steps(hint, game.faces, game.mines)


def text_of(steps):
    return " ".join([text for text, _ in steps])


def verdict_on(game):
    """The judgement, and its steps."""
    judgement = judged(game.faces_before_loss, game.mines, game.fatal)
    return judgement, verdict_words.verdict(judgement, game.faces_before_loss, game)


def judged(faces, mines, dug):
    judgement = finish(Judge(WORKSPACE, mines).dig(faces, dug))
    finish(add_lesson(judgement, WORKSPACE, faces, mines))
    return judgement


def odds_of(game):
    return finish(odds.find_odds(WORKSPACE, game.faces, game.mines))


def deal(game, x, y):
    """Returns the dealer's last status, and how many slices of work it took."""
    worker = dealer.NoGuessDealer(game, WORKSPACE)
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


def guessed_games(first_seed, count):
    """Classic expert games, played by hints alone from a first dig at 3,3."""
    for seed in range(first_seed, first_seed + count):
        game = new_game(30, 16, 99, seed)
        game.play(rules.REVEAL, 3, 3)
        guesses = estimates = 0
        while game.state == rules.RUNNING:
            hint = hint_for(game)
            guesses += hint.kind == advice.GUESS
            estimates += not hint.exact
            assert play(game, MOVE_FOR.get(hint.kind, rules.REVEAL), hint.cell)
            assert game.state != rules.LOST or hint.kind == advice.GUESS
        yield {"won": game.state == rules.WON, "guesses": guesses, "estimates": estimates}


def positions(width, height, mines, count):
    """Positions from classic games, played by hints and by lucky guesses at random.

    Most positions of a game are easy, so only one in sixty of those is kept, with all the rest.
    """
    seed = 0
    while True:
        seed += 1
        game = new_game(width, height, mines, seed)
        play(game, rules.REVEAL, _pick(game, cells_of(game)))
        mined = [cell for cell in cells_of(game) if game.is_mine(cell)]
        safe = [cell for cell in cells_of(game) if not game.is_mine(cell)]
        while game.state == rules.RUNNING:
            hint = hint_for(game)
            if hint.reason > advice.PAIR_OF_NUMBERS or game.generator.below(60) == 0:
                yield _describe(game, hint, _pick(game, mined))
                count -= 1
                if not count:
                    return
            if hint.kind == advice.GUESS:
                cell = _pick(game, [cell for cell in safe if game.faces[cell] >= CLOSED])
                play(game, rules.CLEAR, cell)
                play(game, rules.REVEAL, cell)
            else:
                play(game, MOVE_FOR[hint.kind], hint.cell)
            if seed % 2 and game.generator.below(6) == 0:  # flags, right and wrong alike
                play(game, rules.SET_FLAG, _pick(game, _pick(game, (mined, safe))))


def _pick(game, cells):
    return cells[game.generator.below(len(cells))]


def _describe(game, hint, mine):
    """The position and its answers. The verdict comes of digging this mine and taking it back."""

    def answer(given, steps, proven):
        return {
            "kind": given.kind,
            "cell": given.cell,
            "reason": proven.reason if proven else None,
            "cells": list(proven.cells) if proven else [],
            "steps": [[text, [list(mark) for mark in sorted(on.items())]] for text, on in steps],
        }

    weighed = odds_of(game)
    sample = {
        "faces": "".join("012345678.F?"[game.faces[cell]] for cell in cells_of(game)),
        "chances": [weighed.chances[cell] for cell in cells_of(game)],
        "exact": weighed.exact,
        "hint": answer(hint, steps_of(hint, game), hint),
        "fatal": mine,
    }
    flagged = game.faces[mine] != CLOSED
    play(game, rules.CLEAR, mine)
    play(game, rules.REVEAL, mine)
    judgement, steps = verdict_on(game)
    sample["verdict"] = answer(judgement, steps, judgement.lesson)
    sample["verdict"]["safest"] = judgement.safest
    game.take_back()
    if flagged:
        play(game, rules.SET_FLAG, mine)
    return sample


if __name__ == "__main__":
    for sample in globals()[sys.argv[1]](*json.loads(sys.argv[2])):
        print(json.dumps(sample))
