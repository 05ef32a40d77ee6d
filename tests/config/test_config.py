"""config.load(), as the board calls it."""

import json
import random
import re
from pathlib import Path

import pytest

from minesweeper.config import reader as config
from minesweeper.core.levels import check_size
from minesweeper_host.profiles import profile_names, profile_path
from support import micropython
from support.config_cases import ACCEPTED, CLEAN, CYD, PICO, REFUSED, SPELLINGS
from support.soak import scale


def load(board, text):
    Path("board.txt").write_bytes(profile_path(board).read_bytes())
    Path("config.txt").write_bytes(text)
    return config.load()


def changes(board, text):
    plain, _ = load(board, b"")
    values, problems = load(board, text)
    values.pop("written", None)
    assert values.keys() == plain.keys()
    return {key: value for key, value in values.items() if value != plain[key]}, problems


def short(value):
    return str(value)[:40]


def test_a_profile_alone_gives_every_key():
    Path("board.txt").write_bytes(profile_path(CYD).read_bytes())
    expected = dict(
        CHIP="esp32", PANEL="ili9341", PANEL_SPI=1, PANEL_SCK=14, PANEL_MOSI=13, PANEL_MISO=12,
        PANEL_CS=15, PANEL_DC=2, PANEL_RST=None, PANEL_LED=21, PANEL_TE=None, PANEL_MODE=None,
        PANEL_CLOCK=40_000_000, SWAP_XY=True, MIRROR_X=False, MIRROR_Y=False, BGR=True,
        INVERT=False, TOUCH_SPI=2, TOUCH_SCK=25, TOUCH_MOSI=32, TOUCH_MISO=39, TOUCH_CS=33,
        TOUCH_IRQ=36, TOUCH_CLOCK=1_000_000, SPEAKER=26, KEEP_HIGH=(4, 16, 17), ROW=9, COL=9,
        MINE_COUNT=10, NO_GUESS=False, DEBUG=False, SEED=None, TOUCH_GAP=40, TOUCH_OHMS=4000,
        TOUCH="xpt2046", TOUCH_I2C=None, TOUCH_SDA=None, TOUCH_SCL=None, TOUCH_RST=None,
        POWER_LATCH=None, POWER_KEY=None,
        KEEP_LOW=(), RADIO=False, PANEL_THREAD=True, BLUETOOTH_RAM=True,
    )  # fmt: skip
    assert config.load() == (expected, [])


def test_a_missing_profile_is_named():
    assert config.load()[1][0] == "board.txt: CHIP is missing"


@pytest.mark.parametrize("text", SPELLINGS, ids=short)
def test_every_spelling_means_the_same(text):
    assert changes(PICO, text) == (CLEAN, [])


@pytest.mark.parametrize(("board", "text", "expected"), ACCEPTED, ids=short)
def test_accepted(board, text, expected):
    assert changes(board, text) == (expected, [])


@pytest.mark.parametrize(("board", "line", "reason"), REFUSED, ids=short)
def test_a_refused_line_is_named_and_costs_only_itself(board, line, reason):
    text = b"DEBUG=1\r\n\r\n" + line + b"\r\nNO_GUESS=1\r\n"
    assert changes(board, text) == (
        {"DEBUG": True, "NO_GUESS": True},
        [f"config.txt line 3: {reason}"],
    )


def test_half_a_swap_falls_with_the_other_half():
    assert changes(PICO, b"PANEL_CS=20\nPANEL_DC=17 SPEAKER=99") == (
        {},
        [
            "config.txt line 1: PANEL_CS: pin 20 is already PANEL_DC",
            "config.txt line 2: SPEAKER: pin 99 is not on this chip",
        ],
    )


def test_the_later_use_of_a_pin_is_refused_and_an_earlier_value_stands():
    assert changes(PICO, b"SPEAKER=2\nPANEL_TE=3\nPANEL_TE=2") == (
        {"SPEAKER": 2, "PANEL_TE": 3},
        ["config.txt line 3: PANEL_TE: pin 2 is already SPEAKER"],
    )


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_utf16_gives_one_message(encoding):
    assert changes(PICO, "ROW=16\r\nCOL=16\r\n".encode(encoding)) == (
        {},
        ["config.txt line 1: cannot read from here on: save this file as UTF-8"],
    )


def test_utf16_that_powershell_added_to_a_file_is_named():
    assert changes(PICO, b"DEBUG=1\r\n" + "ROW=16\r\n".encode("utf-16-le")) == (
        {"DEBUG": True},
        ["config.txt line 2: cannot read from here on: save this file as UTF-8"],
    )


