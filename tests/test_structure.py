"""Rules about the firmware's sources that no interpreter enforces."""

import ast
import graphlib
from collections import defaultdict

import pytest

from support.micropython import ROOT

FIRMWARE = ROOT / "firmware"
SOURCES = {
    path.relative_to(FIRMWARE).as_posix(): path.read_text(encoding="utf-8")
    for path in FIRMWARE.rglob("*.py")
}
_PURE = {"core", "solver", "formats", "play"}
MAY_IMPORT = {
    "core": {"core"},
    "solver": {"core", "solver"},
    "formats": {"core", "formats"},
    "play": _PURE,
    "config": {"core", "config"},
    "store": {"core", "play", "store"},
    "hw": {"core", "hw"},
    "gfx": {"core.viper", "core.cells", "core.levels", "hw.panel", "gfx"},
    "ui": _PURE | {"gfx", "store", "hw.touch", "hw.panel", "hw.orientation", "ui"},
}
CHIP_MODULES = {"machine", "rp2", "esp", "esp32", "bluetooth"}
HOST_PACKAGES = {f"minesweeper_{name}" for name in ("host", "sim", "terminal", "web", "tools")}
PURE_LIBRARIES = {
    "array", "binascii", "collections", "hashlib", "json", "math", "micropython", "re", "struct",
    "typing",
}  # fmt: skip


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
    """What this file uses and should not. `app` and main.py may use any part."""
    folder = path.split("/")[1] if path.count("/") > 1 and "/app/" not in path else None
    tree = ast.parse(source)
    for name in imports(path, tree):
        if name[0] == "minesweeper":
            allowed = (
                not folder or name[1:2] == [] or {name[1], ".".join(name[1:3])} & MAY_IMPORT[folder]
            )
        elif name[0] in CHIP_MODULES:
            allowed = folder == "hw"
        else:
            allowed = name[0] in PURE_LIBRARIES if folder in _PURE else name[0] not in HOST_PACKAGES
        if not allowed:
            yield f"{path} imports {'.'.join(name)}"
    for node in ast.walk(tree):
        if folder in _PURE and isinstance(node, ast.Name) and node.id in ("open", "__import__"):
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
        ("minesweeper/ui/a.py", "import minesweeper.hw.xpt2046"),
        ("minesweeper/gfx/a.py", "from minesweeper.core import game"),
        ("minesweeper/store/a.py", "from minesweeper.app.loop import App"),
        ("minesweeper/app/loop.py", "import machine"),
        ("main.py", "import minesweeper_sim"),
    ],
)
def test_a_wrong_import_is_noticed(path, source):
    assert len(list(breaches(path, source))) == 1


def import_graph():
    """Each module of the project and those that it imports, even late or only for typing."""
    roots = [ROOT / "firmware", ROOT / "host_sim", ROOT / "tools"]
    paths = {
        ".".join(path.relative_to(root).with_suffix("").parts): path.relative_to(root).as_posix()
        for root in roots
        for path in root.rglob("*.py")
    }
    graph = {}
    for module, path in paths.items():
        (file,) = (root / path for root in roots if (root / path).exists())
        names = list(imports(path, ast.parse(file.read_text("utf-8"))))
        graph[module] = {".".join(name[:end]) for name in names for end in (-1, None)} & set(paths)
    return graph


def test_no_import_circles():
    graph = import_graph()
    assert "minesweeper.play.session" in graph["minesweeper.app.shell"]
    graphlib.TopologicalSorter(graph).prepare()


def test_the_terminal_and_the_browser_need_no_simulator():
    for module, imported in import_graph().items():
        if module.startswith(("minesweeper_host", "minesweeper_terminal", "minesweeper_web")):
            assert not any(name.startswith("minesweeper_sim") for name in imported), module


def constants(source):
    """Each `NAME = const(...)` at the top level, with its value."""
    known = {}
    for node in ast.parse(source).body:
        match node:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name("const"), [value])):
                known[name] = eval(compile(ast.Expression(value), name, "eval"), {}, known)
    return known.items()


def definitions():
    """By name without its underscore: the files that define it, with their values."""
    found = defaultdict(dict)
    for path, source in SOURCES.items():
        for name, value in constants(source):
            if name not in ("TYPE_CHECKING", "VERSION"):
                found[name.lstrip("_")][path] = value
    return found


def has_a_kernel(path):
    return "\n@micropython.viper" in SOURCES[path]


def test_a_constant_is_repeated_only_where_a_kernel_needs_it_folded():
    for name, values in definitions().items():
        plain = [value for path, value in values.items() if not has_a_kernel(path)]
        assert len(plain) == len(set(plain)), (name, values)


def test_a_kernels_copies_agree():
    copied = {name: found for name, found in definitions().items() if any(map(has_a_kernel, found))}
    assert len(copied["CLOSED"]) > 2 and len(copied["ITEM_SIZE"]) == 2
    for name, values in copied.items():
        copies = {value for path, value in values.items() if has_a_kernel(path)}
        originals = {value for path, value in values.items() if not has_a_kernel(path)}
        assert len(copies) == 1 and (not originals or copies <= originals), (name, values)
