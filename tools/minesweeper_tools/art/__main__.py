"""`make art`: draws the files in firmware/minesweeper/art/ again."""

from pathlib import Path

import minesweeper
from minesweeper_tools.art.files import art_files

for name, data in art_files().items():
    (Path(minesweeper.__file__).parent / "art" / name).write_bytes(data)
    print(f"{name}: {len(data)} bytes")
