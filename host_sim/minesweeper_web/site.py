"""The files of the static site: the page, MicroPython, and the Python that the page runs."""

import ast
import importlib.util
import json
import re
from pathlib import Path

from minesweeper_web.runtime import runtime_files

_PAGE = Path(__file__).with_name("page")
_ENTRY = "minesweeper_web.bridge"
_PACKAGES = ("minesweeper", "minesweeper_web")
_HOST_ONLY = "minesweeper.core.viper_cpython"
BUNDLE = "minesweeper.json"
GAME = "review.moves"  # what the link #review opens. Only `play --web --game FILE` serves it
_VIPER = re.compile(r"^[ \t]*@micropython\.(viper|native)\b.*$", re.MULTILINE)


def site_files() -> dict[str, bytes]:
    files = {BUNDLE: json.dumps(python_sources(), sort_keys=True).encode(), **runtime_files()}
    files |= {path.name: path.read_bytes() for path in _PAGE.glob("[!.]*")}
    modules = sorted(name for name in files if name.endswith(".js") and name != "start.js")
    links = "".join(f'<link rel="modulepreload" href="{name}">\n  ' for name in modules)
    files["index.html"] = files["index.html"].replace(b"<script", links.encode() + b"<script", 1)
    return files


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
