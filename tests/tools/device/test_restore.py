"""A backup goes onto the same or another board. The firmware's own storage then reads it."""

from contextlib import chdir
from pathlib import Path

import pytest

from minesweeper.core.game import DIG, RUNNING
from minesweeper_host import profiles
from minesweeper_tools.device import player_files, restoring
from minesweeper_tools.image import littlefs_image, uf2
from support.flashing import board_with, version
from support.micropython import ROOT
from support.pico import needs_pico
from support.saves import CALIBRATION, Device, sealed
from support.stock_images import as_uf2, program


class Board:
    def __init__(self, folder, profile="pico-ili9341"):
        self.folder = folder
        self._milliseconds = 1000 * ord(folder.name[0])
        profile = profiles.read_config(profiles.profile_path(profile))
        self.write({"chip-id.txt": folder.name.encode(), "board.txt": profile})

    def write(self, files):
        player_files.write_files(files, self.folder)

    def files(self):
        paths = (path for path in self.folder.rglob("*") if path.is_file())
        return {path.relative_to(self.folder).as_posix(): path.read_bytes() for path in paths}

    def do(self, action):
        """Switches on, does it and saves."""
        with chdir(self.folder):
            device = Device(seed=b"%d" % self._milliseconds)
            assert not device.notices
            outcome = action(device)
            device.save()
        return outcome

    def play(self, outcomes):
        """A letter for each game: w is a win, l a loss, and r is left running."""

        def play_all(device):
            for outcome in outcomes:
                self._milliseconds += 7
                device.start()
                device.game.advance(self._milliseconds)
                {"w": device.win, "l": device.lose, "r": device.flag}[outcome]()
                device.save()

        self.do(play_all)
        return self

    def restore(self, backup, steps=None):
        plan = restoring.plan(self.files(), backup)
        for old, new in list(plan.renames.items())[:steps]:
            assert not (self.folder / new).exists()
            (self.folder / old).rename(self.folder / new)
        left = None if steps is None else max(0, steps - len(plan.renames))
        self.write(dict(list(plan.writes.items())[:left]))
        return " ".join(plan.remarks)

    def state(self):
        return self.do(Device.state)

    def games_and_wins(self):
        return self.state()["records"][0][:2]

    def times(self):
        """Of the games that the statistics use, oldest first."""
        recent = self.do(lambda device: list(device.storage.history().recent()))
        return [figures.elapsed_ms for figures in reversed(recent)]


@pytest.fixture
def old(tmp_path):
    return Board(tmp_path / "old")


@pytest.fixture
def new(tmp_path):
    return Board(tmp_path / "new")


def set_up(device):
    device.storage.set_calibration(CALIBRATION)
    device.storage.settings.dark = device.storage.settings.invert = True


def test_another_board_gets_everything_but_what_belongs_to_one_panel(old, new):
    old.play("wlwr").do(set_up)
    old.write({"config.txt": b"PANEL_CLOCK=12MHz"})
    said = new.restore(old.files())
    assert said == "Restored: the game, the records, the settings, config.txt, 3 past games."
    expected = old.state() | {"calibration": None}
    expected["settings"]["INVERT"] = False
    assert new.state() == expected and new.times() == old.times()
    assert new.files()["config.txt"] == b"PANEL_CLOCK=12MHz"
    new.do(Device.win)
    assert new.games_and_wins() == [4, 3]


def test_the_same_board_gets_its_calibration_back(old, tmp_path):
    old.play("w").do(set_up)
    erased = Board(tmp_path / "erased/old")
    erased.restore(old.files())
    assert erased.state() == old.state() and erased.times() == old.times()


def test_a_board_in_use_keeps_all_its_own_and_its_games_stay_the_newest(old, new):
    old.play("wlwr").do(set_up)
    new.play("lwr").do(lambda device: setattr(device.storage.settings, "hold_ms", 600))
    old.write({"config.txt": b"DEBUG=1"})
    new.write({"config.txt": b"DEBUG=0"})
    before, times = new.state(), old.times() + new.times()
    said = new.restore(old.files())
    assert "keeps its own game" in said and "keeps its own config.txt" in said
    after = new.state()
    assert after["game"] == before["game"] and new.files()["config.txt"] == b"DEBUG=0"
    assert (after["settings"]["HOLD_MS"], after["settings"]["DARK"]) == (600, True)
    assert new.times() == times and after["records"][0][:2] == [5, 3]
    assert after["records"][0][4:7] == sorted([times[0], times[2], times[4]])

    new.do(Device.win)
    assert new.restore(old.files()).endswith("Restored: the game.")
    assert new.state()["game"] == old.state()["game"] and new.games_and_wins() == [6, 4]


def test_a_game_counts_once_however_often_it_is_restored(old, new):
    new.play("wl").restore(old.play("ll").files())
    files = new.files()
    assert new.restore(old.files()) == "The backup has nothing to add." and new.files() == files
    new.restore(old.play("w").files())
    assert new.games_and_wins() == [5, 2] and len(new.times()) == 5
    old.restore(new.files())
    assert old.games_and_wins() == [5, 2] and sorted(old.times()) == sorted(new.times())


