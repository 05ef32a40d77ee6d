"""Finds code that works in the window, where CPython runs it, and would fail on a board.

It reads the code and does not run it. It knows a value's type only where that is plain to see, and
otherwise goes by the method's name.
"""

import ast
import builtins
import importlib
import re
import sys
from collections.abc import Iterator, Mapping

from minesweeper_tools.build import board_library as library
from minesweeper_tools.build.global_names import GlobalNames, Origin, live_nodes
from minesweeper_tools.build.source_edits import in_module

EXCUSE = "# works on my board"

Finding = tuple[ast.stmt | ast.expr, str]
Types = dict[str, str | None]  # each variable's built-in type, or None if it is not known

_METHODS = {kind: set(names.split()) for kind, names in library.METHODS.items()}
_ANY_METHOD = set().union(*_METHODS.values())
# Names such as `title` and `bit_length`, which suggest their type even where it cannot be seen.
_LACKING = {
    name: kind.__name__ for kind in (float, int, str) for name in set(dir(kind)) - _ANY_METHOD
    if not name.startswith("_")
}  # fmt: skip
_COUNTED = re.compile(r"(?<!\\)\{\d*,?\d+,?\}")
_GIVE_TEXT = ("decode", "format", "join", "lower", "replace", "strip", "upper")
_LITERALS = {
    ast.JoinedStr: "str", ast.List: "list", ast.ListComp: "list", ast.Tuple: "tuple",
    ast.Dict: "dict", ast.Set: "set",
}  # fmt: skip


def desktop_only(sources: Mapping[str, str]) -> list[tuple[str, int, str]]:
    """The module, the line and a message for each such place."""
    modules = {}
    for module, source in sources.items():
        with in_module(module):
            modules[module] = GlobalNames(module, source, sources)
    checker = _Checker(modules)
    found = {
        (module, node.lineno, message)
        for module, names in modules.items()
        for node, message in checker.findings(names)
        if EXCUSE not in sources[module].split("\n")[node.lineno - 1]
    }
    return sorted(found)


class _Checker:
    def __init__(self, modules: dict[str, GlobalNames]) -> None:
        self._modules = modules
        self._origins = {use.node: use.origin for names in modules.values() for use in names.uses}
        classes = (n for names in modules.values() for n in names.nodes if type(n) is ast.ClassDef)
        self._our_methods = [
            n for owner in classes for n in owner.body if type(n) is ast.FunctionDef
        ]

    def findings(self, names: GlobalNames) -> Iterator[Finding]:
        tries = (node for node in names.nodes if isinstance(node, ast.Try) and node.handlers)
        may_fail = {node for attempt in tries for node in ast.walk(attempt)}
        for statement, _ in names.imports:
            for alias in statement.names if statement not in may_fail else ():
                if message := self._why_absent(names.origin_of(statement, alias)):
                    yield statement, message
        for use in names.uses:
            is_to_check = not use.origin.module or isinstance(use.node, ast.Attribute)
            origin = Origin(use.origin.module or "builtins", use.origin.name)
            if is_to_check and (message := self._lacks(origin)):
                yield use.node, message
        for nodes, types in _scopes(names):
            for node in nodes:
                if isinstance(node, ast.expr) and (message := self._why_it_fails(node, types)):
                    yield node, message

    def _why_absent(self, origin: Origin) -> str:
        module = origin.module
        if module.startswith("minesweeper") and module not in self._modules:
            is_a_package = f"{module}.__init__" in self._modules
            return "" if is_a_package else f"{module}.{origin.name} does not go on a board"
        is_on_a_board = module in library.MODULES or module in library.OTHER_MODULES
        if module.partition(".")[0] in sys.stdlib_module_names and not is_on_a_board:
            return f"a board has no module {module}"
        return self._lacks(origin)

    def _lacks(self, origin: Origin) -> str:
        module, name = origin
        if module in self._modules and name.startswith("_"):
            for node in self._modules[module].tree.body:
                match node:
                    case ast.Assign([ast.Name(own)], ast.Call(ast.Name("const"))) if own == name:
                        return f"a board keeps no name for {name}: take its underscore away"
        elif module in library.MODULES and not name.startswith("_"):
            is_in_cpython = hasattr(importlib.import_module(module), name)
            if is_in_cpython and name not in library.MODULES[module].split():
                return f"a board has no {module}.{name}".replace("builtins.", "")
        return ""

    def _why_it_fails(self, node: ast.expr, types: Types) -> str:
        match node:
            case ast.Attribute(value, name) if module := self._library_module(value):
                return self._lacks(Origin(module, name))
            case ast.Attribute(value, name) if kind := _type_of(value, types):
                if name not in _METHODS[kind] and name in _public_names(kind):
                    return f"a board has no {kind}.{name}"
            case ast.Subscript(value, ast.Slice(_, _, ast.expr())):
                if (kind := _type_of(value, types)) not in (None, "list"):
                    return f"a board cannot slice a {kind} with a step: make a list of it first"
            case ast.Call(ast.Attribute(value, name)) if module := self._library_module(value):
                return _why_the_call_fails(node, module, name)
            case ast.Call(ast.Attribute(value, name)) if name in _ANY_METHOD or name in _LACKING:
                is_known = _type_of(value, types)
                if is_known or not self._may_be_another_method(node, value, name):
                    if name in _LACKING:
                        return "" if is_known else f"a board has no {_LACKING[name]}.{name}"
                    return _why_the_call_fails(node, "builtins", name)
            case ast.Call(ast.Name() as called) if origin := self._origins.get(called):
                if origin.name in library.MODULES.get(origin.module or "builtins", "").split():
                    return _why_the_call_fails(node, origin.module or "builtins", origin.name)
        return ""

    def _library_module(self, node: ast.expr) -> str:
        origin = self._origins.get(node) if isinstance(node, ast.Name) else None
        return (
            origin.module if origin and not origin.name and origin.module in library.MODULES else ""
        )

    def _may_be_another_method(self, call: ast.Call, owner: ast.expr, name: str) -> bool:
        """One of the firmware's own that takes such arguments, or a function of a module."""
        origin = self._origins.get(owner) if isinstance(owner, ast.Name) else None
        if (
            call.func in self._origins
            or (origin and not origin.name)
            or ast.unparse(owner) == "self"
        ):
            return True
        given = 1 + len(call.args) + len(call.keywords)
        return any(
            len(method.args.args) - len(method.args.defaults) <= given
            and (given <= len(method.args.args) + len(method.args.kwonlyargs) or method.args.vararg)
            for method in self._our_methods
            if method.name == name
        )


