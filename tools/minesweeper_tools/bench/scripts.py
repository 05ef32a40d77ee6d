"""Runs the scripts of on_board/ on the emulated Pico or, through a port, on a real board."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from minesweeper_host import profiles
from minesweeper_host.errors import UserError
from minesweeper_tools.build import board_code
from minesweeper_tools.build.bundle import STAMP
from minesweeper_tools.device import remote_board
from minesweeper_tools.emulator import EmulatedPico

Readings = dict[str, float]

_LONGEST_MS = 120_000
_BLOCK_BYTES = 16


def run_script(name: str, call: str, board: str, port: str | None) -> Readings:
    source = Path(__file__).with_name("on_board").joinpath(f"{name}.py").read_text("utf-8")
    with _fresh_interpreter(board, port) as execute:
        execute(board_code.script(source))
        output = execute(call)
    if "{" not in output or "}" not in output:
        raise UserError(f"the {name} benchmark gave no figures. The board said:\n{output}")
    readings: Readings = json.loads(output[output.index("{") : output.rindex("}") + 1])
    if largest := re.search(r"max blk sz: (\d+)", output):
        readings["largest_block_bytes"] = int(largest[1]) * _BLOCK_BYTES
    return readings


@contextmanager
def _fresh_interpreter(board: str, port: str | None) -> Iterator[Callable[[str], str]]:
    if port is None:
        pico = EmulatedPico(board, config="DEBUG=0")  # having one at all costs a little heap
        pico.power_on()
        pico.exec("pass")
        pico.type(b"\x04")  # as mpremote does: this soft reset does not run main.py
        pico.wait_for("raw REPL")
        yield lambda code: pico.exec(code, _LONGEST_MS)
        return
    with remote_board.connect(port, profiles.load_profile(board)["CHIP"]) as remote:
        if not remote.evaluate("'minesweeper' in __import__('os').listdir()"):
            raise UserError(f"the board has no {STAMP}: run `minesweeper flash` first")
        remote.soft_reset(as_at_power_on=True)
        remote.patience_seconds = 600
        yield remote.run
