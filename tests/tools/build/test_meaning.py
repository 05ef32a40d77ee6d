"""The build never changes what a program means: it keeps the meaning, or refuses."""

import subprocess

import pytest

from minesweeper_tools.build.source_edits import Refusal
from support import micropython
from support.shrinking import MAIN, program, shrunk, write

# By name: what run() returns, and the program. The build joins `head` and what it imports.
KEPT = {
    "a public name that the library has too": ((b"x", 1), """
        --- head
        import io
        class A:
            def read(self): return 1
        def run(): return io.BytesIO(b"x").read(), A().read()
    """),
    "a public name that a module unknown to the build has too": ((True, 1), """
        --- head
        import select
        class A:
            def ipoll(self): return 1
        def run(): return bool(select.poll().ipoll), A().ipoll()
    """),
    "public attributes that are set from outside": ((1, 2), """
        --- head
        class A:
            def __init__(self): self.size = 1
        class B:
            def __init__(self): self.colour = 0
        def run():
            a = A()
            a.colour = 2
            return a.size, a.colour
    """),
    "public names that strings are made into": ((1, 2, 3, 4, "5"), """
        --- head
        class A:
            def __init__(self):
                self.on_tap, self.hold_ms, self.dark, self.second, self.wide = 1, 2, 3, 4, 5
        def run():
            a, kind = A(), ["t" + "ap", "ho" + "ld"]
            names = ["on_" + kind[0], kind[1] + "_ms", "DARK".lower(), "first second".split()[1]]
            return tuple([getattr(a, name) for name in names] + [f"{a.wide}"])
    """),
    "a missing attribute that is caught": ("none", """
        --- head
        class A:
            def __init__(self): self.size = 1
        class B:
            def __init__(self): self.colour = 0
        def run():
            try: return A().colour
            except AttributeError: return "none"
    """),
    "a method named by an f-string": (1, """
        --- head
        class A:
            def _on_tap(self): return 1
            def on(self, kind): return getattr(self, f"_on_{kind}")()
        def run(): return A().on("tap")
    """),
    "an heir's method named by a bare underscore": (1, """
        --- base
        class A:
            def on(self, kind): return getattr(self, "_" + kind)()
        --- head
        from base import A
        class B(A):
            def _tap(self): return 1
        def run(): return B().on("tap")
    """),
    "a name put together far from its use": ((True, 5), """
        --- head
        START = "_has_"
        class A:
            def __init__(self): self._has_lid = self._size_x = 1
            def size(self): return self._size_x
        def run():
            a = A()
            setattr(a, "_size_%s" % "x", 5)
            return hasattr(a, START + "lid"), a.size()
    """),
    "TYPE_CHECKING in a module that is kept whole": (2, """
        --- base
        from micropython import const
        TYPE_CHECKING = const(False)
        if TYPE_CHECKING:
            from typing import Any
        size = 2
        --- head
        from minesweeper import base
        def size_of(thing): return thing.size
        def run(): return size_of(base)
    """),
    "the attributes of self": (["_own", "_theirs"], """
        --- head
        class A:
            def __init__(self): self._theirs = 1
            def names(self): return sorted(self.__dict__)
        class B(A):
            def grow(self):
                self._own = 1
                return self
        def run(): return B().grow().names()
    """),
    "the attributes of a new object": (["_count"], """
        --- head
        class A:
            def __init__(self): self._count = 1
        def run(): return list(A().__dict__)
    """),
    "__getattr__": ("_absent", """
        --- head
        class A:
            def __getattr__(self, name): return name
            def ask(self): return self._absent
        def run(): return A().ask()
    """),
    "keywords in a dict": (3, """
        --- head
        def f(width): return width
        def run(): return f(**{"width": 3})
    """),
    "keywords that are passed on": (3, """
        --- head
        def f(width): return width
        def g(**options): return f(**options)
        def run(): return g(width=3)
    """),
    "format fields by name": ("3 4", """
        --- head
        def f(width, fields): return "{width} ".format(width=width) + "{tall}".format(**fields)
        def run(): return f(3, {"tall": 4})
    """),
    "a labelled f-string field": ("width=3 self._tall=04 WIDE=9", """
        --- head
        WIDE = const(9)
        class A:
            def show(self, width):
                self._tall = 4
                return f"{width=} {self._tall=:02} {WIDE=}"
        def run(): return A().show(3)
    """),
    "an assert": ("why", """
        --- head
        def run():
            try:
                assert (
                    1 > 2
                ), "why"
            except AssertionError as error:
                return str(error)
    """),
    "a constant fetched from its module": ((1, True), """
        --- routes
        BOARD = const(1)
        def _hidden(): pass
        --- head
        from minesweeper import routes
        def run(): return getattr(routes, "board".upper()), "_hidden" in dir(routes)
    """),
    "a module in a variable": (1, """
        --- routes
        BOARD = const(1)
        --- head
        def run():
            from minesweeper import routes
            table = routes
            return table.BOARD
    """),
    "a constant that is only passed on": (2, """
        --- sizes
        WIDE = const(1)
        --- middle
        from sizes import WIDE
        --- head
        from minesweeper import middle
        from middle import WIDE
        def run(): return WIDE + middle.WIDE
    """),
    "a module that is only passed on": (1, """
        --- sizes
        def wide(): return 1
        --- middle
        from minesweeper import sizes
        --- head
        from middle import sizes
        def run(): return sizes.wide()
    """),
    "a module loaded by name that another imports": ((7, 2, 1, 5), """
        --- shared
        def one(): return 1
        --- pages.help
        from shared import one
        LINES = const(7)
        def _make(): return one() + one()
        --- head
        from shared import one
        from pages.help import LINES
        def run():
            page = __import__("minesweeper.pages." + ("help",)[0], None, None, ("*",))
            return page.LINES, getattr(page, "_make")(), one(), LINES - 2
    """),
    "a module found in sys.modules": (1, """
        --- sizes
        def wide(): return 1
        --- head
        import sys
        from sizes import wide
        def run(): return sys.modules["minesweeper.sizes"].wide()
    """),
    "what a module loaded by name has and lacks": ((False, 1), """
        --- other
        def make(): return 1
        --- head
        import sys
        from other import make as first, make as second
        def run():
            me = sys.modules["minesweeper.head"]
            return hasattr(me, "make"), me.second()
    """),
    "a module's own name": ("minesweeper.other", """
        --- other
        def name(): return __name__
        --- head
        from other import name
        def run(): return name()
    """),
    "a class's name": ("_Inner", """
        --- head
        class _Inner: pass
        def run(): return type(_Inner()).__name__
    """),
    "globals of one name that functions change": ((1, 20, 2), """
        --- other
        _count = 0
        def bump():
            global _count, late
            _count += 1
            late = _count
            return _count
        def read(): return late
        --- head
        from other import bump, read
        _count = 10
        def run():
            global _count, late
            _count += 10
            late = 50
            return bump(), _count, bump() and read()
    """),
    "an imported variable, which is a copy": ((0, 1), """
        --- other
        count = 0
        def bump():
            global count
            count += 1
            return count
        --- head
        from other import bump, count
        def run():
            new = bump()
            return count, new
    """),
    "an imported name that is set again": ((1, 2), """
        --- other
        size = 1
        def read(): return size
        --- head
        from other import read, size
        size = size + 1
        def run(): return read(), size
    """),
    "a variable set from outside its module": ((5, 1), """
        --- other
        def read(): return level
        --- head
        from minesweeper import other
        level = 1
        def run():
            other.level = 5
            return other.read(), level
    """),
    "a private function of another file": (4, """
        --- later
        def _double(number): return 2 * number
        --- head
        def run():
            from later import _double
            return _double(2)
    """),
    "a module that does something as it loads": ([1], """
        --- log
        SEEN = []
        --- sizes
        from log import SEEN
        WIDE = const(1)
        SEEN.append(WIDE)
        --- head
        from log import SEEN
        from sizes import WIDE
        def run(): return SEEN * WIDE
    """),
    "an import that may fail": (None, """
        --- radio
        import no_such_module
        --- head
        try:
            from minesweeper import radio
        except ImportError:
            radio = None
        def run(): return radio
    """),
    "a function defined on a condition": ((1, 2), """
        --- other
        if len("a"):
            def size(): return 1
        def read(): return size()
        --- head
        from other import read
        def size(): return 2
        def run(): return read(), size()
    """),
    "a package with code": (1, """
        --- folder.__init__
        WIDE = const(1)
        --- head
        from minesweeper.folder import WIDE
        def run(): return WIDE
    """),
    "a base under another name": ((1, 2), """
        --- base
        class A:
            def __init__(self): self._first = 1
        --- head
        from base import A as Base
        class A(Base):
            def both(self):
                self._second = 2
                return self._first, self._second
        def run(): return A().both()
    """),
    "a base in a variable": ((1, 2, 3), """
        --- head
        class A:
            def __init__(self): self._first = 1
            def first(self): return self._first
        Base = A
        class B(Base): pass
        class C(B):
            def all(self):
                self._second, self._third = 2, 3
                return self.first(), self._second, self._third
        def run(): return C().all()
    """),
    "a base in the core": (1, """
        --- core.base
        class A:
            def __init__(self): self._first = 1
        --- head
        from core.base import A
        class B(A):
            def first(self): return self._first
        def run(): return B().first()
    """),
    "two bases": ((1, 2), """
        --- head
        class A:
            def _a(self): return 1
        class B:
            def _b(self): return 2
        class C(A, B):
            def both(self): return self._a(), self._b()
        def run(): return C().both()
    """),
    "a class inside a function": ((2, 3), """
        --- head
        class A:
            def _hook(self): return 1
            def call(self): return self._hook()
        def make(size):
            class B(A):
                def _hook(self): return 2
                def read(self): return size
            return B()
        def run(): return make(3).call(), make(3).read()
    """),
    "methods lent to another class": ((1, 1), """
        --- head
        class A:
            def read(self):
                self._unused = 0
                return self._first
        def also_read(self): return self._second
        class B:
            def __init__(self): self._first = self._second = 1
            read, also_read = A.read, also_read
        def run(): return B().read(), B().also_read()
    """),
    "a private property": (4, """
        --- head
        class A:
            @property
            def _size(self): return self._kept
            @_size.setter
            def _size(self, size): self._kept = 2 * size
            def go(self):
                self._size = 2
                return self._size
        def run(): return A().go()
    """),
    "a global read into a class": ((1, 2), """
        --- other
        size = 1
        class A:
            size = size
        --- head
        from other import A
        size = 2
        def run(): return A.size, size
    """),
    "a private global and a class attribute of one name": ((1, 2), """
        --- head
        _SIZE = 1
        class A:
            _SIZE = 2
            def size(self): return self._SIZE
        def run(): return _SIZE, A().size()
    """),
    "nonlocal": (2, """
        --- head
        def count(number):
            def bump():
                nonlocal number
                number += 1
            bump()
            return number
        def run(): return count(1)
    """),
    "a comprehension over a global of its own name": ([1], """
        --- other
        cell = (1,)
        def read(): return [cell for cell in cell]
        --- head
        from other import read
        cell = (2,)
        def run(): return read()
    """),
}  # fmt: skip