def test_an_old_backup_brings_back_no_game_that_has_since_been_finished(old):
    backup = old.play("wr").files()
    old.do(Device.lose)
    before = old.state()
    assert old.restore(backup) == "The backup has nothing to add." and old.state() == before


def test_a_newer_backup_brings_the_same_game_further(old, new):
    new.restore(old.play("r").files())
    old.do(lambda device: device.play(DIG, *device.closed(False)[0]))
    new.restore(old.files())
    assert new.state()["game"] == old.state()["game"] and new.state()["game"][0][3] == RUNNING


def test_the_results_of_games_that_have_grown_old_travel_too(old, new):
    old.play("l" * 53)
    early = old.files()
    assert "saves/history/results-0" in early
    said = new.play("ll").restore(early)
    assert "will make way" in said and new.games_and_wins() == [55, 0]
    assert new.times()[:-2] == old.times()[2:]
    old.play("l" * 101)  # so that it has nothing left in common with the backup
    times = old.times()
    old.restore(early)
    assert old.games_and_wins() == [154, 0] and old.times() == times


@pytest.mark.parametrize("steps", range(5))
def test_a_restore_that_is_cut_short_loses_nothing_and_can_be_repeated(old, new, steps):
    old.play("wl")
    own = new.play("lw").times()
    new.restore(old.files(), steps)
    assert new.times()[-2:] == own
    new.restore(old.files())
    assert sorted(new.times()) == sorted(old.times() + own)


def test_another_kind_of_board_gets_no_pins(old, tmp_path):
    old.play("w").write({"config.txt": b"ROW=12 # tall\r\nSPEAKER=15\r\n"})
    cyd = Board(tmp_path / "cyd", "esp32-cyd")
    assert "are now comments" in cyd.restore(old.files())
    values = profiles.load_profile("esp32-cyd", cyd.folder / "config.txt")
    assert (
        values["ROW"] == 12 and values["SPEAKER"] == profiles.load_profile("esp32-cyd")["SPEAKER"]
    )


def test_what_cannot_be_read_is_named_and_replaces_nothing(old, new):
    newer = sealed(b"from the future", 99)
    backup = old.play("ww").files() | {"saves/game": b"cut", "saves/settings": sealed(b"[")}
    backup["saves/history/7"] = sealed(b"")
    new.write({"saves/records": newer})
    said = new.restore(backup)
    for name in ("backup's saves/game", "saves/settings", "history/7", "board's saves/records"):
        assert f"{name} is damaged" in said
    assert said.endswith("Restored: 2 past games.") and new.files()["saves/records"] == newer


@pytest.mark.parametrize("release", ["2fe4227", "6e399b2"])
def test_the_saves_of_an_earlier_release_are_restored(old, new, release):
    backup = player_files.read_backup(
        ROOT / "tests/compatibility" / release / "flash/pico-restouch"
    )
    old.write(backup)
    for _ in range(2):
        assert "damaged" not in new.restore(backup)
        assert new.state()["records"] == old.state()["records"]
    assert new.state()["game"] == old.state()["game"]


def test_a_folder_that_is_no_backup_is_refused_before_the_board_is_stopped(command, tmp_path):
    assert "holds no backup" in command("restore", tmp_path, "--port", "none")[1]
    assert "is not a folder" in command("restore", tmp_path / "typo", "--port", "none")[1]


def test_an_image_carries_a_backup(old, new, command, tmp_path):
    old.play("wr").do(set_up)
    stock, out = tmp_path / "stock.uf2", tmp_path / "out.uf2"
    stock.write_bytes(as_uf2(program(0xA0000, 352)))
    options = ("--micropython", stock, "--out", out, "--backup", old.folder)
    assert command("image", "--board", "pico-ili9341", *options)[0] == 0
    new.write(littlefs_image.unpack(uf2.decode(out.read_bytes()).flash[0xA0000:]))
    assert new.state()["game"] == old.state()["game"] and new.state()["calibration"] is None


@needs_pico
def test_pull_and_restore_over_the_serial_port(old, new, command, tmp_path):
    def saves(files):
        return {path: content for path, content in files.items() if path.startswith("saves/")}

    source = board_with(version(1) | saves(old.play("wr").files()))
    assert command("pull", "--out", tmp_path / "backup", pico=source)[0] == 0
    target = board_with(version(1) | saves(new.play("l").files()))
    status, said = command("restore", tmp_path / "backup", pico=target)
    assert status == 0 and "Restored: the game, the records, 1 past game." in said
    restored = Board(Path(tmp_path, "restored"))
    restored.write(saves(target.read_files()))
    assert restored.times() == old.times() + new.times() and restored.games_and_wins() == [2, 1]
    assert restored.state()["game"] == old.state()["game"]
