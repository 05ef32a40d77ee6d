"""`make esp32`: the tour on each stock ESP32 image under QEMU. It exits with 1 if a run fails."""

import os
import shutil
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from minesweeper_host.errors import UserError
from minesweeper_tools.bench.tour import runs

BOARDS = ("esp32-cyd", "esp32-3248s035r")  # 320x240 and 480x320


class Run(NamedTuple):
    image: Path
    board: str
    ballast_kb: int
    bluetooth_ram: bool


def main(words: list[str]) -> int:
    parser = ArgumentParser(prog="make esp32", description=__doc__)
    parser.add_argument("--qemu", default="", help="a qemu-system-xtensa with the esp32 machine")
    parser.add_argument("--images", default="", help="a folder of stock images, or one of them")
    parser.add_argument("--board", help="only this profile")
    parser.add_argument("--laps", type=int, default=runs.LAPS)
    parser.add_argument("--ballast", type=int, nargs="+", metavar="KB", help="only these runs")
    parser.add_argument("--screens", action="store_true", help="give each screen's spare heap")
    arguments = parser.parse_args(words)
    try:
        return _take_all(arguments)
    except UserError as error:
        print(f"{error}\ndocs/testing.md says where to get what is needed.", file=sys.stderr)
        return 2


def planned_runs(images: list[Path], board: str | None, ballasts_kb: list[int] | None) -> list[Run]:
    rows = [(0, True), (runs.ESP32_BALLAST // runs.KB, True), (0, False)]
    if ballasts_kb:
        rows = [(ballast, True) for ballast in ballasts_kb]
    boards = [board] if board else BOARDS
    return [Run(image, board, *row) for image in images for board in boards for row in rows]


def _take_all(arguments: Namespace) -> int:
    images = _stock_images(arguments.images)
    if missing := _qemu_problem(arguments.qemu) + (
        [] if images else [_no_images(arguments.images)]
    ):
        raise UserError("\n".join(missing))
    plan = planned_runs(images, arguments.board, arguments.ballast)

    def take(run: Run) -> runs.Outcome:
        image, board, ballast_kb, bluetooth_ram = run
        ballast = ballast_kb * runs.KB
        return runs.on_esp32(arguments.qemu, image, board, ballast, bluetooth_ram, arguments.laps)

    print(f"{'Image':36}{'Profile':17}{'Run':19}{'Spare heap':>11}  Result", flush=True)
    failures = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for run, outcome in zip(plan, pool.map(take, plan), strict=True):
            failures += bool(outcome.failure)
            print(_row(run, outcome, arguments.screens), flush=True)
    print(f"{len(plan) - failures} of {len(plan)} runs passed, with {arguments.laps} laps each.")
    print(f"The tour's own code takes {outcome.tour_bytes:,} B, counted as spare or as ballast.")
    return 1 if failures else 0


def _row(run: Run, outcome: runs.Outcome, by_screen: bool) -> str:
    kind = f"{run.ballast_kb} KB of ballast" if run.ballast_kb else "as it is"
    kind = kind if run.bluetooth_ram else "BLUETOOTH_RAM=0"
    spare = "" if run.ballast_kb or outcome.failure else f"{outcome.spare:,} B"
    result = "FAILED " + outcome.failure if outcome.failure else "passed"
    lines = [f"{run.image.stem:36}{run.board:17}{kind:19}{spare:>11}  {result}"]
    lines += [f"    refused {refusal}" for refusal in outcome.refusals]
    if by_screen and not run.ballast_kb:
        lines += [f"    {free:7,} B on {screen}" for screen, free in outcome.least_free.items()]
    return "\n".join(lines)


def _qemu_problem(qemu: str) -> list[str]:
    if not qemu:
        return ["A QEMU with the esp32 machine is missing. Name it: QEMU=path/qemu-system-xtensa"]
    if not shutil.which(qemu):
        return [f"QEMU={qemu} is not a program."]
    machines = subprocess.run([qemu, "-M", "help"], capture_output=True, stdin=subprocess.DEVNULL)
    if b"\nesp32 " not in machines.stdout:
        return [f"{qemu} has no esp32 machine. Espressif's build of QEMU has."]
    return []


def _stock_images(name: str) -> list[Path]:
    path = Path(name).expanduser()
    return [path] if path.is_file() else sorted(path.glob("ESP32_GENERIC-*.bin")) if name else []


def _no_images(name: str) -> str:
    if name:
        return f"IMAGES={name} holds no ESP32_GENERIC-*.bin."
    return "MicroPython's ESP32_GENERIC images are missing. Name their folder: IMAGES=path"


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
