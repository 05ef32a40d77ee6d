"""Build the static site: the page, MicroPython, and the Python that the page runs."""

import ast
import importlib.util
import json
import re
from pathlib import Path

from minesweeper_host.errors import UserError
from minesweeper_web.runtime import runtime_files

_PAGE = Path(__file__).with_name("page")
_ENTRY = "minesweeper_web.bridge"
_PACKAGES = ("minesweeper", "minesweeper_web")
_HOST_ONLY = "minesweeper.core.viper_cpython"
_BUNDLE = "minesweeper.json"  # its presence also marks a folder as one of our builds
_VIPER = re.compile(r"^[ \t]*@micropython\.(viper|native)\b.*$", re.MULTILINE)


def site_files() -> dict[str, bytes]:
    files = {_BUNDLE: json.dumps(python_sources(), sort_keys=True).encode(), **runtime_files()}
    return files | {path.name: path.read_bytes() for path in _PAGE.glob("[!.]*")}


def build(folder: Path) -> None:
    """Write the site into a new or empty folder, or over an earlier build. Nothing is deleted."""
    try:
        if folder.exists() and _holds_other_files(folder):
            raise UserError(f"{folder} holds other files: name a new or empty folder")
        files = site_files()
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (folder / name).write_bytes(content)
    except OSError as error:
        raise UserError(f"cannot write the site to {folder}: {error.strerror}") from error


def _holds_other_files(folder: Path) -> bool:
    """Git's own files do not count, since a site is often published from a fresh clone."""
    if (folder / _BUNDLE).is_file():
        return False
    return any(not path.name.startswith(".git") for path in folder.iterdir())


def python_sources() -> dict[str, str]:
    """The bridge and all that it imports from this project, by path.

    The browser's MicroPython has no viper, so those functions run as ordinary Python. The
    decorator's line is left blank, which keeps the line numbers in a traceback right.
    """
    sources: dict[str, str] = {}
    waiting, seen = [_ENTRY], {_HOST_ONLY, ""}
    while waiting:
        module = waiting.pop()
        if module in seen or module.partition(".")[0] not in _PACKAGES:
            continue
        seen.add(module)
        if path := _source_of(module):
            text = path.read_text(encoding="utf-8")
            suffix = "/__init__.py" if path.name == "__init__.py" else ".py"
            sources[module.replace(".", "/") + suffix] = _VIPER.sub("", text)
            waiting += [module.rpartition(".")[0], *_imports(text)]
    return sources


def _source_of(module: str) -> Path | None:
    """None for a name that is not a module, as in `from module import function`."""
    try:
        spec = importlib.util.find_spec(module)
    except ModuleNotFoundError:
        return None
    return Path(spec.origin) if spec and spec.origin else None


def _imports(text: str) -> list[str]:
    names = []
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            names += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return names
