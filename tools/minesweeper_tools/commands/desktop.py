"""`minesweeper play` in a window: sets up a simulated board, and hands it to the window."""

import argparse
import contextlib
import os
import sys
from collections.abc import Callable
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from minesweeper.core.game import RUNNING
from minesweeper.core.levels import LEVELS
from minesweeper.formats import gameid
from minesweeper.formats.movelog import MOVE_NAMES
from minesweeper.ui.starting import replace_game
from minesweeper_host import profiles
from minesweeper_host.errors import UserError
from minesweeper_sim.fakes.flash import Flash
from minesweeper_sim.fakes.folder_flash import FolderFlash
from minesweeper_sim.player import BOOT_MS, NEW_SCREEN_MS, Player
from minesweeper_sim.simulator import Simulator
from minesweeper_sim.window import window
from minesweeper_tools.commands import options
from minesweeper_tools.games.recording import recording

_USUAL_BOARD = "pico-restouch"
_BOARD_FLAGS = ("game", "level", "size", "mines")


def play_in_window(arguments: argparse.Namespace) -> int:
    board = arguments.board or _USUAL_BOARD
    profiles.load_profile(board, arguments.config)  # unlike a board, refuse a bad line
    chosen = options.resolve(arguments)
    if arguments.screenshot:  # the same picture every time, and no saved game is touched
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
    # No longer than it takes, since the clock of a resumed game runs from its first picture.
    simulator.run_until(lambda: simulator.panel.showing, BOOT_MS, step_ms=10)
    if simulator.running and player.screen == "calibrate":  # a capacitive panel needs none
        player.wait(BOOT_MS)
        player.calibrate()
    moves_to_skip = 0
    if simulator.running and _chooses_a_game(arguments, chosen):
        if player.session.phase != RUNNING:  # the last game goes unseen, so it is not recorded
            moves_to_skip = sum(map(_is_move, simulator.serial.splitlines()))
        replace_game(player.shell.stage, player.session, lambda: _start(player, arguments, chosen))
        player.wait(NEW_SCREEN_MS)
    with contextlib.ExitStack() as stack:
        record = stack.enter_context(recording(arguments.record)) if arguments.record else None
        window.run(
            simulator,
            scale=arguments.scale,
            title=f"Minesweeper on a simulated {profiles.profile_path(board).stem}",
            screenshot=arguments.screenshot,
            on_serial=_serial_reader(record, chosen.debug, moves_to_skip),
        )
    return 1 if simulator.powered and not simulator.running else 0


def saves_folder(board: str) -> Path:
    return user_data_path("minesweeper", appauthor=False) / profiles.profile_path(board).stem


def _settings(chosen: options.GameOptions, log: bool) -> bytes:
    """Lines for the end of config.txt, where they override the ones above.

    The size is always the same, or the firmware would take it for an edit and forget its level.
    """
    lines = ["", "COL={} ROW={} MINE_COUNT={}".format(*LEVELS[0])] + ["DEBUG=1"] * log
    if chosen.seed is not None:
        lines.append(f'SEED="{chosen.seed}"')
    return "\n".join(lines).encode(errors="replace")


def _chooses_a_game(arguments: argparse.Namespace, chosen: options.GameOptions) -> bool:
    is_usual = chosen == options.GameOptions(*LEVELS[0], debug=chosen.debug)
    return not is_usual or any(getattr(arguments, flag) for flag in _BOARD_FLAGS)


def _start(player: Player, arguments: argparse.Namespace, chosen: options.GameOptions) -> None:
    """A size and no guessing are chosen as they would be on the board's New game screen."""
    if arguments.game:
        player.session.load(gameid.parse(arguments.game))
        return
    settings = player.settings
    settings.board = [chosen.width, chosen.height, chosen.mines]
    settings.no_guess |= chosen.no_guess
    # A seed must give the boards of `minesweeper deal`, whatever the saved setting.
    player.session.new(*settings.board, no_guess=chosen.no_guess if chosen.seed else None)


def _is_move(line: str) -> bool:
    return line.partition(" ")[0] in ("board", *MOVE_NAMES)


def _serial_reader(
    record: Callable[[str], None] | None, debug: bool, moves_to_skip: int
) -> Callable[[str], None]:
    """Moves go to the recording. The log shows if it was asked for, and errors always do."""
    numbers = count()

    def read(text: str) -> None:
        for line in text.splitlines():
            is_move = _is_move(line)
            if record and is_move and next(numbers) >= moves_to_skip:
                record(line)
            if debug or not (is_move or (record and line.startswith("#"))):
                print(line, flush=True)

    return read
