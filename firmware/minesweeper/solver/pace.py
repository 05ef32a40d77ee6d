"""Long work in slices, and within a budget.

A piece of work is a generator that yields what each part of it has cost, in ticks: about a tenth
of a millisecond on a Pico. Ticks are counted and not timed, so every machine gives the same answer.
"""

from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Generator
    from typing import TypeAlias, TypeVar

    from minesweeper.solver.workspace import Workspace

    T = TypeVar("T")
    Work: TypeAlias = Generator[int, None, T]
    Job: TypeAlias = Generator[None, None, T]

_SLICE_TICKS = const(70)


class TooHard(Exception):
    """The work would take more time or memory than it may have."""


def in_slices(workspace: "Workspace", begin: "Callable[[], Work[T]]") -> "Job[T]":
    """Make a job of the work that `begin` gives. It pauses whenever a slice is done."""
    turn = -1
    while True:
        yield
        if turn != workspace.turn:
            turn = workspace.take_turn()
            work = begin()
        spent = 0
        try:
            while spent < _SLICE_TICKS:
                spent += next(work)
        except StopIteration as end:
            return end.value  # type: ignore[no-any-return]


def finish(job: "Job[T]") -> "T":
    """Do a whole job at once, where nobody is waiting for the screen."""
    try:
        while True:
            next(job)
    except StopIteration as end:
        return end.value  # type: ignore[no-any-return]


def within(budget: int, work: "Work[T]", may_skimp: bool = True) -> "Work[T | None]":
    """Do the work, or give it up and return None. With `may_skimp`, a full heap does that too."""
    try:
        while budget > 0:
            cost = next(work)
            budget -= cost
            yield cost
    except StopIteration as end:
        return end.value  # type: ignore[no-any-return]
    except TooHard:
        pass
    except MemoryError:
        if not may_skimp:
            raise
    return None
