"""Every change of screen that the firmware can make. "" is the power being switched on."""

import re

from minesweeper_sim.fakes.interpreter import PACKAGE

SCREENS = {
    name
    for path in (PACKAGE / "ui").rglob("*.py")
    for name in re.findall(r'\bname = "([a-z_]+)"', path.read_text("utf-8"))
}

_LEADS_TO = {
    "": "calibrate game result problems no_touch",
    "problems": "calibrate game result",
    "no_touch": "calibrate game result menu",
    "calibrate": "game result menu",
    "game": "result dealing menu new_game confirm",
    "result": "game menu figures",
    "dealing": "game result",
    "menu": "game result new_game records history settings help",
    "new_game": "game result custom confirm",
    "custom": "game new_game confirm",
    "confirm": "game result settings",
    "records": "menu",
    "history": "menu figures",
    "figures": "history result review",
    "review": "figures game result confirm",  # Play on, in a game that its first dig won
    "help": "menu",
    "settings": "menu calibrate diagnostics confirm",
    "diagnostics": "settings",
}
TRANSITIONS = {(old, new) for old, news in _LEADS_TO.items() for new in news.split()}
# The touch chip can fall silent at any time. The crash screen is left out: it ends the program.
TRANSITIONS |= {(old, "no_touch") for old in SCREENS - {"no_touch", "crash"}}
