"""`minesweeper play` in a window: sets up a simulated board, and hands it to the window."""

import argparse
import contextlib
import os
import sys
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_data_path

from minesweeper.formats import gameid
from minesweeper.formats.movelog import MOVE_NAMES
from minesweeper_host import profiles
from minesweeper_host.errors import UserError
from minesweeper_sim.fakes.flash import Flash
from minesweeper_sim.fakes.folder_flash import FolderFlash
from minesweeper_sim.player import BOOT_MS, Player
from minesweeper_sim.simulator import Simulator
from minesweeper_sim.window import window
from minesweeper_tools.commands import options
from minesweeper_tools.games.recording import recording

_USUAL_BOARD = "pico-restouch"


def play_in_window(arguments: argparse.Namespace) -> int:
    board = arguments.board or _USUAL_BOARD
    profiles.load_profile(board, arguments.config)  # unlike a board, refuse a bad line
    chosen = options.resolve(arguments)
    # A game chosen on the command line must not replace the one left from last time.
    flags = ("game", "level", "size", "mines", "seed", "no_guess", "config", "screenshot")
    if any(getattr(arguments, flag) for flag in flags):
        return _play(arguments, board, chosen, Flash(stall_ms=1))
    with contextlib.closing(FolderFlash(saves_folder(board))) as flash:
        if flash.window > 1:
            print(
                f"This is window {flash.window}. It shares the records and settings, and its game"
                f" is kept for the next time that {flash.window} windows are open.",
                file=sys.stderr,
            )
        return _play(arguments, board, chosen, flash)


def _play(
    arguments: argparse.Namespace, board: str, chosen: options.GameOptions, flash: Flash
) -> int:
    config = profiles.read_config(arguments.config) if arguments.config else b""
    simulator = Simulator(
        board,
        config.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        + _settings(chosen, log=bool(arguments.record)),
        flash=flash,
        seed=int.from_bytes(os.urandom(4)),
    )
    if simulator.profile["SEED"] != chosen.seed:
        raise UserError(
            """a board's seed is up to 64 ASCII characters, with no " and no space at """
            """either end, and is not the word none"""
        )

    player = Player(simulator)
    simulator.power_on()
    simulator.run(BOOT_MS)
    is_new = simulator.running and "/saves/calibration" not in flash.files
    if is_new and player.screen == "calibrate":  # a capacitive panel goes straight to its game
        player.calibrate()
    if arguments.game:
        _load(player, gameid.parse(arguments.game))
    with contextlib.ExitStack() as stack:
        record = stack.enter_context(recording(arguments.record)) if arguments.record else None
        window.run(
            simulator,
            scale=arguments.scale,
            title=f"Minesweeper on a simulated {profiles.profile_path(board).stem}",
            screenshot=arguments.screenshot,
            on_serial=_serial_reader(record, chosen.debug),
        )
    return 1 if simulator.powered and not simulator.running else 0


def saves_folder(board: str) -> Path:
    return user_data_path("minesweeper", appauthor=False) / profiles.profile_path(board).stem


def _settings(chosen: options.GameOptions, log: bool) -> bytes:
    """Lines for the end of config.txt, where they override the ones above."""
    lines = ["", f"COL={chosen.width} ROW={chosen.height} MINE_COUNT={chosen.mines}"]
    lines += ["NO_GUESS=1"] * chosen.no_guess + ["DEBUG=1"] * log
    if chosen.seed is not None:
        lines.append(f'SEED="{chosen.seed}"')
    return "\n".join(lines).encode(errors="replace")


def _load(player: Player, board: gameid.GameId) -> None:
    player.session.load(board)
    player.wait(BOOT_MS)


def _serial_reader(record: Callable[[str], None] | None, debug: bool) -> Callable[[str], None]:
    """Moves go to the recording. The log shows if it was asked for, and errors always do."""

    def read(text: str) -> None:
        for line in text.splitlines():
            is_move = line.partition(" ")[0] in ("board", *MOVE_NAMES)
            if record and is_move:
                record(line)
            if debug or not (is_move or (record and line.startswith("#"))):
                print(line, flush=True)

    return read