def test_mixed_line_ends_are_counted_as_an_editor_shows_them():
    assert load(PICO, b"# a\r\r\n\n# b\rROW=99\r\nCOL=99\r")[1] == [
        "config.txt line 5: ROW must be 4 to 30, not 99",
        "config.txt line 6: COL must be 4 to 30, not 99",
    ]


def test_the_manual_lists_every_key():
    manual = (micropython.ROOT / "docs/configuration.md").read_text("utf-8")
    tables = manual.partition("## Keys")[2].partition("## Forms")[0]
    first_cells = "".join(re.findall(r"^\| (`.*?) \|", tables, re.MULTILINE))
    assert set(re.findall(r"`(\w+)`", first_cells)) == set(config.defaults())


def test_the_size_limit_is_exact_and_never_reads_half_a_line():
    text = b"DEBUG=1\n".ljust(16384 - len(b"\nMINE_COUNT=20"), b"#") + b"\nMINE_COUNT=20"
    assert changes(PICO, text) == ({"DEBUG": True, "MINE_COUNT": 20}, [])
    assert changes(PICO, b" " + text) == (
        {"DEBUG": True},
        ["config.txt line 3: file is over 16 KB; the rest is ignored"],
    )


def test_a_line_end_that_straddles_the_size_limit_does_not_hide_it():
    assert load(PICO, b"#" * 16383 + b"\r\nDEBUG=1")[1] == [
        "config.txt line 2: file is over 16 KB; the rest is ignored"
    ]


def test_the_list_of_faults_is_bounded():
    _, problems = load(PICO, b"oops\n" * 19)
    assert problems[10:] == ["config.txt line 11: expected KEY=value, not oops", "and 8 more"]


@pytest.mark.parametrize(
    "text",
    [
        b"#" * 500_000,
        b"\n" * 16384,
        b"\r" * 16384,
        b"ROW=9\n" * 2700,
        b"x\n" * 8000,
        b"KEEP_HIGH=" + b"2," * 8000,
    ],
    ids=short,
)
def test_a_huge_file_loads_in_a_small_heap(text):
    expected = load(PICO, text)[1]
    # Compiling from source takes more heap than any file does, so it comes first.
    script = (
        "import json; from minesweeper.config import reader as config, checks\n"
        "print(json.dumps(config.load()[1]))"
    )
    assert json.loads(micropython.run(script, heap="160K")) == expected


WORDS = [b"none", b"GP4", b"1", b"0", b"80MHz", b"26.7MHz", b"esp32", b"st7789", b"4,5", b""]
WORDS += [b"-1", b"IO4", b"soft", b"gt911", b"xpt2046"]
DEBRIS = [*(bytes([byte]) for byte in b"=\"'#;:,. \n\r\0\xff\xe2/\\"), b"\xef\xbb\xbf", b"MHz"]
DEBRIS += ["\uff1d".encode(), "\u884c".encode(), b"\n#define ", b"\n#define TFT_BL "]


def random_file(rng):
    """Mostly plausible lines, so that the checks between lines are reached, then some damage."""
    keys = [key.encode() for key in config.defaults()]
    text = b""
    for _ in range(rng.randrange(1, 12)):
        value = rng.choice(WORDS) if rng.random() < 0.3 else b"%d" % rng.randrange(42)
        text += rng.choice(keys) + b"=" + value + rng.choice([b"\n"] * 5 + [b" "])
    if rng.random() < 0.3:
        text += rng.choice(ACCEPTED)[1] + b"\n" + rng.choice(SPELLINGS)
    for _ in range(rng.choice([0, 0, 1, 5])):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice(DEBRIS) + text[at + rng.randrange(3) :]
    return text


def random_cases(count):
    rng = random.Random(3)
    boards = profile_names()
    return [(rng.choice(boards), random_file(rng)) for _ in range(count)]


RP2_SPI = {
    0: {"SCK": (2, 6, 18, 22), "MOSI": (3, 7, 19, 23), "MISO": (0, 4, 16, 20, None)},
    1: {"SCK": (10, 14, 26), "MOSI": (11, 15, 27), "MISO": (8, 12, 24, 28, None)},
}
ESP32_OUTPUTS = {0, 2, 4, 5, *range(12, 20), 21, 22, 23, 25, 26, 27, 32, 33}
S3_PINS = {*range(19), 21, *range(33, 49)}
RP2_I2C = {0: {"SDA": range(0, 30, 4), "SCL": range(1, 30, 4)}}
RP2_I2C[1] = {"SDA": range(2, 30, 4), "SCL": range(3, 30, 4)}


