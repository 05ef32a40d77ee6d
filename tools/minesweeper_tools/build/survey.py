"""Finds what a program reaches by name at run time, so that the build leaves that as it is.

The window runs the sources, so a change of meaning would show only on a board. Where the build
cannot tell what a name will be, and could be safe only by doing nothing at all, it refuses.
"""

import ast
import graphlib
import re
from collections import Counter
from collections.abc import Mapping

from minesweeper_tools.build.global_names import GlobalNames, Origin, live_nodes
from minesweeper_tools.build.source_edits import fault, in_module

APART = (
    "minesweeper.core."  # keeps its modules and names, so that the rules can be tried at the REPL
)

_SEES_EVERY_NAME = ("globals", "locals", "eval", "exec", "execfile", "compile")
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)


class Survey:
    """What the steps of the build need to know about the program as a whole.

    texts: every string in the program.
    whole: the modules that keep their own file, and every name in it.
    by_name: the modules that a string or main.py names. Each keeps its own file.
    probed: the names that the program tests for, as hasattr does.
    """

    def __init__(self, sources: Mapping[str, str], main: str) -> None:
        self.modules: dict[str, GlobalNames] = {}
        for module, source in sources.items():
            with in_module(module):
                self.modules[module] = GlobalNames(module, source, sources)
        self.texts: set[str] = set()
        self.probed: set[str] = set()
        self.keywords_in_main: set[str] = set()
        self.shows_class_names = False
        self._attributes: set[str] = set()
        self._openings: set[str] = set()  # the first part of each string that is put together
        for module, names in self.modules.items():
            with in_module(module):
                self._read(names)
                self._refuse_what_cannot_be_kept(names)
        self._refuse_circles()
        with in_module("main"):
            self._read_main(GlobalNames("main", main, sources))
        self.by_name = {module for module in sources if self._is_named(module)}
        self.whole = self._whole_modules()

    def may_be_changed(self, module: str) -> bool:
        """Whether it may be joined to another, and have its names shortened."""
        return not module.startswith(APART) and module not in self.whole

    def may_be_asked_for(self, name: str) -> bool:
        """Whether a string could be this name, or be made into it."""
        return name in self.texts or any(map(name.startswith, self._openings))

    def wanted_globals(self, module: str) -> set[str]:
        """The names that may be looked up in a module that is passed around as an object."""
        if module not in self.by_name and module not in self.whole:
            return set()
        names = self.modules[module].bound
        return {name for name in names if name in self._attributes or self.may_be_asked_for(name)}

    def needed_at_run_time(self) -> set[Origin]:
        """Globals that must exist on the board, even if they are constants."""
        needed: set[Origin] = set()
        for module, names in self.modules.items():
            wanted = self.wanted_globals(module) | (
                names.assigned if module in self.whole else set()
            )
            needed.update(names.bound[name] for name in wanted)
            needed.update(filter(None, map(self._passed_on, names.taken_from_others())))
        return needed

    def _passed_on(self, origin: Origin) -> Origin | None:
        """Where a name comes from, if the module that it is taken from only imported it."""
        if origin.module not in self.modules:
            return None
        first = self.modules[origin.module].bound.get(origin.name, origin)
        return first if first != origin else None

    def _read(self, names: GlobalNames) -> None:
        resolved = {use.node for use in names.uses}
        for node in names.nodes:
            match node:
                case ast.Constant(str(text)):
                    self.texts.add(text)
                case ast.Attribute(_, name) if node not in resolved:
                    self._attributes.add(name)
                    self.shows_class_names |= name in ("__name__", "__qualname__")
                case ast.Call(ast.Name("hasattr" | "getattr"), [_, ast.Constant(str(name)), *_]):
                    self.probed.add(name)
            if opening := opening_of(node):
                self._openings.add(opening)

    def _read_main(self, main: GlobalNames) -> None:
        """main.py goes on the board as it is, so whatever it spells counts as a string."""
        self._read(main)
        self.texts.update(part for origin in main.taken_from_others() for part in origin)
        for node in main.nodes:
            match node:
                case ast.keyword(str(name)):
                    self.keywords_in_main.add(name)
                case ast.Attribute(_, name):
                    self.texts.add(name)

    def _is_named(self, module: str) -> bool:
        """In one string, or in several as in `"minesweeper.hw." + chip`."""
        cuts = [dot.end() for dot in re.finditer(r"\.", module)]
        return module in self.texts or any(
            (module[:cut] in self.texts or module[:cut] in self._openings)
            and self._is_named(module[cut:])
            for cut in cuts
        )

    def _whole_modules(self) -> set[str]:
        whole: set[str] = set()
        changing = set().union(*(names.rebound for names in self.modules.values()))
        for module, names in self.modules.items():
            if _cannot_be_joined(module, names):
                whole.add(module)
            whole |= names.modules_as_values
            for origin in names.taken_from_others():
                if origin.module not in self.modules or not origin.name:
                    continue
                first = self._passed_on(origin)
                is_a_passed_on_module = first and first.module in self.modules and not first.name
                if is_a_passed_on_module or origin.name not in self.modules[origin.module].bound:
                    whole.add(origin.module)
            # `from a import b` takes a copy, and joined modules would share the one variable.
            for origin in changing.intersection(names.bound.values()):
                if origin.module != module:
                    whole |= {module, origin.module}
        waiting = list(whole & self.modules.keys())
        for module in waiting:  # it grows: code that is left as it is needs its modules as they are
            for origin in self.modules[module].imported():
                if (
                    origin.module in self.modules
                    and not origin.name
                    and origin.module not in waiting
                ):
                    waiting.append(origin.module)
        return {module for module in waiting if not module.startswith(APART)}

    def _refuse_what_cannot_be_kept(self, names: GlobalNames) -> None:
        for use in names.uses:
            if not use.origin.module and (called := use.origin.name) in _SEES_EVERY_NAME:
                raise fault(use.node, f"{called}() would meet renamed variables: use a dict")
        for node in names.nodes:
            match node:
                case ast.Attribute(_, "__globals__" | "__module__" as name):
                    raise fault(node, f"{name} changes when modules are joined: name the module")
                case ast.Call(ast.Name("__import__"), [name, *_]) if _is_worked_out(name):
                    raise fault(node, "cannot tell which modules this loads: list their names")
                case ast.JoinedStr() | ast.BinOp() | ast.Call() if self._is_a_guess_at_a_module(
                    node
                ):
                    raise fault(node, "cannot tell which modules this names: list their names")
                case ast.ImportFrom(_, [ast.alias("*")]):
                    raise fault(node, "`import *` hides which names come in: list them")
                case ast.ImportFrom(str(package), aliases):
                    for inner in (f"{package}.{alias.name}." for alias in aliases):
                        if any(module.startswith(inner) for module in self.modules):
                            raise fault(node, f"{inner[:-1]} is a folder: import a module of it")

    def _is_a_guess_at_a_module(self, node: ast.expr) -> bool:
        opening = opening_of(node)
        is_ours = "." in opening and any(module.startswith(opening) for module in self.modules)
        return is_ours and _is_worked_out(node)

    def _refuse_circles(self) -> None:
        imports = {
            module: [origin.module for origin in names.bound.values() if origin.module != module]
            for module, names in self.modules.items()
        }
        try:
            graphlib.TopologicalSorter(imports).prepare()
        except graphlib.CycleError as error:
            imported, importer = error.args[1][:2]
            names = self.modules[importer]
            statement = next(
                node
                for node, _ in names.imports
                if any(names.origin_of(node, alias).module == imported for alias in node.names)
            )
            with in_module(importer):
                message = f"{imported} imports this module in turn: import it inside a function"
                raise fault(statement, message) from None


