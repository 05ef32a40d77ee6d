"""Hints that explain themselves, and the verdict on a loss. Both see only the faces.

A hint aims at progress: it finds the safe cell with the simplest proof, and if that proof rests
on a mine the player has not flagged, it offers that mine first. Flags choose among the things
that are proven. They never prove anything.
"""

from minesweeper.core.cells import BORDER, CLOSED, EXPLODED, FLAG, NEIGHBOURS, QUESTION
from minesweeper.core.kernels import CELLS
from minesweeper.core.viper import const
from minesweeper.solver import advice, guess, odds, rules
from minesweeper.solver.advice import GUESS, MINE, NOTHING_CERTAIN, SAFE, Advice
from minesweeper.solver.knowledge import MINED, SAFE_WEIGHT, STATE, select
from minesweeper.solver.pace import in_slices
from minesweeper.solver.position import NEEDS_A_PAIR, Position
from minesweeper.solver.proof import prove

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from minesweeper.core.game import Game
    from minesweeper.solver.pace import Job, Work

# Someone who leaves more plain mines than this unflagged plays without flags, and is not helped
# by hearing of them.
_FEW_MINES = const(8)

# What counts against a cell, on the scale of position.py. So a wrong flag comes first.
_QUESTIONED = const(2)
_OUT_OF_VIEW = const(8)
_UNFLAGGED = const(16)
_PER_STEP_AWAY = const(2)  # from the mine, for a verdict


def find_hint(
    faces: bytearray,
    width: int,
    height: int,
    mines: int,
    in_view: "Callable[[int], bool] | None" = None,
) -> "Job[Advice]":
    """The most useful thing that is certain, or else the best guess. It yields between slices."""

    def cost(cell: int) -> int:
        face = faces[cell]
        marking = 0 if face == FLAG else _UNFLAGGED + _QUESTIONED * (face == QUESTION)
        return marking + (_OUT_OF_VIEW if in_view and not in_view(cell) else 0)

    return in_slices(_hint(Position(faces, cost), width, height, mines))


def judge_loss(game: "Game") -> "Job[Advice]":
    """What could be known just before the fatal move. It yields as `find_hint` does."""
    return in_slices(_verdict(game))


def _hint(position: Position, width: int, height: int, mines: int) -> "Work[Advice]":
    faces = position.faces
    flags = CELLS[: select(faces, BORDER, FLAG)]
    closed = len(flags) + select(faces, BORDER, CLOSED) + select(faces, BORDER, QUESTION)
    if closed == width * height:
        return Advice(NOTHING_CERTAIN, advice.FIRST_DIG_IS_SAFE)
    if closed == mines or select(faces, BORDER, EXPLODED):
        return Advice(NOTHING_CERTAIN, advice.GAME_OVER)
    yield 15
    yield from rules.begin(faces)
    flags_proven = all(STATE[cell] == MINED for cell in flags)
    yield from position.search(NEEDS_A_PAIR + (_UNFLAGGED if flags_proven else 0))

    hint = position.best
    if not hint:
        weighed = yield from odds.weigh(width, height, mines)
        hint = yield from _certainty(position, weighed.chances, 0, mines)
    can_flag = len(flags) < mines
    if hint and (faces[hint.cell] == FLAG or not can_flag):
        if faces[hint.cell] == FLAG and hint is position.best:
            hint.rests_on = position.mines_used(hint)  # or why believe the other flags?
        hint = yield from position.with_grounds(hint)
    elif can_flag:
        hint = yield from _simplest(position, hint and position.first_step(hint))
        if not hint and not _strays(faces):
            hint = yield from _certainty(position, weighed.chances, odds.CERTAIN, mines)
    if not hint:
        return (yield from _guess(position, weighed))
    if hint.kind == SAFE and faces[hint.cell] != CLOSED:
        hint.kind = advice.WRONG_FLAG
    return hint


def _guess(position: Position, weighed: odds.Odds) -> "Work[Advice]":
    def cost(cell: int) -> int:
        return position.cost(cell) + (2 * _UNFLAGGED if position.faces[cell] == FLAG else 0)

    chances = weighed.chances
    lowest = guess.lowest_chance(chances)
    yield 50
    # A toss-up must be taken some time, and what it opens may spare another guess.
    toss_up = weighed.exact and (yield from guess.find_toss_up(position.faces, chances, cost))
    cell = toss_up or (yield from guess.best_guess(chances, lowest, cost))
    hint = Advice(GUESS, advice.TOSS_UP if toss_up else advice.MUST_GUESS, cell)
    hint.chance = chances[cell]
    hint.lowest = lowest
    hint.exact = weighed.exact
    return hint


