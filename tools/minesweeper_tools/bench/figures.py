"""Takes the measurements, and sets each beside its limit."""

import multiprocessing
import signal
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial

from minesweeper_tools.bench import counts, esp32, finger
from minesweeper_tools.bench.positions import ENDGAME, TANGLE
from minesweeper_tools.bench.scripts import Readings, run_script
from minesweeper_tools.bench.tour import route, runs

FAST_BOARD = "pico-restouch"
_SLOW_BOARD = "pico-ili9341"
_ESP32_BOARDS = ("esp32-cyd", "esp32-ili9341")
_FRAME_BITS = 320 * 240 * 16
_KB = 1024
_LEGS = runs.LAPS * len(route.LEGS)


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    limit: float | None = None
    baseline: float | None = None  # the same work, written the usual way
    at_least: bool = False

    @property
    def holds(self) -> bool:
        if self.limit is None:
            return True
        return self.value >= self.limit if self.at_least else self.value <= self.limit


def on_a_board(board: str, port: str) -> list[Figure]:
    """What needs no finger."""
    return _script_figures({name: job() for name, job in _script_jobs(board, port).items()})


def on_the_emulator() -> list[Figure]:
    jobs: dict[str, Callable[[], Readings]] = {
        "tour": _tour_in_a_pico_w,  # the longest job starts first
        **_script_jobs(FAST_BOARD, None),
        "finger": partial(finger.timings, FAST_BOARD),
        "blocking": partial(finger.blocking_drag, FAST_BOARD),
        "allocation": partial(finger.allocation, FAST_BOARD),
        "opening": partial(finger.openings, FAST_BOARD),
        "slow": partial(run_script, "speed", "main()", _SLOW_BOARD, None),
    }
    readings = in_parallel(jobs)
    timed, opening, tour = readings["finger"], readings["opening"], readings["tour"]
    sent = counts.traffic(FAST_BOARD)
    flash = max(counts.flash_bytes(board)["flash_bytes"] for board in (FAST_BOARD, *_ESP32_BOARDS))
    figures = _script_figures(readings)
    figures.insert(2, Figure(f"The same on {_SLOW_BOARD}", _over_wire(readings["slow"]), "x", 1.10))
    figures += [
        Figure("Finger down to pressed cell drawn", timed["press_us"] / 1000, "ms", 10),
        Figure("The same, to the loupe", timed["loupe_us"] / 1000, "ms", 16),
        Figure("Finger lift to last pixel, one cell", timed["lift_us"] / 1000, "ms", 48),
        Figure("Finger lift to an opening's first frame", opening["first_us"] / 1000, "ms", 70),
        Figure("An opening, first frame to last", opening["whole_us"] / 1000, "ms", 200),
        Figure("The same, frame rate", opening["frames_a_second"], "fps", 30, at_least=True),
        Figure("Dragging an expert board", timed["frames_a_second"], "fps", 52, at_least=True),
        Figure("Power-on to a resumed expert game", timed["boot_us"] / 1000, "ms", 1000),
        Figure("CPU awake with no finger down", timed["awake_percent"], "%", 5),
        Figure("Heap allocated in play", readings["allocation"]["allocated_bytes"], "B", 0),
        Figure("Sent for one cell, over its pixels", sent["cell_bytes_over_pixels"], "x", 1.05),
        Figure("Sent to show and hide a press", sent["press_bytes"], "B"),
        Figure("Sent while nothing changes", sent["idle_bytes"], "B", 0),
        Figure("Legs of the tour, in a Pico W's heap", tour["legs"], "", _LEGS, at_least=True),
        Figure("Viper code, built for the ESP32", counts.viper_bytes() / _KB, "KB", 24),
        Figure("Files on flash, largest build", flash / _KB, "KB", 256),
    ]
    computing_us = readings["blocking"]["frame_us"] - sent["drag_wait_us"]
    unhidden_us = 1e6 / timed["frames_a_second"] - sent["drag_wait_us"]
    for board in _ESP32_BOARDS:
        sent = counts.traffic(board)
        rate = esp32.drag_rate(sent["drag_wait_us"], unhidden_us, esp32.strips_a_frame(board))
        blocking = esp32.drag_rate(sent["drag_wait_us"], computing_us)
        aim = 31 if board == "esp32-cyd" else None
        figures += [
            Figure(f"{board}: SPI transactions, one cell", sent["cell_transactions"], ""),
            Figure(f"{board}: SPI transactions, full frame", sent["frame_transactions"], ""),
            Figure(f"{board}: dragging, an estimate", rate, "fps", aim, at_least=True),
            Figure(f"{board}: the same with PANEL_THREAD=0", blocking, "fps"),
        ]
    return figures


