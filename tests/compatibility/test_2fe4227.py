"""What the release 2fe4227 stored or offered still works.

Its own code made everything in the folder beside this file. Never edit or regenerate a sample:
another release gets another folder.
"""

import argparse
import importlib
import json
import shutil
import subprocess
from pathlib import Path

import pytest

from minesweeper.core.cells import CLOSED, cell_at
from minesweeper.core.game import RUNNING
from minesweeper.formats.gameid import game_id
from minesweeper_host import profiles
from minesweeper_sim.fakes.folder_flash import FolderFlash
from minesweeper_sim.player import Player
from minesweeper_sim.simulator import Simulator
from minesweeper_tools import cli
from support.micropython import ROOT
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
    assert [place.large_cells, place.overview, place.scroll_x, place.scroll_y] == seen["view"]
    settings = {key: getattr(player.settings, key.lower()) for key in seen["settings"]}
    assert settings == seen["settings"]
    records = [storage.records.row(level, kind) for kind in (False, True) for level in range(3)]
    assert records == seen["records"]

    player.wait(1500)  # from here on, every touch goes through the old calibration
    if player.session.flag_mode:
        player.press("Dig")
    player.dig(cell := a_lone_cell(player))
    assert game.faces[cell] < CLOSED
    player.press("Pause", "Records", "Classic")
    assert [player.reads(time) for time in seen["times shown"]] == [True] * 3
    flash.close()


@pytest.mark.parametrize("command, flags", sample("flags.json").items())
def test_every_flag_is_still_taken_and_no_new_one_is_required(command, flags, capsys):
    with pytest.raises(SystemExit, match="0"):
        cli.main([command, "--help"])
    parser = argparse.ArgumentParser()
    importlib.import_module(f"minesweeper_tools.commands.{command}").add_arguments(parser)
    actions = {
        name: each for each in parser._actions for name in each.option_strings or [each.dest]
    }
    for name, then in flags.items():
        now = actions[name]
        assert now.nargs == then["nargs"], name
        assert (None if now.default is None else str(now.default)) == then["default"], name
        assert now.choices is None or set(then["choices"]) <= set(now.choices), name
    required = {name for name, action in actions.items() if action.required}
    assert required <= {name for name, then in flags.items() if then["required"]}


@pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")
@pytest.mark.parametrize("target", sample("make.json"))
def test_every_make_target_is_still_there(target):
    variables = ["BOARD=my-board", "PORT=my-port", "CONFIG=my-config"]
    command = ["make", "--dry-run", "--always-make", target, *variables]
    recipe = subprocess.check_output(command, cwd=ROOT, text=True)
    assert "Nothing to be done" not in recipe
    wanted = {"flash": ("board", "port", "config"), "play": ("board", "config")}.get(target, ())
    assert all(f'--{name} "my-{name}"' in recipe for name in wanted)


@pytest.mark.parametrize("name, then", sample("keys.json").items())
def test_every_profile_and_config_key_is_read_the_same(name, then):
    if name == "every-key":
        now = profiles.load_profile(SAMPLES / "boards/pico-ili9341.txt", SAMPLES / "every-key.txt")
    else:
        now = profiles.load_profile(SAMPLES / "boards" / f"{name}.txt")
        assert name in profiles.profile_names()
    assert json.loads(json.dumps({key: now[key] for key in then})) == then


@pytest.mark.parametrize("command", sample("output.json"))
def test_seeded_deals_replays_and_wiring_print_the_same(command, monkeypatch, capsys):
    monkeypatch.chdir(SAMPLES)
    assert cli.main(command.split()) == 0
    assert capsys.readouterr().out.splitlines() == sample("output.json")[command]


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
    """There may be more remarks, and more keys in the two that list the wiring."""
    then, now = (SAMPLES / "debug.log").read_text("utf-8").splitlines(), play_as_in_the_log()
    assert [line for line in now if line[0] != "#"] == [line for line in then if line[0] != "#"]
    for kind in ("# PANEL", "# TOUCH", "# the panel", "# target", "# screen"):
        later_lines = iter(now)
        for line in (line for line in then if line.startswith(kind)):
            assert any(set(line.split()) <= set(later.split()) for later in later_lines), line
