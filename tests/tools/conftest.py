import pytest

from minesweeper_tools import cli
from minesweeper_tools.build.bundle import chip_of
from minesweeper_tools.commands import flash as flash_command
from minesweeper_tools.device import boot_drive, serial_ports
from support.mirror import serving
from support.pico_cable import PORT, Cable, attach

BOARD_OF = {
    "rp2040": "pico-ili9341",
    "rp2350": "pico2-ili9341",
    "esp32": "esp32-cyd",
    "esp32s3": "esp32s3-es3c28p",
}


@pytest.fixture(autouse=True)
def nothing_outside(monkeypatch, tmp_path):
    """No test may reach micropython.org, or a board that is plugged into this computer."""
    monkeypatch.setenv("MICROPYTHON_MIRROR", (tmp_path / "no-mirror").as_uri())
    monkeypatch.setattr(boot_drive, "mount_points", list)
    monkeypatch.setattr(boot_drive, "_LINUX_LABELS", tmp_path / "no-labels")
    monkeypatch.setattr(serial_ports.list_ports, "comports", list)


@pytest.fixture
def mirror(monkeypatch, tmp_path, nothing_outside):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("MICROPYTHON_UF2", raising=False)
    with serving(monkeypatch, tmp_path / "home") as server:
        yield server


@pytest.fixture
def command(monkeypatch, capsys):
    """Runs `minesweeper`, with `pico` plugged in. Gives the status and all that it printed."""

    def run(*words, pico=None):
        if pico:
            attach(monkeypatch, Cable(pico))
        status = cli.main([*map(str, words), *(["--port", PORT] if pico else [])])
        return status, "".join(capsys.readouterr())

    return run


@pytest.fixture
def flash(monkeypatch, command):
    """Runs that command on `files` in place of the build."""

    def run(files, *options, pico=None):
        monkeypatch.setattr(flash_command, "build", lambda *_, **__: files)
        return command("flash", "--board", BOARD_OF[chip_of(files)], *options, pico=pico)

    return run


@pytest.fixture
def answers(monkeypatch):
    """Puts the user at a terminal, where they type these in turn."""
    typed = []
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda question: print(question) or typed.pop(0))
    return typed
