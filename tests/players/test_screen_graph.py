"""Every change of screen is made by touch, and every screen leads back to the game."""

import pytest

from minesweeper.core.cells import CLOSED
from minesweeper_sim.player import BOOT_MS, NEW_SCREEN_MS, Player
from support.screen_graph import SCREENS, TRANSITIONS
from support.touch_script import recording

BAD_LINE = "ROWS=1"
# The taps that lead from a running game to each screen.
WAYS_IN = {
    "game": (),
    "menu": ("Pause",),
    "records": ("Pause", "Records"),
    "history": ("Pause", "History"),
    "figures": ("Pause", "History", "1  Beginner"),
    "review": ("Pause", "History", "1  Beginner", "Review the moves"),
    "help": ("Pause", "How to play"),
    "settings": ("Pause", "Settings"),
    "diagnostics": ("Pause", "Settings", "Diagnostics"),
    "calibrate": ("Pause", "Settings", "Set up screen"),
    "new_game": ("Pause", "New game"),
    "custom": ("Pause", "New game", "Custom"),
    "confirm": ("Restart",),
}


class Walker(Player):
    def boot(self, config=""):
        self.simulator.set_config(config)
        self.simulator.power_on()
        self.simulator.run(BOOT_MS)

    def unplug_touch(self):
        self.simulator.set("touch", "dead", "zeros")
        self.wait(1500)
        self.simulator.expect("screen", "no_touch")
        self.simulator.set("touch", "dead", None)
        self.wait(1500 + NEW_SCREEN_MS)

    def restart_in_every_way(self):
        self.wait(2000)
        self.boot(BAD_LINE)
        self.tap(160, 120)
        self.boot()
        self.unplug_touch()


def walk_the_starts(walker):
    walker.boot(BAD_LINE)
    walker.unplug_touch()
    walker.simulator.set("touch", "dead", "zeros")
    walker.boot()
    walker.simulator.set("touch", "dead", None)
    walker.restart_in_every_way()
    walker.calibrate()
    walker.restart_in_every_way()


def walk_the_menus(walker):
    walker.dig_centre()
    walker.new_game("Beginner")  # which leaves a game in the history
    walker.dig_centre()
    for name, labels in WAYS_IN.items():
        walker.press(*labels)
        walker.simulator.expect("screen", name)
        walker.unplug_touch()
        walker.press("Resume")
    back = "Back"
    walker.press(*WAYS_IN["calibrate"], "Cancel", "Resume")
    walker.press(*WAYS_IN["review"], back, back, back, "Resume")
    walker.press(*WAYS_IN["review"], "Play on", "Keep playing")
    walker.press("Odds", "Keep playing")
    walker.press("Hint", "Show a hint", "Pause", "Records", back, "How to play", back, "Settings")
    walker.press("Diagnostics", back, "Reset", "Keep them", back, "Resume")
    walker.press("Pause", "New game", "Custom", back, "Custom", "Start", "Keep playing")


def walk_the_end(walker):
    walker.dig(walker.cells(CLOSED, mine=True)[0])
    walker.restart_in_every_way()
    walker.press("Review", "Back", "Review", "Review the moves", "Play on")
    walker.dig(walker.cells(CLOSED, mine=True)[0])
    walker.press("Menu", "Back to the board", "Menu", "New game", "Back")
    walker.press("Menu", "Settings", "Set up screen")
    walker.calibrate()
    walker.press("New game", "Restart", "Back", "Restart", "Custom", "Start")


def walk_the_dealing(walker):
    walker.boot("NO_GUESS=1 COL=30 ROW=16 MINE_COUNT=300")
    walker.dig_centre()
    walker.simulator.expect("screen", "dealing")
    walker.unplug_touch()
    walker.dig_centre()
    walker.simulator.run_until(lambda: b"Search again" in walker.texts(), 60_000, 100)
    walker.wait(NEW_SCREEN_MS)
    walker.press("Play one that may need a guess")
    walker.wait(2000)
    walker.boot("NO_GUESS=1 COL=9 ROW=9 MINE_COUNT=69 SEED=149")  # slow, and won at the first dig
    walker.press("Pause", "New game", "Custom", "Start", "Abandon")
    walker.dig_centre()
    walker.wait(1500)
    walker.press("Review", "Review the moves", "Play on")
    walker.press("Menu", "New game", "Beginner")
    walker.dig_centre()
    walker.wait(1000)
    walker.press("Pause", "History")
    walker.press(next(name for name in walker.buttons() if "Custom 9x9" in name))
    walker.press("Review the moves", "Play on", "Abandon")


@pytest.fixture(scope="module")
def walked():
    with recording("pico-restouch", seed=2) as recorder:
        walker = Walker(recorder)
        for walk in (walk_the_starts, walk_the_menus, walk_the_end, walk_the_dealing):
            walk(walker)
    return set(recorder.referee.transitions)


def test_every_transition_is_made(walked):
    assert walked == TRANSITIONS


def test_every_screen_leads_back_to_the_game_with_no_fault_and_no_restart(walked):
    by_touch = {(old, new) for old, new in walked if old and new != "no_touch"}
    home = {"game"}
    for _ in SCREENS:
        home |= {old for old, new in by_touch if new in home}
    assert home == SCREENS - {"crash"}
