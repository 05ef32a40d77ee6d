"""`minesweeper build`: compile the files that go on a board."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from minesweeper_tools.build.bundle import build, chip_of, write_tree
from minesweeper_tools.commands.board_options import add_board_options, add_plain_option


def add_arguments(parser: ArgumentParser) -> None:
    add_board_options(parser)
    add_plain_option(parser)
    parser.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="new, empty, or an earlier build"
    )


def run(arguments: Namespace) -> int:
    files = build(arguments.board, arguments.config, plain=arguments.plain)
    write_tree(files, arguments.out)
    size = sum(map(len, files.values()))
    print(f"Built {len(files)} files, {size:,} bytes, for the {chip_of(files)} in {arguments.out}")
    return 0
