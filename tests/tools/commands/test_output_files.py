"""An option that names a file replaces only a file of the kind that it writes."""

import os

import pytest

from minesweeper_host.errors import UserError
from minesweeper_host.output import PNG, UF2, replace_file
from minesweeper_tools import cli
from support.stock_images import PLAIN_PICO

IMAGE = ("image", "--board", "pico-ili9341", "--out")
SCREENSHOT = ("play", "--screenshot")
EMULATE = ("emulate", "--board", "pico-ili9341", "--screenshot")


@pytest.fixture(autouse=True)
def stand_in_for_micropython(tmp_path_factory, monkeypatch):
    image = tmp_path_factory.mktemp("stock") / "stock.uf2"
    image.write_bytes(PLAIN_PICO)
    monkeypatch.setenv("MICROPYTHON_UF2", str(image))


@pytest.mark.parametrize("command", [IMAGE, SCREENSHOT, EMULATE], ids=lambda words: words[0])
@pytest.mark.parametrize("name", ["thesis.txt", "misnamed.png", "misnamed.uf2"])
def test_another_kind_of_file_is_left_alone(command, name, tmp_path, capsys):
    (tmp_path / name).write_text("precious")
    assert cli.main([*command, str(tmp_path / name)]) == 1
    assert "left as it is" in capsys.readouterr().err
    assert [file.read_text() for file in tmp_path.iterdir()] == ["precious"]


@pytest.mark.parametrize("command, kind", [(IMAGE, UF2), (SCREENSHOT, PNG)])
@pytest.mark.parametrize("empty", [False, True])
def test_its_own_kind_and_an_empty_file_are_replaced(command, kind, empty, tmp_path):
    out = tmp_path / "out"
    out.write_bytes(b"" if empty else kind.signature)
    assert cli.main([*command, str(out)]) == 0
    assert out.read_bytes().startswith(kind.signature) and out.stat().st_size > 1000
    assert list(tmp_path.iterdir()) == [out]


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left")

    out = tmp_path / "out.png"
    out.write_bytes(PNG.signature + b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(UserError, match="No space left"):
        replace_file(out, PNG.signature + b"new", PNG)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [PNG.signature + b"old"]


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(UserError, match="cannot write"):
        replace_file(tmp_path, PNG.signature, PNG)
