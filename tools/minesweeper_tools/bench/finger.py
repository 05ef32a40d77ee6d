"""What needs a finger: the shipped files on the emulated Pico, timed from outside the chip."""

from minesweeper.core.cells import CLOSED, NEIGHBOURS
from minesweeper.ui.layout import Area
from minesweeper_sim.player import Player, Point, Stroke, perform, repeatable_deals
from minesweeper_sim.simulator import Simulator
from minesweeper_tools.bench.scripts import Readings
from minesweeper_tools.build import board_code
from minesweeper_tools.build.bundle import build, compile_module
from minesweeper_tools.emulator import EmulatedPico

DRAG_PIXELS = 240 * 240 + 1000  # the small map's frame moves too, which is under 1,000 pixels

_CELL = 24
_LOUPE_GONE_MS = 36  # after a lift, and just before the tap is recognised
_QUIET_US = 4000
_LOADING_MS = 2200  # for what the firmware loads after its first picture
# It answers to any name, since the build has shortened that of `DmaLink`.
_NO_DMA = """
from minesweeper.hw.link import BlockingLink
def __getattr__(name):
    return lambda spi, chip, unit: BlockingLink(spi)
"""
# Ctrl-C is made to leave the hardware running, so that the loop can be entered again with a count.
# Each count is the least of three, since one taken in a call includes that call's borrowed frames.
_START = """
from minesweeper.app import loading
loading.load_for_good()
from minesweeper.app import start
from minesweeper.hw.hardware import Hardware
Hardware.close = lambda board: None
start.run()
"""
_RESUME_AND_COUNT = """
import gc, machine
from minesweeper.app import start
gc.collect()
readings = [0, 0]
def reader(at):
    def read_heap(timer):
        readings[at] = min(readings[at] or 999_999, gc.mem_alloc())
    return read_heap
timers = [
    machine.Timer(mode=machine.Timer.ONE_SHOT, period=ms + delay, callback=reader(at))
    for at, ms in enumerate((30, {ms})) for delay in (0, 7, 14)
]
start.app.run()
"""
_REPORT = """
from minesweeper.app import start
game = start.app.shell.session.game
print(*readings, game.opened, game.flags)
"""


def expert_under_way(board: str) -> Player:
    """A simulated board whose saves hold an expert game, some way in, with the help seen."""
    player = Player(Simulator(board, patches=repeatable_deals("bench"))).start()
    player.new_game("Expert")
    player.dig_centre()
    player.mark(player.nearest(player.cells(CLOSED, mine=True))[0])
    player.drag((100, 100), (121, 111))
    player.wait(2000)
    return player


def lone_cells(player: Player) -> list[Point]:
    """Where there are closed cells in view that open alone."""
    game = player.game
    return [
        player.point_of(cell)
        for cell in player.nearest(player.cells(CLOSED, mine=False))
        if player.viewport.shows(cell) and any(game.is_mine(cell + step) for step in NEIGHBOURS)
    ]


def files_with_saves(player: Player, board: str) -> dict[str, bytes]:
    saves = {path: data for path, data in player.simulator.flash.files.items() if "/saves/" in path}
    return build(board) | saves


def switched_on(board: str, files: dict[str, bytes]) -> EmulatedPico:
    pico = EmulatedPico(board, files)
    pico.power_on()
    return pico


def timings(board: str) -> Readings:
    player = expert_under_way(board)
    pico = switched_on(board, files_with_saves(player, board))
    if not pico.run_until(lambda: pico.panel.showing and pico.panel.brightness > 0, 3000):
        raise RuntimeError("the panel stayed dark:\n" + pico.serial)
    readings: Readings = {"boot_us": pico.now_us}
    pico.run(_LOADING_MS)

    awake, started = pico.awake_us, pico.now_us
    pico.run(2000)
    readings["awake_percent"] = 100 * (pico.awake_us - awake) / (pico.now_us - started)

    # Each tap is shifted against the poll, and the worst one counts. The timer's digits are
    # kept out of it by starting just after they change.
    presses, loupes, lifts = [], [], []
    for number, point in enumerate(lone_cells(player)[:12]):
        if number % 2 == 0:
            pico.run(40)  # or the last dig's dot on the map could be taken for them
            _wait_for_pixels(pico, 1100)
        pico.run(170 + number * 0.27)
        pico.touch.press(*point)
        started = pico.now_us
        presses.append(_time_to_draw(pico, _around(point, _CELL), 16))
        pico.run(44 + number * 0.3)
        loupes.append(pico.panel.last_pixel_us - started)
        pico.touch.release()
        lifts.append(_time_to_draw(pico, _around(point, _CELL), 65))
    readings["press_us"] = max(presses)
    readings["loupe_us"] = max(loupes)
    readings["lift_us"] = max(lifts)
    readings["frames_a_second"] = frames_a_second(pico)
    return readings


