"""A fake flash whose /saves is kept in a folder of the host. Not for MicroPython."""

import os
import tempfile
from pathlib import Path

from minesweeper_host.errors import UserError
from minesweeper_sim.fakes.flash import Flash

_SAVES = "/saves/"
_UNFINISHED = ".unfinished-"


class FolderFlash(Flash):
    """If the host cannot write, the firmware gets the OSError, as it would from a full flash."""

    def __init__(self, folder: str | os.PathLike[str], stall_ms: float = 1) -> None:
        super().__init__(stall_ms)
        self.folder = Path(folder)
        try:
            for file in self.folder.rglob("*"):
                if file.is_file() and not file.name.startswith(_UNFINISHED):
                    name = file.relative_to(self.folder).as_posix()
                    super().put(_SAVES + name, file.read_bytes())
        except OSError as error:
            raise UserError(f"cannot read {error.filename}: {error.strerror}") from error

    def put(self, path: str, data: bytes) -> None:
        if file := self._host_file(path):
            _write_atomically(file, data)
        super().put(path, data)

    def delete(self, path: str) -> None:
        if file := self._host_file(path):
            file.unlink(missing_ok=True)
        super().delete(path)

    def _host_file(self, path: str) -> Path | None:
        path = "/" + path.lstrip("/")
        return self.folder / path.removeprefix(_SAVES) if path.startswith(_SAVES) else None


def _write_atomically(file: Path, data: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    handle, temporary = tempfile.mkstemp(prefix=_UNFINISHED, dir=file.parent)
    try:
        with open(handle, "wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(handle)
        os.replace(temporary, file)
    finally:
        Path(temporary).unlink(missing_ok=True)