# What the remedy says, and a program whose fault is in the line marked `# here`.
REFUSED = [
    ("use a dict", "def f(): return globals()['f']  # here"),
    ("use a dict", "def f(width): return '{width}'.format(**locals())  # here"),
    ("use a dict", "def f(width): return eval('width')  # here"),
    ("use a dict", "def f(): return dir()  # here"),
    ("write them out", "def f(width): pass\ndef g(options): f(**options)  # here"),
    ("write them out", "def f(a): pass\ndef g(**more):\n more['a'] = 1\n f(**more)  # here"),
    ("self.__dict__ in its class", "def f(thing): return thing.__dict__  # here"),
    ("self.__dict__ in its class", "def f(thing): return dir(thing)  # here"),
    ("as in `_on_`", "def f(thing, kind): return getattr(thing, '_' + kind)  # here"),
    ("pass its name as text", "def f(action): return action.__name__  # here"),
    ("name the module", "def f(thing): return type(thing).__module__  # here"),
    ("list their names", "def f(name): __import__(name.lower())  # here"),
    ("list their names", "def f(name): return 'minesweeper.' + name.lower()  # here"),
    ("list them", "from math import *  # here"),
    ("import a module of it", "from minesweeper import pages  # here\n--- pages.help\nx = 1"),
    (
        "inside a function",
        "from b import y  # here\nx = 1\n--- b\nfrom head import x  # here\ny = 1",
    ),
    ("plain variable", "from minesweeper import b\ndef f(): b.X = 2  # here\n--- b\nX = const(1)"),
    ("rename it", "X = const(1)\ndef f():\n global X  # here\n X = 2"),
    ("rename it", "from b import X\ny = X\ndef X(): pass  # here\n--- b\nX = const(1)"),
    ("take const\\(\\) away", "X = const([1])  # here"),
    ("DEBUG key", "def f(): return __debug__  # here"),
    ("line of its own", "def f(x):\n if x: assert x > 1  # here"),
    (
        "rename it",
        "from b import f\nclass A: pass\nx = type(f()).__name__\n"
        "--- b\nclass A: pass  # here\ndef f(): return A()",
    ),
    (
        "hide the built-in",
        "from b import f\ndef max(): pass  # here\nx = 'max'\n--- b\ndef f(): return max(1, 2)",
    ),
]


