"""The clumsy player and the careful one."""

import re

from minesweeper.core.cells import CLOSED, FLAG, cell_at
from minesweeper.core.game import RUNNING, WON
from minesweeper_sim.player import NEW_SCREEN_MS, Player
from support.touch_script import recording

_TAP_MS = 70
_PAUSE_MS = 500


def play_clumsily(board, seed, games, patches=None):
    """Open the centre, then always the first closed cell. Returns the referee's tally."""
    with recording(board, seed=seed, patches=patches) as recorder:
        player = Player(recorder).start()
        tally = recorder.referee.tally
        for _ in range(games):
            _dig_and_pause(player, cell_at(4, 4))
            recorder.expect("state", RUNNING, WON)
            while player.game.state == RUNNING:
                _dig_and_pause(player, player.cells(CLOSED)[0])
            recorder.expect("screen", "result")
            tally["games"] += 1
            tally["wins"] += player.game.state == WON
            player.wait(NEW_SCREEN_MS)
            player.press("New game")
            recorder.expect("screen", "game")
    return tally


def _dig_and_pause(player, cell):
    recorder = player.simulator
    recorder.expect("intent", "tap", cell)
    player.stroke((player.point_of(cell),), _TAP_MS, _PAUSE_MS)
    recorder.expect("intent", None)
    recorder.expect("landed", 100, ["tap"])
    recorder.expect("alive")


def play_carefully(board, seed, level, games, patches=None):
    """Read each hint to its end, then tap its green cells and hold its red ones, by the pixels."""
    with recording(board, "NO_GUESS=1", seed, patches=patches) as recorder:
        player = Player(recorder).start()
        tally = recorder.referee.tally
        for _ in range(games):
            player.new_game(level)
            player.tap(120, 108)
            recorder.run_until(lambda: player.screen != "dealing", 60_000, 100)
            player.wait(NEW_SCREEN_MS)
            while player.screen == "game":
                player.hint()
                while _has_another_step(player):
                    player.tap(120, player.shell.screen.pane.banner.top + 10)
                    tally["steps"] += 1
                recorder.expect("hint")
                _do_as_hinted(player)
                tally["hints"] += 1
            recorder.expect("state", WON)
            tally["wins"] += 1
    return tally


def _has_another_step(player):
    count = re.search(rb"\((\d+)/(\d+)", b" ".join(player.texts()))
    return count and count[1] != count[2]


def _do_as_hinted(player):
    recorder = player.simulator
    while player.screen == "game" and (hinted := recorder.referee.hints_on_screen()):
        x, y, safe = hinted[0]
        cell = player.viewport.cell_under(x, y)  # for the referee alone
        (player.tap if safe else player.hold)(x, y)
        recorder.expect("face", cell, *(range(9) if safe else [FLAG]))
        recorder.referee.tally["cells"] += 1
