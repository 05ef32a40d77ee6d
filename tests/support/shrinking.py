"""Small programs, and what the build makes of them."""

import re
import textwrap

from minesweeper_tools.build.shrink import Shrunk

MAIN = "from minesweeper import head\nprint(repr(head.run()))\n"


def program(text):
    """Each `--- name` opens a module, and `from name import` means one of those."""
    parts = re.split(r"^--- (\S+)\n", textwrap.dedent(text), flags=re.MULTILINE)[1:]
    names = "|".join(map(re.escape, parts[::2]))
    return {
        f"minesweeper.{name}": re.sub(
            rf"from ({names}) import", r"from minesweeper.\1 import", body
        )
        for name, body in zip(parts[::2], parts[1::2], strict=True)
    }


def shrunk(sources, main=MAIN):
    return Shrunk(sources, main, lambda _: ["minesweeper.head"])


def write(modules, folder):
    for name, source in modules.items():
        file = folder / (name.replace(".", "/") + ".py")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(source, "utf-8")
