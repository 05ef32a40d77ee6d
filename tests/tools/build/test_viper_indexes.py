"""On an ESP32, a viper load or store with a constant index above 255 can crash the chip.

The Xtensa emitter overwrites the base register. No interpreter that we can run shows it, so the
sources are checked. A variable index is safe.
"""

import ast
import importlib
from pathlib import Path

import pytest

import minesweeper

SOURCES = Path(minesweeper.__file__).parent


def constant_value(expression, constants):
    """What the compiler folds the expression to, or None if it is not a constant."""
    casts = {"const": int, "int": int, "uint": int, "__builtins__": {}}
    try:
        value = eval(ast.unparse(expression), casts, constants)
    except (NameError, TypeError, SyntaxError):
        return None
    return value if isinstance(value, int) else None


def constants_of(tree):
    """Imported numbers count too: they are not folded, but one edit would make them so."""
    constants = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("minesweeper.core"):
            module = importlib.import_module(node.module)
            for name in node.names:
                if isinstance(value := getattr(module, name.name, None), int):
                    constants[name.asname or name.name] = value
        elif isinstance(node, ast.Assign | ast.AnnAssign) and isinstance(node.value, ast.Call):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            if ast.unparse(node.value.func).endswith("const"):
                constants[ast.unparse(target)] = constant_value(node.value.args[0], constants)
    return constants


def viper_functions(tree):
    for node in ast.walk(tree):
        decorators = getattr(node, "decorator_list", ())
        if any(ast.unparse(decorator).endswith("viper") for decorator in decorators):
            yield node


def unsafe_indexes(source):
    tree = ast.parse(source)
    constants = constants_of(tree)
    return [
        f"line {node.lineno}: {ast.unparse(node)}"
        for function in viper_functions(tree)
        for node in ast.walk(function)
        if isinstance(node, ast.Subscript)
        and not 0 <= (constant_value(node.slice, constants) or 0) <= 255
    ]


def test_the_firmware_keeps_constant_indexes_within_a_byte():
    assert list(viper_functions(ast.parse((SOURCES / "core/kernels.py").read_text("utf-8"))))
    for path in SOURCES.rglob("*.py"):
        assert not unsafe_indexes(path.read_text("utf-8")), path


@pytest.mark.parametrize(
    ("statement", "is_unsafe"),
    [
        ("p[256] = 0", True),
        ("x = ptr8(p)[300]", True),
        ("p[_FAR] |= 1", True),
        ("x = p[_NEAR + 56]", True),
        ("x = p[MAX_SIDE * MAX_SIDE]", True),
        ("x = p[-1]", True),
        ("x = p[_NEAR + 55]", False),
        ("x = p[i + _FAR]", False),
    ],
)
def test_the_check_sees_through_names_and_arithmetic(statement, is_unsafe):
    source = (
        "from minesweeper.core.levels import MAX_SIDE\n"
        "_NEAR = const(200)\n_FAR = const(_NEAR << 1)\n"
        f"@micropython.viper\ndef kernel(p, i):\n    {statement}\n"
    )
    assert bool(unsafe_indexes(source)) == is_unsafe
