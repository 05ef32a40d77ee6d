"""Visits every screen by touch. The tests compare what it sees, and the docs show it."""

from array import array
from collections.abc import Iterator
from typing import Any

from minesweeper.core.cells import CLOSED
from minesweeper_sim.fakes.interpreter import Patches
from minesweeper_sim.player import BOOT_MS, NEW_SCREEN_MS, Player, middle_of, repeatable_deals
from minesweeper_sim.simulator import Simulator

BOARD = "esp32-cyd"  # it has a speaker, so every setting shows
_CELEBRATION_MS = 7000


def tour(
    *settings: str, board: str = BOARD, patches: Patches | None = None, **options: Any
) -> Iterator[tuple[str, Player]]:
    """Switches the named settings, then yields a name for each sight while it is on the screen."""
    patches = {**repeatable_deals("tour"), **(patches or {})}
    player = Player(Simulator(board, patches=patches, **options))
    player.start()
    if settings:
        player.press("Pause", "Settings", *settings, "Back", "Back to the board")
    for part in (_beginner, _expert, _past_games, _menus, _dealing, _faults):
        for name in part(player):
            yield name, player


def _beginner(player: Player) -> Iterator[str]:
    yield "first-run"
    player.dig_centre()
    player.dig_safe_cells(leave=16)
    mines = player.cells(CLOSED, mine=True)
    for cell in (mines[0], mines[1], mines[2], mines[-1], mines[-1]):
        player.mark(cell)
    yield "game"
    player.simulator.touch.press(*player.on_glass(player.point_of(mines[5])))
    player.simulator.run(450)
    yield "hold"
    player.simulator.touch.release()
    player.wait(300)
    player.press("Pause")
    yield "paused"
    player.press("Resume")
    player.mark(mines[-1])
    player.dig_safe_cells()
    player.wait(_CELEBRATION_MS)
    yield "won"


def _expert(player: Player) -> Iterator[str]:
    player.new_game("Expert")
    player.dig_centre()
    player.dig_safe_cells(leave=290)
    player.drag((60, 100), (111, 121))
    player.press("Flag")
    for cell in player.nearest(player.cells(CLOSED, mine=True))[:12]:
        player.dig(cell)
    yield "expert"
    player.press("Dig")
    player.press("Map")
    yield "overview"
    player.tap(*middle_of(player.shell.stage.layout.board))
    player.wait(NEW_SCREEN_MS)
    player.press("Zoom")
    yield "large-cells"
    player.press("Zoom")
    player.simulator.touch.press(*player.on_glass(player.point_of(_a_chord(player))))
    player.simulator.run(150)
    yield "small-cells"
    player.simulator.touch.release()
    player.wait(300)
    player.press("Zoom", "Zoom", "Hint")
    yield "first-hint"
    player.press("Show a hint")
    yield "hint"
    player.press("Pause", "New game", "Beginner")
    yield "abandon"
    player.press("Keep playing")
    for cell in player.session.adviser.advice.cells:  # doing what the hint says clears it
        player.dig(cell)
    player.press("Odds")
    player.wait(5000)
    yield "odds"
    player.mark(player.nearest(player.cells(CLOSED, mine=False))[1])
    player.dig(player.nearest(player.cells(CLOSED, mine=True))[0])
    player.wait(2000)
    yield "lost"


def _a_chord(player: Player) -> int:
    cells = array("H", [0] * 8)
    return max(player.nearest(player.cells()), key=lambda cell: player.game.list_chord(cells, cell))


def _past_games(player: Player) -> Iterator[str]:
    player.press("Review")
    yield "figures"
    player.press("Review the moves")
    player.wait(1000)
    yield "review"
    player.press("Back", "Back", "Menu", "History")
    yield "history"
    player.press("Back", "Records", "Beginner")
    yield "records"


def _menus(player: Player) -> Iterator[str]:
    player.press("Back", "How to play")
    yield "help"
    while not player.reads("1-2 in a row: step 2"):
        player.press("Next page")
    yield "pattern"
    player.press("Back", "Settings")
    yield "settings"
    player.press("Diagnostics")
    player.stroke(((40, 70),), 300)
    yield "diagnostics"
    player.press("Back", "Reset")
    yield "reset"
    player.press("Keep them", "Set up screen")
    yield "set-up"
    player.calibrate()
    player.press("Menu", "Settings", "Digits", "Back", "Back to the board", "Take back")
    yield "colour-blind"
    player.press("Pause", "New game", "Boards that need no guess")
    yield "new-game"
    player.press("Custom")
    mines = player.shell.screen.sliders[-1].area
    x, y = middle_of(mines)
    player.drag((x - mines.width // 4, y), (x + mines.width // 7, y))
    yield "custom"


def _dealing(player: Player) -> Iterator[str]:
    """With two cells in three mined, the dealer runs out of budget."""
    player.press("Start", "Abandon")
    player.simulator.touch.tap(*player.on_glass(player.point_of(player.nearest(player.cells())[0])))
    player.simulator.run_until(lambda: player.session.progress >= 40, 2000)
    yield "dealing"
    player.wait(NEW_SCREEN_MS + 1000)
    yield "gave-up"
    player.press("Cancel")


def _faults(player: Player) -> Iterator[str]:
    simulator = player.simulator
    simulator.touch.dead = "zeros"
    player.wait(2000)
    yield "no-touch"
    simulator.touch.dead = None
    player.wait(2000)
    simulator.flash.put("/config.txt", b"ROWS=12\nCOL=99\nPANEL_CLOCK=fast\nTOUCH_CS=15\n")
    simulator.power_on()
    simulator.run(BOOT_MS)
    yield "config-problems"
    player.tap(160, 120)
    simulator.flash.put("/config.txt", b"")
    simulator.flash.put("/saves/records", b"")
    player.start()
    yield "notice"
    # No touch leads here, and a real traceback would change with every edit.
    player.shell.stage.open("crash", 'File "art", line 1, in use_tiles\nOSError: [Errno 2] ENOENT')
    player.wait(100)
    yield "crash"
