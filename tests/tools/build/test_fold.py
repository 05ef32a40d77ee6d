"""The build's folding of constants across modules."""

import ast
from functools import cache

import pytest

from minesweeper_tools.build import board_code
from minesweeper_tools.build.fold import constants_of, fold
from minesweeper_tools.build.global_names import live_nodes

CONSTANTS = {
    "minesweeper.sizes": {"WIDE": 320, "BACK": -1, "PAIR": (1, 2), "WORD": "é", "VERSION": 1},
    "minesweeper.other": {"VERSION": 2},
}
SIZES = "from minesweeper import sizes\n"


def run(source):
    """There is no module `minesweeper.sizes`, so this fails if an import of it is left."""
    text = fold("minesweeper.user", source, CONSTANTS | {"minesweeper.user": constants_of(source)})
    assert text.count("\n") == source.count("\n")
    names = {"const": lambda value: value}
    exec(text, names)
    return names


@pytest.mark.parametrize(
    "source, value",
    [
        ("from minesweeper.sizes import BACK\nx = BACK ** 2, 3 - BACK, -BACK", (1, 4, 1)),
        ("from minesweeper.sizes import WIDE as W\nx = W.bit_length()", 9),
        (SIZES + "x = 'é', sizes.WORD, sizes.PAIR[1]", ("é", "é", 2)),
        (SIZES + "x = f'{sizes.WIDE} {sizes.WIDE:04}', 'sizes.WIDE'", ("320 0320", "sizes.WIDE")),
        (SIZES + "x = (sizes\n    .WIDE + sizes.BACK\n)\n", 319),
        ("from minesweeper.sizes import (\n    WIDE,\n    BACK,\n)\nx = WIDE + BACK", 319),
        ("def f():\n    from minesweeper.sizes import WIDE\n    return WIDE\nx = f()", 320),
        ("_A = const(2)\nB = const(_A << 1)\n_C = const(B + 1)\nx = B, _C", (4, 5)),
        ("from minesweeper.sizes import WIDE\nx = dict(WIDE=WIDE)", {"WIDE": 320}),
        (SIZES + "def f(sizes): return 320\nx = f(sizes.WIDE)", 320),
    ],
)
def test_folded_code_means_the_same_and_keeps_its_lines(source, value):
    assert run(source)["x"] == value


def test_a_definition_goes_unless_it_is_in_the_core():
    source = "A = const(1)"
    assert "A" not in run(source)
    assert fold("minesweeper.core.a", source, {"minesweeper.core.a": {"A": 1}}) == source


@pytest.mark.parametrize("use", ["", "sizes.measure(sizes.WIDE)"])
def test_a_module_that_is_wanted_for_more_than_constants_is_still_imported(use):
    assert fold("", SIZES + use, CONSTANTS).startswith(SIZES)


@pytest.mark.parametrize(
    "source, complaint",
    [
        ("from minesweeper.sizes import WIDE\ndef f(WIDE): return WIDE", "rename"),
        ("from minesweeper.sizes import WIDE\nx = [WIDE for WIDE in (1, 2)]", "rename"),
        (SIZES + "def f(sizes): return sizes.WIDE", "rename"),
        ("A = const(1)\nA = 2", "rename"),
        ("from minesweeper.sizes import VERSION\nfrom minesweeper.other import VERSION", "`as`"),
        ("\nimport minesweeper.sizes", "write this as"),
        ("\nfrom . import sizes", "write this as"),
        ("\nfrom minesweeper.sizes import *", "write this as"),
        ("from minesweeper.sizes import WIDE\nHALF = const(WIDE // 2)", "needs WIDE"),
        (SIZES + "x = f'{sizes.WORD}'", "f-string"),
    ],
)
def test_what_cannot_be_folded_safely_is_refused(source, complaint):
    with pytest.raises(SyntaxError, match=complaint) as caught:
        run(source)
    assert caught.value.lineno == 2


@cache
def names_in(module):
    """Every name that the folded module binds anywhere."""
    found = set()
    for node in ast.walk(ast.parse(board_code.modules()[module])):
        match node:
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.ClassDef(name):
                found.add(name)
            case ast.alias(name, other_name):
                found.add(other_name or name)
    return found


def test_no_folded_module_asks_another_for_a_name_that_has_gone():
    """As it would for a constant that the other had only imported itself."""
    sources, asked = board_code.modules(), set()
    for source in sources.values():
        nodes, modules = live_nodes(ast.parse(source)), {}
        for node in (node for node in nodes if isinstance(node, ast.ImportFrom)):
            for alias in node.names:
                if (dotted := f"{node.module}.{alias.name}") in sources:
                    modules[alias.asname or alias.name] = dotted
                elif node.module in sources:
                    asked.add((node.module, alias.name))
        for node in nodes:
            match node:
                case ast.Attribute(ast.Name(owner), name) if owner in modules:
                    asked.add((modules[owner], name))
    assert len(asked) > 50
    assert [(module, name) for module, name in asked if name not in names_in(module)] == []


def test_a_module_that_is_imported_only_to_load_it_stays():
    source = "from minesweeper.solver import dealer\n"
    assert board_code.script(source).strip() == source.strip()
