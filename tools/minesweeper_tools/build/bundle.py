"""Compiles the firmware into the tree of files that goes on a board."""

import subprocess
import tempfile
from binascii import crc32
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import mpy_cross

from minesweeper.app.groups import NAMES_FILE
from minesweeper_host import profiles
from minesweeper_host.errors import UserError
from minesweeper_tools.build import board_code
from minesweeper_tools.build.later_names import later_names
from minesweeper_tools.device import manifest
from minesweeper_tools.device.backups import backup_name, is_backup, is_stock_profile
from minesweeper_tools.device.chips import CHIPS, is_esp32

PACKAGE = "minesweeper"
STAMP = f"{PACKAGE}/build.txt"
MPY_VERSION = "6.3"  # what MicroPython loads from 1.23 on

_MEMBERS = f"{PACKAGE}/linked.txt"
_RP2_ONLY = f"{PACKAGE}.hw.dma"
_ESP32_ONLY = f"{PACKAGE}.hw.sender"
_TOP_LEVEL_FILES = ("main.py", "board.txt", "config.txt")


def build(
    board: str | Path, config_path: Path | None = None, *, plain: bool = False
) -> dict[str, bytes]:
    """The board's files, by path without a leading slash.

    A plain build has the modules, names and line numbers of the sources, and needs more heap.
    """
    profile = profiles.load_profile(board, config_path)
    chip = str(profile["CHIP"])
    board_code.check()
    files = {
        "main.py": profiles.main_source().read_bytes(),
        "board.txt": profiles.read_config(profiles.profile_path(board)),
        STAMP: f"{chip} {CHIPS[chip].architecture} {MPY_VERSION}{' plain' * plain}\n".encode(),
    }
    if config_path is not None:
        files["config.txt"] = profiles.read_config(config_path)
    if not plain:
        files[_MEMBERS] = board_code.member_list().encode()
    try:
        files |= _compiled_firmware(chip, plain, line_numbers=plain or profile["DEBUG"])
    except UserError:
        # If a source does not compile, this names it and its line, as a joined module cannot.
        _compiled_firmware(chip, plain=True, line_numbers=True)
        raise
    if plain and chip == "esp32":  # it has no room for the thread, and does without
        del files[_ESP32_ONLY.replace(".", "/") + ".mpy"]
    if not plain:
        files[NAMES_FILE] = later_names({k: v for k, v in files.items() if k.endswith(".mpy")})
    for path in sorted(board_code.SOURCES.glob("art/*.bin")):
        files[f"{PACKAGE}/art/{path.name}"] = path.read_bytes()
    return files | {manifest.PATH: manifest.of(files)}


@cache
def _compiled_firmware(chip: str, plain: bool, line_numbers: bool) -> Mapping[str, bytes]:
    files = {}
    for module, source in (board_code.sources() if plain else board_code.modules()).items():
        if module != (_RP2_ONLY if is_esp32(chip) else _ESP32_ONLY):
            _, *parts = module.split(".")
            name = "/".join(parts if plain else parts[-1:]) + ".py"
            compiled = compile_module(name, source.encode(), chip, line_numbers)
            files[module.replace(".", "/") + ".mpy"] = compiled
    return files


@cache
def compile_module(name: str, source: bytes, chip: str, line_numbers: bool = True) -> bytes:
    """One .mpy file. Line numbers and whole file names in tracebacks cost the game 4 KB of heap."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_bytes(source)
        process = mpy_cross.run(
            *(f"-march={CHIPS[chip].architecture}", "-O0" if line_numbers else "-O3"),
            *("-s", name if line_numbers else name.removesuffix(".py"), "-o", "compiled.mpy", name),
            cwd=folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        complaint, _ = process.communicate()
        if process.returncode:
            raise UserError(f"{name} does not compile for the {chip}:\n{complaint.strip()}")
        return Path(folder, "compiled.mpy").read_bytes()


def is_plain(files: Mapping[str, bytes]) -> bool:
    return _MEMBERS not in files


def chip_of(files: Mapping[str, bytes]) -> str:
    return files[STAMP].split()[0].decode()


def write_tree(files: Mapping[str, bytes], folder: Path) -> None:
    """Makes `folder` hold `files`, and any backups. It must be new, empty, or an earlier build."""
    if folder.exists() and not folder.is_dir():
        raise UserError(f"{folder} is a file. Give --out a new or empty folder.")
    backups = [path for path in folder.glob("*") if path.is_file() and is_backup(path.name)]
    present = sorted(set(folder.rglob("*")).difference(backups))
    is_earlier_build = (folder / STAMP).is_file()
    for path in present:
        relative = path.relative_to(folder)
        if not is_earlier_build or not _is_built(path, relative):
            raise UserError(
                f"{folder} holds {relative}, which is not part of a build, so nothing was written."
                " Give --out a new or empty folder."
            )
    config = folder / "config.txt"
    if config in present and "config.txt" not in files:  # it may be somebody's only copy
        raise UserError(
            f"{config} would be deleted, so nothing was written. "
            f"Keep it with --config {config}, or remove it."
        )
    try:
        for name in _TOP_LEVEL_FILES:
            if folder / name in present:
                _keep_if_edited(folder / name, files[name])
        for path in reversed(present):
            if path.is_file() and path != folder / STAMP:
                path.unlink()
            elif path.is_dir() and path != folder / PACKAGE:
                path.rmdir()
        for target in sorted(files, key=lambda target: target != STAMP):
            (folder / target).parent.mkdir(parents=True, exist_ok=True)
            (folder / target).write_bytes(files[target])
    except OSError as error:
        raise UserError(f"cannot write {error.filename or folder}: {error.strerror}") from error


def _keep_if_edited(file: Path, replacement: bytes) -> None:
    content = file.read_bytes()
    if content != replacement and not is_stock_profile(crc32(content)):
        taken = [path.name for path in file.parent.iterdir()]
        backup = file.rename(file.with_name(backup_name(file.name, taken)))
        print(f"{file} differed from the new one. It is kept as {backup.name}")


def _is_built(path: Path, name: Path) -> bool:
    if path.is_symlink():
        return False
    if name.parts[0] != PACKAGE:
        return path.is_file() and str(name) in _TOP_LEVEL_FILES
    lists = (STAMP, _MEMBERS, NAMES_FILE, manifest.PATH)
    return path.is_dir() or path.suffix in (".mpy", ".bin") or name.as_posix() in lists
