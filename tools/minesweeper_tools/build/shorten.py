"""Gives parameters and whatever is private short names, and the same few over and over.

MicroPython keeps every distinct name that it has loaded, at some 17 bytes each, in tables that
double when full. public_names.py does the same for the other members, and link.py for globals.
"""

import ast
from collections.abc import Iterator, Mapping
from itertools import count

from minesweeper_tools.build.kept_names import KeptNames, is_self
from minesweeper_tools.build.source_edits import Edits, edited, in_module, span
from minesweeper_tools.build.survey import Survey


def shortened(sources: Mapping[str, str], survey: Survey, kept: KeptNames) -> dict[str, str]:
    """With short parameters, private attributes and private methods."""
    result = dict(sources)
    for module in filter(survey.may_be_changed, sources):
        edits: Edits = {}
        for node in survey.modules[module].tree.body:
            if isinstance(node, ast.ClassDef):
                short = _short_members(node, kept)
                for place, name in _private_members(node):
                    if name in short:
                        edits[place] = ast.unparse(place).removesuffix(name) + short[name]
            for member in node.body if isinstance(node, ast.ClassDef) else [node]:
                if isinstance(member, ast.FunctionDef):
                    edits |= _parameter_edits(member, kept)
        with in_module(module):
            result[module] = edited(sources[module], edits)
    return result


def _spelled_in(node: ast.AST) -> list[str]:
    """The variables that this names without an ast.Name, so that renaming would pass them by."""
    match node:
        case ast.Global(names) | ast.Nonlocal(names):
            return names
        case ast.alias(name, other_name):
            return [other_name or name]
        case ast.arg(name) | ast.FunctionDef(name) | ast.ClassDef(name):
            return [name]
        case ast.ExceptHandler(_, str(name)):
            return [name]
    return []


def _short_members(owner: ast.ClassDef, kept: KeptNames) -> dict[str, str]:
    """A class goes on from the names of its base, so unrelated classes can use the same ones."""
    short: dict[str, str] = {}
    for base in kept.classes.bases(owner):
        short |= _short_members(base, kept)
    spare = (f"_{number}" for number in count() if not kept.has_exactly(f"_{number}"))
    for _, name in _private_members(owner):
        if name not in kept and name not in short:
            short[name] = next(new for new in spare if new not in short.values())
    return short


def _private_members(owner: ast.ClassDef) -> Iterator[tuple[ast.expr, str]]:
    for node in ast.walk(owner):
        match node:
            case ast.Attribute(value, name) if is_self(value) and _is_private(name):
                yield node, name
            case ast.FunctionDef(name) if node in owner.body and _is_private(name):
                yield span(node, len("def "), name), name


def _parameter_edits(function: ast.FunctionDef, kept: KeptNames) -> Edits:
    inside = [node for statement in function.body for node in ast.walk(statement)]
    if any(isinstance(node, ast.ClassDef) for node in inside):
        return {}  # in its body, a parameter's name may also be that of an attribute
    # An inner function, import or handler could give one of the names another meaning.
    rebound = {name for node in inside for name in _spelled_in(node)}
    used = {node.id for node in inside if isinstance(node, ast.Name)}
    parameters = function.args.args
    taken = (
        used | rebound | {name for node in ast.walk(function.args) for name in _spelled_in(node)}
    )
    short = {}
    edits: Edits = {}
    for at, parameter in enumerate(parameters):
        name = parameter.arg
        if name != "self" and name not in kept and name not in rebound and f"_{at}" not in taken:
            short[name] = edits[span(parameter, 0, name)] = f"_{at}"
    return edits | {
        node: short[node.id] for node in inside if isinstance(node, ast.Name) and node.id in short
    }


def _is_private(name: str) -> bool:
    return name.startswith("_") and not name.startswith("__") and name != "_"
