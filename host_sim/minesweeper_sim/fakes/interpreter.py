"""Runs the firmware's sources under CPython, in a world of their own. Not for MicroPython."""

import builtins
import importlib
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import minesweeper
from minesweeper_host.profiles import main_source
from minesweeper_sim.fakes.uctypes import Uctypes

Patches = Mapping[str, Callable[[Any], None]]  # by module name

PACKAGE = Path(minesweeper.__file__).parent

# What stock MicroPython has on both ports and CPython can stand in for.
_STANDARD = (
    "array", "binascii", "collections", "errno", "hashlib", "io", "json", "math", "re", "struct",
)  # fmt: skip
_FROM_HOST = (*_STANDARD, "minesweeper.core.viper_cpython")


@lru_cache(maxsize=512)
def _compile(source: str | bytes, filename: str) -> CodeType:
    return compile(source, filename, "exec", dont_inherit=True)


@cache
def source_path(name: str) -> Path:
    """Where a firmware module's source is, or would be. `main` is main.py."""
    if name == "main":
        return main_source()
    path = PACKAGE.joinpath(*name.split(".")[1:])
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


class Interpreter:
    """One boot: private built-ins, a private `sys.modules`, and modules that start afresh."""

    def __init__(self, fakes: dict[str, Any], sources: Mapping[str, str], patches: Patches) -> None:
        self.modules: dict[str, Any] = fakes["sys"].modules
        self._provided = fakes | {"uctypes": Uctypes(fakes.get("bluetooth"))}
        self._sources = sources
        self._patches = patches
        self._builtins = vars(builtins) | {
            "__import__": self._import,
            "open": fakes["os"].open,
            "print": fakes["sys"].stdout.print,
        }

    def run_main(self) -> None:
        self._execute("main", "__main__")

    def _execute(self, name: str, run_as: str) -> ModuleType:
        path = source_path(name)
        try:
            source = self._sources[name] if name in self._sources else path.read_bytes()
        except FileNotFoundError:
            raise ImportError(f"no module named '{name}'") from None
        module = self.modules[run_as] = ModuleType(run_as)
        module.__file__ = str(path)
        module.__package__ = name if path.stem == "__init__" else name.rpartition(".")[0]
        vars(module)["__builtins__"] = self._builtins
        try:
            exec(_compile(source, str(path)), vars(module))
        except Exception:
            if name != "main":  # main's globals stay for the REPL
                self.modules.pop(run_as, None)
            raise
        if name in self._patches:
            self._patches[name](module)
        return module

    def _load(self, name: str) -> Any:
        if name in self.modules:
            return self.modules[name]
        if name in self._provided:
            return self._provided[name]
        if name in _FROM_HOST:
            module = self._provided[name] = importlib.import_module(name)
            return module
        if name.partition(".")[0] != "minesweeper":
            raise ImportError(f"no module named '{name}'")
        parent_name, _, child = name.rpartition(".")
        parent = self._load(parent_name) if parent_name else None
        module = self.modules.get(name) or self._execute(name, name)
        if parent:
            setattr(parent, child, module)
        return module

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: object = None,
        fromlist: Sequence[str] | bool | None = (),
        level: int = 0,
    ) -> Any:
        if level and globals:
            package = globals["__package__"].rsplit(".", level - 1)[0]
            name = f"{package}.{name}" if name else package
        module = self._load(name)
        if not fromlist:
            return self._load(name.partition(".")[0])
        # MicroPython takes any true value for `fromlist`.
        for child in fromlist if isinstance(fromlist, Sequence) else ():
            if not hasattr(module, child):
                self._load_child(module, name, child)
        return module

    def _load_child(self, package: Any, name: str, child: str) -> None:
        full_name = f"{name}.{child}"
        if name.partition(".")[0] == "minesweeper" and (
            full_name in self._sources or source_path(full_name).exists()
        ):
            setattr(package, child, self._load(full_name))
        elif child != "*":
            # Left to itself, CPython would next look for the name in the host's modules.
            raise ImportError(f"can't import name {child}")
