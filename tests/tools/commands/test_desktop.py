"""`minesweeper play` in the window, driven by real SDL events on the dummy display."""

import pygame
import pytest
from PIL import Image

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


def test_the_game_is_kept_between_runs_and_a_chosen_game_does_not_replace_it(play):
    faces = bytes(play(clicks=[(pygame.BUTTON_LEFT, (120, 110))]).game.faces)
    chosen = play("--level", "expert", "--no-guess", clicks=[(pygame.BUTTON_LEFT, (120, 110))])
    assert chosen.game.width == 30 and chosen.game.no_guess
    resumed = play().game
    assert resumed.opened and resumed.faces == faces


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
def test_what_cannot_be_played_is_refused(arguments, message, capsys):
    assert main(["play", *arguments]) == 1
    assert message in capsys.readouterr().err
