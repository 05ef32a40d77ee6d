"""`minesweeper image`: one file for a new board, with MicroPython and the game."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from minesweeper.core.version import RELEASE
from minesweeper_host import profiles
from minesweeper_host.errors import UserError
from minesweeper_host.output import UF2, Kind, replace_file
from minesweeper_tools.build.bundle import build
from minesweeper_tools.commands.board_options import add_board_options, add_download_option
from minesweeper_tools.device import boot_drive, player_files, restoring
from minesweeper_tools.device.chips import is_esp32
from minesweeper_tools.image import esp32_image, pico_image, releases, stock_image, uf2


def add_arguments(parser: ArgumentParser) -> None:
    add_board_options(parser)
    parser.add_argument(
        "--out", type=Path, metavar="FILE", help="by default minesweeper-NAME.bin, or .uf2"
    )
    parser.add_argument(
        "--micropython",
        type=Path,
        metavar="FILE",
        help="your board's .bin or .uf2 file from micropython.org; by default, the downloaded one",
    )
    add_download_option(parser)
    parser.add_argument(
        "--backup", type=Path, metavar="FOLDER", help="also carry what `minesweeper pull` wrote"
    )


def run(arguments: Namespace) -> int:
    chip = profiles.load_profile(arguments.board, arguments.config)["CHIP"]
    source = _choose_micropython(arguments, chip)
    image = stock_image.read(source, chip)
    files = build(arguments.board, arguments.config)
    if arguments.backup:
        plan = restoring.plan(files, player_files.read_backup(arguments.backup))
        files |= plan.writes
        print(*plan.remarks, sep="\n")
    name = profiles.profile_path(arguments.board).stem
    out = arguments.out or Path(f"minesweeper-{name}.{'bin' if is_esp32(chip) else 'uf2'}")
    if out.exists() and out.samefile(source):
        raise UserError(f"{out} is the MicroPython image itself. Choose another --out.")
    with stock_image.refusing(source, chip):
        if isinstance(image, esp32_image.Image):
            data = esp32_image.combine(image, files)
            kind = Kind("flash image", data[: data.index(b"\xe9") + 1])  # up to the boot loader
            suits = f"an {chip.upper()} with {image.least_flash >> 20} MB of flash or more"
            how = (
                f"Write it at offset 0, with a web flasher or with:\n  esptool write-flash 0 {out}"
            )
        else:
            data, kind = uf2.encode(pico_image.combine(image, files)), UF2
            suits = f"the board '{image.board}'"
            drive = boot_drive.LABELS[chip]
            how = f"Hold BOOTSEL while you plug the Pico in, and copy it to the {drive} drive."
    replace_file(out, data, kind)
    print(
        f"Wrote {out}: Minesweeper {RELEASE} and MicroPython {image.version}, for {suits}.\n{how}\n"
        "It is for a new board. It replaces everything, including saved games, settings and "
        "records.\nTo upgrade a board, use `minesweeper flash`."
    )
    return 0


def _choose_micropython(arguments: Namespace, chip: str) -> Path:
    named = None if is_esp32(chip) else stock_image.named_by_environment()
    if given := arguments.micropython or named:
        if arguments.download:
            by = "--micropython" if arguments.micropython else "MICROPYTHON_UF2"
            raise UserError(f"{by} already names an image, so drop --download.")
        return Path(given)
    release = releases.release_for(chip, bool(profiles.load_profile(arguments.board)["RADIO"]))
    if arguments.download:
        stock_image.fetch(release, chip)
    elif not releases.is_kept(release):
        raise UserError(
            f"this needs MicroPython. Add --download to fetch {release.url}, "
            "or name your own copy with --micropython FILE."
        )
    return release.path
