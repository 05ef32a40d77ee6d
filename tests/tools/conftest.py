import pytest

from minesweeper_tools import cli
from minesweeper_tools.commands import flash as flash_command
from support.pico import with_port


@pytest.fixture
def flash(monkeypatch, capsys):
    """Runs the command on `files` in place of the build. Gives the status and all it printed."""

    def run(files, *options, pico=None):
        monkeypatch.setattr(flash_command, "build", lambda board, config: files)
        command = ["flash", "--board", "any", *options]
        if pico:
            status = with_port(pico, lambda url: cli.main([*command, "--port", url]))
        else:
            status = cli.main(command)
        return status, "".join(capsys.readouterr())

    return run
