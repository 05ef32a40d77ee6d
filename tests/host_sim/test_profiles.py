import codecs

import pytest

from minesweeper_host import profiles
from minesweeper_host.errors import UserError


@pytest.fixture
def file(tmp_path):
    return tmp_path / "mine.txt"


def refusal(function, *arguments):
    with pytest.raises(UserError) as caught:
        function(*arguments)
    return str(caught.value).splitlines()


@pytest.mark.parametrize("name", profiles.profile_names())
def test_our_profiles_pass_the_checks_that_a_boot_skips(name):
    chip = profiles.load_profile(name)["CHIP"]
    assert f"CHIP={chip}" in profiles.profile_path(name).read_text()


def test_main_source_is_the_firmware_entry():
    assert profiles.main_source().parts[-2:] == ("firmware", "main.py")
    assert profiles.main_source().is_file()


def test_an_unknown_board_lists_the_nearest():
    assert "esp32-cyd " in refusal(profiles.load_profile, "cyd1")[1]


def test_an_unreadable_config_is_named(file):
    assert refusal(profiles.load_config, file)[0].startswith(f"cannot read {file}: ")
    assert refusal(profiles.load_config, file.parent)[0].startswith("cannot read ")


@pytest.mark.parametrize(
    ("bom", "encoding"),
    [
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "utf-16-le"),
        (b"", "utf-16-be"),
        (b"", "utf-8"),
    ],
)
def test_utf16_is_converted_line_for_line(file, bom, encoding):
    text = "# caf\u00e9\r\n\r\nROW=16\r\n"
    file.write_bytes(bom + text.encode(encoding))
    assert profiles.read_config(file) == text.encode()
    assert profiles.load_profile("esp32-cyd", file)["ROW"] == 16


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_size_limit_applies_to_what_the_board_gets(file, encoding):
    file.write_bytes(("#" * 16384).encode(encoding))
    assert profiles.load_config(file)["ROW"] == 9
    file.write_bytes(("#" * 999 + "\n").encode(encoding) * 500)
    assert refusal(profiles.load_config, file) == [
        f"{file} is over 16 KB, the most for a config file or a profile"
    ]


def test_a_huge_file_is_refused_for_its_size_alone(file):
    with file.open("wb") as huge:
        huge.write(b"not a config file\n" * 100)
        huge.truncate(2**28)
    (message,) = refusal(profiles.load_profile, file)
    assert "is over 16 KB" in message


def test_every_problem_is_listed(file):
    file.write_text("SPEAKER=6\n" + "ROW=99\n" * 7)
    assert refusal(profiles.load_profile, "esp32-cyd", file) == [
        f"{file} line 1: SPEAKER: pin 6 belongs to the flash",
        *(f"{file} line {line}: ROW must be 4 to 30, not 99" for line in range(2, 9)),
    ]


def test_an_own_profile_is_checked_in_full(file):
    ours = profiles.profile_path("pico-ili9341").read_text()
    file.write_text(ours.replace("rp2040", "rp2350") + "PANEL_CLOCK=75MHz")
    assert profiles.load_profile(file)["PANEL_CLOCK"] == 75_000_000
    file.write_text("SPEAKER=31\n" + ours)
    assert refusal(profiles.load_profile, file) == [
        f"{file} line 1: SPEAKER: pin 31 is not on this chip"
    ]
    file.write_text(ours.replace("PANEL_DC=20", "").replace("TOUCH_SPI=1", ""))
    assert refusal(profiles.load_profile, file) == [
        f"{file}: PANEL_DC is missing",
        f"{file}: TOUCH_SPI is missing",
    ]


@pytest.mark.parametrize("name", profiles.profile_names())
def test_with_no_board_in_mind_the_pins_of_any_chip_pass(file, name):
    lines = profiles.profile_path(name).read_text().splitlines()
    file.write_text("\n".join(line for line in lines if "CHIP" not in line) + "\nROW=16 COL=30")
    assert profiles.load_config(file)["MINE_COUNT"] == 99


def test_with_no_board_in_mind_other_faults_are_still_named(file):
    file.write_text("PANEL_CS=5\nTOUCH_CS=5\nMINE_COUNT=80")
    assert refusal(profiles.load_config, file) == [
        f"{file} line 2: TOUCH_CS: pin 5 is already PANEL_CS",
        f"{file} line 3: MINE_COUNT must be 1 to 72, not 80",
    ]


def test_a_seed_that_reads_like_a_switch_is_kept_with_a_warning(tmp_path, capsys):
    (tmp_path / "config.txt").write_text("SEED=off")
    assert profiles.load_profile("esp32-cyd", tmp_path / "config.txt")["SEED"] == "off"
    assert "same boards every time" in capsys.readouterr().err
