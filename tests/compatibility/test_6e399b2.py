"""What the release 6e399b2 stored still opens whole.

Its own code made everything in the folder beside this file, and each `seen.json` is what that code
read from the files. Never edit or regenerate a sample: another release gets another folder.
"""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from minesweeper.core.cells import CLOSED, cell_at
from minesweeper.core.game import Game
from minesweeper.core.pcg32 import Pcg32
from minesweeper.formats.gameid import game_id
from minesweeper.play.moves import moves_in
from minesweeper_sim.fakes.folder_flash import FolderFlash
from minesweeper_sim.player import Player
from minesweeper_sim.simulator import Simulator
from minesweeper_terminal.saves import Saves
from support.debug_logs import assert_logs_the_same

SAMPLES = Path(__file__).resolve().with_name("6e399b2")


def sample(name):
    return json.loads((SAMPLES / name).read_text("utf-8"))


def picture(game):
    rows = [range(cell_at(0, y), cell_at(game.width, y)) for y in range(game.height)]
    return ["".join("012345678.F?*!X"[game.faces[cell]] for cell in row) for row in rows]


def outline(moves):
    moves = [list(move) for move in moves]
    return {"count": len(moves), "first": moves[:3], "last": moves[-3:]}


def rows_of(records):
    return [
        [*records.row(level, no_guess), records.helped(level, no_guess)]
        for no_guess in (False, True)
        for level in range(3)
    ]


def assert_holds(history, games):
    assert history.names() == list(games)
    for name, seen in games.items():
        kept, game = history.read(name), Game(Pcg32())
        kept.restore(game)
        figures = kept.figures
        assert (figures.title(), figures.outcome()) == (seen["title"], seen["outcome"])
        assert figures.badges() == seen["badges"]
        assert dict(figures.lines()).items() >= seen["figures"].items()
        assert (game_id(game), picture(game)) == (seen["id"], seen["faces"])
        assert (outline(moves_in(kept.moves)), kept.is_cut) == (seen["moves"], seen["is_cut"])


def booted(board, flash):
    simulator = Simulator(SAMPLES / "boards" / f"{board}.txt", flash=flash)
    simulator.power_on()
    assert simulator.run_until(lambda: simulator.panel.showing, 3000)
    return Player(simulator)


def assert_is_as_it_was(player, seen):
    game, moves, storage = player.game, player.session.moves, player.shell.storage
    assert player.simulator.serial == ""
    assert (picture(game), game_id(game), game.state) == (seen["faces"], seen["id"], seen["state"])
    assert game.elapsed_ms == pytest.approx(seen["elapsed_ms"], abs=30)
    assert outline(moves) == seen["moves"]
    assert (moves.clicks, moves.is_cut) == (seen["clicks"], seen["is_cut"])
    assert player.session.flag_mode == seen["flag_mode"]
    settings = {key: getattr(player.settings, key.lower()) for key in seen["settings"]}
    assert settings == seen["settings"]
    assert rows_of(storage.records) == seen["records"]
    player.wait(2000)  # an ended game is offered to the history again, which has it already
    assert_holds(storage.history(), seen["history"])


@pytest.mark.parametrize("board", ["pico-restouch", "esp32-3248s035c"])
def test_a_whole_flash_boots_to_the_same_game_settings_records_and_history(board, tmp_path):
    folder = shutil.copytree(SAMPLES / "flash" / board / "saves", tmp_path / "saves")
    with closing(FolderFlash(folder)) as flash:
        assert_is_as_it_was(booted(board, flash), sample(f"flash/{board}/seen.json"))


def test_two_windows_each_get_their_game_and_history_back(tmp_path):
    folder = shutil.copytree(SAMPLES / "window/pico-restouch", tmp_path / "saves")
    with closing(FolderFlash(folder)) as first, closing(FolderFlash(folder)) as second:
        for flash in (first, second):
            seen = sample(f"window/seen-{flash.window}.json")
            assert_is_as_it_was(booted("pico-restouch", flash), seen)


def test_a_game_that_was_sent_is_offered(tmp_path):
    shutil.copy(SAMPLES / "sent", tmp_path)
    with closing(FolderFlash(tmp_path)) as flash:
        player = Player(Simulator("esp32-3248s035c", flash=flash)).start()
        player.press("Play it")
        assert game_id(player.game) == "5x5:0,0,u1004080"


def test_the_terminal_has_its_records_options_and_history(tmp_path):
    seen = sample("terminal/seen.json")
    saves = Saves(shutil.copytree(SAMPLES / "terminal/saves", tmp_path / "saves"), pytest.fail)
    assert rows_of(saves.records()) == seen["records"]
    assert {name: getattr(saves.settings, name) for name in seen["options"]} == seen["options"]
    assert saves.flag_mode() == seen["flag_mode"]
    assert_holds(saves.history, seen["history"])


def test_the_same_play_on_a_board_deals_the_same_and_logs_the_same_lines():
    config = "DEBUG=1 SEED=frozen PANEL_THREAD=1"  # as that release's profile had it
    player = Player(Simulator("esp32-3248s035c", config)).start()
    player.dig_centre()
    player.mark(player.cells(CLOSED, mine=True)[0])
    player.dig(player.cells(CLOSED, mine=False)[0])
    player.dig(player.cells(CLOSED, mine=True)[0])
    player.wait(3000)
    player.press("Try again", "Pause")
    assert_logs_the_same(SAMPLES / "debug.log", player.simulator.serial.splitlines())
