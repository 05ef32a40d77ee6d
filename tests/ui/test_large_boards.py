"""The stylus size, the map, the jump and the preview of a chord."""

from array import array

import pytest

from minesweeper.core.cells import CLOSED, FLAG, NEIGHBOURS, cell_at, column_of, row_of
from minesweeper.gfx import inks
from minesweeper.gfx.canvas import GRID, MAP
from minesweeper.gfx.scene import scene
from support.play import (
    a_lone_cell,
    a_mine,
    change_settings,
    expert,
    ready_chord,
    started,
    under_way,
)
from support.repaint import fresh_repaint, shown_pixels


def assert_drawn(player):
    assert shown_pixels(player) == fresh_repaint(player.canvas)


def test_intermediate_fits_whole_at_the_stylus_size_and_is_won_there():
    player = under_way("COL=16 ROW=16 MINE_COUNT=40")
    player.press("Zoom", "Zoom", "Zoom")
    assert all(map(player.viewport.shows, player.cells()))
    player.mark(mine := a_mine(player))
    player.wait(2000)
    assert player.start().viewport.size == 12 and player.game.faces[mine] == FLAG
    strokes = len(player.strokes)
    player.dig_safe_cells()
    assert player.screen == "result"
    assert all(len(stroke.points) <= 1 for stroke in player.strokes[strokes:])  # with no drag
    player.press("New game")
    assert (player.screen, player.viewport.size, player.game.opened) == ("game", 12, 0)


@pytest.mark.parametrize(
    ("board", "level", "sizes"),
    [
        ("esp32-cyd", "Intermediate", [24, 32, 18, 12, 24]),
        ("esp32-3248s035r", "Intermediate", [28, 38, 22, 18, 28]),
        ("esp32-3248s035r", "Expert", [28, 38, 22, 14, 28]),
    ],
)
def test_the_lens_goes_round_its_sizes_and_never_below_the_whole_board(board, level, sizes):
    player = started(board=board)
    player.new_game(level)
    for size in sizes:
        assert player.viewport.size == size
        player.press("Zoom")


@pytest.mark.parametrize(
    ("board", "config", "size"),
    [("esp32-cyd", "", 24), ("esp32-cyd", "COL=6 ROW=6", 32), ("esp32-3248s035r", "", 32)],
)
def test_a_board_that_fits_is_as_large_as_it_can_be_and_has_no_ways_to_look(board, config, size):
    player = under_way(config, board=board)
    assert player.viewport.size == size and all(map(player.viewport.shows, player.cells()))
    assert not {"Map", "Zoom", "Jump"} & set(player.buttons())


@pytest.mark.parametrize("place", [(0, 0), (15, 0), (8, 8), (15, 15)])
def test_the_loupe_shows_a_small_cell_among_its_neighbours_clear_of_the_stylus(place):
    player = under_way("COL=16 ROW=16 MINE_COUNT=40")
    player.press("Zoom", "Zoom", "Zoom")
    x, y = player.point_of(cell_at(*place))
    player.simulator.touch.press(x, y)
    player.simulator.run(60)
    loupe = [item for item in scene(player.canvas) if item.kind == GRID][-1]
    assert (loupe.width, loupe.scroll) == (36, (12 * place[0] - 12, 12 * place[1] - 12))
    assert max(abs(loupe.x + 18 - x), abs(loupe.y + 18 - y)) >= 44
    assert_drawn(player)


def test_a_hint_is_shown_at_a_size_at_which_its_marks_can_be_seen():
    player = expert()
    player.press("Zoom", "Zoom", "Zoom")
    player.hint()
    assert player.viewport.size == 24


def test_the_map_shows_each_kind_of_cell_and_the_view():
    player = expert()
    player.mark(mine := a_mine(player))
    player.dig(dug := a_lone_cell(player))
    player.drag((200, 100), (80, 100))
    assert_drawn(player)
    small = next(item for item in scene(player.canvas) if item.kind == MAP)
    picture = player.simulator.panel.picture()

    def colour(cell):
        return picture[3 * (320 * (small.y + 2 * row_of(cell)) + small.x + 2 * column_of(cell)) :][
            :3
        ]

    assert len({colour(mine), colour(dug), colour(cell_at(0, 8))}) == 3
    top = next(item for item in scene(player.canvas) if item.ink == inks.NOTICE and item.width > 2)
    assert (top.x + 2 - small.x, top.width - 4) == (player.viewport.x // 12, 20)


def edge_of(player):
    faces = player.game.faces
    return {c for c in player.cells(CLOSED) if any(faces[c + step] < CLOSED for step in NEIGHBOURS)}


def test_jumps_go_round_every_unfinished_cell_and_change_nothing():
    player = expert()
    player.dig_safe_cells(leave=150)
    before = bytes(player.game.faces)
    unseen = edge_of(player)
    for _ in range(12):
        unseen -= set(filter(player.viewport.shows, unseen))
        player.press("Jump")
        assert any(map(player.viewport.shows, edge_of(player)))
    assert not unseen and player.game.faces == before and not player.game.practice
    assert not any(player.canvas.outlines)


def test_with_the_whole_board_in_view_only_the_way_back_is_offered():
    player = under_way("COL=16 ROW=16 MINE_COUNT=40")
    ways = {"Map", "Zoom", "Jump"}
    player.press("Map")
    assert ways & set(player.buttons()) == {"Map"}
    player.press("Map", "Zoom", "Zoom", "Zoom")
    assert ways & set(player.buttons()) == {"Zoom"}
    assert_drawn(player)


def test_an_expert_game_restarts_in_two_taps():
    player = expert()
    player.press("Restart", "Abandon")
    assert (player.screen, player.game.width, player.game.opened) == ("game", 30, 0)


def framed(player):
    return {cell for cell in player.cells() if player.canvas.outlines[cell]}


@pytest.mark.parametrize("mode", ["Dig", "Flag"])
def test_a_pressed_number_frames_exactly_what_its_chord_then_opens(mode):
    player = expert()
    number = ready_chord(player)
    player.press(mode)
    closed = {number + step for step in NEIGHBOURS if player.game.faces[number + step] == CLOSED}
    player.simulator.touch.press(*player.reach(number))
    player.simulator.run(60)
    assert framed(player) == closed | {number}
    assert_drawn(player)
    player.simulator.touch.release()
    player.wait(100)
    assert not framed(player) and all(player.game.faces[cell] < CLOSED for cell in closed)


def test_nothing_is_framed_where_no_chord_would_come():
    player = expert()
    number = ready_chord(player)
    cells = array("H", [0] * 8)
    short = next(
        cell
        for cell in player.nearest(player.cells())
        if 0 < player.game.faces[cell] < CLOSED and not player.game.list_chord(cells, cell)
    )
    for cell, ms in ((short, 60), (number, 500), (number, 60)):
        if (cell, ms) == (number, 60):
            change_settings(player, "Chording")
        player.simulator.touch.press(*player.reach(cell))
        player.simulator.run(ms)
        assert framed(player) == {cell}
        player.simulator.touch.release()
        player.wait(400)
    assert player.game.list_chord(cells, number)  # it is still to be made
