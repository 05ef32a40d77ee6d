"""`minesweeper flash` says Done only when the game has started, and otherwise says why not."""

from types import SimpleNamespace

import pytest

from minesweeper_host import profiles
from minesweeper_host.errors import UserError
from minesweeper_sim.chips.touch import ZEROS
from minesweeper_tools.build.bundle import build
from minesweeper_tools.device.first_start import Report, check_started
from support.flashing import MAIN, board_with, version
from support.pico import needs_pico

REAL_MAIN = profiles.main_source().read_bytes()


def game_that(does):
    """The real main.py, in front of a game that only does this."""
    app = {"loading": b"load_for_good = int", "start": b"def run():\n " + does}
    start = {f"minesweeper/app/{name}.py": source for name, source in app.items()}
    return version(1) | start | {"main.py": REAL_MAIN}


@needs_pico
@pytest.mark.soak_only
def test_the_real_game_reports_a_dead_touch_chip(flash):
    files = build("pico-ili9341")
    pico = board_with(files)
    pico.touch.dead = ZEROS
    status, said = flash(files, pico=pico)
    assert status == 1 and "no touch chip answers" in said and "Done" not in said


@needs_pico
@pytest.mark.parametrize(
    ("files", "boot_py", "words"),
    [
        (game_that(b"bytearray(150_000)"), b"hog = bytearray(150_000)", "memory beside the board"),
        (
            game_that(b"bytearray(999_000)"),
            b"# comments\n\n  # only",
            "little memory. Do without",
        ),
        (game_that(b"1 / 0"), b"", "ZeroDivisionError"),
        (version(1) | {"main.py": MAIN.replace(b"False", b"True")}, b"", "no touch chip answers"),
    ],
    ids=range(4),
)
def test_a_game_that_does_not_start_is_not_done(flash, files, boot_py, words):
    pico = board_with(files | {"boot.py": boot_py})
    status, said = flash(files, pico=pico)
    assert status == 1 and words in said and "Done" not in said
    assert pico.read_files()["boot.py"] == boot_py


@needs_pico
def test_a_harmless_boot_py_and_a_bad_line_of_config_do_not_stop_it(flash):
    files = version(1) | {"main.py": b"print('# config.txt line 1: unknown key X')\n" + MAIN}
    status, said = flash(files, pico=board_with(files | {"boot.py": b"print('hello')"}))
    assert status == 0 and "Done." in said and "ignores config.txt line 1" in said


@pytest.mark.parametrize(
    ("machine", "printed", "words"),
    [
        ("Generic ESP32 module with SPIRAM with ESP32", "ValueError: invalid pin", "GPIO16 and"),
        ("Generic ESP32S3 module with Octal-SPIRAM with ESP32S3", "invalid pin", "GPIO33 to"),
        ("Generic ESP32 module with ESP32", "ValueError: invalid pin", "names a pin"),
        ("Generic ESP32 module with SPIRAM with ESP32", "# MemoryError: ", "too little memory"),
    ],
)
def test_the_cause_follows_from_what_the_board_said(machine, printed, words):
    for screen in (None, "crash"):
        with pytest.raises(UserError, match=f"(?s){words}.*{printed.strip()}"):
            check_started(Report(screen, printed=printed), machine)


@pytest.mark.parametrize(
    ("fitted", "suits"),
    [
        *((name, "esp32") for name in ("ESP32", "ESP32-D2WD", "ESP32-PICO-D4", "ESP32-UNICORE")),
        *((name, "esp32s3") for name in ("ESP32S3", "ESP32-S3", "ESP32-S3-PICO-1-N8R2")),
        *((name, None) for name in ("ESP32-S2FN4R2", "ESP32C3", "ESP32-C5", "ESP32-P4")),
        ("RP2040", "rp2040"),
        ("RP2350", "rp2350"),
        ("RP2350-RISCV", None),
    ],
)
def test_main_py_takes_only_the_build_for_its_chip(fitted, suits, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    main = {}
    exec(REAL_MAIN, main)  # with no files here, it starts nothing
    runtime = SimpleNamespace(version=(1, 25, 0), _machine=f"Board with {fitted}", _mpy=0x306)
    main["sys"] = SimpleNamespace(implementation=runtime)
    (tmp_path / "minesweeper").mkdir()
    for chip in ("rp2040", "rp2350", "esp32", "esp32s3"):
        (tmp_path / "minesweeper/build.txt").write_text(f"{chip} any 6.3")
        assert (main["mismatch"](main["read_stamp"]()) == "") == (chip == suits), chip
