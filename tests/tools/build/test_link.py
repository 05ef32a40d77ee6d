"""Shortened and linked sources do what the plain ones do."""

import sys
import traceback
from types import ModuleType

import pytest

from minesweeper.app.tracebacks import in_the_sources
from minesweeper_tools.build import board_code
from minesweeper_tools.build.shrink import Shrunk

PROGRAM = {
    "game.base": """
LIMIT = 3
def scale(value, factor=2):
    return value * factor
class Base:
    _shared = 1
    def __init__(self, start):
        self._count = start
        self._other = LIMIT
    def total(self):
        return self._count + self._other + self._shared + self._bonus()
    def _bonus(self):
        return 100
""",
    "game.child": """
from game.base import Base, scale
LIMIT = 40
_NOTHING = (0,)
class Child(Base):
    def __init__(self, start, extra):
        Base.__init__(self, start)
        self._extra = [scale(extra, factor=n) for n in range(LIMIT)][-1]
    def total(self):
        return f"{Base.total(self)} {self._count} {self._extra}"
    def _bonus(self):
        return _NOTHING[0] * self._extra
    def fail(self, reason):
        raise ValueError(reason)
""",
    "game.head": """
from game import base
from game.child import Child
def scale(value):
    adding = lambda value: value + 1
    return base.scale(adding(value))
def run(LIMIT):
    from game.later import twice
    return Child(5, 2).total(), scale(LIMIT), base.LIMIT, twice(LIMIT)
""",
    "game.later": """
from game.child import LIMIT
def twice(number):
    return _double(number) + LIMIT
def _double(number):
    return 2 * number
""",
}
MAIN = "from game import head\nhead.run(7)\nhead.Child(1, 1).fail(2)"


def load(sources, monkeypatch):
    package = ModuleType("game")
    monkeypatch.setitem(sys.modules, "game", package)
    for name in (name for name in PROGRAM if name in sources):
        module = ModuleType(name)
        monkeypatch.setitem(sys.modules, name, module)
        setattr(package, name.partition(".")[2], module)
        exec(compile(sources[name], name.partition(".")[2] + ".py", "exec"), vars(module))
    return package.head


def test_the_program_gives_the_same_results_from_fewer_modules_and_names(monkeypatch):
    built = Shrunk(PROGRAM, MAIN, lambda _: ["game.head", "game.later"]).modules
    assert set(built) == {"game.head", "game.later"}
    for name in ("_extra", "_bonus", "_NOTHING", "number", "_double", "total"):
        assert name not in "".join(built.values())
    assert load(built, monkeypatch).run(7) == ("9 5 78", 16, 3, 54)
    assert load(PROGRAM, monkeypatch).run(7) == ("9 5 78", 16, 3, 54)


def test_a_traceback_leads_back_to_its_source_line(monkeypatch):
    head = load(Shrunk(PROGRAM, MAIN, lambda _: ["game.head"]).modules, monkeypatch)
    with pytest.raises(ValueError, match="why") as caught:
        head.Child(1, 1).fail("why")
    report = "".join(traceback.format_exception(caught.value))
    line = PROGRAM["game.child"].split("\n").index("        raise ValueError(reason)") + 1
    assert f'File "child.py", line {line}, in fail' in in_the_sources(report, "base child head\n")


def test_a_head_that_an_earlier_one_imports_keeps_its_file(monkeypatch):
    built = Shrunk(PROGRAM, MAIN, lambda _: ["game.head", "game.base"])
    assert built.members == {"game.base": ["game.base"], "game.head": ["game.child", "game.head"]}
    assert load(built.modules, monkeypatch).run(7) == ("9 5 78", 16, 3, 54)


def test_the_rules_keep_their_modules_and_names_for_the_repl():
    game = board_code.modules()["minesweeper.core.game"]
    assert "def new(self, width: int, height: int, mines: int)" in game
