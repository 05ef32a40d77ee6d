"""Finds a board's profile by a name that is printed on it, or that a shop gives it.

A profile lists such names in a comment: `# Also called: CYD; Cheap Yellow Display`.
"""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from pathlib import Path

from minesweeper_host.errors import UserError

_ALSO_CALLED = re.compile(r"^# Also called: (.*)", re.MULTILINE)
_LONGEST_NAME = 300  # characters that are compared, which is enough for a shop's listing
_MOST_SUGGESTIONS = 4
_LEAST_LIKENESS = 0.6


def find(wanted: str, profiles: Iterable[Path]) -> Path:
    """Case, spaces and punctuation do not count.

    A near miss is only suggested, since one letter can tell two boards with different pins apart.
    """
    letters = _letters(wanted[:_LONGEST_NAME])
    likeness = {}
    for path in profiles:
        names = [_letters(name) for name in names_of(path)]
        if letters in names:
            return path
        likeness[path] = max(_likeness(letters, name) for name in names)
    near = sorted(likeness, key=lambda path: (-likeness[path], path))[:_MOST_SUGGESTIONS]
    listing = "".join(
        f"\n  {path.stem:22}{title_in(path.read_text('utf-8'))}"
        for path in near
        if likeness[path] >= _LEAST_LIKENESS
    )
    raise UserError(
        f"no board or profile file is called '{wanted[:_LONGEST_NAME]}'."
        + (f" The nearest are:{listing}\n" if listing else " ")
        + "`minesweeper boards` lists them all."
    )


def names_of(profile: Path) -> list[str]:
    text = profile.read_text("utf-8")
    others = [name.strip() for line in _ALSO_CALLED.findall(text) for name in line.split(";")]
    return [profile.stem, title_in(text), *others]


def title_in(text: str) -> str:
    """A profile's first comment, if it has any."""
    comments = (line.strip() for line in text.splitlines() if line.strip().startswith("#"))
    return next(comments, "").lstrip("# ")


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def _likeness(wanted: str, name: str) -> float:
    """From 0 to 1, and 1 more if one holds the other, as a listing holds a model number."""
    holds = bool(wanted) and (name in wanted or wanted in name)
    return SequenceMatcher(None, wanted, name).ratio() + holds
