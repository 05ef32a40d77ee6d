"""MicroPython onto an ESP32, against a mock of esptool that has a whole flash."""

import pytest
from esptool import FatalError

from minesweeper_host import profiles
from minesweeper_tools.commands import flash as flash_command
from minesweeper_tools.device import boot_loader, player_files, serial_ports
from minesweeper_tools.device.flash import put_game
from minesweeper_tools.image import esp32_image, littlefs_image
from support.flashing import MAIN, plug_in, usb_port, version
from support.pico_cable import DeadLine, attach
from support.stock_images import esp32_bin

ESPRESSIF, BOOT_LOADER, MICROPYTHON = 0x303A, 0x1001, 0x4001
GAME = version(1, "esp32")
PLAYERS = {"config.txt": b"ROW=12", "saves/game": b"half played", "saves/history/1": bytes(5000)}


class Esp32:
    """Both esptool's commands and the connection that they take."""

    def __init__(self):
        self.CHIP_NAME = "ESP32"
        self.flash = bytearray(b"\x55" * (4 << 20))  # its maker's demo
        self.complaint = None
        self.reads_left = self.writes_left = 1000
        self.restarts = 0
        self.games = []  # the port of each time that the command went on to put the game there

    def install(self, files, megabytes=4, stock=None):
        program = (b"\xff" * 0x1000 + (stock or esp32_bin())).ljust(0x200000, b"\xff")
        self.flash = bytearray(program + littlefs_image.pack(files, megabytes - 2 << 20, 32))

    def files(self):
        """As MicroPython finds them: they must fill the partition that the table gives."""
        table = esp32_image.read_table(self.flash[0x8000:0x8C00])
        (place,) = (partition for partition in table if partition.holds_files)
        memory = self.flash[place.start : place.start + place.size]
        file_system = littlefs_image.mount(littlefs_image.UserContext(buffer=memory), 32)
        assert file_system.block_count * 4096 == place.size == len(memory)
        return littlefs_image.unpack(memory)

    def detect_chip(self, port):
        if self.complaint:
            raise FatalError(self.complaint)
        return self

    def detect_flash_size(self, _):
        return f"{len(self.flash) >> 20}MB"

    def read_flash(self, address, size):
        self.reads_left -= 1
        if self.reads_left < 0:
            raise OSError("unplugged")
        return self.flash[address : address + size]

    def write_flash(self, _, pieces):
        ((address, data),) = pieces
        assert address % 4096 == 0 and address + len(data) <= len(self.flash)
        self.flash[address : address + len(data) + -len(data) % 4096] = b"\xff" * (
            len(data) + -len(data) % 4096
        )
        self.writes_left -= 1
        if self.writes_left < 0:
            raise OSError("unplugged")
        self.flash[address : address + len(data)] = data

    def reset_chip(self, _):
        self.restarts += 1

    def _itself(self, *_):
        return self

    run_stub = attach_flash = change_baud = flash_set_parameters = __enter__ = _itself

    def __exit__(self, *_):
        pass


@pytest.fixture
def board(monkeypatch, tmp_path):
    """It is silent on its port until MicroPython has been written."""
    esp32 = Esp32()

    def put_game_once_it_answers(port, files, is_restarting):
        if esp32.writes_left == 1000:
            return put_game(port, files, is_restarting)
        esp32.games.append(port)
        return []

    monkeypatch.chdir(tmp_path)
    (tmp_path / "new.bin").write_bytes(esp32_bin(version=b"v1.28.0"))
    monkeypatch.setattr(boot_loader, "cmds", esp32)
    monkeypatch.setattr(flash_command, "put_game", put_game_once_it_answers)
    plug_in(monkeypatch, ch340=0x1A86)
    attach(monkeypatch, DeadLine(chatter=b"LVGL demo\n"))
    return esp32


def listed(said):
    return {name for name in profiles.profile_names() if f"  {name} " in said}


def test_one_command_takes_a_new_board_to_the_game(board, mirror, answers, command, monkeypatch):
    built = []
    monkeypatch.setattr(flash_command, "build", lambda name, *_, **__: built.append(name) or GAME)
    release = mirror.publish("esp32", esp32_bin())
    answers += ["99", "pico-ili9341", "cheap yellow display", "y", "yes"]
    status, said = command("flash")
    assert status == 0 and not answers and said.count("none of these") == 2
    assert built == ["esp32-cyd"] and mirror.requests == [release.name]
    assert board.files() == GAME and board.games == ["ch340"]


@pytest.mark.parametrize(
    ("chip_name", "status", "prefix"),
    [("ESP32", 2, "esp32-"), ("ESP32-S3", 2, "esp32s3-"), ("ESP32-C3", 1, "none")],
)
def test_without_a_terminal_it_names_the_chip_its_profiles_and_the_flags(
    board, command, chip_name, status, prefix
):
    board.CHIP_NAME = chip_name
    outcome, said = command("flash")
    assert outcome == status and board.writes_left == 1000 and board.restarts == 1
    assert listed(said) == {name for name in profiles.profile_names() if name.startswith(prefix)}
    assert ("--board NAME --yes" in said) == (status == 2)


def test_nothing_is_downloaded_or_written_without_a_yes(board, mirror, flash, request):
    mirror.publish("esp32", esp32_bin())
    for options in ([], ["--micropython", "new.bin"]):
        status, said = flash(GAME, *options)
        assert status == 1 and "add --yes" in said
    request.getfixturevalue("answers").extend(["", "no"])
    for options in ([], ["--micropython", "new.bin"]):
        assert "nothing was changed" in flash(GAME, *options)[1]
    assert not mirror.requests and board.writes_left == 1000 and board.restarts == 4
    assert flash(GAME, "--yes")[0] == 0 and board.files() == GAME


