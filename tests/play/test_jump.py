"""The way to the nearest unfinished cells."""

from minesweeper.core.cells import CLOSED, FLAG, cell_at, cells_of
from minesweeper.core.game import Game
from minesweeper.core.pcg32 import Pcg32
from minesweeper.play.jump import Jump


def strip(row):
    """Four rows alike, of open (a digit), closed (.) and flagged (F) cells, and with no mines."""
    game = Game(Pcg32())
    game.new(len(row), 4, 1)
    for cell in cells_of(len(row), 4):
        sign = row[(cell - 33) % 32]
        game.faces[cell] = {".": CLOSED, "F": FLAG}.get(sign) or int(sign)
    return game


def stops(row, at, count):
    """The columns to which a view three cells wide is led."""
    game, tour, found = strip(row), Jump(), []
    for _ in range(count):
        stop = tour.next_stop(game, cell_at(max(0, at - 1), 0), cell_at(at + 1, 3))
        at = (stop - 33) % 32 if stop else at
        found.append(at if stop else None)
    return found


def test_it_goes_to_the_nearest_and_round_them_all_before_it_comes_back():
    assert stops("1.111.11111111111.11", 7, 4) == [5, 1, 17, 5]


def test_the_numbers_make_no_difference():
    assert stops("8.000.12345678123.11", 7, 4) == [5, 1, 17, 5]


def test_cells_beside_an_open_one_come_before_nearer_ones_that_are_not():
    assert stops("........1111", 2, 1) == [7]


def test_it_does_not_lead_away_from_the_only_edge_to_blank_cells():
    assert stops("1111........", 4, 1) == [None]


def test_cells_that_flags_have_walled_in_are_found_and_flags_are_not():
    assert stops("1111F1111F.F", 1, 2) == [10, None]
