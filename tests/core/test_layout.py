"""Rules about the firmware's sources that no interpreter enforces."""

import ast
from collections import defaultdict

import pytest

from support.micropython import ROOT

FIRMWARE = ROOT / "firmware"
SOURCES = {
    path.relative_to(FIRMWARE).as_posix(): path.read_text(encoding="utf-8")
    for path in FIRMWARE.rglob("*.py")
}
MAY_IMPORT = {"core": {"core"}, "ui": {"core", "ui"}, "store": {"core", "store"}}
MAY_IMPORT |= {name: {"core", name} for name in ("hw", "solver", "formats", "gfx")}
MAY_IMPORT["ui"] |= {"gfx", "solver"}
MAY_IMPORT["gfx"] |= {"ui"}
CHIP_MODULES = {"machine", "rp2", "esp", "esp32"}
HOST_PACKAGES = {"minesweeper_sim", "minesweeper_tools"}
CORE_LIBRARIES = {"array", "collections", "hashlib", "micropython", "struct", "typing"}


def imports(path, tree):
    """The dotted name of everything imported, split at the dots."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = path.split("/")[: -node.level] if node.level else []
            base += node.module.split(".") if node.module else []
            yield from ([*base, alias.name] for alias in node.names)


def breaches(path, source):
    """What this file uses and should not. Files outside the four folders are the wiring."""
    folder = path.split("/")[1] if path.count("/") > 1 else None
    tree = ast.parse(source)
    for name in imports(path, tree):
        if name[0] == "minesweeper":
            allowed = not folder or name[1:2] == [] or name[1] in MAY_IMPORT[folder]
        elif name[0] in CHIP_MODULES:
            allowed = folder == "hw"
        else:
            allowed = (
                name[0] in CORE_LIBRARIES if folder == "core" else name[0] not in HOST_PACKAGES
            )
        if not allowed:
            yield f"{path} imports {'.'.join(name)}"
    for node in ast.walk(tree):
        if folder == "core" and isinstance(node, ast.Name) and node.id in ("open", "__import__"):
            yield f"{path} uses {node.id}"


def test_imports_go_one_way():
    assert "minesweeper/core/game.py" in SOURCES
    assert [breach for item in SOURCES.items() for breach in breaches(*item)] == []


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("minesweeper/core/a.py", "from minesweeper import ui"),
        ("minesweeper/solver/a.py", "from ..store import config"),
        ("minesweeper/core/a.py", "def f():\n import time"),
        ("minesweeper/core/a.py", "from os import urandom"),
        ("minesweeper/core/a.py", "open('save')"),
        ("minesweeper/ui/a.py", "import minesweeper.hw.panel"),
        ("minesweeper/ui/a.py", "from minesweeper.store import files"),
        ("minesweeper/store/a.py", "from minesweeper.app import App"),
        ("minesweeper/app.py", "import machine"),
        ("main.py", "import minesweeper_sim"),
    ],
)
def test_a_wrong_import_is_noticed(path, source):
    assert len(list(breaches(path, source))) == 1


def constants(source):
    """Each `NAME = const(number)` at the top level."""
    for node in ast.parse(source).body:
        match node:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name("const"), [ast.Constant(value)])):
                yield name, value


# Where a module uses a name for something of its own.
UNRELATED = {
    "solver/hints.py": ("MINE", "WRONG_FLAG"),
    "solver/prover.py": ("_BUDGET",),
    "hw/touch.py": ("_X", "_Y"),
    "store/files.py": ("_FOLDER",),
    "store/savegame.py": ("_MINE_BIT",),
    "gfx/inks.py": ("PRESSED",),
    "ui/screens/custom.py": ("_TOP",),
}


def test_repeated_constants_agree():
    """The compiler folds only a module's own constants, so hot code repeats them as `_NAME`."""
    values = defaultdict(list)
    for path, source in SOURCES.items():
        for name, value in constants(source):
            if name not in (*UNRELATED.get(path.removeprefix("minesweeper/"), ()), "VERSION"):
                values[name.lstrip("_")].append(value)
    assert len(values["CLOSED"]) > 2 and len(values["ITEM_SIZE"]) == 2
    assert {name: found for name, found in values.items() if len(set(found)) > 1} == {}
