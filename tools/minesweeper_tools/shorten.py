"""Gives parameters and private attributes short names, and the same few over and over.

MicroPython keeps every distinct name that it has loaded, at some 17 bytes each, in tables that
double when full. Functions, classes and public attributes keep their names, so a traceback and the
REPL read as the sources do.
"""

import ast
from collections import defaultdict
from collections.abc import Iterator, Mapping

from minesweeper_tools.source_edits import Edits, edited, span

_KEPT = "minesweeper.core."  # so that the rules can be tried at the REPL


def shortened(sources: Mapping[str, str]) -> dict[str, str]:
    trees = {module: ast.parse(source) for module, source in sources.items()}
    fixed = {name for tree in trees.values() for name in _names_that_must_stay(tree)}
    classes = [
        node for tree in trees.values() for node in tree.body if isinstance(node, ast.ClassDef)
    ]
    families = _families(classes)
    attributes: dict[str, dict[str, str]] = defaultdict(dict)
    result = dict(sources)
    for module, tree in trees.items():
        if module.startswith(_KEPT):
            continue
        edits: Edits = {}
        for node in tree.body:
            if isinstance(node, ast.ClassDef):
                edits |= _attribute_edits(node, attributes[families[node.name]], fixed)
            for member in node.body if isinstance(node, ast.ClassDef) else [node]:
                if isinstance(member, ast.FunctionDef):
                    edits |= _parameter_edits(member, fixed)
        result[module] = edited(sources[module], edits)
    return result


def _names_that_must_stay(tree: ast.Module) -> Iterator[str]:
    """Those that are met in some way other than as a plain variable, or as `self._name`."""
    for node in ast.walk(tree):
        match node:
            case ast.keyword(str(name)):
                yield name
            case ast.FunctionDef(name) | ast.Constant(str(name)) if name.startswith("_"):
                yield name
            case ast.Name(name) if name.startswith("_"):
                yield name
            case ast.Attribute(owner, name) if name.startswith("_") and not _is_self(owner):
                yield name


def _families(classes: list[ast.ClassDef]) -> dict[str, str]:
    """Classes that inherit from one another share attributes, so they share one list of names."""
    families = {node.name: node.name for node in classes}
    for node in classes:
        for base in node.bases:
            joining = families.get(ast.unparse(base).rpartition(".")[2])
            joined = families[node.name]
            families = {name: joined if it == joining else it for name, it in families.items()}
    return families


def _attribute_edits(owner: ast.ClassDef, short: dict[str, str], fixed: set[str]) -> Edits:
    edits: Edits = {}
    for node in ast.walk(owner):
        match node:
            case ast.Attribute(value, name) if _is_self(value) and name not in fixed:
                if name.startswith("_") and not name.startswith("__"):
                    edits[node] = "self." + short.setdefault(name, f"_{len(short)}")
    return edits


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
