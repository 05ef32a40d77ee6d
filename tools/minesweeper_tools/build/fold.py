"""Writes the firmware's named constants into its code, as a compiler does with a header's.

MicroPython folds `const` only within one module. An imported constant costs heap for its name, an
entry in each importer's globals, and a look-up at every use. The sources define each constant once
and import it, and the build replaces the uses by the values. Line numbers stay as they are.

The simulator runs the sources, so a wrong fold would show only on a board. Whatever cannot be
folded safely is therefore refused.
"""

import ast
from collections.abc import Hashable, Iterator, Mapping

from minesweeper_tools.build.source_edits import Edits, edited, fault
from minesweeper_tools.build.survey import APART

Constants = dict[str, object]

_PACKAGE = "minesweeper"
_CONST = ("minesweeper.core.viper", "const")  # which the compiler knows without an import


def constants_of(source: str) -> Constants:
    """The public `NAME = const(...)` of a module."""
    known: Constants = {}
    for name, value in _definitions(ast.parse(source)).values():
        try:
            code = compile(ast.Expression(value), name, "eval")
            known[name] = eval(code, {"__builtins__": {}}, known)
        except NameError as error:
            raise fault(value, f"{name} needs {error.name}, which is no const above it") from None
        if not isinstance(known[name], Hashable):
            raise fault(value, f"{name} can be changed, so it is no const: take const() away")
    return {name: value for name, value in known.items() if not name.startswith("_")}


def fold(module: str, source: str, constants: Mapping[str, Constants]) -> str:
    """`constants` has those of every module, by its dotted name."""
    tree = ast.parse(source)
    names = _Names(tree, constants.get(module, {}), constants)
    definitions = _definitions(tree)
    edits: Edits = {}
    is_kept = module.startswith(APART)
    folded: set[tuple[str, ast.AST]] = set()  # each name, with each scope around a use of it
    bound: dict[tuple[str, ast.AST], ast.AST] = {}
    still_used: set[str] = set()
    strings: list[ast.JoinedStr] = []

    def visit(node: ast.AST, scopes: tuple[ast.AST, ...]) -> None:
        children = list(ast.iter_child_nodes(node))
        match node:
            case ast.Assign() if node in definitions:
                name, value = definitions[node]
                children = [value]
                if name in names.values and (name == "TYPE_CHECKING" or not is_kept):
                    edits[node], children = "pass", []
                folded.add((name, tree))
            case ast.Name(name, ast.Load()) if name in names.values:
                edits[node] = f"({names.values[name]!r})"
                folded.update((name, scope) for scope in _seen_from(scopes))
            case ast.Attribute(ast.Name(owner), name) if name in names.modules.get(owner, {}):
                if not isinstance(node.ctx, ast.Load):
                    raise fault(node, f"{name} is a const: make it a plain variable to change it")
                edits[node], children = f"({names.modules[owner][name]!r})", []
                folded.update((owner, scope) for scope in _seen_from(scopes))
            case ast.Name(name, ast.Load()):
                still_used.add(name)
            case ast.Name(name) | ast.arg(name):
                bound.setdefault((name, scopes[-1]), node)
            case ast.Global(declared):
                bound.update({(name, tree): node for name in declared})
            case ast.ExceptHandler(_, str(name)):
                bound.setdefault((name, scopes[-1]), node)
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                bound.setdefault((name, scopes[-1]), node)
                scopes += (node,)
            case ast.JoinedStr():
                strings.append(node)
            case ast.Lambda():
                scopes += (node,)
        for child in children:
            visit(child, scopes)

    visit(tree, (tree,))
    for name, scope in folded & bound.keys():
        raise fault(bound[name, scope], f"{name} hides a constant, or a module of them: rename it")
    # A module that is imported and never named stays: it is there for the sake of loading it.
    unneeded = names.values.keys() | (names.modules.keys() & dict(folded).keys() - still_used)
    for node in names.imports:
        needed = [
            alias
            for alias in node.names
            if (alias.asname or alias.name) not in unneeded
            and ((node.module, alias.name) != _CONST or "const" in still_used)
        ]
        if needed != node.names:
            edits[node] = ast.unparse(ast.ImportFrom(node.module, needed, 0)) if needed else "pass"
    for string in strings:
        if any("'" in edits[node] for node in ast.walk(string) if node in edits):
            raise fault(string, "a constant with quotes cannot go in an f-string: use +")
    return edited(source, edits)


def _seen_from(scopes: tuple[ast.AST, ...]) -> list[ast.AST]:
    """A method does not see the variables of its class."""
    return [scope for scope in scopes if scope is scopes[-1] or not isinstance(scope, ast.ClassDef)]


class _Names:
    """What one module calls each constant, and each module of the firmware, that it knows."""

    def __init__(self, tree: ast.Module, own: Constants, every: Mapping[str, Constants]) -> None:
        self.values = dict(own)
        self.modules: dict[str, Constants] = {}
        origins = dict.fromkeys(own, "this module")
        self.imports = list(_imports(tree))
        for node in self.imports:
            for alias in node.names:
                name, origin = alias.asname or alias.name, f"{node.module}.{alias.name}"
                if alias.name in every.get(node.module or "", {}):
                    self.values[name] = every[node.module or ""][alias.name]
                elif origin in every:
                    self.modules[name] = every[origin]
                is_folded = name in self.values or self.modules.get(name)
                if origins.setdefault(name, origin) != origin and is_folded:
                    raise fault(node, f"{name} also comes from {origins[name]}: use `as`")


def _definitions(tree: ast.Module) -> dict[ast.stmt, tuple[str, ast.expr]]:
    found: dict[ast.stmt, tuple[str, ast.expr]] = {}
    for node in tree.body:
        match node:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name("const"), [value])):
                found[node] = name, value
    return found


def _imports(tree: ast.Module) -> Iterator[ast.ImportFrom]:
    """Any other way to import the firmware would look for constants that are no longer there."""
    advice = f"write this as `from {_PACKAGE}... import NAME`"
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            if node.level or (_is_ours(node.module) and node.names[0].name == "*"):
                raise fault(node, advice)
            yield node
        elif isinstance(node, ast.Import) and any(_is_ours(alias.name) for alias in node.names):
            raise fault(node, advice)


def _is_ours(module: str | None) -> bool:
    return (module or "").partition(".")[0] == _PACKAGE