@pytest.mark.parametrize(("megabytes", "files_size"), [(4, 0), (4, 0x200000), (16, 0)])
def test_a_new_micropython_leaves_every_file(board, flash, megabytes, files_size):
    on_board = GAME | PLAYERS | {"boot.py": b"import mine", "mine.py": b"pass"}
    board.install(on_board, megabytes, esp32_bin(files_size=files_size))
    before = board.flash[0x200000:]
    assert flash(GAME, "--micropython", "new.bin", "--yes")[0] == 0
    assert b"v1.28.0" in board.flash[:0x200000] and board.flash[0x200000:] == before
    assert board.files() == on_board and board.reads_left > 950


@pytest.mark.parametrize("limit", [("reads_left", n) for n in range(5)] + [("writes_left", 0)])
def test_a_cable_that_is_pulled_costs_no_saves(board, flash, limit):
    board.install(GAME | PLAYERS)
    setattr(board, *limit)
    status, said = flash(GAME, "--micropython", "new.bin", "--yes")
    assert status == 1 and "Check the cable" in said
    board.reads_left = board.writes_left = 999
    assert flash(GAME, "--micropython", "new.bin", "--yes")[0] == 0
    assert board.files() == GAME | PLAYERS


def test_saves_are_carried_if_the_new_micropython_needs_their_place(board, flash, tmp_path):
    board.install(GAME | PLAYERS)
    (tmp_path / "large.bin").write_bytes(esp32_bin(program_end=0x300000))
    assert flash(GAME, "--micropython", "large.bin", "--yes")[0] == 0
    assert board.files() == GAME | PLAYERS
    (folder,) = tmp_path.glob("games-*")
    assert player_files.read_backup(folder).items() >= PLAYERS.items()


def test_erase_keeps_nothing(board, flash):
    board.install(GAME | PLAYERS)
    status, said = flash(GAME, "--micropython", "new.bin", "--erase", "--yes")
    assert status == 0 and "saved games too" in said and board.files() == GAME


@pytest.mark.parametrize("is_blocked", [False, True], ids=["ignores Ctrl-C", "never reads USB"])
def test_a_program_that_cannot_be_stopped_is_set_aside_from_the_boot_loader(
    board, flash, mirror, monkeypatch, is_blocked
):
    mirror.publish("esp32", esp32_bin())
    attach(monkeypatch, DeadLine(is_blocked=is_blocked))
    board.install(PLAYERS | {"main.py": MAIN + b"deaf()", "boot.py": b"deaf()"})
    status, said = flash(GAME, "--yes")
    backups = {"main-backup-1.py": MAIN + b"deaf()", "boot-backup-1.py": b"deaf()"}
    assert status == 0 and board.files() == PLAYERS | backups and "boot-backup-1.py" in said


def test_a_cut_download_never_reaches_the_board(board, flash, tmp_path):
    (tmp_path / "new.bin").write_bytes(esp32_bin()[: 0x7000 + 200])
    status, said = flash(GAME, "--micropython", "new.bin", "--yes")
    assert status == 1 and "cut short" in said and not board.restarts


@pytest.mark.parametrize(
    ("change", "cure"),
    [
        ({"complaint": "Failed to connect: Wrong boot mode\ndetected (0x13)!"}, "(boot mode 0x13)"),
        ({"complaint": "Failed to connect: No serial data received."}, "BOOT button"),
        ({"complaint": "Could not open tty, the port is busy."}, "was not ready"),
        ({"CHIP_NAME": "ESP32-S3"}, "has an ESP32S3. Choose another --board"),
        ({"flash": bytearray(2 << 20)}, "needs 4 MB of flash, and the board has 2 MB"),
    ],
)
def test_a_board_that_will_not_do_gets_its_cure(board, flash, change, cure):
    vars(board).update(change)
    status, said = flash(GAME, "--micropython", "new.bin", "--yes")
    assert status == 1 and cure in said and board.writes_left == 1000


@pytest.mark.parametrize(
    ("afterwards", "port"),
    [
        ([usb_port("new", ESPRESSIF, MICROPYTHON)], "new"),
        ([usb_port("old", ESPRESSIF, MICROPYTHON)], "old"),
        ([usb_port("old", ESPRESSIF, BOOT_LOADER)], "old"),
        ([], None),
    ],
)
def test_an_s3_is_followed_to_its_new_port(board, flash, monkeypatch, tmp_path, afterwards, port):
    board.CHIP_NAME = "ESP32-S3"
    loader = [usb_port("old", ESPRESSIF, BOOT_LOADER)]
    another_board = [usb_port("another", ESPRESSIF, MICROPYTHON)]
    looks = iter([loader, loader, loader, []])
    monkeypatch.setattr(
        serial_ports.list_ports, "comports", lambda: another_board + next(looks, afterwards)
    )
    (tmp_path / "new.bin").write_bytes(esp32_bin("esp32s3"))
    said = flash(version(1, "esp32s3"), "--micropython", "new.bin", "--yes", "--port", "old")[1]
    assert board.flash[0] == 0xE9 and board.games == [port] * bool(port)
    assert ("its port did not appear" in said) == (port is None)
