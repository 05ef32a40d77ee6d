"""Visits every screen by touch. The tests compare what it sees, and the docs show it."""

from collections.abc import Iterator

from minesweeper.core.cells import CLOSED
from minesweeper.gfx import icons
from minesweeper_sim.player import BOOT_MS, NEW_SCREEN_MS, Player
from minesweeper_sim.simulator import Simulator

MAP = (280, 136)  # the button that has no label
BOARD = "esp32-cyd"  # it has a speaker, so every setting shows


def tour(dark: bool) -> Iterator[tuple[str, Player]]:
    """Yields a name for each sight, while it is on the screen."""
    simulator = Simulator(BOARD, config="SEED=tour")
    player = Player(simulator).start()
    if dark:
        player.press(icons.PAUSE, "Settings", "Theme", icons.BACK, "Back to the board")
    for part in (_beginner, _expert, _menus, _dealing, _faults):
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
    player.simulator.touch.press(*player.point_of(mines[5]))
    player.simulator.run(450)
    yield "hold"
    player.simulator.touch.release()
    player.wait(300)
    player.press(icons.PAUSE)
    yield "paused"
    player.press("Resume")
    player.mark(mines[-1])
    player.dig_safe_cells()
    yield "won"


def _expert(player: Player) -> Iterator[str]:
    player.new_game("Expert")
    player.dig_centre()
    player.dig_safe_cells(leave=290)
    player.drag((60, 100), (111, 121))
    player.press(icons.FLAG)
    for cell in player.nearest(player.cells(CLOSED, mine=True))[:12]:
        player.dig(cell)
    yield "expert"
    player.press(icons.SPADE)
    player.tap(*MAP)
    yield "overview"
    player.tap(120, 110)
    player.wait(NEW_SCREEN_MS)
    player.press(icons.ZOOM_IN)
    yield "large-cells"
    player.press(icons.ZOOM_OUT, icons.BULB)
    yield "hint"
    player.press(icons.NEW, "Beginner")
    yield "abandon"
    player.press("Keep playing")
    player.mark(player.nearest(player.cells(CLOSED, mine=False))[1])
    player.dig(player.nearest(player.cells(CLOSED, mine=True))[0])
    player.wait(2000)
    yield "lost"


def _menus(player: Player) -> Iterator[str]:
    player.press(icons.MENU, "Records")
    yield "records"
    player.press(icons.BACK, "How to play")
    yield "help"
    player.press(icons.BACK, "Settings")
    yield "settings"
    player.press("Diagnostics")
    player.stroke(((110, 70),), 300)
    yield "diagnostics"
    player.press(icons.BACK, "Reset")
    yield "reset"
    player.press("Keep them", "Set up screen")
    yield "set-up"
    player.calibrate()
    player.press(icons.MENU, "Settings", "Digits", icons.BACK, "Back to the board", "Take back")
    yield "colour-blind"
    player.press(icons.NEW, "Boards that need no guess")
    yield "new-game"
    player.press("Custom")
    player.drag((100, 172), (190, 172))
    yield "custom"


def _dealing(player: Player) -> Iterator[str]:
    """With two cells in three mined, the dealer runs out of budget."""
    player.press("Start", "Abandon")
    player.simulator.touch.tap(120, 110, 60)
    player.simulator.run_until(lambda: player.screen == "dealing", 1000)
    player.simulator.run_until(lambda: player.shell.screen.argument, 100)
    dealer = player.shell.screen.argument[0]
    player.simulator.run_until(lambda: dealer.progress >= 40, 1000)
    yield "dealing"
    player.wait(NEW_SCREEN_MS + 1000)
    yield "gave-up"
    player.press(icons.BACK)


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
    player.shell.open("crash", 'File "art", line 1, in use_tiles\nOSError: [Errno 2] ENOENT')
    player.wait(100)
    yield "crash"
