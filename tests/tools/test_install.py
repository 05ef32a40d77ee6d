"""The package as a user gets it: installed into a new environment, away from the checkout."""

import os
import site
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from minesweeper_tools.build.bundle import build
from support.pico import flash_game, needs_pico
from support.soak import scale

CHECKOUT = Path(__file__).parents[2]
PIP = (sys.executable, "-m", "pip", "--disable-pip-version-check", "--quiet")
long_form_only = pytest.mark.skipif(scale(True, False), reason="only in `make soak`")


@pytest.fixture(autouse=True)
def out_of_the_checkouts_reach(monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(source, folder, with_dependencies):
    """The `minesweeper` command of a new environment."""
    venv.create(folder)
    paths = sysconfig.get_paths("venv", {"base": folder, "platbase": folder})
    scripts = Path(paths["scripts"])
    python = scripts / ("python.exe" if os.name == "nt" else "python")
    options = () if with_dependencies else ("--no-deps", "--no-index")
    run(*PIP, "--python", python, "install", *options, source)
    if not with_dependencies:
        # Borrow ours. This does not follow their .pth files, so the checkout stays out of reach.
        Path(paths["purelib"], "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    location = run(python, "-c", "import minesweeper; print(minesweeper.__file__)", cwd=folder)
    assert Path(location.strip()).is_relative_to(folder)
    return scripts / "minesweeper"


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=CHECKOUT)
    return next(folder.glob("*.whl"))


def test_the_wheel_has_only_our_own_names_and_every_file_of_the_packages(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = set(archive.namelist())
    top_level = {name.split("/")[0] for name in names if ".dist-info/" not in name}
    assert top_level == {"minesweeper"} | {
        f"minesweeper_{name}" for name in ("host", "sim", "terminal", "web", "tools")
    }
    for root in ("firmware", "host_sim", "tools"):
        for path in (CHECKOUT / root).glob("minesweeper*/**/*"):
            if path.is_file() and not {"__pycache__", "node_modules"} & {*path.parts}:
                assert path.relative_to(CHECKOUT / root).as_posix() in names


def test_the_installed_command_works_outside_the_checkout(wheel, tmp_path):
    command = install(wheel, tmp_path / "environment", with_dependencies=False)
    assert "pico-restouch" in run(command, "boards", cwd=tmp_path)
    assert len(run(command, "deal", "--count", "3", cwd=tmp_path).splitlines()) == 3
    run(command, "build", "--board", "esp32-cyd", "--out", "out", cwd=tmp_path)
    for path, content in build("esp32-cyd").items():
        assert (tmp_path / "out" / path).read_bytes() == content


@needs_pico
@long_form_only
@pytest.mark.soak
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_with_only_its_declared_dependencies_plays_and_flashes(
    source, wheel, tmp_path, monkeypatch
):
    repository = CHECKOUT.as_uri().replace("file://", "git+file://localhost")  # pip 23 wants a host
    url = wheel.as_uri() if source == "wheel" else repository
    source = f"minesweeper-firmware[all] @ {url}"
    command = install(source, tmp_path / "environment", with_dependencies=True)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    run(command, "play", "--screenshot", "game.png", cwd=tmp_path)
    assert (tmp_path / "game.png").read_bytes().startswith(b"\x89PNG")
    pico = flash_game("pico-ili9341", command=[command], cwd=tmp_path)
    assert "Traceback" not in pico.serial
