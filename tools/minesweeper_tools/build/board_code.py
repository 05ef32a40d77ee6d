"""The firmware's sources as a board's compiler gets them."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import minesweeper
from minesweeper_host import profiles
from minesweeper_host.errors import UserError
from minesweeper_tools.build.desktop_only import EXCUSE, desktop_only
from minesweeper_tools.build.heads import heads
from minesweeper_tools.build.shrink import Shrunk
from minesweeper_tools.build.source_edits import Refusal

SOURCES = Path(minesweeper.__file__).parent

_HOST_ONLY = (
    *("core.viper_cpython", "core.invariants", "gfx.scene", "play.recorded"),
    *("formats.any_text", "formats.boards", "formats.clicks", "formats.mouse"),
    *("formats.minefile", "formats.movefile", "formats.rawvf", "formats.timed"),
    *("play.study", "solver.impossible"),
)


@cache
def sources() -> dict[str, str]:
    """Each module that goes on a board, by its dotted name, as it is written.

    MicroPython imports a bare folder as a package, so an empty __init__.py is left out.
    """
    texts = {
        ".".join(path.relative_to(SOURCES).with_suffix("").parts): path.read_text("utf-8-sig")
        for path in sorted(SOURCES.rglob("*.py"))
    }
    return {
        f"minesweeper.{name}": text
        for name, text in texts.items()
        if text.strip() and name not in _HOST_ONLY
    }


@cache
def check() -> None:
    """Refuses sources that would fail on a board though they run in the window."""
    with _explaining_faults():
        found = desktop_only(sources() | {"main": _main()})
    if found:
        places = "".join(f"{path_of(module)}, line {line}: {why}\n" for module, line, why in found)
        raise UserError(
            f"this works in the window, and would fail on a board:\n{places}"
            f"If you know that a line is right, end it with `{EXCUSE}`."
        )


def modules() -> dict[str, str]:
    """The same program, folded, shortened and linked."""
    return _shrunk().modules


def member_list() -> str:
    """A line for each head, with the modules in it. A crash report finds its lines by this."""
    return "".join(
        " ".join(name.partition(".")[2].replace(".", "/") for name in members) + "\n"
        for members in _shrunk().members.values()
    )


def script(source: str) -> str:
    """Any other code that is to run on a board and import the firmware."""
    with _explaining_faults():
        return _shrunk().script(source)


def path_of(module: str) -> str:
    """A module's file, from the top of the project."""
    return f"firmware/{module.replace('.', '/')}.py"


@contextmanager
def _explaining_faults() -> Iterator[None]:
    try:
        yield
    except SyntaxError as error:
        place = "the script" if error.filename == "script" else path_of(error.filename or "")
        way_out = "\nOr use --plain, which takes the sources as they are."
        raise UserError(
            f"{place}, line {error.lineno}: {error.msg}"
            + (way_out if isinstance(error, Refusal) else "")
        ) from error


def _main() -> str:
    return profiles.main_source().read_text("utf-8-sig")


@cache
def _shrunk() -> Shrunk:
    with _explaining_faults():
        return Shrunk(sources(), _main(), heads)