def assert_usable(values):
    """The wiring rules, written out again from the chips' pin tables."""
    check_size(values["COL"], values["ROW"], values["MINE_COUNT"])
    outputs, inputs = ["PANEL_SCK", "PANEL_MOSI", "PANEL_CS", "PANEL_DC"], []
    on_spi = ["PANEL_"]
    shared = values["PANEL_SPI"] == values["TOUCH_SPI"]
    if values["TOUCH"] == "xpt2046":
        outputs += ["TOUCH_CS"] if shared else ["TOUCH_CS", "TOUCH_SCK", "TOUCH_MOSI"]
        inputs += ["TOUCH_MISO"]
        on_spi += [] if values["TOUCH_SPI"] == "soft" else ["TOUCH_"]
    else:
        outputs += ["TOUCH_SDA", "TOUCH_SCL"]
        assert values["TOUCH_I2C"] in (0, 1) and not shared
    assert None not in [values[key] for key in outputs + inputs]
    outputs += ["PANEL_RST", "PANEL_LED", "TOUCH_RST", "SPEAKER", "POWER_LATCH"]
    inputs += ["PANEL_TE", "TOUCH_IRQ", "POWER_KEY"]
    if shared:
        assert values["TOUCH_SCK"] == values["PANEL_SCK"]
        assert values["TOUCH_MOSI"] == values["PANEL_MOSI"]
        assert values["PANEL_MISO"] in (None, values["TOUCH_MISO"])
    else:
        inputs += ["PANEL_MISO"]
    driven = [values[key] for key in outputs if values[key] is not None]
    driven += [*set(values["KEEP_HIGH"]), *set(values["KEEP_LOW"])]
    pins = driven + [values[key] for key in inputs if values[key] is not None]
    assert len(set(pins)) == len(pins)
    if values["CHIP"].startswith("esp32"):
        assert {values[device + "SPI"] for device in on_spi} <= {1, 2}
    if values["CHIP"] == "esp32":
        assert set(driven) <= ESP32_OUTPUTS
        assert set(pins) <= ESP32_OUTPUTS | set(range(34, 40))
        if values["PANEL_CLOCK"] > 26_700_000:
            bus = (values["PANEL_SPI"], values["PANEL_SCK"], values["PANEL_MOSI"])
            assert bus in ((1, 14, 13), (2, 18, 23))
    elif values["CHIP"] == "esp32s3":
        assert set(pins) <= S3_PINS
    else:
        assert max(pins) < 30
        assert not (values["RADIO"] and set(pins) & {23, 24, 25, 29})
        for device in on_spi:
            for role, allowed in RP2_SPI[values[device + "SPI"]].items():
                assert values[device + role] in allowed
        for role, allowed in RP2_I2C.get(values["TOUCH_I2C"], {}).items():
            assert values["TOUCH_" + role] in allowed


@pytest.mark.soak
def test_any_file_gives_a_usable_board_and_only_the_named_lines_are_ignored():
    profiles = {board: load(board, b"")[0] | {"MINE_COUNT": None} for board in profile_names()}
    for board, text in random_cases(scale(3000, 150_000)):
        values, problems = config.read("config.txt", text, profiles[board], True)
        assert_usable(config.complete(dict(values)))
        lines = text.splitlines()
        for problem in problems:
            named = re.fullmatch(r"config\.txt line (\d+): [ -~]{10,70}", problem)
            assert named, (board, text)
            lines[int(named[1]) - 1] = b""
        if not any("UTF-8" in problem for problem in problems):
            mended = b"#\n#\n" + b"\n".join(lines)
            assert config.read("", mended, profiles[board], True) == (values, []), (board, text)


LOAD_EACH = """
import json, sys
from minesweeper.config import reader as config
for line in sys.stdin:
    for name, text in zip(("board.txt", "config.txt"), line.split(",")):
        with open(name, "wb") as file:
            file.write(bytes.fromhex(text.strip()))
    print(json.dumps(config.load()))
"""


@pytest.mark.soak
def test_micropython_reads_every_file_as_cpython_does():
    cases = [(PICO, text) for text in SPELLINGS]
    cases += [case[:2] for case in ACCEPTED + REFUSED] + random_cases(scale(600, 10_000))
    stdin = "".join(
        f"{profile_path(board).read_bytes().hex()},{text.hex()}\n" for board, text in cases
    )
    output = micropython.run(LOAD_EACH, stdin=stdin).splitlines()
    for case, line in zip(cases, output, strict=True):
        assert json.loads(line) == json.loads(json.dumps(load(*case))), case
