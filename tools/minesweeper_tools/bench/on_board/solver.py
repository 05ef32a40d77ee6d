"""Runs on a board. `main` times dealing, odds and hints, and `memory` weighs their work.

Each prints one line of JSON.
"""

import gc
import json
from time import ticks_diff, ticks_us

from minesweeper.core.cells import CLOSED, NEIGHBOURS, cell_at, cells_of
from minesweeper.core.game import REVEAL, RUNNING, SET_FLAG, Game
from minesweeper.core.kernels import close_all
from minesweeper.core.pcg32 import Pcg32
from minesweeper.solver import dealer, hints, knowledge, odds
from minesweeper.solver.playout import play_out

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from minesweeper.solver.pace import Job, T

# Width, height, mines, and how far apart the open cells are. Numbers scattered over a whole board
# tie every cell to every other, which is harder than what play leaves.
SCATTERED = ((30, 30, 225, 3), (30, 30, 400, 2))
LARGEST_BLOCK = 2048

# A long proof by the count of mines.
ENDGAME = """
01111221000001F.F.F2..FF.2FFF.
01F11FF211000123....3.F4F2134F
02332222F211001.3..3212F3201F2
01FF111223F1001....F1023F10111
134322F22F210013.5FF433F221100
2FF12F4F2221001...FFFFF332F100
F3212F3123F2124.FF5F544F3F4311
221011212FF21FFFFFF22F324FF2F1
2F10113F433113F54532112F333333
F3312F3F4F210112F2F101222F11FF
2F2F2123F4F10112121212F1111122
12333223F31102F20001F322000011
01F2FF2F210002F4211222F100012F
012332222100013FF22F11111112F3
002F2001F100002F32F210001F12F3
002F2001110000111111000011112F
"""

# The slowest of 3,000 stuck expert positions from seeded play: one long and thick frontier.
TANGLE = """
2.102.2113.21.................
.2102.33.4.43..3..............
220012.3.32..22..4............
.21001121112322.2.............
2.10000111001.32224...........
12210113.32122..2.............
02.201.4..4.213...............
13.3122.4...202...............
1.23.2123..3212...............
1113.302.4.3..2...............
0002.312.4....................
01122.112.....................
01.111112.....................
01110001.223..................
00011101111...................
0001.100001...................
"""


def time_deals(game: Game, boards: int) -> "tuple[list[int], int]":
    """Each expert deal's microseconds, from starts all over the board, and the longest slice."""
    worker = dealer.NoGuessDealer(game)
    totals = []
    longest_slice = 0
    for seed in range(boards):
        game.generator.seed(str(seed).encode())
        game.new(30, 16, 99)
        worker.start(game.generator.below(30), game.generator.below(16))
        total = 0
        status = dealer.WORKING
        while status == dealer.WORKING:
            began = ticks_us()
            status = worker.step()
            took = ticks_diff(ticks_us(), began)
            total += took
            longest_slice = max(longest_slice, took)
        if status != dealer.DONE:
            raise RuntimeError("the dealer gave up")
        totals.append(total)
    return sorted(totals), longest_slice


def scatter(game: Game, width: int, height: int, mines: int, spacing: int) -> None:
    """Open a lattice of numbers that prove nothing alone, and flag a row of cells at random."""
    game.generator.seed(b"scattered")
    game.new(width, height, mines)
    game.play(REVEAL, 0, 0)
    faces = bytearray(bytes([CLOSED]) * len(game.faces))
    for y in range(1, height - 1, spacing):
        for x in range(1, width - 1, spacing):
            cell = cell_at(x, y)
            if not game.is_mine(cell) and any(game.is_mine(cell + step) for step in NEIGHBOURS):
                faces[cell] = 0
    game.resume(faces, 0, 0)
    for x in range(width):
        game.play(SET_FLAG, x, 2)


