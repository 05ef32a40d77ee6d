"""`minesweeper boards`."""

import re
import textwrap
from pathlib import Path

import pytest

from minesweeper_host import board_names, profiles
from minesweeper_tools import cli
from minesweeper_tools.commands.boards import wiring
from support.play import under_way

GUIDE = Path(__file__).parents[3] / "docs" / "boards.md"
WHICH_BOARD = GUIDE.with_name("which-board.md").read_text("utf-8")


def test_every_profile_is_listed_with_its_title(capsys):
    assert cli.main(["boards"]) == 0
    listing = capsys.readouterr().out
    assert all(re.search(rf"^{name} +\w", listing, re.M) for name in profiles.profile_names())
    assert re.search(r"pico2-ili9341 +Raspberry Pi Pico 2 with", listing)


def test_the_wiring_of_an_own_profile(tmp_path, capsys):
    text = profiles.profile_path("pico-ili9341").read_text().replace("PANEL_LED=22", "SPEAKER=28")
    (tmp_path / "mine.txt").write_text("\n  # Shed console\n" + text, encoding="utf-16")
    assert cli.main(["boards", str(tmp_path / "mine.txt")]) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert lines[:2] == ["Shed console", "RP2040; ILI9341 at 24 MHz"]
    assert {"SCK GP18 (pin 24)", "T_DO GP12 (pin 16)", "LED 3V3", "speaker GP28 (pin 34)"} < {
        *lines
    }


@pytest.mark.parametrize(
    ("name", "profile"),
    [
        *((name, "esp32-cyd") for name in ("cyd", "Cheap Yellow Display", "esp32-2432S028r")),
        ("ESP32_2432S028Rv3", "esp32-cyd-2usb"),
        ("freenove fnk0104b", "esp32s3-es3c28p"),
        ("Waveshare RP2350-Touch-LCD-2.8", "rp2350-waveshare-28"),
    ],
)
def test_a_name_from_the_board_or_its_listing_leads_to_the_profile(name, profile, capsys):
    assert cli.main(["boards", *name.split()]) == 0
    assert capsys.readouterr().out.endswith(f"{profile}.txt\n")


def test_no_name_is_claimed_by_two_profiles():
    for path in map(profiles.profile_path, profiles.profile_names()):
        assert {profiles.profile_path(name) for name in board_names.names_of(path)} == {path}


@pytest.mark.parametrize(
    ("name", "nearest"),
    [
        ("pico", "pico-"),
        ("cheep yelow display", "esp32-cyd "),
        ("ESP32-2432S028", "esp32-cyd "),
        ('Sunton ESP32-3248S035C 3.5" WiFi Smart Display for LVGL', "esp32-3248s035c"),
        ("FNK0104A", "esp32s3-es3c28p       ES3C28P or Freenove FNK0104B"),
    ],
)
def test_a_near_miss_is_refused_with_the_nearest_few(name, nearest, capsys):
    assert cli.main(["boards", name]) == 1
    _, *listed, _ = capsys.readouterr().err.splitlines()
    assert listed[0].startswith("  " + nearest) and len(listed) <= 4


def test_a_name_like_no_other_is_sent_to_the_list(capsys):
    assert cli.main(["boards", "q" * 100_000]) == 1
    said = capsys.readouterr().err
    assert "nearest" not in said and "`minesweeper boards` lists" in said and len(said) < 500


def test_what_a_file_says_cannot_steer_the_terminal(tmp_path, capsys):
    mine = tmp_path / "mine\x1b[2J.txt"
    stock = profiles.profile_path("esp32-cyd").read_text()
    mine.write_text("# Zoë's \x1b]0;shed\x07 \x9b2J \u202eboard\n" + stock, "utf-8")
    assert cli.main(["boards", str(mine)]) == 0
    mine.write_text("NONSENSE=1")
    assert cli.main(["boards", str(mine)]) == 1
    said = capsys.readouterr()
    assert said.out.startswith("Zoë's \\x1b]0;shed\\x07 \\x9b2J \\u202eboard\n")
    assert "mine\\x1b[2J.txt" in said.err and "\x1b" not in said.out + said.err


@pytest.mark.parametrize(
    ("board", "column"), [("pico-ili9341", 1), ("pico2-ili9341", 1), ("esp32-ili9341", 2)]
)
def test_the_guide_gives_the_profiles_wiring(board, column):
    rows = [line.strip("| ").split(" | ") for line in GUIDE.read_text("utf-8").splitlines()]
    printed = {(row[0], row[column]) for row in rows if len(row) == 3}
    assert set(wiring(profiles.load_profile(board))) <= printed


@pytest.mark.parametrize("board", profiles.profile_names())
def test_the_page_on_boards_leads_to_each_profile_and_has_its_panel(board):
    (rest,) = re.findall(rf"^\| [^|]+ \| `{board}` \|(.*)", WHICH_BOARD, re.M)
    assert profiles.load_profile(board)["PANEL"].upper() in (rest or "ILI9341")


def test_that_pages_own_profile_plays_and_has_what_its_vendors_lines_are_answered_with(
    tmp_path, capsys
):
    pins = "TFT_SCLK 14,TFT_MOSI 13,TFT_CS 15,TFT_DC 2,TFT_RST -1,TFT_BL 27,TP_SDA 33,TP_SCL 32"
    lines = ["ST7789_DRIVER", *pins.split(","), "TP_RST 25"]
    theirs = "".join(f"#define {line}\n" for line in lines)
    ours = textwrap.dedent(re.search(r"```ini\n(.*?)```", WHICH_BOARD, re.S)[1])
    path = tmp_path / "my-board.txt"
    path.write_text(theirs)
    assert cli.main(["boards", str(path)]) == 1
    advice = re.findall(r"write (\S+),", capsys.readouterr().err)
    assert len(advice) == theirs.count("#define") and set(advice) <= set(ours.split())
    path.write_text(ours)
    assert under_way(board=path).game.opened
