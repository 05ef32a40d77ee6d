"""Gives parameters and whatever is private short names, and the same few over and over.

MicroPython keeps every distinct name that it has loaded, at some 17 bytes each, in tables that
double when full. Public names stay, so the REPL reads as the sources do. A build with line numbers
leads a traceback back to the rest.
"""

import ast
from collections.abc import Iterator, Mapping
from itertools import count

from minesweeper_tools.build.source_edits import Edits, edited, fault, span

_KEPT = "minesweeper.core."  # so that the rules can be tried at the REPL


def shortened(sources: Mapping[str, str]) -> dict[str, str]:
    """With short parameters, private attributes and private methods."""
    trees = {module: ast.parse(source) for module, source in sources.items()}
    fixed = {name for tree in trees.values() for name in _names_that_must_stay(tree)}
    trees = {module: tree for module, tree in trees.items() if not module.startswith(_KEPT)}
    classes = [
        node for tree in trees.values() for node in tree.body if isinstance(node, ast.ClassDef)
    ]
    result = dict(sources)
    for module, tree in trees.items():
        edits: Edits = {}
        for node in tree.body:
            if isinstance(node, ast.ClassDef):
                short = _short_members(node, classes, fixed)
                for place, name in _private_members(node):
                    if name in short:
                        edits[place] = ast.unparse(place).removesuffix(name) + short[name]
            for member in node.body if isinstance(node, ast.ClassDef) else [node]:
                if isinstance(member, ast.FunctionDef):
                    edits |= _parameter_edits(member, fixed)
        result[module] = edited(sources[module], edits)
    return result


def with_short_globals(module: str, source: str) -> str:
    """With short private functions and tables. This comes after linking, which joins globals."""
    if module.startswith(_KEPT):
        return source
    tree = ast.parse(source)
    uses = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    parameters = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    taken = parameters | {node.id for node in uses}
    spare = (f"_{number}" for number in count() if f"_{number}" not in taken)
    short: dict[str, str] = {}
    edits: Edits = {}
    for node in tree.body:
        match node:
            case ast.Assign(_, ast.Call(ast.Name("const"))):
                pass  # the compiler keeps no name for it
            case ast.Assign([ast.Name(name)]) if _is_private(name) and name not in parameters:
                short[name] = next(spare)
            case ast.FunctionDef(name) if _is_private(name) and name not in parameters:
                short[name] = edits[span(node, len("def "), name)] = next(spare)
    return edited(source, edits | {node: short[node.id] for node in uses if node.id in short})


def _names_that_must_stay(tree: ast.Module) -> Iterator[str]:
    """Those that are met in some way other than as a plain variable, a method or `self._name`."""
    for node in ast.walk(tree):
        match node:
            case ast.keyword(str(name)):
                yield name
            case ast.Constant(str(name)) if name.startswith("_"):
                yield name
            case ast.Attribute(owner, name) if name.startswith("_") and not _is_self(owner):
                yield name
            case ast.ClassDef():
                for statement in node.body:
                    if not isinstance(statement, ast.FunctionDef):
                        names = (n for n in ast.walk(statement) if isinstance(n, ast.Name))
                        yield from (name.id for name in names if name.id.startswith("_"))


def _short_members(
    owner: ast.ClassDef, classes: list[ast.ClassDef], fixed: set[str]
) -> dict[str, str]:
    """A class goes on from the names of its base, so unrelated classes can use the same ones."""
    base_names = {ast.unparse(base).rpartition(".")[2] for base in owner.bases}
    bases = [_short_members(base, classes, fixed) for base in classes if base.name in base_names]
    if sum(map(bool, bases)) > 1:
        raise fault(owner, f"{owner.name} has two bases with private names, which would clash")
    short = {name: new for base in bases for name, new in base.items()}
    for _, name in _private_members(owner):
        if name not in fixed:
            short.setdefault(name, f"_{len(short)}")
    return short


def _private_members(owner: ast.ClassDef) -> Iterator[tuple[ast.expr, str]]:
    for node in ast.walk(owner):
        match node:
            case ast.Attribute(value, name) if _is_self(value) and _is_private(name):
                yield node, name
            case ast.FunctionDef(name) if node in owner.body and _is_private(name):
                yield span(node, len("def "), name), name


def _parameter_edits(function: ast.FunctionDef, fixed: set[str]) -> Edits:
    inside = [node for statement in function.body for node in ast.walk(statement)]
    # An inner function, import or handler could give one of the names another meaning.
    rebound = {getattr(node, field, None) for node in inside for field in ("arg", "name", "asname")}
    used = {node.id for node in inside if isinstance(node, ast.Name)}
    parameters = function.args.args
    taken = used | rebound | {parameter.arg for parameter in parameters}
    short = {}
    edits: Edits = {}
    for at, parameter in enumerate(parameters):
        name = parameter.arg
        if name != "self" and name not in fixed and name not in rebound and f"_{at}" not in taken:
            short[name] = edits[span(parameter, 0, name)] = f"_{at}"
    return edits | {
        node: short[node.id] for node in inside if isinstance(node, ast.Name) and node.id in short
    }


def _is_self(node: ast.expr) -> bool:
    return isinstance(node, ast.Name) and node.id == "self"


def _is_private(name: str) -> bool:
    return name.startswith("_") and not name.startswith("__") and name != "_"
