"""Writes the site into a folder, and never over a file that someone has edited there."""

import hashlib
from pathlib import Path

from minesweeper_host.errors import UserError
from minesweeper_host.output import write_atomically
from minesweeper_web import site

# Each build leaves this list of the digests of its files, so the next can tell which were edited.
DIGESTS = "minesweeper-digests.txt"
# The first two releases left no such list, so theirs is kept here.
_EARLY_BUILDS = Path(__file__).with_name("early-builds.txt")


def build(folder: Path) -> list[str]:
    """Write the site into a new or empty folder, or over an earlier build. Nothing is deleted.

    Returns the names of the edited files, which are left as they are. If this build needs to
    change one of them, nothing is written.
    """
    try:
        if folder.exists() and _holds_other_files(folder):
            raise UserError(f"{folder} holds other files: name a new or empty folder")
        files = site.site_files()
        built_before = _digests_of_last_build(folder)
        wanted = {name: _digest(content) for name, content in files.items()}
        edited = [
            name
            for name in sorted(files)
            if (folder / name).exists()
            and _digest((folder / name).read_bytes()) not in {wanted[name], *built_before}
        ]
        if clashes := [name for name in edited if wanted[name] not in built_before]:
            raise UserError(
                f"these files in {folder} have been edited, and this build needs to change them: "
                f"{', '.join(clashes)}. Nothing was written. Move them away, or name a new folder"
            )
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            if name not in edited:
                write_atomically(folder / name, content)
        write_atomically(folder / DIGESTS, "\n".join([*sorted(wanted.values()), ""]).encode())
    except OSError as error:
        raise UserError(f"cannot write the site to {folder}: {error.strerror}") from error
    return edited


def _holds_other_files(folder: Path) -> bool:
    """Git's own files do not count, since a site is often published from a fresh clone."""
    if (folder / site.BUNDLE).is_file():
        return False
    return any(not path.name.startswith(".git") for path in folder.iterdir())


def _digests_of_last_build(folder: Path) -> list[str]:
    listing = folder / DIGESTS if (folder / DIGESTS).exists() else _EARLY_BUILDS
    return listing.read_text(encoding="ascii", errors="replace").split()


def _digest(content: bytes) -> str:
    """Git may change a file's line ends on Windows, which is no edit."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]
