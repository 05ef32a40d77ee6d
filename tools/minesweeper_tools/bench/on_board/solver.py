"""Runs on a board. Each of these prints one line of JSON.

`main` times dealing and odds, `hardest` times one hint, and `memory` weighs odds and hints.
"""

import gc
import json
from array import array
from time import ticks_diff, ticks_us

from minesweeper.core.cells import CLOSED, NEIGHBOURS, cell_at, cells_of
from minesweeper.core.game import REVEAL, RUNNING, SET_FLAG, Game
from minesweeper.core.kernels import CELLS, close_all
from minesweeper.core.pcg32 import Pcg32
from minesweeper.solver import dealer, hints, kernels, odds
from minesweeper.solver.workspace import Workspace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from minesweeper.solver.pace import Job, T

# Width, height, mines, and how far apart the open cells are. Numbers scattered over a whole board
# tie every cell to every other, which is harder than what play leaves.
SCATTERED = ((30, 30, 225, 3), (30, 30, 400, 2))
LARGEST_BLOCK = 2048
WORKSPACE = Workspace()


def time_deals(game: Game, boards: int) -> "tuple[list[int], int]":
    """Each expert deal's microseconds, from starts all over the board, and the longest slice."""
    worker = dealer.NoGuessDealer(game, WORKSPACE)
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
    state, tally = WORKSPACE.state, WORKSPACE.tally
    stack = array("H", bytes(2 * len(cells) + 2))
    for cell in cells:
        state[cell] = kernels.MINED * game.is_mine(cell)
    closed = bytearray(len(state))
    close_all(closed, game.width, game.height)
    kernels.load(state, tally, closed, kernels.MINED)
    for cell in cells:
        if game.faces[cell] < CLOSED:
            state[cell] = kernels.NUMBER | kernels.WAITING
            kernels.add_around(tally, cell, -kernels.SAFE_WEIGHT)
            stack[0] += 1
            stack[stack[0]] = cell
    kernels.play_out(WORKSPACE, stack, CELLS, 0, len(state) * 100)
    for cell in cells:
        if not state[cell] & (kernels.UNKNOWN | kernels.MINED):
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
            chances = watch.run(odds.find_odds(WORKSPACE, game.faces, 99)).chances
            _, safest = min((chances[cell], cell) for cell in cells if game.faces[cell] == CLOSED)
            game.play_at(REVEAL, safest)
    return watch


def run_hint(game: Game, watch: Stopwatch) -> None:
    hint = watch.run(hints.find_hint(WORKSPACE, game.faces, game.mines))
    watch.answers.append((hint.cell, hint.reason, hint.exact, len(hint.proof)))


def show(game: Game, picture: str) -> None:
    game.new(30, 16, 99)
    for cell, face in zip(cells_of(30, 16), "".join(picture.split())):  # noqa: B905
        game.faces[cell] = "012345678.F".index(face)


def hard_hints(game: Game, watch: Stopwatch, pictures: "Sequence[str]") -> Stopwatch:
    for picture in pictures:
        show(game, picture)
        run_hint(game, watch)
    for width, height, mines, spacing in SCATTERED:
        scatter(game, width, height, mines, spacing)
        run_hint(game, watch)
    return watch


def main(boards: int = 100, positions: int = 100) -> None:
    """Odds are timed inside the whole game, whose heap takes longer to collect."""
    deals, longest_slice = time_deals(Game(Pcg32()), boards)

    def measure(app: "Any", *_: int) -> None:
        while app.shell.is_untidy:
            app.shell.tidy()
        game = Game(Pcg32())
        stuck = stuck_odds(game, Stopwatch(), positions)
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
        }
        print(json.dumps(figures))
        raise KeyboardInterrupt

    from minesweeper.app.loop import App

    App.turn = measure  # type: ignore[assignment, method-assign]
    try:  # noqa: SIM105 (MicroPython has no contextlib)
        __import__("main")
    except KeyboardInterrupt:
        pass


def hardest(tangle: str) -> None:
    """The solver's part of the hardest hint, alone. speed.py times it from the button."""
    game, watch = Game(Pcg32()), Stopwatch()
    show(game, tangle)
    run_hint(game, watch)
    figures = {
        "hardest_ms": watch.percentile(100),
        "hardest_slice_ms": watch.longest_slice / 1000,
        "is_exact": watch.answers[0][2],
    }
    print(json.dumps(figures))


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


def memory(endgame: str, tangle: str, positions: int = 10) -> None:
    game = Game(Pcg32())
    stuck = stuck_odds(game, Scales(), positions).totals
    weighed = hard_hints(game, Scales(), (endgame, tangle))
    hard = weighed.totals
    blocks = break_up_the_heap()
    if hard_hints(game, Stopwatch(), (endgame, tangle)).answers != weighed.answers:
        raise MemoryError("a hint needed a larger block")
    blocks.clear()
    figures = {
        "odds_bytes": max(stuck),
        "endgame_bytes": hard[0],
        "tangle_bytes": hard[1],
        "scattered_bytes": max(hard[2:]),
    }
    print(json.dumps(figures))