def _why_the_call_fails(call: ast.Call, module: str, name: str) -> str:
    allowed = library.KEYWORDS.get(name, "").split()
    for keyword in call.keywords if name not in library.ANY_KEYWORD else ():
        if keyword.arg and keyword.arg not in allowed:
            return f"on a board, {name}() does not take {keyword.arg}= as a keyword"
    fewest, most = library.ARGUMENTS.get(name, (0, len(call.args)))
    if not fewest <= len(call.args) <= most:
        return f"on a board, {name}() takes {fewest} argument{'s' * (fewest > 1)}"
    match name, call.args:
        case "startswith" | "endswith", [ast.Tuple(), *_]:
            return f"before MicroPython 1.25, {name}() takes no tuple: call it once for each"
        case "rsplit", [ast.Constant(None), _]:
            return "on a board, rsplit() with a count needs a separator"
        case _, [ast.Constant(str(pattern)), *_] if module == "re" and _COUNTED.search(pattern):
            return "on a board, a pattern cannot count with {}: write the part out that often"
    return ""


def _public_names(kind: str) -> list[str]:
    return [name for name in dir(getattr(builtins, kind)) if not name.startswith("_")]


def _scopes(names: GlobalNames) -> Iterator[tuple[list[ast.AST], Types]]:
    """The module's own statements, and then each function and method, with the types seen there."""
    own: list[ast.AST] = []
    inner: list[ast.stmt] = []
    for statement in names.tree.body:
        if isinstance(statement, ast.ClassDef):
            inner += statement.body
        elif isinstance(statement, ast.FunctionDef):
            inner.append(statement)
        else:
            own += live_nodes(statement)
    types = _variable_types(own) | {origin.name: None for origin in names.rebound}
    yield own, types
    for nodes in map(live_nodes, inner):
        yield nodes, types | _variable_types(nodes)


def _variable_types(nodes: list[ast.AST]) -> Types:
    """A variable has a type only if everything that sets it agrees."""
    said: dict[ast.AST, str | None] = {}
    types: Types = {}
    for node in nodes:  # parents come first
        match node:
            case ast.Assign([target], value):
                said[target] = _type_of(value, types)
            case ast.AnnAssign(target, annotation):
                said[target] = _annotated_type(annotation)
            case ast.AugAssign(ast.Name(name) as target):
                said[target] = types.get(name)
            case ast.arg(name) | ast.Name(name, ast.Store()):
                kind = _annotated_type(node.annotation) if type(node) is ast.arg else said.get(node)
                types[name] = kind if types.get(name, kind) == kind else None
    return types


def _annotated_type(annotation: ast.expr | None) -> str | None:
    named = re.fullmatch(r"'?(\w+)(\[[^|]*\])?'?", ast.unparse(annotation)) if annotation else None
    return named[1] if named and named[1] in _METHODS else None


def _type_of(node: ast.expr, types: Types) -> str | None:
    match node:
        case ast.Constant(value) if type(value).__name__ in _METHODS:
            return type(value).__name__
        case ast.Name(name) if name in types:
            return types[name]
        case ast.Name(name) | ast.Call(ast.Name(name)) if name in _METHODS:
            return name
        case ast.Call(ast.Attribute(value, name)) if name in _GIVE_TEXT:
            kind = _type_of(value, types)
            return "str" if kind and name == "decode" else kind
    return _LITERALS.get(type(node))
