"""What gets installed where, and what a command says when its package is not."""

import ast
import os
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from minesweeper_tools.commands import packages
from support.micropython import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
DEVELOPERS_ONLY = {"PIL", "numpy", "playwright"}  # for `make pictures`, `make art` and `make bench`
# Runs the command as if only the packages that its first argument lists were installed.
WITH_ONLY = """
import sys
from minesweeper_tools import cli
from minesweeper_tools.commands import packages
absent = [module for module, name in packages.PACKAGE_OF.items() if name not in sys.argv[1].split()]
sys.modules.update(dict.fromkeys([*absent, "PIL", "numpy"]))
sys.exit(cli.main(sys.argv[2:]))
"""


def installed_by(extra):
    """What `pip install ".[extra]"` asks for."""
    found = {Requirement(line) for line in PROJECT["dependencies"]}
    for each in map(Requirement, PROJECT["optional-dependencies"][extra]):
        is_ours = each.name == PROJECT["name"]
        found.update(*map(installed_by, each.extras) if is_ours else [{each}])
    return found


DECLARED = installed_by("all")


def imported_modules():
    for path in [*ROOT.glob("tools/**/*.py"), *ROOT.glob("host_sim/**/*.py")]:
        if "on_board" not in path.parts:
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                if isinstance(node, ast.Import):
                    yield from (alias.name.partition(".")[0] for alias in node.names)
                elif isinstance(node, ast.ImportFrom):
                    yield node.module.partition(".")[0]


def test_every_package_that_we_import_is_declared():
    foreign = {name for name in imported_modules() if not name.startswith("minesweeper")}
    assert foreign - sys.stdlib_module_names - DEVELOPERS_ONLY <= set(packages.PACKAGE_OF)
    assert {*packages.PACKAGE_OF.values(), "cryptography"} == {each.name for each in DECLARED}


@pytest.mark.parametrize(
    ("system", "machine", "left_out"),
    [
        ("darwin", "x86_64", ""),
        ("darwin", "arm64", "cryptography"),
        ("linux", "aarch64", "cryptography"),
        ("win32", "AMD64", "cryptography"),
        ("win32", "ARM64", "cryptography mpy-cross ms-toollib"),
        ("linux", "armv7l", "cryptography esptool greenlet littlefs-python ms-toollib pygame-ce"),
    ],
)
def test_only_what_has_no_wheel_is_left_out(system, machine, left_out):
    computer = {"sys_platform": system, "platform_machine": machine, "python_version": "3.13"}
    absent = {each.name for each in DECLARED if each.marker and not each.marker.evaluate(computer)}
    assert absent == set(left_out.split())


@pytest.mark.parametrize(
    ("target", "command", "status", "words"),
    [
        ("play", "play --screenshot first.png", 0, ""),
        ("play", "play --terminal", 1, "needs a terminal"),
        ("flash", "flash --board absent", 1, "no board or profile file"),
        ("play", "image --board pico-ili9341", 1, 'pip install "littlefs-python>='),
        ("flash", "play --screenshot first.png", 1, "needs the package greenlet"),
    ],
)
def test_a_make_targets_packages_do_for_it_and_other_commands_name_theirs(
    target, command, status, words, tmp_path
):
    installed = " ".join(each.name for each in installed_by(target))
    done = subprocess.run(
        [sys.executable, "-c", WITH_ONLY, installed, *command.split()],
        cwd=tmp_path,
        env=os.environ | {"SDL_VIDEODRIVER": "none"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == status and words in done.stderr and "Traceback" not in done.stderr


def test_the_art_needs_only_its_own_extra():
    assert "art: .venv/.ready-to-art\n" in (ROOT / "Makefile").read_text()
    installed = {each.name for each in installed_by("art")}
    absent = [module for module, name in packages.PACKAGE_OF.items() if name not in installed]
    script = f"import sys; sys.modules.update(dict.fromkeys({[*absent, 'PIL', 'pytest']}))\n"
    script += "import minesweeper_tools.art.files"
    assert "numpy" in installed
    subprocess.run([sys.executable, "-c", script], check=True)