def opening_of(node: ast.AST) -> str:
    """The `on_` of f"on_{kind}", "on_" + kind, "on_%s" % kind or "on_{}".format(kind)."""
    match node:
        case ast.JoinedStr([ast.Constant(str(text)), *_]):
            return text
        case ast.BinOp(ast.Constant(str(text)), ast.Add()):
            return text
        case ast.BinOp(ast.Constant(str(text)), ast.Mod()):
            return text.partition("%")[0]
        case ast.Call(ast.Attribute(ast.Constant(str(text)), "format")):
            return text.partition("{")[0]
    return ""


def _is_worked_out(name: ast.expr) -> bool:
    """Whether a module's name is more than a folder followed by a name that was looked up."""
    match name:
        case ast.JoinedStr([ast.Constant(str(folder)), ast.FormattedValue(rest)]) | ast.BinOp(
            ast.Constant(str(folder)), ast.Add(), rest
        ):
            return not folder.endswith(".") or _is_worked_out(rest)
    return not isinstance(name, ast.Constant | ast.Name | ast.Attribute | ast.Subscript)


def _cannot_be_joined(module: str, names: GlobalNames) -> bool:
    """Only imports followed by definitions can share a file, and its globals, with others."""
    body = names.tree.body
    imports = [node for node, is_global in names.imports if is_global]
    is_past_the_imports = False
    for statement in body:
        if statement in imports and is_past_the_imports:
            return True
        is_past_the_imports |= statement not in imports and not _is_only_said(statement)
        if not isinstance(statement, (*_DEFINITIONS, ast.Import, ast.ImportFrom)):
            if any(map(_does_more_than_assign, live_nodes(statement))):
                return True
        elif isinstance(statement, ast.ClassDef) and _reads_a_global_into_itself(statement, names):
            return True
    imported = Counter(alias.asname or alias.name for node in imports for alias in node.names)
    return (
        module.endswith(".__init__")
        or any(times > 1 or "." in name for name, times in imported.items())
        or not names.assigned.isdisjoint(imported)
        or any(use.origin in (("", "__name__"), ("", "__file__")) for use in names.uses)
        or any(isinstance(node, ast.AsyncFunctionDef) for node in names.nodes)
    )


def _is_only_said(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def _does_more_than_assign(node: ast.AST) -> bool:
    match node:
        case ast.Expr():
            return not _is_only_said(node)
        case ast.Attribute(_, _, ast.Store()) | ast.Subscript(_, _, ast.Store()):
            return True
    return isinstance(
        node, (*_DEFINITIONS, ast.Import, ast.ImportFrom, ast.Try, ast.Raise, ast.Delete)
    )


def _reads_a_global_into_itself(owner: ast.ClassDef, names: GlobalNames) -> bool:
    """As `scale = scale` does in the body of a class."""
    statements = [node for node in owner.body if not isinstance(node, ast.FunctionDef)]
    met = [node for each in statements for node in ast.walk(each) if isinstance(node, ast.Name)]
    written = {node.id for node in met if isinstance(node.ctx, ast.Store)}
    read = {node.id for node in met if isinstance(node.ctx, ast.Load)}
    return bool(written & read & names.bound.keys())
