"""What the release 2fe4227 stored or offered still works.

Its own code made everything in the folder beside this file. Never edit or regenerate a sample:
another release gets another folder.
"""

import json
import shutil
from pathlib import Path

import pytest

from minesweeper.core.cells import CLOSED, cell_at
from minesweeper.core.game import RUNNING
from minesweeper.formats.gameid import game_id
from minesweeper_sim.fakes.folder_flash import FolderFlash
from minesweeper_sim.player import Player
from minesweeper_sim.simulator import Simulator
from support.debug_logs import assert_logs_the_same
from support.play import a_lone_cell

SAMPLES = Path(__file__).resolve().with_name("2fe4227")


def sample(name):
    return json.loads((SAMPLES / name).read_text("utf-8"))


@pytest.mark.parametrize("board", ["pico-restouch", "esp32-cyd"])
def test_a_whole_flash_boots_to_the_same_game_settings_and_records(board, tmp_path):
    seen = sample(f"flash/{board}/seen.json")
    flash = FolderFlash(shutil.copytree(SAMPLES / "flash" / board / "saves", tmp_path / "saves"))
    simulator = Simulator(SAMPLES / "boards" / f"{board}.txt", flash=flash)
    player = Player(simulator)
    simulator.power_on()
    assert simulator.run_until(lambda: simulator.panel.showing, 2000)

    game, storage = player.game, player.shell.storage
    rows = [range(cell_at(0, y), cell_at(game.width, y)) for y in range(game.height)]
    place = storage.place
    assert (player.screen, simulator.serial, game.state) == ("game", "", RUNNING)
    assert ["".join("012345678.F?"[game.faces[at]] for at in row) for row in rows] == seen["faces"]
    assert game_id(game) == seen["id"]
    assert game.elapsed_ms == pytest.approx(seen["elapsed_ms"], abs=30)
    assert (game.no_guess, game.practice) == (seen["no_guess"], seen["practice"])
    assert player.session.flag_mode == seen["flag_mode"]
    assert [place.zoom, place.overview, place.scroll_x, place.scroll_y] == seen["view"]
    settings = {key: getattr(player.settings, key.lower()) for key in seen["settings"]}
    assert settings == seen["settings"]
    records = [storage.records.row(level, kind) for kind in (False, True) for level in range(3)]
    assert records == seen["records"]

    player.wait(1500)  # from here on, every touch goes through the old calibration
    if player.session.flag_mode:
        player.press("Dig")
    player.dig(cell := a_lone_cell(player))
    assert game.faces[cell] < CLOSED
    player.press("Pause", "Records", "Beginner")
    if player.settings.no_guess:
        player.press("Next page")
    assert player.reads(",  ".join(time.removesuffix(" s") for time in seen["times shown"]))
    flash.close()


def play_as_in_the_log():
    player = Player(Simulator("esp32-cyd", "DEBUG=1 SEED=frozen")).start()
    player.dig_centre()
    mine = player.cells(CLOSED, mine=True)[0]
    for _ in range(4):
        player.mark(mine)
    while player.game.state == RUNNING:
        player.dig(player.cells(CLOSED, mine=False)[0])
    player.press("Menu", "New game", "Boards that need no guess", "Intermediate")
    player.dig_centre()
    player.wait(3000)
    player.dig(player.cells(CLOSED, mine=True)[0])
    player.wait(3000)
    player.press("Take back")
    player.dig(player.cells(CLOSED, mine=False)[0])
    player.press("Pause")
    return player.simulator.serial.splitlines()


def test_the_same_play_on_a_board_deals_the_same_and_logs_the_same_lines():
    assert_logs_the_same(SAMPLES / "debug.log", play_as_in_the_log())
