"""The window's mouse and keys on the real firmware. Events come with no time between them."""

import random

import pygame
import pytest

from minesweeper.core.cells import CLOSED, FLAG, NEIGHBOURS, QUESTION, column_of, row_of
from minesweeper.core.game import CHORD, DIG, MARK, RUNNING, Game
from minesweeper.core.pcg32 import Pcg32
from minesweeper.formats import gameid
from minesweeper_sim.window.window import Window
from support.play import a_lone_cell, a_mine, expert, started, under_way

LEFT, MIDDLE, RIGHT = pygame.BUTTON_LEFT, pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT


class Desk:
    """A window on a player's board. A place is a cell, a button's name or a point."""

    def __init__(self, player):
        self.player = player
        self.window = Window(player.simulator, 1, "test")
        pygame.event.clear()

    def point(self, place):
        player = self.player
        find = {int: player.point_of, str: player.point_of_button, tuple: tuple}[type(place)]
        return tuple(map(int, player.on_glass(find(place))))

    def post(self, kind, **details):
        pygame.event.post(pygame.Event(kind, details))

    def down(self, place, button=LEFT):
        self.post(pygame.MOUSEBUTTONDOWN, pos=self.point(place), button=button)

    def move(self, place):
        self.post(pygame.MOUSEMOTION, pos=self.point(place))

    def up(self, button=LEFT):
        self.post(pygame.MOUSEBUTTONUP, pos=(0, 0), button=button)

    def click(self, place, button=LEFT):
        self.down(place, button)
        self.up(button)

    def keys(self, *keys):
        for key in keys:
            self.post(pygame.KEYDOWN, key=key)

    def wait(self, ms=300):
        self.window.step(ms)


