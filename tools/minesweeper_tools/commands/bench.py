"""`minesweeper bench`: each figure beside its limit. The exit status is 1 if one is missed."""

import argparse
import json
import sys
from dataclasses import asdict

from minesweeper_host.errors import UserError
from minesweeper_tools.bench import figures
from minesweeper_tools.image import stock_image


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON in place of a table")
    parser.add_argument("--port", metavar="P", help="measure a real board that has the game")
    parser.add_argument("--board", metavar="NAME", help="with --port: the board's profile")


def run(arguments: argparse.Namespace) -> int:
    if arguments.port:
        where = f"the board on {arguments.port}; the limits are those of {figures.FAST_BOARD}"
        measured = figures.on_a_board(arguments.board or figures.FAST_BOARD, arguments.port)
    elif arguments.board:
        raise UserError("--board goes with --port: the emulated run chooses its own boards")
    else:
        stock_image.flash_with({})  # so that a missing image is reported at once
        where = f"an emulated {figures.FAST_BOARD}"
        print("Measuring. This can take over an hour.", file=sys.stderr)
        measured = figures.on_the_emulator()
    if arguments.json:
        rows = [asdict(figure) | {"holds": figure.holds} for figure in measured]
        print(json.dumps({"measured_on": where, "figures": rows}, indent=2))
    else:
        print(f"Measured on {where}\n\n{'':44}{'Ours':>12}{'Limit':>14}{'Baseline':>12}")
        for figure in measured:
            print(_row(figure))
    return 0 if all(figure.holds for figure in measured) else 1


def _row(figure: figures.Figure) -> str:
    def shown(value: float | None) -> str:
        return "" if value is None else f"{float(f'{value:.4g}'):g} {figure.unit}".strip()

    limit = shown(figure.limit) and (">= " if figure.at_least else "<= ") + shown(figure.limit)
    row = f"{figure.name:44}{shown(figure.value):>12}{limit:>14}{shown(figure.baseline):>12}"
    return row.rstrip() if figure.holds else row + "  MISSED"
