"""The clumsy player and the careful one."""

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
    """Press the bulb, then tap a green cell or hold a red one. It sees only the pixels."""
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
                recorder.expect("hint")
                [(x, y, safe)] = recorder.referee.hints_on_screen()
                cell = player.viewport.cell_under(x, y)  # for the referee alone
                (player.tap if safe else player.hold)(x, y)
                recorder.expect("face", cell, *(range(9) if safe else [FLAG]))
                tally["hints"] += 1
            recorder.expect("state", WON)
            tally["wins"] += 1
    return tally