def _strays(faces: bytearray) -> list[int]:
    """The proven mines that have no flag: all of them, or just more than a few."""
    cells: list[int] = []
    for cell in rules.listed(MINED):
        if faces[cell] != FLAG and len(cells) <= _FEW_MINES:
            cells.append(cell)
    return cells


def _simplest(position: Position, hint: "Advice | None") -> "Work[Advice | None]":
    """A mine that leads nowhere is the hint when it is all there is, or easier to see."""

    def rank(given: Advice) -> tuple[bool, int]:
        return position.cost(given.cell) >= _UNFLAGGED + _OUT_OF_VIEW, len(given.proof)

    if not hint or rank(hint) > (False, 1):
        strays = _strays(position.faces)
        for cell in strays if len(strays) <= _FEW_MINES else ():
            stray = position.first_step(position.mine_hint(cell))
            if not hint or rank(stray) < rank(hint):
                hint = stray
            yield 12
    return hint


def _certainty(
    position: Position, chances: "Sequence[int]", chance: int, mines: int
) -> "Work[Advice | None]":
    """A hint about an unknown cell whose chance is this one, which is 0 or CERTAIN."""
    cell = yield from _cheapest(position, chances, chance)
    if not cell:
        return None
    return (yield from _long_hint(position, MINE if chance else SAFE, cell, mines))


def _cheapest(position: Position, chances: "Sequence[int]", chance: int) -> "Work[int]":
    """The least costly unknown cell with this chance, or 0. A mine with a flag is no news."""
    best = lowest = 0
    unknown = rules.listed(SAFE_WEIGHT)
    yield len(unknown) // 8
    for cell in unknown:
        if chances[cell] == chance and (chance < odds.CERTAIN or position.faces[cell] != FLAG):
            cost = position.cost(cell)
            if not best or cost < lowest:
                best, lowest = cell, cost
            yield 1
    return best


def _long_hint(position: Position, kind: int, cell: int, mines: int) -> "Work[Advice]":
    hint = position.explain((yield from prove(kind, cell, mines)))
    if hint.reason == advice.COUNT_OF_MINES:
        strays = _strays(position.faces)
        hint.rests_on = strays if len(strays) <= _FEW_MINES else ()
    yield 4 * len(hint.proof)
    return hint


def _verdict(game: "Game") -> "Work[Advice]":
    if not game.fatal:
        raise ValueError("the game is not lost")
    faces = game.faces_before_loss
    weighed = yield from odds.work_out(faces, game.width, game.height, game.mines)
    chances = weighed.chances
    # A chord digs several cells, so judge the worst of those that went off.
    dug = [game.fatal + step for step in NEIGHBOURS + (0,)]
    mine = max([cell for cell in dug if game.faces[cell] == EXPLODED], key=lambda at: chances[at])

    if weighed.exact and guess.is_toss_up(mine, faces, chances):
        verdict = Advice(GUESS, advice.TOSS_UP, mine)
    else:
        position = Position(faces, lambda cell: _PER_STEP_AWAY * rules.distance(cell, mine))
        yield from rules.begin(faces)
        yield from position.search(0)
        verdict = yield from _blame(position, chances, mine, game.mines)
    verdict.exploded = mine
    verdict.risk = chances[mine]
    verdict.chance = chances[verdict.cell]
    verdict.exact = weighed.exact
    return verdict


def _blame(position: Position, chances: "Sequence[int]", mine: int, mines: int) -> "Work[Advice]":
    lesson: "Advice | None"
    if STATE[mine] == MINED:
        lesson = position.mine_hint(mine)
    elif chances[mine] == odds.CERTAIN:
        lesson = yield from _long_hint(position, MINE, mine, mines)
    else:
        lesson = position.best or (yield from _certainty(position, chances, 0, mines))
    if not lesson:
        safest = yield from _cheapest(position, chances, guess.lowest_chance(chances))
        return Advice(GUESS, advice.HAD_TO_GUESS, safest)
    reason = advice.DUG_A_PROVEN_MINE if lesson.kind == MINE else advice.MISSED_A_SAFE_CELL
    verdict = Advice(lesson.kind, reason, lesson.cell, lesson.proof)
    verdict.lesson = yield from position.with_grounds(lesson)
    return verdict
