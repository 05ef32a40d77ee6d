"""Code that works in the window and would fail on a board is found without running it."""

import builtins
import importlib
import textwrap

import pytest

from minesweeper_tools.build import board_library
from minesweeper_tools.build.desktop_only import EXCUSE, desktop_only
from minesweeper_tools.emulator import EmulatedPico
from support import micropython
from support.pico import needs_pico
from support.shrinking import program

OTHERS = """
--- sizes
_WIDE = const(1)
def zfill(text): return text
class Page:
    def title(self, text): pass
    def get(self, name, default=None): pass
"""
# A line that CPython runs, and words from its message.
FOUND = [
    ('"zoë".title()', "no str.title"),
    ("(lambda name: name.title())('a')", "no str.title"),
    ("(lambda count: count.bit_length())(1)", "no int.bit_length"),
    ("list(map(str.capitalize, 'a'))", "no str.capitalize"),
    ("f'{1}'.upper().ljust(3)", "no str.ljust"),
    ("row = bytearray(1); row.clear()", "no bytearray.clear"),
    ("name = 'ab'; name[::-1]", "slice a str"),
    ("(lambda name: name.split(maxsplit=1))('a')", "does not take maxsplit="),
    ("zip('a', 'b', strict=True)", "does not take strict="),
    ("print(end='', flush=True)", "does not take flush="),
    ("(1).to_bytes(1)", "takes 2 arguments"),
    ("next(iter('a'), None)", "takes 1 argument"),
    ("'a'.endswith(('a', 'b'))", "takes no tuple"),
    ("'a b'.rsplit(None, 1)", "needs a separator"),
    ("FileNotFoundError", "no FileNotFoundError"),
    ("import itertools", "no module itertools"),
    ("from collections import Counter", "no collections.Counter"),
    ("import math; math.prod([1])", "no math.prod"),
    ("import json; json.dumps(1, indent=1)", "does not take indent="),
    ("import re; assert re.match('a{2}', 'aa')", "cannot count"),
]
ONLY_BEFORE_1_29 = ("to_bytes", "next(", "endswith")
FINE = [
    "def f(page): page.title('Help'); page.get('a', default=1)",
    "from minesweeper import sizes; sizes.zfill('a')",
    "def f(self): self.title(); return self.page.title",
    "def f(cells: list[int], rows): return cells[::-1], rows[::2]",
    "def f(names): names = 'ab'; names = list(names); return names[::-1]",
    "def f(lock, pin): lock.release(); pin.init(mode=1)",
    "sorted('a', key=len, reverse=True), dict(a=1), '{a}'.format(a=1), 'a'.startswith('a', 0)",
    "import machine, time; time.ticks_ms()",
    "TYPE_CHECKING = False\nif TYPE_CHECKING:\n    from typing import Any",
    "try:\n    import itertools\nexcept ImportError:\n    pass",
    f"'a'.endswith(('a', 'b'))  {EXCUSE}",
]


def findings(code):
    return desktop_only(program(f"--- mine\n\n{code}\n{OTHERS}"))


@pytest.mark.parametrize(
    ("code", "words"),
    [
        *FOUND,
        ("from sizes import _WIDE", "take its underscore away"),
        ("from minesweeper.core.invariants import check", "does not go on a board"),
    ],
)
def test_found_with_its_line(code, words):
    ((module, line, message),) = findings(code)
    assert (module, line) == ("minesweeper.mine", 2) and words in message


@pytest.mark.parametrize("code", FINE)
def test_what_a_board_runs_is_let_be(code):
    assert findings(code) == []


def those_that_run(lines):
    return "".join(
        f"try:\n{textwrap.indent(line, ' ')}\n print({line!r})\nexcept Exception:\n pass\n"
        for line in lines
    )


def test_what_is_found_does_run_in_the_window_and_fail_on_micropython():
    lines = [code for code, _ in FOUND if not any(word in code for word in ONLY_BEFORE_1_29)]
    for code, _ in FOUND:
        exec(code, {})
    assert micropython.run(those_that_run(lines)) == ""


@needs_pico
def test_a_pico_has_all_that_the_tables_say():
    pico = EmulatedPico("pico-ili9341", files={})
    pico.power_on()
    is_oldest = "(1, 23," in pico.exec("import sys; print(sys.implementation.version)")
    tables = [
        (kind, getattr(builtins, kind), names) for kind, names in board_library.METHODS.items()
    ]
    for module, names in board_library.MODULES.items():
        tables.append((f"__import__('{module}')", importlib.import_module(module), names))
    for expression, ours, names in tables:
        there = {name for name in pico.exec(f"print(*dir({expression}))").split() if name[0] != "_"}
        shared = there.intersection(dir(ours))
        listed = set(names.split()).intersection(dir(ours))
        assert listed == shared if is_oldest else listed <= shared, expression
    if is_oldest:
        assert pico.exec(those_that_run(code for code, _ in FOUND)) == ""
