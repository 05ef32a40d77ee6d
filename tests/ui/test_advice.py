"""How hints, odds and verdicts are drawn on the device. What they say is tested with the solver."""

import pytest

from minesweeper.core.cells import CLOSED, FLAG, cell_at, cells_of, column_of
from minesweeper.core.game import DIG, LOST, MARK, RUNNING, SET_FLAG
from minesweeper.formats import gameid
from minesweeper.gfx import icons, tiles
from minesweeper.gfx.canvas import COVERED
from minesweeper.play import marks
from minesweeper.play.figures import THREE_BV
from minesweeper.play.lessons import PATTERNS
from minesweeper.solver.advice import MINE, WRONG_FLAG
from minesweeper.ui.badges import badge
from minesweeper.ui.board.banner import one_line
from support.play import a_lone_cell, a_mine, expert, started, under_way
from support.repaint import fresh_repaint, shown_pixels

ONE_ONE = "5x4:2,3,u50000"


def playing(game_id):
    player = started()
    player.session.load(gameid.parse(game_id))
    player.wait(1000)
    return player


def banner_of(player):
    return player.shell.screen.pane.banner


def tap_the_words(player):
    banner = banner_of(player)
    player.tap(100, banner.top + banner.height // 2)
    player.wait(500)


def is_in_sight(player, cell):
    """Whether the middle of the cell is on the screen, and clear of the words."""
    x, y = player.point_of(cell)
    return player.shell.stage.layout.board.holds(x, y) and not banner_of(player).covers(y)


def assert_shows_its_step(player):
    adviser = player.session.adviser
    text, drawn = adviser.steps[adviser.step]
    assert player.reads(text)
    wanted = {cell: badge(bits, player.game.faces[cell]) for cell, bits in drawn.items()}
    assert player.canvas.badges == wanted
    assert all(is_in_sight(player, cell) for cell in drawn if drawn[cell] & marks.ANSWER)
    assert shown_pixels(player) == fresh_repaint(player.canvas)


def test_each_mark_has_a_shape_of_its_own():
    bits = [1 << n for n in range(11)]
    assert len({badge(bit, CLOSED)[1:] for bit in bits}) == len(bits)
    assert icons.CORNER_FLAG in badge(marks.TICK, FLAG) and b"3" in badge(marks.BOXED, 3)


def test_taps_on_the_words_lead_through_the_steps_and_dig_nothing():
    player = playing(ONE_ONE)
    player.hint()
    opened, banner = player.game.opened, banner_of(player)
    place = banner.top, banner.height
    steps = player.session.adviser.steps
    assert len(steps) > 1 and player.reads("tap here")
    for _, drawn in steps:
        assert_shows_its_step(player)
        assert all(is_in_sight(player, cell) for cell in drawn)
        assert (banner.top, banner.height) == place
        tap_the_words(player)
    assert not player.reads(steps[-1][0]) and player.canvas.badges
    assert player.game.opened == opened


@pytest.mark.parametrize("rest_ms", [160, 300, 550])
def test_a_doubled_tap_on_the_last_words_does_not_dig_what_they_hid(rest_ms):
    player = under_way()
    player.mark(a_mine(player))
    player.hint()
    for _ in player.session.adviser.steps[1:]:
        tap_the_words(player)
    hidden = [cell for cell in player.cells(CLOSED) if not is_in_sight(player, cell)]
    opened = player.game.opened
    for _ in range(2):
        player.stroke((player.point_of(hidden[0]),), 70, rest_ms)
    player.wait(500)
    assert is_in_sight(player, hidden[0])
    assert (player.game.opened, player.game.state) == (opened, RUNNING)


@pytest.mark.parametrize("zoomed", [False, True])
def test_every_kind_of_hint_is_drawn_in_sight(zoomed):
    player = expert()
    session, game = player.session, player.game
    if zoomed:
        player.press("Zoom")
    player.hint()
    session.play(MARK, a_lone_cell(player))
    seen = set()
    while game.state == RUNNING:
        session.hint()
        while session.job:
            session.work()
        hint = session.adviser.advice
        if (hint.kind, hint.reason) not in seen:
            seen.add((hint.kind, hint.reason))
            player.wait(300)
            for _ in session.adviser.steps:
                assert_shows_its_step(player)
                tap_the_words(player)
        for mine in hint.rests_on:  # a player who flags is told of mines too
            session.play(SET_FLAG, mine)
        is_marked = hint.kind in (MINE, WRONG_FLAG) or game.is_mine(hint.cell)
        if not session.play(MARK if is_marked else DIG, hint.cell) or len(seen) > 6:
            break
    assert len(seen) > 5


def test_a_hint_leaves_the_overview_and_lasts_until_the_next_move():
    player = expert("NO_GUESS=1")
    player.reach(cell_at(0, 0))
    player.press("Map")
    player.hint()
    assert_shows_its_step(player)
    assert player.viewport.size == 24
    player.session.play(MARK, a_mine(player))
    assert not any(player.canvas.outlines) and not player.canvas.badges


def test_a_hint_that_is_in_sight_does_not_move_the_view():
    player = expert("NO_GUESS=1")
    view = player.viewport.x, player.viewport.y
    player.hint()
    assert (player.viewport.x, player.viewport.y) == view


@pytest.mark.parametrize("large", [False, True])
def test_the_odds_ask_first_and_then_follow_the_game(large):
    player = expert()
    if large:
        player.press("Zoom")
    player.press("Odds")
    assert player.screen == "confirm" and not player.game.practice
    player.press("Show the odds")
    assert player.reads("chance of a mine") and player.game.practice
    player.wait(5000)
    cells = cells_of(30, 16)
    before = bytes(player.canvas.looks)
    player.mark(a_mine(player))
    player.dig(a_lone_cell(player))
    player.drag((60, 100), (111, 121))
    certain = {0: COVERED + tiles.SURELY_SAFE, 100: COVERED + tiles.SURELY_MINED}
    figures = list(map(player.session.adviser.figure, cells))
    looks = [player.canvas.looks[cell] for cell in cells]
    assert looks == [certain.get(figure, figure + 1) for figure in figures]
    assert player.canvas.looks != before and {-1, 0, 100} < set(figures)
    assert player.reads("Other cells:")
    for _ in ("near", "whole"):
        assert shown_pixels(player) == fresh_repaint(player.canvas)
        player.press("Map")
    player.press("Odds")
    assert not any(player.canvas.looks)


def test_the_odds_go_with_the_game():
    player = under_way("COL=10")
    player.press("Odds")
    player.wait(5000)
    assert any(player.canvas.looks)
    player.dig(a_mine(player))
    player.wait(500)
    assert player.game.state == LOST and not any(player.canvas.looks)


def test_a_needless_loss_shows_the_mine_and_a_far_safe_cell_together():
    player = expert("NO_GUESS=1")
    mine = max(player.cells(CLOSED, mine=True), key=column_of)
    player.dig(mine)
    safe = player.session.adviser.judgement.safest
    assert is_in_sight(player, mine) and not player.viewport.shows(safe)
    player.wait(2000)
    assert_shows_its_step(player)
    assert is_in_sight(player, mine) and is_in_sight(player, safe)
    assert {icons.TICK, icons.MINE} <= set(player.texts())  # pinned, as the cells are now small
    tap_the_words(player)
    assert_shows_its_step(player)
    assert player.viewport.size == 24 and icons.TICK not in player.texts()


def test_how_to_play_draws_each_step_of_each_pattern_and_leaves_the_game_alone():
    player = under_way()
    player.wait(1000)
    faces = bytes(player.canvas.faces)
    player.press("Pause", "How to play")
    topics = b""
    while not player.reads("step 1"):
        topics += b" ".join(player.texts())
        player.press("Next page")
    assert THREE_BV.encode() in topics
    for pattern in PATTERNS:
        for text, drawn in pattern.steps:
            assert player.reads(text) and player.canvas.badges.keys() == drawn.keys()
            assert shown_pixels(player) == fresh_repaint(player.canvas)
            player.press("Next page")
    player.press("Back", "Resume")
    assert player.canvas.faces == faces and player.viewport.size == player.canvas.art.tile_size


@pytest.mark.parametrize(("work_ms", "is_said"), [(0, False), (400, True)])
def test_only_a_slow_hint_says_that_it_is_thinking(work_ms, is_said):
    player = expert("SEED=1")
    simulator, session = player.simulator, player.session
    session.hint()
    job, now = session.job, simulator.now_us

    def slowed():
        while simulator.now_us < now + 1000 * work_ms:
            simulator.board.clock.advance(1000)
            yield
        return (yield from job)

    session.job = slowed()
    assert simulator.run_until(lambda: player.reads("Thinking"), 300) == is_said
    player.wait(500)
    assert session.adviser.advice and not player.reads("Thinking")


def test_a_cell_at_the_foot_can_be_marked_straight_after_a_hint():
    player = expert()
    x, y = 12, player.canvas.board_height - one_line(player.canvas.art) // 2
    player.hint()
    banner = banner_of(player)
    while banner.top + banner.height > y:
        hint = player.session.adviser.advice
        player.session.play(MARK if player.game.is_mine(hint.cell) else DIG, hint.cell)
        player.wait(1000)
        player.hint()
    cell = player.viewport.cell_under(x, y)
    assert player.game.faces[cell] == CLOSED
    player.hold(x, y)
    assert player.game.faces[cell] == FLAG
