"""Run code on real MicroPython (the unix port)."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SOURCE_ROOTS = (ROOT / "firmware", ROOT / "host_sim", ROOT / "tests")


def find():
    """The interpreter's path. Without one the test is skipped, or fails in CI."""
    if named := os.environ.get("MICROPYTHON"):
        return shutil.which(named) or pytest.fail(f"MICROPYTHON={named} is not a program")
    cache = Path.home() / ".cache" / "mpy" / "bin"
    if found := shutil.which("micropython") or shutil.which("micropython", path=cache):
        return found
    reason = "MicroPython is not installed: put `micropython` on PATH, or set MICROPYTHON"
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)


def run(script, *arguments, heap="8M", path=(), stdin="", cwd=None, timeout=300):
    """Run a file (a Path) or source text (a str), and return what it printed.

    firmware/, host_sim/ and tests/ can be imported from, after any folders in `path`. If the
    script fails, so does the test, with the script's output.
    """
    program = [str(script)] if isinstance(script, Path) else ["-c", script]
    search = os.pathsep.join(map(str, (*path, *SOURCE_ROOTS, ".frozen")))
    result = subprocess.run(
        [find(), "-X", f"heapsize={heap}", *program, *map(str, arguments)],
        env={**os.environ, "MICROPYPATH": search},
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        cwd=cwd,
        timeout=timeout,
    )
    if result.returncode:
        output = result.stdout + result.stderr
        pytest.fail(f"MicroPython exited with {result.returncode}:\n{output}", pytrace=False)
    return result.stdout
