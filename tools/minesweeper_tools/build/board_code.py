"""The firmware's sources as a board's compiler gets them: folded, shortened and linked."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import minesweeper
from minesweeper_host.errors import UserError
from minesweeper_tools.build.fold import Constants, constants_of, fold
from minesweeper_tools.build.heads import heads
from minesweeper_tools.build.link import Linker
from minesweeper_tools.build.shorten import shortened, with_short_globals

SOURCES = Path(minesweeper.__file__).parent

_HOST_ONLY = (
    *("core.viper_cpython", "core.invariants", "gfx.scene", "play.recorded"),
    *(f"formats.{name}" for name in ("any_text", "boards", "clicks", "mouse", "rawvf")),
)


def modules() -> dict[str, str]:
    """The source of each module that goes on a board, by its dotted name."""
    with _blaming("the firmware"):
        return {name: with_short_globals(name, text) for name, text in _linker().linked().items()}


def member_list() -> str:
    """A line for each head, with the modules in it. A crash report finds its lines by this."""
    return "".join(
        " ".join(name.partition(".")[2].replace(".", "/") for name in members) + "\n"
        for members in _linker().members.values()
    )


def script(source: str) -> str:
    """Any other code that is to run on a board and import the firmware."""
    with _blaming("the script"):
        return _linker().script(folded(source))


@cache
def folded(source: str, module: str = "") -> str:
    with _blaming(module):
        return fold(module, source, _constants())


@cache
def _sources() -> dict[str, str]:
    """MicroPython imports a bare folder as a package, so an empty __init__.py is left out."""
    texts = {
        ".".join(path.relative_to(SOURCES).with_suffix("").parts): path.read_text("utf-8")
        for path in sorted(SOURCES.rglob("*.py"))
    }
    return {
        f"minesweeper.{name}": text
        for name, text in texts.items()
        if text.strip() and name not in _HOST_ONLY
    }


@cache
def _constants() -> dict[str, Constants]:
    constants = {}
    for module, source in _sources().items():
        with _blaming(module):
            constants[module] = constants_of(source)
    return constants


@cache
def _linker() -> Linker:
    sources = {module: folded(source, module) for module, source in _sources().items()}
    return Linker(shortened(sources), heads(sources))


@contextmanager
def _blaming(module: str) -> Iterator[None]:
    try:
        yield
    except SyntaxError as error:
        raise UserError(f"cannot build {module}, line {error.lineno}: {error.msg}") from error
