"""The firmware's sources as the build hands them to the compiler."""

from functools import cache

from minesweeper_sim.fakes.interpreter import PACKAGE
from minesweeper_tools.build import board_code


@cache
def folded_sources():
    """By dotted name."""
    paths = {
        ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): path
        for path in PACKAGE.rglob("[a-z]*.py")
    }
    return {name: board_code.folded(path.read_text("utf-8"), name) for name, path in paths.items()}


def write_to(folder):
    """Linked as well, as they go on a board."""
    for name, source in board_code.modules().items():
        file = folder / (name.replace(".", "/") + ".py")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(source, "utf-8")
