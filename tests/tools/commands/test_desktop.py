"""`minesweeper play` in the window, driven by real SDL events on the dummy display."""

import errno
from itertools import chain, islice

import pygame
import pytest
from PIL import Image

from minesweeper_sim.fakes import folder_flash
from minesweeper_sim.player import Player
from minesweeper_sim.window import window
from minesweeper_tools.cli import main
from minesweeper_tools.commands import desktop

GAME = "9x9:3,7,u110002152000000204020"


@pytest.fixture
def play(monkeypatch, tmp_path):
    """Runs the command with a script of clicks, and returns the player as it was left."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr(desktop, "user_data_path", lambda *_, **__: tmp_path / "data")
    step = window.Window.step

    def run(*arguments, clicks=()):
        players = []

        def scripted(self, _):
            players.append(Player(self._simulator))
            for button, (x, y) in clicks(players[0]) if callable(clicks) else clicks:
                for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
                    pygame.event.post(pygame.Event(kind, button=button, pos=(2 * x, 2 * y)))
                step(self, 700)
            self.close()

        monkeypatch.setattr(window.Window, "step", scripted)
        assert main(["play", "--scale", "2", *map(str, arguments)]) == 0
        return players[0]

    return run


def winning_clicks(player):
    yield pygame.BUTTON_RIGHT, player.point_of(player.cells(mine=True)[0])
    while safe := player.cells(9, mine=False):
        yield pygame.BUTTON_LEFT, player.point_of(safe[0])


def test_a_game_from_an_id_is_won_by_clicks_and_its_recording_replays(play, tmp_path, capsys):
    moves = tmp_path / "game.moves"
    assert play("--game", GAME, "--record", moves, clicks=winning_clicks).screen == "result"
    assert moves.read_text().startswith(f"board {GAME}\nflag 3 0\n")
    assert capsys.readouterr().out == ""
    main(["replay", str(moves)])
    assert capsys.readouterr().out.splitlines()[-1].startswith("won opened=71")


DIG = (pygame.BUTTON_LEFT, (120, 110))


def answering(name, *more):
    def clicks(player):
        assert player.reads("Abandon this game?")
        yield pygame.BUTTON_LEFT, player.point_of_button(name)
        yield from more

    return clicks


def test_a_chosen_game_asks_before_it_replaces_one_and_is_kept_like_any_other(play):
    first = play(clicks=[DIG]).game
    kept = play("--level", "expert", "--no-guess", clicks=answering("Keep playing"))
    assert kept.game.faces == first.faces
    assert (kept.settings.board, kept.settings.no_guess) == ([9, 9, 10], False)
    chosen = play("--level", "expert", "--no-guess", clicks=answering("Abandon", DIG)).game
    assert chosen.width == 30 and chosen.no_guess
    resumed = play()
    assert resumed.game.faces == chosen.faces and resumed.settings.board == [30, 16, 99]
    assert resumed.game.elapsed_ms - chosen.elapsed_ms < 100
    assert resumed.shell.storage.history().names() == ["1"]


def test_a_record_on_a_chosen_level_is_kept_and_the_next_recording_holds_only_its_own_game(
    play, tmp_path
):
    won = play("--level", "beginner", clicks=lambda player: chain([DIG], winning_clicks(player)))
    again = play("--game", GAME, "--record", tmp_path / "moves")
    assert again.shell.storage.records.times(0) == [won.game.elapsed_ms]
    assert len(again.shell.storage.history().names()) == 1
    assert (tmp_path / "moves").read_text() == f"board {GAME}\n"


def test_a_recording_of_a_resumed_game_has_the_moves_that_were_made(play, tmp_path):
    def flag_and_dig(player):
        return islice(winning_clicks(player), 4)

    play("--game", GAME, "--record", tmp_path / "first", clicks=flag_and_dig)
    play("--record", tmp_path / "second")
    assert (tmp_path / "second").read_text() == (tmp_path / "first").read_text()
    assert len((tmp_path / "second").read_text().splitlines()) == 5


def test_a_full_disk_is_reported_at_once_and_costs_no_kept_game(play, tmp_path, monkeypatch):
    def fill(path, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    def files():
        return {path: path.read_bytes() for path in tmp_path.rglob("[!.]*") if path.is_file()}

    play("--game", GAME, clicks=winning_clicks)
    play("--level", "beginner")
    before = files()
    monkeypatch.setattr(folder_flash, "write_atomically", fill)
    assert "Flash is full: saving has stopped" in play(clicks=[DIG, DIG]).simulator.serial
    assert files() == before and any(path.parent.name == "history" for path in before)


@pytest.mark.parametrize("board", ["esp32-3248s035c", "esp32s3-es3c28p"])
def test_a_capacitive_board_gets_no_calibrating_taps_and_takes_clicks(play, board):
    untouched = play("--board", board)
    assert untouched.session.game.opened == 0 and untouched.screen != "calibrate"
    won = play("--board", board, "--game", GAME, clicks=winning_clicks)
    assert won.screen == "result" and won.game.opened == 71


def test_flags_override_the_config(play, tmp_path):
    config = tmp_path / "config.txt"
    config.write_text("ROW=12\rCOL=11\rMINE_COUNT=20\rSEED=a\r", "utf-16", newline="")
    player = play("--config", config, "--mines", 15, "--seed", "b c", "--board", "esp32-cyd")
    assert (player.game.width, player.game.height, player.game.mines) == (11, 12, 15)
    assert player.simulator.profile["SEED"] == "b c"


def test_a_screenshot_needs_no_display_and_no_calibration(tmp_path):
    assert main(["play", "--screenshot", str(tmp_path / "first.png")]) == 0
    with Image.open(tmp_path / "first.png") as seen:
        reference = Image.open(
            __file__.rpartition("tests")[0] + "docs/pictures/light/first-run.png"
        )
        assert seen.tobytes() == reference.tobytes()


@pytest.mark.parametrize(
    "arguments, message",
    [(["--seed", "\N{SNOWMAN}"], "64 ASCII characters"), (["--board", "pico"], "pico-restouch")],
)
def test_what_cannot_be_played_is_refused(play, arguments, message, capsys):
    assert main(["play", *arguments]) == 1
    assert message in capsys.readouterr().err
