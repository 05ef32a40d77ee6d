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
    """The names of one module. What is only for the type checker is passed over.

    bound: its globals. assigned: those that it sets in some way other than by an import.
    imports: each statement, and whether it is at the top level.
    declarations: its `global` statements. rebound: the globals, of any module, that it changes.
    modules_as_values: the modules that it uses in some way other than as `module.name`.
    """

    def __init__(self, module: str, source: str, modules: Container[str]) -> None:
        self._module = module
        self._modules = modules
        self.uses: list[Use] = []
        self.imports: list[tuple[ast.Import | ast.ImportFrom, bool]] = []
        self.modules_as_values: set[str] = set()
        self.tree = tree = ast.parse(source)
        self.nodes = live_nodes(tree)
        self.declarations = [node for node in self.nodes if isinstance(node, ast.Global)]
        declared = [name for node in self.declarations for name in node.names]
        bindings = [*((name, None) for name in declared), *self._bindings(tree.body)]
        self.bound = {name: origin or Origin(module, name) for name, origin in bindings}
        self.assigned = {name for name, origin in bindings if origin is None}
        self.rebound = {Origin(module, name) for name in declared}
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

    def imported(self) -> list[Origin]:
        return [self.origin_of(node, alias) for node, _ in self.imports for alias in node.names]

    def taken_from_others(self) -> set[Origin]:
        """What it imports, and what it reaches as `module.name`."""
        reached = (use.origin for use in self.uses if isinstance(use.node, ast.Attribute))
        return {*self.imported(), *reached}

    def _bindings(self, nodes: Iterable[ast.AST]) -> Iterator[tuple[str, Origin | None]]:
        for node in nodes:
            match node:
                case ast.Import(aliases) | ast.ImportFrom(_, aliases):
                    for alias in aliases:
                        yield alias.asname or alias.name, self.origin_of(node, alias)
                case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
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
                if not isinstance(node.ctx, ast.Load):
                    self.rebound.add(origin)
            case ast.Name(name):
                if self._is_module(name, local):
                    self.modules_as_values.add((local.get(name) or self.bound[name]).module)
                if name not in local:
                    origin = self.bound.get(name, Origin("", name))
                    self.uses.append(Use(node, origin, frozenset(local)))
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda() | ast.ClassDef():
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
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                first, *others = node.generators
                self._visit(first.iter, local, inherited)  # this part alone runs outside
                inner = inherited | dict(self._bindings(part.target for part in node.generators))
                results = [
                    child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr)
                ]
                for child in (*first.ifs, *others, *results):
                    self._visit(child, inner, inner)
            case _:
                for child in _live_children(node):
                    self._visit(child, local, inherited)

    def _is_module(self, name: str, local: dict[str, Origin | None]) -> bool:
        origin = local[name] if name in local else self.bound.get(name)
        return origin is not None and not origin.name and origin.module in self._modules


def live_nodes(top: ast.AST) -> list[ast.AST]:
    """The node and all inside it, parents first."""
    nodes = [top]
    for node in nodes:  # which grows
        nodes += _live_children(node)
    return nodes


def _live_children(node: ast.AST) -> Iterable[ast.AST]:
    """All but what is only for the type checker."""
    match node:
        case ast.If(ast.Constant(False) | ast.Name("TYPE_CHECKING"), _, otherwise):
            return otherwise
    return ast.iter_child_nodes(node)
