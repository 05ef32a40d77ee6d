"""MicroPython's WebAssembly build: fetched from npm once, checked, and kept in the user's cache."""

import base64
import hashlib
import io
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

import platformdirs

from minesweeper_host.errors import UserError

VERSION = "1.29.0-6"
PACKAGE = f"@micropython/micropython-webassembly-pyscript@{VERSION}"
# The "integrity" that npm publishes for this version.
_SHA512 = "kLwGPJFsLY/2aUPmzZxpvauFSmKc0SlJWVvvEttULR0poVQ6W9HV//1fUJyxrGWAxCVDw9aYqJ0LAog0ZLjYVA=="
_ARCHIVE = f"micropython-micropython-webassembly-pyscript-{VERSION}.tgz"
# By their names in the site. A browser refuses a module whose type the server does not know, and
# stock nginx and busybox httpd do not know .mjs.
_FILES = {"micropython.js": "micropython.mjs", "micropython.wasm": "micropython.wasm"}
_NPM_SECONDS = 120


def cached_archive() -> Path:
    return platformdirs.user_cache_path("minesweeper") / _ARCHIVE


def runtime_files() -> dict[str, bytes]:
    """The two files that the page loads, by name."""
    path = cached_archive()
    try:
        if not _is_genuine(path):
            _download(path)
        archive = path.read_bytes()
    except OSError as error:
        raise UserError(f"cannot keep the browser's MicroPython in {path}: {error}") from error
    files = {}
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        for name, packed_name in _FILES.items():
            member = tar.extractfile(f"package/{packed_name}")
            assert member is not None
            files[name] = member.read()
    return files


def _is_genuine(path: Path) -> bool:
    if not path.is_file():
        return False
    digest = hashlib.sha512(path.read_bytes()).digest()
    return base64.b64encode(digest).decode() == _SHA512


def _download(path: Path) -> None:
    by_hand = f"Or run `npm pack {PACKAGE}` on another computer and copy the file to {path}."
    npm = shutil.which("npm")
    if npm is None:
        raise UserError(
            "the browser version needs npm, once, to fetch MicroPython. "
            f"Install Node.js, which includes npm, and try again. {by_hand}"
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        try:
            result = subprocess.run(
                [npm, "pack", "--ignore-scripts", "--loglevel=error", PACKAGE],
                cwd=folder,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                errors="replace",
                timeout=_NPM_SECONDS,
            )
        except subprocess.TimeoutExpired as error:
            raise UserError(
                f"npm did not fetch {PACKAGE} in {_NPM_SECONDS} s. Check the network. {by_hand}"
            ) from error
        if result.returncode:
            raise UserError(
                f"npm could not fetch {PACKAGE}:\n{result.stderr.strip()}\n"
                f"Check the network and try again. {by_hand}"
            )
        fetched = Path(folder, _ARCHIVE)
        if not _is_genuine(fetched):
            raise UserError(f"what npm sent for {PACKAGE} has the wrong checksum. {by_hand}")
        fetched.replace(path)
