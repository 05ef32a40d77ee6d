"""Writes the firmware's named constants into its code, as a compiler does with a header's.

MicroPython folds `const` only within one module. An imported constant costs heap for its name, an
entry in each importer's globals, and a look-up at every use. The sources define each constant once
and import it, and the build replaces the uses by the values. Line numbers stay as they are.
"""

import ast
from collections.abc import Mapping

Constants = dict[str, object]

_KEPT = "minesweeper.core."  # so that the rules can be tried at the REPL
_CONST = ("minesweeper.core.viper", "const")  # which the compiler knows without an import


def constants_of(source: str) -> Constants:
    """The public `NAME = const(...)` of a module, where that needs nothing from outside it."""
    known: Constants = {}
    for node in ast.parse(source).body:
        match node:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name("const"), [value])):
                known[name] = eval(compile(ast.Expression(value), name, "eval"), {}, known)
    return {name: value for name, value in known.items() if not name.startswith("_")}


def fold(module: str, source: str, constants: Mapping[str, Constants]) -> str:
    """`constants` has those of every module, by its dotted name."""
    tree = ast.parse(source)
    values = dict(constants.get(module, {}))
    modules: dict[str, Constants] = {}
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    for node in imports:
        for alias in node.names:
            if alias.name in constants.get(node.module or "", {}):
                values[alias.asname or alias.name] = constants[node.module or ""][alias.name]
            elif (dotted := f"{node.module}.{alias.name}") in constants:
                modules[alias.asname or alias.name] = constants[dotted]

    edits: list[tuple[ast.expr | ast.stmt, str]] = []
    still_used = set()

    def visit(node: ast.AST) -> None:
        match node:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name("const"))) if name in values:
                if not module.startswith(_KEPT) or name == "TYPE_CHECKING":
                    return edits.append((node, "pass"))
            case ast.Name(name, ast.Load()) if name in values:
                return edits.append((node, f"({values[name]!r})"))
            case ast.Attribute(ast.Name(owner), name) if name in modules.get(owner, {}):
                return edits.append((node, f"({modules[owner][name]!r})"))
            case ast.Name(name):
                still_used.add(name)
        for child in ast.iter_child_nodes(node):
            visit(child)

    visit(tree)
    for node in imports:
        needed = []
        for alias in node.names:
            name = alias.asname or alias.name
            is_syntax = (node.module, name) == _CONST
            if not is_syntax and (name in still_used or not (name in values or modules.get(name))):
                needed.append(alias)
        if needed != node.names:
            kept = ast.unparse(ast.ImportFrom(node.module, needed, 0)) if needed else "pass"
            edits.append((node, kept))
    return _edited(source, edits)


def _edited(source: str, edits: list[tuple[ast.expr | ast.stmt, str]]) -> str:
    lines = source.encode().split(b"\n")
    for node, text in sorted(edits, key=lambda edit: (-edit[0].lineno, -edit[0].col_offset)):
        first, last = node.lineno - 1, (node.end_lineno or 0) - 1
        line = lines[first][: node.col_offset] + text.encode() + lines[last][node.end_col_offset :]
        lines[first : last + 1] = [line] + [b""] * (last - first)
    return b"\n".join(lines).decode()
