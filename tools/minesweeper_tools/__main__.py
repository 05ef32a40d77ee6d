"""Lets `python -m minesweeper_tools` stand in for the `minesweeper` command."""

import sys

from minesweeper_tools.cli import main

sys.exit(main())