def openings(board: str) -> Readings:
    """The worst of a few first digs on two levels. Not even a debug log may delay a first frame."""
    opened = [
        _frames_of_opening(board, level, f"SEED={seed}")
        for level in ("Beginner", "Expert")
        for seed in range(3)
    ]
    logged = _frames_of_opening(board, "Expert", "SEED=0 DEBUG=1")
    return {
        "first_us": max(frames[0] for frames in (*opened, logged)),
        "whole_us": max(frames[-1] - frames[0] for frames in opened),
        "frames_a_second": min(1e6 * (len(each) - 1) / (each[-1] - each[0]) for each in opened),
    }


def _frames_of_opening(board: str, level: str, config: str) -> list[int]:
    """The times from the finger's lift to the end of each frame of the motion."""
    player = expert_under_way(board)
    player.new_game(level)
    player.wait(2000)
    pico = switched_on(board, files_with_saves(player, board) | {"config.txt": config.encode()})
    pico.run(1000 + _LOADING_MS)
    perform(pico, [Stroke((player.point_of(player.nearest(player.cells())[0]),), 70, 0)])
    lifted_us = pico.now_us
    pico.run(_LOUPE_GONE_MS)
    return [end - lifted_us for end in _frame_ends(pico, 500)]


def _frame_ends(pico: EmulatedPico, ms: float) -> list[int]:
    """A frame has ended when no pixel follows for a while."""
    ends: list[int] = []
    until_us, seen_us = pico.now_us + 1000 * ms, pico.panel.last_pixel_us
    while pico.now_us < until_us:
        pico.run(0.5)
        last_us = pico.panel.last_pixel_us
        if last_us != seen_us and pico.now_us - last_us > _QUIET_US:
            ends.append(last_us)
            seen_us = last_us
    return ends


def blocking_drag(board: str) -> Readings:
    """A drag with the ESP32's blocking writes in place of DMA, so computing and wire time add."""
    files = files_with_saves(expert_under_way(board), board)
    files["minesweeper/hw/dma.mpy"] = compile_module(
        "dma.py", board_code.script(_NO_DMA).encode(), "rp2040"
    )
    pico = switched_on(board, files)
    pico.run(1000 + _LOADING_MS)
    return {"frame_us": 1e6 / frames_a_second(pico)}


def allocation(board: str) -> Readings:
    """Strokes come less than a second apart, and the idling first, so no save falls due."""
    player = expert_under_way(board)
    files = files_with_saves(player, board)
    del files["main.py"]
    pico = switched_on(board, files)
    pico.exec("pass")
    pico.type(board_code.script(_START).encode() + b"\x04")
    pico.run(800 + _LOADING_MS)  # any longer, and the clock would be saved during the count

    player.strokes.clear()
    player.wait(1200)
    for point in lone_cells(player)[:2]:
        player.tap(*point)
    mines = player.nearest(player.cells(CLOSED, mine=True))
    player.mark(mines[0])
    player.press("Flag")
    player.dig(mines[1])
    player.press("Dig", "Jump")
    player.drag((150, 120), (91, 95))
    total_ms = sum(stroke.down_ms + stroke.rest_ms for stroke in player.strokes)

    pico.exec("pass")
    code = board_code.script(_RESUME_AND_COUNT.format(ms=int(total_ms) + 100))
    pico.type(code.encode() + b"\x04")
    perform(pico, [Stroke((), 0, 100), *player.strokes, Stroke((), 0, 200)])
    before, after, *position = map(int, pico.exec(board_code.script(_REPORT)).split())
    if not before or not after or position != [player.game.opened, player.game.flags]:
        raise RuntimeError("the strokes did not make the same moves on the emulated Pico")
    return {"allocated_bytes": after - before}


def _wait_for_pixels(pico: EmulatedPico, ms: float) -> None:
    before = pico.panel.bytes
    pico.run_until(lambda: pico.panel.bytes != before, ms)


def _around(point: Point, side: int) -> Area:
    return Area(int(point[0]) - side // 2, int(point[1]) - side // 2, side, side)


def _time_to_draw(pico: EmulatedPico, area: Area, ms: float) -> int:
    """Runs for `ms`, and gives the time from now to the last change in this part of the panel."""
    panel = pico.panel

    def look() -> list[bytes]:
        picture = panel.picture()
        starts = (3 * (panel.width * (area.y + row) + area.x) for row in range(area.height))
        return [picture[start : start + 3 * area.width] for start in starts]

    started = changed = pico.now_us
    seen = look()
    while pico.now_us < started + 1000 * ms:
        sent = panel.pixels
        pico.run(0.1)
        if panel.pixels != sent and look() != seen:
            seen, changed = look(), panel.last_pixel_us
    if changed == started:
        raise RuntimeError("the touch drew nothing")
    return changed - started


def frames_a_second(device: EmulatedPico | Simulator) -> float:
    """Whole board areas sent in one second, while a finger moves a pixel every 5 ms."""
    device.run(200)
    for step in range(-20, 200):
        if step == 0:
            pixels = device.panel.pixels
        device.touch.press(210 - step, 100 + step // 8)
        device.run(5)
    device.touch.release()
    return (device.panel.pixels - pixels) / DRAG_PIXELS
