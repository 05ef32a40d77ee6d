"""Finds what each global or imported name of a module stands for, and where it is used."""

import ast
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from minesweeper_tools.build.source_edits import span

_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class Origin(NamedTuple):
    """A name in a module. With no name it is the module itself, and with no module a built-in."""

    module: str
    name: str = ""


class Use(NamedTuple):
    """`NAME` or `module.NAME`, and the local variables around it, which could hide a new name."""

    node: ast.Name | ast.Attribute
    origin: Origin
    hiding: frozenset[str]
    through_local: bool = False  # a module that the function itself imported


class GlobalNames:
    """bound: the module's globals. imports: each statement, and whether it is at the top level."""

    def __init__(self, module: str, source: str, modules: Container[str]) -> None:
        self._module = module
        self._modules = modules
        self.uses: list[Use] = []
        self.imports: list[tuple[ast.Import | ast.ImportFrom, bool]] = []
        tree = ast.parse(source)
        self.bound = {
            name: origin or Origin(module, name) for name, origin in self._bindings(tree.body)
        }
        for node in tree.body:
            self._visit(node, {}, {})
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                keyword = "def " if isinstance(node, ast.FunctionDef) else "class "
                name = span(node, len(keyword), node.name)
                self.uses.append(Use(name, self.bound[node.name], frozenset()))

    def origin_of(self, node: ast.Import | ast.ImportFrom, alias: ast.alias) -> Origin:
        if isinstance(node, ast.Import):
            return Origin(alias.name)
        dotted = f"{node.module}.{alias.name}"
        return Origin(dotted) if dotted in self._modules else Origin(node.module or "", alias.name)

    def _bindings(self, nodes: Iterable[ast.AST]) -> Iterator[tuple[str, Origin | None]]:
        for node in nodes:
            match node:
                case ast.Import(aliases) | ast.ImportFrom(_, aliases):
                    for alias in aliases:
                        yield alias.asname or alias.name, self.origin_of(node, alias)
                case ast.FunctionDef(name) | ast.ClassDef(name):
                    yield name, None
                case ast.Name(name, ast.Store()) | ast.arg(name):
                    yield name, None
                case ast.ExceptHandler(_, str(name), body):
                    yield name, None
                    yield from self._bindings(body)
                case _ if not isinstance(node, (ast.Lambda, *_COMPREHENSIONS)):
                    yield from self._bindings(_live_children(node))

    def _visit(
        self, node: ast.AST, local: dict[str, Origin | None], inherited: dict[str, Origin | None]
    ) -> None:
        """`inherited` is what a function defined here can see: not the variables of a class."""
        match node:
            case ast.Import() | ast.ImportFrom():
                self.imports.append((node, not local))
            case ast.Attribute(ast.Name(owner), name) if self._is_module(owner, local):
                origin = Origin((local.get(owner) or self.bound[owner]).module, name)
                self.uses.append(Use(node, origin, frozenset(local), owner in local))
            case ast.Name(name) if name not in local:
                self.uses.append(
                    Use(node, self.bound.get(name, Origin("", name)), frozenset(local))
                )
            case ast.FunctionDef() | ast.Lambda() | ast.ClassDef():
                body = node.body if isinstance(node.body, list) else [node.body]
                for child in ast.iter_child_nodes(node):
                    if child not in body:
                        self._visit(child, local, inherited)
                is_class = isinstance(node, ast.ClassDef)
                own = [] if isinstance(node, ast.ClassDef) else [node.args]
                inner = inherited | dict(self._bindings([*own, *body]))
                for statement in body:
                    if isinstance(statement, ast.Global):
                        inner = {k: v for k, v in inner.items() if k not in statement.names}
                for statement in body:
                    self._visit(statement, inner, inherited if is_class else inner)
            case _:
                if isinstance(node, _COMPREHENSIONS):
                    targets = dict(self._bindings(part.target for part in node.generators))
                    local = inherited = local | targets
                for child in _live_children(node):
                    self._visit(child, local, inherited)

    def _is_module(self, name: str, local: dict[str, Origin | None]) -> bool:
        origin = local[name] if name in local else self.bound.get(name)
        return origin is not None and not origin.name and origin.module in self._modules


def _live_children(node: ast.AST) -> Iterable[ast.AST]:
    """All but what is only for the type checker."""
    match node:
        case ast.If(ast.Constant(False) | ast.Name("TYPE_CHECKING"), _, otherwise):
            return otherwise
    return ast.iter_child_nodes(node)
