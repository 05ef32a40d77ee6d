"""Finds the board that is plugged in, names its chip, and asks which profile is its own."""

from pathlib import Path
from typing import NamedTuple

from minesweeper_host import profiles
from minesweeper_host.board_names import title_in
from minesweeper_host.errors import UserError
from minesweeper_tools.device import boot_drive, questions, serial_ports
from minesweeper_tools.device.boot_drive import BootDrive
from minesweeper_tools.device.chips import CHIPS, is_esp32
from minesweeper_tools.device.remote_board import NoAnswer, connect
from minesweeper_tools.device.runtime import read_runtime

Place = str | BootDrive  # a serial port, or the drive of a Pico that has none


class Found(NamedTuple):
    place: Place
    chip: str
    description: str
    has_micropython: bool = False


def locate(port: str | None, chip: str | None) -> Place:
    """`port` is what the user named, if anything, and `chip` is None if that is not known."""
    if port:
        if Path(port).is_dir() and not boot_drive.drive_at(port):
            raise UserError(f"{port} is a folder, but not a Pico's drive. Leave out --port.")
        return boot_drive.drive_at(port) or port
    drives = boot_drive.find_drives()
    if not drives or (chip and is_esp32(chip) and serial_ports.board_ports(chip)):
        return serial_ports.find_port(chip)
    places = [*(str(drive.folder) for drive in drives), *serial_ports.board_ports(chip)]
    if len(places) > 1:
        listing = "".join(f"\n  {place}" for place in places)
        raise UserError(f"several boards are plugged in. Choose one with --port:{listing}")
    return drives[0]


def identify(port: str | None) -> Found | None:
    """Changes nothing on the board. Says why, and returns None, if its chip cannot be told."""
    try:
        found = _identify(locate(port, None))
    except UserError as error:
        print(f"Cannot tell which chip you have: {error}\n")
        return None
    if found.chip not in CHIPS:
        raise UserError(f"found {found.description}, and the game runs only on {', '.join(CHIPS)}.")
    return found


def choose_profile(found: Found | None) -> str | None:
    """Lists those that fit. Returns None, having said what to do, if none was chosen."""
    names = profiles.profile_names()
    if found:
        names = [name for name in names if profiles.load_profile(name)["CHIP"] == found.chip]
        print(f"Found {found.description}. These profiles are for the {found.chip}:")
    else:
        print("These are all the profiles:")
    asks = found is not None and questions.can_ask()
    for number, name in enumerate(names, 1):
        title = title_in(profiles.profile_path(name).read_text("utf-8"))
        print(f"{f'{number:2}' if asks else ''}  {name:{max(map(len, names))}}  {title}")
    print("\nIf you are not sure which yours is, see docs/which-board.md.")
    numbered = {str(number): name for number, name in enumerate(names, 1)}
    while asks and (answer := questions.ask("Which is yours? Give its number or its name:")):
        try:
            chosen = profiles.profile_path(numbered.get(answer, answer)).stem
        except UserError:
            chosen = ""
        if chosen in names:
            return chosen
        print(f"That is none of these. Give a number from 1 to {len(names)}, or nothing to stop.")
    needs_yes = found is not None and not found.has_micropython and not asks
    print(
        f"Say which board: minesweeper flash --board NAME{' --yes' * needs_yes}, "
        f"or make flash BOARD=NAME{' YES=1' * needs_yes}"
    )
    if needs_yes:
        print("The yes agrees to download MicroPython, and to install it over the board's program.")
    return None


def _identify(place: Place) -> Found:
    if isinstance(place, BootDrive):
        return Found(place, place.chip, f"an {place.chip.upper()} that shows its boot drive")
    print(f"Connecting to {place}", flush=True)
    try:
        with connect(place, None) as board:
            runtime = read_runtime(board)
            board.reset()
    except NoAnswer:
        if place in serial_ports.pico_ports():
            raise
        from minesweeper_tools.device import esp32_setup  # it needs esptool

        chip = esp32_setup.identify(place)  # a new board has its maker's demo on it
        return Found(place, chip, f"an {chip.upper()} on which MicroPython does not answer")
    return Found(place, runtime.chip.removesuffix("-riscv"), f"a {runtime.machine}", True)
