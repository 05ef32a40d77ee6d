"""The board profile and config.txt: one format, read into one dict.

docs/configuration.md describes the format. A line with a fault is named and left out whole, so
`ROW=99 COL=30 MINE_COUNT=200` never leaves half a board behind.
"""

from minesweeper.config.keys import defaults as defaults
from minesweeper.config.keys import foreign_touch_keys, missing_keys
from minesweeper.config.lines import lines_of
from minesweeper.core.levels import LEVELS
from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.config.keys import Values
    from minesweeper.config.lines import Faults

MAX_BYTES = const(16384)
_MAX_SHOWN = const(12)
_NOT_SEEDS = const((
    "random", "rand", "auto", "default", "time", "off", "no", "false", "null", "disabled", "-1",
))  # fmt: skip


def load() -> "tuple[Values, list[str]]":
    """Read board.txt and config.txt. Returns every key's value, and messages for the screen.

    With a config.txt there is one more entry, "written": the keys that it sets.
    """
    # The profile was checked when it was installed, so a boot does not pay for that again.
    values, problems = read("board.txt", _contents("board.txt"), defaults(), False)
    del values["written"]
    problems = problems or lacking("board.txt", values)
    text = _contents("config.txt")
    if text:
        values, more = read("config.txt", text, values, True)
        problems += more
    if len(problems) > _MAX_SHOWN:
        problems[_MAX_SHOWN - 1 :] = [f"and {len(problems) - _MAX_SHOWN + 1} more"]
    return complete(values), problems


def warnings(values: "Values") -> "list[str]":
    """Messages about values that are taken as written, but were probably meant otherwise."""
    seed = values["SEED"]
    if seed and seed.lower() in _NOT_SEEDS:
        return [f"SEED={seed} deals the same boards every time. Remove it for random ones."]
    return []


def lacking(name: str, profile: "Values") -> "list[str]":
    """A message for each key that a profile must set and does not."""
    return [f"{name}: {key} is missing" for key in missing_keys(profile)]


def complete(values: "Values") -> "Values":
    """Choose the mines, unless a file did: a level's count, or the intermediate level's density."""
    if values["MINE_COUNT"] is None:
        size = (values["COL"], values["ROW"])
        values["MINE_COUNT"] = size[0] * size[1] * 40 // 256
        for width, height, mines in LEVELS:
            if size in ((width, height), (height, width)):
                values["MINE_COUNT"] = mines
    return values


def read(name: str, text: bytes, base: "Values", check: bool) -> "tuple[Values, list[str]]":
    """Lay a file over `base`. Returns the values, its keys as "written", and its problems.

    With `check`, lines that clash with others are left out too.
    """
    faults: Faults = []
    lines = lines_of(text, MAX_BYTES, base, faults)
    if check:
        from minesweeper.config.checks import drop_clashes

        drop_clashes(lines, base, faults)
    written: Values = {}
    for _, settings in lines:
        written.update(settings)
    values = dict(base, written=sorted(written))
    values.update(written)
    if "TOUCH" in written and values["CHIP"]:  # the profile's own chip no longer needs its pins
        values.update(dict.fromkeys(foreign_touch_keys(values)))
    return values, [f"{name} line {number}: {fault}" for number, fault in sorted(faults)]


def _contents(name: str) -> bytes:
    """The file, or as much of it as shows that it is too long. Empty if there is none."""
    try:
        with open(name, "rb") as file:
            # read() allocates all that it is asked for, so ask for no more than there is.
            size = min(file.seek(0, 2), MAX_BYTES + 1)
            file.seek(0)
            return file.read(size)  # type: ignore[no-any-return]
    except OSError:
        return b""
