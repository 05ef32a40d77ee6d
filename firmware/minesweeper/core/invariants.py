"""What must hold after every move. For tests; this file is left out of a board's build."""

from minesweeper.core import cells
from minesweeper.core.game import LOST, READY, RUNNING, WON, Game


def is_consistent(game: Game) -> bool:
    return not broken_invariant(game)


def broken_invariant(game: Game) -> str:
    """Name the first invariant that does not hold, or return an empty string."""
    board = [cells.cell_at(x, y) for y in range(game.height) for x in range(game.width)]
    mines = {cell for cell in board if game.is_mine(cell)}
    tally = [0] * 256
    for cell in board:
        face = game.faces[cell]
        tally[face] += 1
        if not _may_show(face, cell, mines, game.state):
            return f"cell {cells.column_of(cell)},{cells.row_of(cell)} cannot show face {face}"
    opened = sum(tally[: cells.CLOSED])
    border = bytes(game.faces).count(bytes([cells.BORDER]))
    for holds, name in (
        (border == cells.GRID_SIZE - len(board), "the border is whole"),
        (len(mines) == (game.mines if game.has_mines else 0), "the mine count is exact"),
        (game.opened == opened, "the open cells are counted"),
        (game.flags == tally[cells.FLAG] + tally[cells.WRONG_FLAG], "the flags are counted"),
        (game.flags <= game.mines, "flags never outnumber mines"),
        ((game.state == LOST) == (tally[cells.EXPLODED] > 0), "a loss has an exploded mine"),
        (game.state == LOST or (game.state == READY) == (opened == 0), "ready means none open"),
        (game.state == READY or game.has_mines, "a started game has mines"),
        (game.state != READY or game.elapsed_ms == 0, "the timer waits for the first dig"),
        (
            game.state == LOST or (game.state == WON) == (opened == len(board) - game.mines),
            "won means every safe cell is open",
        ),
    ):
        if not holds:
            return name
    return ""


def _may_show(face: int, cell: int, mines: set[int], state: int) -> bool:
    if face < cells.CLOSED:
        return cell not in mines and face == sum(cell + step in mines for step in cells.NEIGHBOURS)
    if state in (READY, RUNNING):
        return face in (cells.CLOSED, cells.FLAG, cells.QUESTION)
    if state == WON:
        return face == cells.FLAG and cell in mines
    if cell in mines:
        return face in (cells.FLAG, cells.MINE, cells.EXPLODED)
    return face in (cells.CLOSED, cells.QUESTION, cells.WRONG_FLAG)