@pytest.fixture(autouse=True)
def no_display(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    yield
    pygame.quit()


@pytest.fixture
def player():
    return under_way()


@pytest.fixture
def desk(player):
    return Desk(player)


@pytest.mark.parametrize("seed", range(4))
def test_a_burst_of_clicks_makes_exactly_those_moves_and_the_clock_keeps_time(seed):
    player = started("COL=9 ROW=9 MINE_COUNT=25", "esp32-cyd" if seed % 2 else "pico-restouch")
    player.dig_centre()
    desk, chance = Desk(player), random.Random(seed)
    model = Game(Pcg32())
    gameid.start(model, gameid.parse(gameid.game_id(player.game)))
    cells = [cell for cell in player.cells() if row_of(cell) < 8]  # clear of the banner
    cell = cells[0]
    began_ms, clock_ms = player.simulator.now_us / 1000, player.game.elapsed_ms
    for _ in range(80):
        cell = chance.choice([cell, chance.choice(cells)])
        button, move = chance.choice([(LEFT, DIG), (RIGHT, MARK), (MIDDLE, CHORD)])
        wrong_flag = any(
            model.faces[cell + at] == FLAG and not model.is_mine(cell + at) for at in NEIGHBOURS
        )
        if move == MARK or not (model.is_mine(cell) or wrong_flag):
            model.play(move, column_of(cell), row_of(cell))
            desk.click(cell, button)
            desk.wait(chance.choice([0, 0, 5, 40]))
    desk.wait(1000)
    assert model.state == RUNNING and model.flags and player.game.faces == model.faces
    passed_ms = player.simulator.now_us / 1000 - began_ms
    assert player.game.elapsed_ms - clock_ms == pytest.approx(passed_ms, abs=50)


def test_the_middle_button_chords_and_never_digs(player, desk):
    faces, is_mine = player.game.faces, player.game.is_mine

    def closed_around(cell, mine):
        around = [cell + step for step in NEIGHBOURS]
        return [each for each in around if faces[each] == CLOSED and is_mine(each) == mine]

    number = next(c for c in player.nearest(player.cells(1)) if closed_around(c, False))
    (mine,) = closed_around(number, True)
    desk.click(mine, MIDDLE)
    desk.click(mine, RIGHT)
    desk.click(number, MIDDLE)
    desk.wait()
    assert faces[mine] == FLAG and not closed_around(number, False)


@pytest.mark.parametrize(
    "ms, slip, face", [(0, 20, "open"), (320, 5, "open"), (450, 0, FLAG), (50, 40, CLOSED)]
)
def test_a_left_press_is_a_click_a_hold_or_a_drag(player, desk, ms, slip, face):
    cell = a_lone_cell(player)
    x, y = player.point_of(cell)
    desk.down(cell)
    desk.wait(ms)
    desk.move((x + slip, y))
    desk.up()
    desk.wait()
    seen = player.game.faces[cell]
    assert ("open" if seen < CLOSED else seen) == face


def test_buttons_that_overlap_both_count(player, desk):
    safe, mine = a_lone_cell(player), a_mine(player)
    desk.down(safe)
    desk.click(mine, RIGHT)
    desk.up()
    desk.wait()
    assert player.game.faces[safe] < CLOSED and player.game.faces[mine] == FLAG


def test_a_click_straight_after_a_new_screen_lands(player, desk):
    desk.keys(pygame.K_SPACE, pygame.K_SPACE)
    desk.click(mine := a_mine(player), RIGHT)
    desk.click(mine, RIGHT)
    desk.click(safe := a_lone_cell(player))
    desk.wait(500)
    assert player.game.faces[mine] == QUESTION and player.game.faces[safe] < CLOSED


def test_a_click_during_a_deal_waits_for_the_board():
    player = started("NO_GUESS=1 COL=30 ROW=16 MINE_COUNT=99")
    desk = Desk(player)
    desk.click((120, 100))
    for corner in ((10, 10), (230, 10), (10, 200), (230, 200)):
        desk.click(corner, RIGHT)
    desk.wait(3000)
    assert player.game.state == RUNNING and player.game.flags


def test_a_click_on_a_dimmed_screen_counts(player, desk):
    bright = player.simulator.panel.brightness
    desk.wait(70_000)
    assert player.simulator.panel.brightness < bright
    desk.click(cell := a_lone_cell(player))
    desk.wait()
    assert player.game.faces[cell] < CLOSED and player.simulator.panel.brightness == bright


def test_a_click_on_a_dark_screen_only_wakes_it(player, desk):
    faces = bytes(player.game.faces)
    desk.wait(190_000)
    assert not player.simulator.panel.showing
    desk.click(cell := a_lone_cell(player))
    desk.wait(400)
    assert player.simulator.panel.showing and player.game.faces == faces
    player.wait(600)
    player.press("Resume")
    desk.click(cell)
    desk.wait()
    assert player.game.faces[cell] < CLOSED


def test_clicks_follow_a_picture_that_is_upside_down(player):
    player.press("Pause", "Settings", "Rotation", "Rotation")
    player.wait(1000)
    player.press("Back", "Resume")
    desk = Desk(player)
    desk.click(mine := a_mine(player), RIGHT)
    desk.wait()
    assert player.game.faces[mine] == FLAG


def test_the_wheel_the_arrows_and_a_drag_scroll_and_make_no_move():
    player = expert()
    desk, view, faces = Desk(player), player.viewport, bytes(player.game.faces)
    x, y = view.x, view.y
    desk.post(pygame.MOUSEWHEEL, precise_x=0.0, precise_y=-1.0)
    desk.keys(pygame.K_RIGHT, pygame.K_LSHIFT)
    desk.post(pygame.MOUSEWHEEL, precise_x=0.0, precise_y=-0.5)
    desk.wait()
    assert (view.x, view.y) == (x + 72, y + 48)
    desk.down((100, 100))
    desk.move((172, 148))
    desk.up()
    desk.wait()
    assert (view.x, view.y, player.game.faces) == (x, y, faces)


def test_the_keys():
    player = expert()  # a board that fits the screen has no lens
    desk = Desk(player)
    mine, safe = a_mine(player), a_lone_cell(player)
    desk.keys(pygame.K_f)
    desk.click(mine)
    desk.keys(pygame.K_f)
    desk.click(safe)
    desk.keys(pygame.K_z, pygame.K_h)
    desk.wait(500)
    assert player.game.faces[mine] == FLAG and player.game.faces[safe] < CLOSED
    assert player.screen == "confirm" and not player.game.practice
    desk.keys(pygame.K_h)
    desk.wait(2000)
    assert player.session.adviser.advice and player.viewport.size == 32
    desk.keys(pygame.K_n)
    desk.wait(1000)
    assert player.reads("Abandon this game?")
    desk.click("Abandon")
    desk.wait(1000)
    desk.keys(pygame.K_F2)
    desk.wait()
    assert player.screen == "new_game"


def test_t_sends_clicks_through_the_touch_chip(player, desk):
    desk.keys(pygame.K_t)
    desk.click(cell := a_lone_cell(player))
    desk.wait(30)
    assert player.simulator.touch.contact()
    desk.wait()
    assert player.game.faces[cell] < CLOSED


def test_set_up_is_done_through_the_touch_chip(player):
    player.press("Pause", "Settings", "Diagnostics")
    desk = Desk(player)
    desk.down((160, 120))
    desk.wait(100)
    assert player.shell.hardware.touch.contact


def test_the_mouse_still_works_after_a_power_cycle(player, desk):
    cell = a_lone_cell(player)
    desk.wait(2000)
    desk.keys(pygame.K_p)
    for _ in range(10):  # a finger at power-on would ask for set-up
        desk.post(pygame.MOUSEMOTION, pos=(100, 100))
        desk.wait(100)
    desk.keys(*[pygame.K_SPACE] * (player.screen == "menu"))
    desk.wait()
    desk.click(cell)
    desk.wait()
    assert player.game.faces[cell] < CLOSED


def test_closing_keeps_the_last_click_and_the_exact_clock(player, desk):
    desk.wait(7300)
    desk.click(mine := a_mine(player), RIGHT)
    desk.post(pygame.QUIT)
    desk.wait(0)
    clock_ms = player.game.elapsed_ms
    desk.window.finish()
    assert player.game.elapsed_ms == pytest.approx(clock_ms, abs=100)
    clock_ms = player.game.elapsed_ms
    simulator = player.simulator
    simulator.power_on()
    assert simulator.run_until(lambda: simulator.panel.showing, 2000)
    assert player.game.faces[mine] == FLAG
    assert player.game.elapsed_ms == pytest.approx(clock_ms, abs=30)
