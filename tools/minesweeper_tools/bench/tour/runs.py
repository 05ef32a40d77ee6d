"""Takes the tour on each kind of board, with the files that the build ships."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock

from minesweeper_tools.bench.tour import route, saves
from minesweeper_tools.bench.tour.tourist import Board, Refused, TourError, Tourist
from minesweeper_tools.build import board_code
from minesweeper_tools.build.bundle import build
from minesweeper_tools.emulator import EmulatedPico, EmulatorError
from minesweeper_tools.emulator.bridge import WEIGH_THE_BARE_BOARD, compiled
from minesweeper_tools.emulator.esp32 import EmulatedEsp32, flash_with

KB = 1024
LAPS = 3
ESP32_BALLAST = 16 * KB
PICO_W_HEAP = 181 * KB

_PROBE = Path(__file__).parents[1] / "on_board" / "probe.py"
_BUILDING = Lock()  # runs go in threads, and the build can serve only one at a time

# Each boot.py ends by printing how much heap the tour's own code has taken.
_BOOT = """
import probe
watch = probe.Probe({plain_laps})
{attach}
gc.collect()
tour_bytes = gc.mem_alloc() - bare_bytes
print("# the tour takes", tour_bytes)
ballast = [bytes(1024) for _ in range(({ballast}) // 1028)]
last_ballast = bytes(max(0, {ballast}) % 1028)
"""
# Wi-Fi's memory lies before a Pico W's heap, so that end is taken away. The last few KB are taken
# as ballast, less what the tour's own code turns out to need.
_PICO_BALLAST = 8 * KB
_SMALLER_HEAP = """
import gc
wifi = bytearray(gc.mem_free() + gc.mem_alloc() - {size})
"""
ATTACH_BY_THE_BRIDGE = "stand_ins.clock.on_pause = watch.attach"


@dataclass
class Outcome:
    """least_free: after a collection, by screen, with the tour's own `tour_bytes` added back."""

    failure: str = ""
    legs: int = 0  # that were walked to their end
    refusals: list[str] = field(default_factory=list)
    least_free: dict[str, int] = field(default_factory=dict)
    tour_bytes: int = 0

    @property
    def spare(self) -> int:
        return min(self.least_free.values(), default=0)


def tour_files(boot: str, config: str = "") -> dict[str, bytes]:
    probe = compiled("probe", board_code.script(_PROBE.read_text("utf-8")))
    return {"boot.py": boot.encode(), **probe, **saves.files(config)}


def boot_py(attach: str, plain_laps: int, ballast: str = "0") -> str:
    """`ballast` is an expression for its bytes, which may use `tour_bytes`."""
    return _BOOT.format(plain_laps=plain_laps, attach=attach, ballast=ballast)


def on_esp32(
    qemu: str, image: Path, board: str, ballast: int, bluetooth_ram: bool = True, laps: int = LAPS
) -> Outcome:
    """The tour's own code is part of the ballast. With ballast, the heap is never weighed."""
    boot = boot_py(ATTACH_BY_THE_BRIDGE, laps if ballast else laps - 1, f"{ballast} - tour_bytes")
    with _BUILDING:
        files = build(board) | tour_files(boot, f"BLUETOOTH_RAM={bluetooth_ram:d}")
    with EmulatedEsp32(qemu, board, flash_with(image.read_bytes(), {}), False, files) as esp32:
        return take_the_tour(esp32, laps, may_refuse=not bluetooth_ram)


def on_pico(board: str = "pico-restouch", heap: int = PICO_W_HEAP, laps: int = LAPS) -> Outcome:
    """The game gets a heap of this size. As on an ESP32, the tour's own code is in the ballast."""
    timer = "timer = __import__('machine').Timer(period=250, callback=watch.attach)"
    boot = _SMALLER_HEAP.format(size=heap + _PICO_BALLAST) + WEIGH_THE_BARE_BOARD
    boot += boot_py(timer, laps - 1, f"{_PICO_BALLAST} - tour_bytes")
    pico = EmulatedPico(board, build(board) | tour_files(boot))
    pico.power_on()
    return take_the_tour(pico, laps)


def take_the_tour(board: Board, laps: int = LAPS, may_refuse: bool = False) -> Outcome:
    """With `may_refuse`, play and hints must work, and any other leg may end in a refusal."""
    outcome, tourist, where = Outcome(), None, "at power-on"
    try:
        tourist = Tourist(board)
        tourist.takes_estimates = may_refuse
        route.power_on(tourist)
        for lap in range(1, laps + 1):
            tourist.visits.clear()
            for leg in route.LEGS:
                where = f"in lap {lap}, {leg.__name__}"
                try:
                    leg(tourist)
                    outcome.legs += 1
                except Refused as refusal:
                    if not may_refuse or leg is route.play_with_hints:
                        raise
                    outcome.refusals.append(f"{where}: {refusal}")
                    route.carry_on_after_a_refusal(tourist)
            missed = route.IN_EVERY_LAP - set(tourist.visits)
            if missed and not outcome.refusals:
                raise TourError(f"the tour never reached {', '.join(sorted(missed))}")
    except (TourError, EmulatorError) as error:
        trail = f", after {' > '.join(tourist.trail[-4:])}" if tourist else ""
        outcome.failure = f"{where}{trail}: " + re.sub(r"(?m)^@ .*\n", "", str(error))
    if taken := re.search(rb"the tour takes (\d+)", board.received):
        outcome.tour_bytes = int(taken[1])
    for screen, free in tourist.least_free.items() if tourist else ():
        outcome.least_free[screen] = free + outcome.tour_bytes
    return outcome