def in_parallel(jobs: dict[str, Callable[[], Readings]]) -> dict[str, Readings]:
    ignore_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_IGN)
    with ProcessPoolExecutor(initializer=ignore_ctrl_c) as pool:
        try:
            futures = {name: pool.submit(job) for name, job in jobs.items()}
            return {name: future.result() for name, future in futures.items()}
        except BaseException:  # such as Ctrl-C. Left alone, the pool would finish every job first
            for worker in multiprocessing.active_children():
                worker.terminate()
            raise


def _tour_in_a_pico_w() -> Readings:
    outcome = runs.on_pico(FAST_BOARD)
    if outcome.failure:
        print(f"In a Pico W's heap, the tour stopped {outcome.failure}", file=sys.stderr)
    return {"legs": outcome.legs}


def _script_jobs(board: str, port: str | None) -> dict[str, Callable[[], Readings]]:
    calls = {"solver": "main()", "heap": "main()", "baseline": "main()"}
    calls["speed"] = f"main({TANGLE!r})"
    jobs = {name: partial(run_script, name, call, board, port) for name, call in calls.items()}
    weigh = f"memory({ENDGAME!r}, {TANGLE!r})"
    return {**jobs, "working": partial(run_script, "solver", weigh, board, port)}


def _script_figures(readings: dict[str, Readings]) -> list[Figure]:
    speed, plain, heap, solver, working = (
        readings[name] for name in ("speed", "baseline", "heap", "solver", "working")
    )

    def timed(name: str, key: str, limit: float) -> Figure:
        return Figure(name, speed[key] / 1000, "ms", limit, plain[key] / 1000)

    def wait(name: str, key: str, limit: float | None = None) -> Figure:
        return Figure(name, speed[key] / 1000, "ms", limit)

    per_cell = (speed["flood_30x30_us"] / 900) / (speed["flood_9x9_us"] / 81)
    plain_repaint = _over_wire(speed | plain)
    return [
        Figure("Full repaint, over wire time", _over_wire(speed), "x", 1.13, plain_repaint),
        Figure("The same, without the overview", _over_wire(speed, "playing_repaint_us"), "x"),
        timed("Recognised tap to last pixel, one cell", "tap_us", 2.2),
        timed("Recognised first dig on expert", "first_dig_us", 35),
        timed("Flood of an empty 16x16 board", "flood_16x16_us", 2.2),
        timed("Flood of an empty 30x16 board", "flood_30x16_us", 4),
        Figure("Flood time a cell, 30x30 over 9x9", per_cell, "x", 1),
        Figure("No-guess expert deal, median of 100", solver["deal_median_ms"], "ms", 80),
        Figure("No-guess expert deal, slowest", solver["deal_max_ms"], "ms", 300),
        Figure("Odds when stuck on expert, median of 100", solver["odds_median_ms"], "ms", 100),
        Figure("The same, 99th percentile", solver["odds_p99_ms"], "ms", 500),
        Figure("The same, longest slice", solver["odds_slice_max_ms"], "ms"),
        Figure("The same, most heap held, of 10", working["odds_bytes"] / _KB, "KB", 6),
        wait("An easy hint, from button to last pixel", "hint_us", 50),
        wait("The hardest hint, likewise", "hardest_hint_us", 900),
        wait("The same, longest slice", "hint_slice_us"),
        Figure("The same, most heap held", working["tangle_bytes"] / _KB, "KB"),
        wait("Losing tap to the mines shown", "mines_us", 50),
        wait("The same, to the result's keys", "result_us"),
        wait("Pause, to the last pixel", "pause_us", 60),
        wait("Resume, to the last pixel", "resume_us", 60),
        Figure("Free heap once the game has started", heap["free_bytes"] / _KB, "KB"),
        Figure("Largest block", heap["largest_block_bytes"] / _KB, "KB", 32),
        Figure("Rules alone, with an expert game", heap["rules_bytes"] / _KB, "KB", 32),
    ]


def _over_wire(readings: Readings, key: str = "repaint_us") -> float:
    return readings[key] / (_FRAME_BITS * 1e6 / readings["hertz"])
