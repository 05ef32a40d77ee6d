"""`minesweeper boards`."""

import re
import textwrap
from pathlib import Path

import pytest

from minesweeper_host import profiles
from minesweeper_tools import cli
from minesweeper_tools.commands.boards import wiring
from support.play import under_way

GUIDE = Path(__file__).parents[3] / "docs" / "boards.md"
WHICH_BOARD = GUIDE.with_name("which-board.md").read_text("utf-8")


def test_every_profile_is_listed_with_its_title(capsys):
    assert cli.main(["boards"]) == 0
    listing = capsys.readouterr().out
    assert all(re.search(rf"^{name} +\w", listing, re.M) for name in profiles.profile_names())
    assert re.search(r"pico2-ili9341 +Raspberry Pi Pico 2 .*compiled, but not run", listing)


def test_the_wiring_of_an_own_profile(tmp_path, capsys):
    text = profiles.profile_path("pico-ili9341").read_text().replace("PANEL_LED=22", "SPEAKER=28")
    (tmp_path / "mine.txt").write_text("\n  # Shed console\n" + text, encoding="utf-16")
    assert cli.main(["boards", str(tmp_path / "mine.txt")]) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert lines[:2] == ["Shed console", "RP2040; ILI9341 at 24 MHz"]
    assert {"SCK GP18 (pin 24)", "T_DO GP12 (pin 16)", "LED 3V3", "speaker GP28 (pin 34)"} < {
        *lines
    }


def test_an_unknown_board_gets_the_list(capsys):
    assert cli.main(["boards", "pico"]) == 1
    assert "pico-ili9341" in capsys.readouterr().err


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
    theirs, ours = map(textwrap.dedent, re.findall(r"```(?:c|ini)\n(.*?)```", WHICH_BOARD, re.S))
    path = tmp_path / "my-board.txt"
    path.write_text(theirs)
    assert cli.main(["boards", str(path)]) == 1
    advice = re.findall(r"write (\S+),", capsys.readouterr().err)
    assert len(advice) == theirs.count("#define") and set(advice) <= set(ours.split())
    path.write_text(ours)
    assert under_way(board=path).game.opened