def printed(modules, folder, *options, main=MAIN):
    write(modules | {"main": main}, folder)
    command = [micropython.find(), *options, "main.py"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    return (done.stdout + done.stderr).strip()


@pytest.mark.parametrize("case", KEPT)
def test_the_meaning_is_kept(case, tmp_path):
    value, text = KEPT[case]
    sources = program(text)
    assert printed(sources, tmp_path / "plain") == repr(value)
    assert printed(shrunk(sources).modules, tmp_path / "built", "-O3") == repr(value)


def test_what_main_py_names_is_kept(tmp_path):
    sources = program("""
        --- sizes
        WIDE = const(2)
        def _scaled(factor): return WIDE * factor
        --- head
        from sizes import _scaled
    """)
    main = "from minesweeper import sizes\nprint(sizes.WIDE, sizes._scaled(factor=3))"
    assert printed(shrunk(sources, main).modules, tmp_path, main=main) == "2 6"


@pytest.mark.parametrize(("remedy", "text"), REFUSED, ids=lambda text: text[:40])
def test_a_refusal_has_a_place_and_a_remedy(remedy, text):
    sources = program(f"--- head\n\n{text}\n")
    with pytest.raises(Refusal, match=remedy) as caught:
        shrunk(sources)
    line = sources[caught.value.filename].split("\n")[caught.value.lineno - 1]
    assert line.endswith("# here")
