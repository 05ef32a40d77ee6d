"""`minesweeper build`."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import minesweeper
from minesweeper_host import profiles
from minesweeper_host.errors import UserError
from minesweeper_tools import cli
from minesweeper_tools.bench import counts
from minesweeper_tools.build import board_code
from minesweeper_tools.build.bundle import MPY_VERSION, STAMP, build, compile_module
from minesweeper_tools.build.survey import APART
from minesweeper_tools.device import manifest

SOURCES = Path(minesweeper.__file__).parent
# The architecture's number in an .mpy header, from MicroPython's py/persistentcode.h.
ARM, XTENSA = ("armv6m", 4), ("xtensawin", 10)
NATIVE = {"rp2040": ARM, "rp2350": ARM, "esp32": XTENSA, "esp32s3": XTENSA}


def tree(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def build_into(folder, *options, board="pico-ili9341"):
    return cli.main(["build", "--board", str(board), "--out", str(folder), *map(str, options)])


@pytest.mark.parametrize("board", profiles.profile_names())
def test_every_profile_compiles_for_its_chip(board):
    chip = profiles.load_profile(board)["CHIP"]
    architecture, number = NATIVE[chip]
    files = build(board)
    assert files["minesweeper/build.txt"].decode() == f"{chip} {architecture} 6.3\n"
    header = files["minesweeper/core/kernels.mpy"]
    assert (f"{header[1]}.{header[2] & 3}", header[2] >> 2 & 15) == (MPY_VERSION, number)
    assert files["main.py"] == profiles.main_source().read_bytes()
    assert files["board.txt"] == profiles.profile_path(board).read_bytes()
    assert ("minesweeper/hw/dma.mpy" in files) == chip.startswith("rp2")
    assert ("minesweeper/hw/sender.mpy" in files) == chip.startswith("esp32")
    for path, content in files.items():
        assert not any(word in path for word in ("__init__", "cpython", "invariants", "config.txt"))
        assert path == "main.py" or not path.endswith(".py")
        assert str(SOURCES).encode() not in content
    for art in SOURCES.glob("art/*.bin"):
        assert files[f"minesweeper/art/{art.name}"] == art.read_bytes()


def test_a_pico_2_gets_the_very_code_that_the_emulated_pico_runs():
    pico, pico_2 = build("pico-ili9341"), build("pico2-ili9341")
    assert pico.keys() == pico_2.keys()
    assert {path for path in pico if pico[path] != pico_2[path]} == {
        "board.txt",
        STAMP,
        "minesweeper/files.txt",
    }


def test_an_esp32_s3_gets_the_classic_ones_code(monkeypatch):
    classic, profile = build("esp32-cyd"), profiles.load_profile("esp32-cyd")
    monkeypatch.setattr(profiles, "load_profile", lambda *_: profile | {"CHIP": "esp32s3"})
    s3 = build("esp32-cyd")
    assert {path for path in classic | s3 if s3[path] != classic[path]} == {STAMP, manifest.PATH}


def test_a_source_that_does_not_compile_is_named_with_its_line():
    with pytest.raises(UserError, match=r"(?s)bad\.py.*line 2"):
        compile_module("bad.py", b"x = 1\nx = = 2\n", "rp2040")


def test_a_refusal_names_the_file_and_the_line_and_a_plain_build_takes_it(tmp_path):
    shutil.copytree(SOURCES, tmp_path / "minesweeper")
    (tmp_path / "minesweeper/app/about.py").write_text("\nx = globals()\n")
    command = [sys.executable, "-m", "minesweeper_tools", "build", "--board", "pico-ili9341"]
    command += ["--out", "out"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "firmware/minesweeper/app/about.py, line 2: globals()" in done.stderr
    assert "--plain" in done.stderr and not (tmp_path / "out").exists()
    subprocess.run([*command, "--plain"], cwd=tmp_path, check=True)
    assert (tmp_path / "out/minesweeper/app/about.mpy").is_file()


def test_a_plain_build_has_the_modules_and_names_of_the_sources(tmp_path):
    assert build_into(tmp_path, "--plain") == 0
    files = tree(tmp_path)
    modules = {path.removesuffix(".mpy").replace("/", ".") for path in files if ".mpy" in path}
    assert modules == board_code.sources().keys() - {"minesweeper.hw.sender"}
    source = (SOURCES / "ui/layout.py").read_bytes()
    assert files["minesweeper/ui/layout.mpy"] == compile_module("ui/layout.py", source, "rp2040")
    assert "minesweeper/linked.txt" not in files
    assert build_into(tmp_path) == 0 and tree(tmp_path) == build("pico-ili9341")


def test_a_rebuild_leaves_exactly_the_new_tree(tmp_path):
    out = tmp_path / "new" / "out"
    assert build_into(out) == 0
    (out / "minesweeper/old").mkdir()
    (out / "minesweeper/old/gone.mpy").write_bytes(b"M")
    assert build_into(out, board="esp32-cyd") == 0
    assert tree(out) == build("esp32-cyd")
    assert not (out / "minesweeper/old").exists()


@pytest.mark.parametrize("earlier_build", [False, True])
@pytest.mark.parametrize("theirs", ["notes.txt", "minesweeper/mine.py", "saves/game", "config.txt"])
def test_a_folder_with_other_files_is_left_alone(tmp_path, capsys, theirs, earlier_build):
    if earlier_build:
        build_into(tmp_path, board="esp32-cyd")
    (tmp_path / theirs).parent.mkdir(exist_ok=True)
    (tmp_path / theirs).write_text("precious")
    before = tree(tmp_path)
    assert build_into(tmp_path) == 1
    assert "nothing was written" in capsys.readouterr().err
    assert tree(tmp_path) == before


@pytest.mark.parametrize("name", ["board.txt", "config.txt", "main.py"])
def test_an_edited_file_is_kept_through_every_later_build(tmp_path, capsys, name):
    config, out = tmp_path / "mine.txt", tmp_path / "out"
    config.write_text("ROW=12")
    build_into(out, "--config", config)
    backups = {}
    for number in (1, 2):
        (out / name).write_text(f"# edit {number}")
        assert build_into(out, "--config", config) == 0
        backup = name.replace(".", f"-backup-{number}.")
        assert f"kept as {backup}" in capsys.readouterr().out
        backups[backup] = b"# edit %d" % number
    assert build_into(out, "--config", config) == 0
    assert tree(out) == build("pico-ili9341", config) | backups


def test_a_strangers_main_is_not_taken_for_a_build(tmp_path):
    (tmp_path / "main.py").write_text("precious")
    assert build_into(tmp_path) == build_into(tmp_path / "main.py") == 1
    assert tree(tmp_path) == {"main.py": b"precious"}


def test_config_and_own_profile_are_converted_from_utf16(tmp_path):
    config, profile, out = tmp_path / "config.txt", tmp_path / "mine.txt", tmp_path / "out"
    config.write_text("ROW=12", encoding="utf-16")
    text = profiles.profile_path("pico-restouch").read_text()
    profile.write_bytes(text.encode("utf-16"))
    assert build_into(out, "--config", config, board=profile) == 0
    assert build_into(out, "--config", out / "config.txt", board=profile) == 0
    assert (tree(out)["config.txt"], tree(out)["board.txt"]) == (b"ROW=12", text.encode())


@pytest.mark.parametrize("command", [("build", "--out", "out"), ("image",), ("emulate",)])
def test_a_bad_config_is_named_and_nothing_is_written(tmp_path, monkeypatch, capsys, command):
    monkeypatch.chdir(tmp_path)
    Path("bad.txt").write_text("ROW=9\nPANEL_DC=17\n")
    assert cli.main([*command, "--board", "pico-ili9341", "--config", "bad.txt"]) == 1
    assert "bad.txt line 2" in capsys.readouterr().err
    assert list(tree(tmp_path)) == ["bad.txt"]


def test_the_viper_code_leaves_an_esp32_some_executable_memory():
    """This limit leaves some 2.5 KB under QEMU. With none, the game cannot start."""
    assert 16 * 1024 < counts.viper_bytes() <= 24 * 1024


def test_no_string_keeps_the_constants_from_being_folded():
    """`"T" + rest` could spell TYPE_CHECKING, and so keep it in every module, at a cost in heap."""
    modules = board_code.modules()
    assert all(name.startswith(APART) for name in modules if "TYPE_CHECKING" in modules[name])