class Stopwatch:
    """Times jobs, with any collections that fall in them, and keeps the longest slice of any."""

    def __init__(self) -> None:
        self.totals: list[int] = []
        self.answers: list[tuple[int, ...]] = []
        self.longest_slice = 0

    def run(self, job: "Job[T]") -> "T":
        self.totals.append(0)
        while True:
            began = ticks_us()
            try:
                next(job)
            except StopIteration as end:
                return end.value  # type: ignore[no-any-return]
            finally:
                took = ticks_diff(ticks_us(), began)
                self.totals[-1] += took
                self.longest_slice = max(self.longest_slice, took)

    def percentile(self, percent: int) -> float:
        """In milliseconds."""
        return sorted(self.totals)[(len(self.totals) * percent - 1) // 100] / 1000


class Scales(Stopwatch):
    """In place of a job's time, keeps the most heap that it held between two slices."""

    def run(self, job: "Job[T]") -> "T":
        gc.collect()
        before = gc.mem_alloc()
        self.totals.append(0)
        while True:
            try:
                next(job)
            except StopIteration as end:
                return end.value  # type: ignore[no-any-return]
            gc.collect()
            self.totals[-1] = max(self.totals[-1], gc.mem_alloc() - before)


def play_until_stuck(game: Game, cells: "Sequence[int]") -> None:
    """Open all that single numbers and pairs can, by the dealer's kernel, which is quick."""
    state, stack = knowledge.STATE, knowledge.NOTES
    for cell in cells:
        state[cell] = knowledge.MINED * game.is_mine(cell)
    closed = bytearray(len(state))
    close_all(closed, game.width, game.height)
    knowledge.load(closed, knowledge.MINED)
    stack[0] = 0
    for cell in cells:
        if game.faces[cell] < CLOSED:
            state[cell] = knowledge.NUMBER | knowledge.WAITING
            knowledge.add_around(cell, -knowledge.SAFE_WEIGHT)
            stack[0] += 1
            stack[stack[0]] = cell
    play_out(0, len(state) * 100)
    for cell in cells:
        if not state[cell] & (knowledge.UNKNOWN | knowledge.MINED):
            game.play_at(REVEAL, cell)


def stuck_odds(game: Game, watch: Stopwatch, positions: int) -> Stopwatch:
    """The odds wherever seeded expert games are stuck. Each goes on from its safest cell."""
    cells = cells_of(30, 16)
    seed = 0
    while len(watch.totals) < positions:
        if game.state != RUNNING or not seed:
            seed += 1
            game.generator.seed(str(seed).encode())
            game.new(30, 16, 99)
            game.play(REVEAL, 3, 3)
        play_until_stuck(game, cells)
        if game.state == RUNNING:
            chances = watch.run(odds.find_odds(game.faces, 30, 16, 99)).chances
            _, safest = min((chances[cell], cell) for cell in cells if game.faces[cell] == CLOSED)
            game.play_at(REVEAL, safest)
    return watch


def run_hint(game: Game, watch: Stopwatch) -> int:
    hint = watch.run(hints.find_hint(game.faces, game.width, game.height, game.mines))
    watch.answers.append((hint.cell, hint.reason, hint.exact, len(hint.proof)))
    return hint.cell


def easy_hints(game: Game) -> Stopwatch:
    """The first hints of a no-guess expert game, which single numbers and pairs give."""
    watch = Stopwatch()
    game.generator.seed(b"easy")
    game.new(30, 16, 99)
    worker = dealer.NoGuessDealer(game)
    worker.start(3, 3)
    while worker.step() == dealer.WORKING:
        pass
    game.play(REVEAL, 3, 3)
    for _ in range(20):
        cell = run_hint(game, watch)
        game.play_at(SET_FLAG if game.is_mine(cell) else REVEAL, cell)
    return watch


def hard_hints(game: Game, watch: Stopwatch) -> Stopwatch:
    for picture in (ENDGAME, TANGLE):
        game.new(30, 16, 99)
        for cell, face in zip(cells_of(30, 16), "".join(picture.split())):  # noqa: B905
            game.faces[cell] = "012345678.F".index(face)
        run_hint(game, watch)
    for width, height, mines, spacing in SCATTERED:
        scatter(game, width, height, mines, spacing)
        run_hint(game, watch)
    return watch


def main(boards: int = 100, positions: int = 100) -> None:
    """Odds are timed inside the whole game, whose heap takes longer to collect.

    The hardest hints are not: beside this script there is no room for them to run their course.
    """
    hard = hard_hints(Game(Pcg32()), Stopwatch())
    deals, longest_slice = time_deals(Game(Pcg32()), boards)

    def measure(app: "Any", *_: int) -> None:
        while app.shell.modules_due:
            app.shell.load_more()
        game = Game(Pcg32())
        stuck = stuck_odds(game, Stopwatch(), positions)
        easy = easy_hints(game)
        figures = {
            "boards": boards,
            "deal_median_ms": deals[boards // 2] / 1000,
            "deal_max_ms": deals[-1] / 1000,
            "deal_slice_max_ms": longest_slice / 1000,
            "positions": positions,
            "odds_median_ms": stuck.percentile(50),
            "odds_p99_ms": stuck.percentile(99),
            "odds_max_ms": stuck.percentile(100),
            "odds_slice_max_ms": stuck.longest_slice / 1000,
            "hint_easy_ms": easy.percentile(50),
            "hint_endgame_ms": hard.totals[0] / 1000,
            "hint_scattered_ms": max(hard.totals[2:]) / 1000,
            "hint_max_ms": hard.percentile(100),
            "hint_slice_max_ms": hard.longest_slice / 1000,
        }
        print(json.dumps(figures))
        raise KeyboardInterrupt

    from minesweeper.app import App

    App.turn = measure  # type: ignore[assignment, method-assign]
    try:  # noqa: SIM105 (MicroPython has no contextlib)
        __import__("main")
    except KeyboardInterrupt:
        pass


def break_up_the_heap() -> "list[bytearray | None]":
    """While the result is kept, the free heap is in pieces of LARGEST_BLOCK bytes."""
    gc.collect()
    blocks: list[bytearray | None] = [None] * (gc.mem_free() // LARGEST_BLOCK)

    def take(places: range, size: int) -> None:
        try:
            for at in places:
                blocks[at] = bytearray(size)
        except MemoryError:
            pass

    take(range(len(blocks)), LARGEST_BLOCK)
    gaps = range(0, len(blocks), 2)
    for at in gaps:
        blocks[at] = None
    take(gaps, LARGEST_BLOCK + 32)  # wherever a gap has joined another
    return blocks


def memory(positions: int = 10) -> None:
    game = Game(Pcg32())
    stuck = stuck_odds(game, Scales(), positions).totals
    weighed = hard_hints(game, Scales())
    hard = weighed.totals
    blocks = break_up_the_heap()
    if hard_hints(game, Stopwatch()).answers != weighed.answers:
        raise MemoryError("a hint needed a larger block")
    blocks.clear()
    figures = {
        "odds_bytes": max(stuck),
        "endgame_bytes": hard[0],
        "tangle_bytes": hard[1],
        "scattered_bytes": max(hard[2:]),
    }
    print(json.dumps(figures))
