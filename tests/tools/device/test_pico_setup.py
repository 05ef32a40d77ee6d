"""MicroPython onto the emulated Pico, with a folder for its boot drive."""

import pytest

from minesweeper_host import profiles
from minesweeper_tools.commands import flash as flash_command
from minesweeper_tools.device import boot_drive, remote_board, serial_ports
from minesweeper_tools.emulator import EmulatedPico
from minesweeper_tools.image import littlefs_image, stock_image, uf2
from support.flashing import PLAYERS, board_with, usb_port, version
from support.pico import needs_pico
from support.pico_cable import PORT, Cable, attach
from support.stock_images import as_uf2, program

STOCK = stock_image.path()
SAVES = {"config.txt": b"ROW=12", "saves/game": b"half played"}


class PicoWithBootRom(Cable):
    """Shows `drive` until a file is copied there, and then starts from its flash."""

    def __init__(self, drive, flash):
        super().__init__(EmulatedPico("pico-ili9341", flash=flash))
        self.drive = drive
        self.copied = None

    def show_drive(self):
        self.pico.power_cut()
        (self.drive / "INFO_UF2.TXT").write_text("UF2 Bootloader v3.0\nBoard-ID: RPI-RP2\n")

    def ports(self):
        return [] if any(self.drive.iterdir()) else [usb_port(PORT, 0x2E8A)]

    def sleep(self, seconds):
        for file in self.drive.glob("*.uf2"):
            self.copied = written = uf2.decode(file.read_bytes()).flash
            file.unlink()
            (self.drive / "INFO_UF2.TXT").unlink()
            flash = written + self.pico.flash[len(written) :]
            self.pico = EmulatedPico("pico-ili9341", flash=flash)
            self.pico.power_on()
        super().sleep(seconds)


@pytest.fixture
def plug_in_with_bootsel(monkeypatch, tmp_path):
    def plug_in(files=None):
        (tmp_path / "RPI-RP2").mkdir()
        held = littlefs_image.pack(files) if files else b"\xff" * littlefs_image.SIZE
        board = PicoWithBootRom(tmp_path / "RPI-RP2", b"\xff" * littlefs_image.START + held)
        board.show_drive()
        monkeypatch.setattr(boot_drive, "mount_points", lambda: [tmp_path, board.drive])
        monkeypatch.setattr(serial_ports.list_ports, "comports", board.ports)
        return attach(monkeypatch, board)

    return plug_in


def listed(said):
    return {name for name in profiles.profile_names() if f"  {name} " in said}


@needs_pico
def test_one_command_takes_a_blank_pico_to_the_game(
    plug_in_with_bootsel, mirror, answers, command, monkeypatch
):
    built = []
    monkeypatch.setattr(flash_command, "build", lambda n, *_, **__: built.append(n) or version(1))
    mirror.publish("rp2040", STOCK.read_bytes())
    board = plug_in_with_bootsel()
    answers += ["2", "y", "y"]
    status, said = command("flash")
    assert status == 0 and built == ["pico-restouch"] and " 2  pico-restouch" in said
    assert board.pico.read_files() == version(1)
    board.pico.wait_for("v1\r\n")


def test_without_a_terminal_the_drive_is_named_and_left_alone(plug_in_with_bootsel, command, flash):
    board = plug_in_with_bootsel()
    status, said = command("flash")
    assert status == 2 and "--board NAME --yes" in said
    assert listed(said) == {"pico-ili9341", "pico-restouch", "picow-ili9341"}
    assert "board has an RP2040" in flash(version(1, "rp2350"), "--yes")[1]
    assert "board has an RP2040" in flash(version(1, "esp32"), "--yes", "--port", board.drive)[1]
    assert "not a Pico's drive" in flash(version(1), "--port", board.drive.parent)[1]
    assert len(list(board.drive.iterdir())) == 1


@needs_pico
def test_a_program_that_ignores_ctrl_c_is_named_and_its_cure_works(plug_in_with_bootsel, flash):
    deaf = b"import micropython, time\nmicropython.kbd_intr(-1)\ntime.sleep(999)"
    board = plug_in_with_bootsel(SAVES | {"main.py": deaf})
    status, said = flash(version(1), "--micropython", STOCK, "--yes")
    assert status == 1 and "does not stop for Ctrl-C" in said and "with --erase" in said
    assert board.pico.read_files() == SAVES | {"main.py": deaf}
    board.show_drive()
    assert flash(version(1), "--micropython", STOCK, "--yes", "--erase")[0] == 0
    assert board.pico.read_files() == version(1)


@needs_pico
@pytest.mark.parametrize("files_move", [False, True])
def test_a_new_micropython_keeps_the_saves(
    plug_in_with_bootsel, flash, monkeypatch, tmp_path, files_move
):
    monkeypatch.chdir(tmp_path)
    board = plug_in_with_bootsel()
    (board.drive / "INFO_UF2.TXT").unlink()
    board.pico = board_with(version(1) | SAVES)
    reset = remote_board.RemoteBoard.reset

    def reset_or_show_drive(remote, function="reset"):  # the emulated boot ROM has no USB drive
        return board.show_drive() if function == "bootloader" else reset(remote)

    monkeypatch.setattr(remote_board.RemoteBoard, "reset", reset_or_show_drive)
    image = tmp_path / "new.uf2"
    image.write_bytes(as_uf2(program(0x12C000, 212)) if files_move else STOCK.read_bytes())
    if files_move:  # this stand-in for a Pico W's MicroPython cannot run
        monkeypatch.setattr(flash_command, "put_game", lambda *_, **__: [])
        monkeypatch.setattr(Cable, "sleep", lambda cable, _: cable.isOpen() and cable.pico.run(10))
    assert flash(version(1), "--micropython", image, "--yes")[0] == 0
    files = littlefs_image.unpack(board.pico.flash[0x12C000 if files_move else 0xA0000 :])
    assert files == version(1) | SAVES and board.copied


@needs_pico
def test_without_a_board_name_it_lists_those_that_suit_and_changes_nothing(command):
    pico = board_with(version(1) | PLAYERS)
    before = pico.flash
    status, said = command("flash", pico=pico)
    assert status == 2 and "Found a Raspberry Pi Pico" in said and "--yes" not in said
    assert listed(said) == {"pico-ili9341", "pico-restouch", "picow-ili9341"}
    assert pico.run_until(lambda: pico.serial.count("v1\n") == 2, 500) and pico.flash == before


def test_with_nothing_plugged_in_every_profile_is_listed(command, tmp_path):
    status, said = command("flash")
    assert status == 2 and "no board found" in said
    assert listed(said) == set(profiles.profile_names())
    assert "CH340" in said and "A Pico has no serial port" in said
    (tmp_path / "no-labels/RP2350").mkdir(parents=True)
    assert "udisksctl mount" in command("flash")[1]
