"""Finds the parameters and private names that must not be shortened."""

import ast
import re
from collections.abc import Iterator

from minesweeper_tools.build.global_names import GlobalNames, Origin, live_nodes
from minesweeper_tools.build.source_edits import fault, in_module
from minesweeper_tools.build.survey import Survey, opening_of

_LOOK_UPS = ("getattr", "setattr", "hasattr", "delattr")
_TOLD_OF_NAMES = ("__getattr__", "__setattr__", "__delattr__")


class Classes:
    """The classes that are defined at the top of a module, and which of them each one extends."""

    def __init__(self, modules: dict[str, GlobalNames]) -> None:
        self._modules = modules
        self._origins = {use.node: use.origin for names in modules.values() for use in names.uses}
        self.defined = {
            Origin(module, node.name): node
            for module, names in modules.items()
            for node in names.tree.body
            if isinstance(node, ast.ClassDef)
        }

    def named_by(self, node: ast.expr) -> ast.ClassDef | None:
        return self.defined.get(self.origin_of(node) or Origin(""))

    def origin_of(self, node: ast.expr) -> Origin | None:
        return self._origins.get(node) if isinstance(node, ast.Name | ast.Attribute) else None

    def is_foreign(self, node: ast.expr) -> bool:
        """Whether it is a built-in or comes from MicroPython's library."""
        origin = self.origin_of(node)
        if origin is None:
            return isinstance(node, ast.Attribute) and self.is_foreign(node.value)
        return origin.module not in self._modules

    def bases(self, owner: ast.ClassDef) -> list[ast.ClassDef]:
        return [base for base in map(self.named_by, owner.bases) if base and base is not owner]

    def lineage(self, owner: ast.ClassDef) -> list[ast.ClassDef]:
        """The class and all that it extends."""
        return [owner] + [each for base in self.bases(owner) for each in self.lineage(base)]

    def family(self, owner: ast.ClassDef) -> list[ast.ClassDef]:
        """Every class whose code may run on an object that this one's code runs on."""
        heirs = [heir for heir in self.defined.values() if owner in self.lineage(heir)]
        return [each for heir in (owner, *heirs) for each in self.lineage(heir)]

    def has_an_unknown_base(self, owner: ast.ClassDef) -> bool:
        bases = [base for each in self.lineage(owner) for base in each.bases]
        return not all(self.named_by(base) or self.is_foreign(base) for base in bases)


class KeptNames:
    """`name in kept` says whether a parameter or a private attribute must stay.

    open_classes: those whose members may be reached by name, and so must all stay.
    """

    def __init__(self, survey: Survey) -> None:
        modules = survey.modules
        self.classes = Classes(modules)
        self.open_classes: set[ast.ClassDef] = set()
        self._names = set(survey.keywords_in_main)
        self._ours = {name for names in modules.values() for name in _names_given(names)}
        # Wherever it stands, "_on_" may be on its way to becoming the start of a name.
        self._starts = {found[0] for text in survey.texts if (found := re.match(r"_\w+", text))}
        for module, names in modules.items():
            is_left_alone = not survey.may_be_changed(module)
            with in_module(module):
                for statement in names.tree.body:
                    self._read(statement, is_left_alone)

    def __contains__(self, name: str) -> bool:
        return name in self._names or any(map(name.startswith, self._starts))

    def has_exactly(self, name: str) -> bool:
        return name in self._names

    def _read(self, statement: ast.stmt, is_left_alone: bool) -> None:
        owner = statement if isinstance(statement, ast.ClassDef) else None
        nodes = live_nodes(statement)
        if is_left_alone or not owner:
            self._names.update(_private_attributes(statement))
        if owner:
            self._names.update(filter(_is_private, used_in_the_class_body(owner)))
            if self.classes.has_an_unknown_base(owner) or _has_another_self(owner):
                self._keep([owner])
        names_for_self = set()
        for node in nodes:  # parents come first
            match node:
                case ast.Call(ast.Name(look_up), [ast.Name("self"), name, *_]) if (
                    owner and look_up in _LOOK_UPS
                ):
                    names_for_self.add(name)
                    if not isinstance(name, ast.Constant) and opening_of(name) in ("", "_"):
                        self._keep(self.classes.family(owner))
                case ast.Attribute(seen, "__dict__") | ast.Call(ast.Name("dir" | "vars"), [seen]):
                    self._keep_all_of(seen, owner)
                case ast.Call(ast.Name("dir" | "vars" as lister), []):
                    raise fault(node, f"{lister}() would list renamed variables: use a dict")
                case ast.Attribute(named, "__name__" | "__qualname__") if not _is_a_class(named):
                    raise fault(node, "a function may have been renamed: pass its name as text")
                case ast.Attribute(value, name):
                    self._read_attribute(value, name, owner)
                case ast.FunctionDef(name) if owner and name in _TOLD_OF_NAMES:
                    self._keep(self.classes.family(owner))
                case ast.ClassDef():
                    self._read_class(node, node is owner and not is_left_alone)
                case ast.Call():
                    self._read_keywords(node, nodes)
                case ast.Constant(str(text)) if "{" in text:  # as in "{0._count}".format(self)
                    self._names.update(re.findall(r"\.(_\w+)", text))
            if opening_of(node) == "_" and node not in names_for_self:
                raise fault(node, "this could become any private name: start it as in `_on_`")

    def _keep(self, classes: list[ast.ClassDef]) -> None:
        self.open_classes.update(classes)
        for owner in classes:
            self._names.update(_private_attributes(owner))

    def _keep_all_of(self, seen: ast.expr, owner: ast.ClassDef | None) -> None:
        named = self.classes.named_by(seen.func if isinstance(seen, ast.Call) else seen)
        origin = self.classes.origin_of(seen)
        if named:
            self._keep(self.classes.lineage(named))
        elif owner and is_self(seen):
            self._keep(self.classes.family(owner))
        elif not self.classes.is_foreign(seen) and not (origin and not origin.name):
            message = "cannot tell whose attributes these are: use self.__dict__ in its class"
            raise fault(seen, message)

    def _read_attribute(self, value: ast.expr, name: str, owner: ast.ClassDef | None) -> None:
        if name.startswith("_") and not is_self(value):
            self._names.add(name)
        lender = self.classes.named_by(value)
        if lender and not (owner and lender in self.classes.lineage(owner)):
            lineage = self.classes.lineage(lender)
            methods = [node for each in lineage for node in each.body if _takes_self(node)]
            if any(getattr(method, "name", "") == name for method in methods):
                self._keep(lineage)  # the method may be lent to an object of another class

    def _read_class(self, owner: ast.ClassDef, is_shortened: bool) -> None:
        if not is_shortened:
            self._keep([owner])
        for base in self.classes.bases(owner)[1:]:  # two bases would use the same short names
            for each in self.classes.lineage(base):
                self._names.update(_private_attributes(each))

    def _read_keywords(self, call: ast.Call, around: list[ast.AST]) -> None:
        called = getattr(call.func, "attr", None) or getattr(call.func, "id", None)
        for keyword in call.keywords:
            match keyword.value:
                case _ if keyword.arg:
                    self._names.add(keyword.arg)
                case ast.Dict(keys) if all(isinstance(key, ast.Constant) for key in keys):
                    self._names.update(str(ast.literal_eval(key)) for key in keys if key)
                case ast.Name(name) if _is_only_passed_on(name, around):
                    pass  # the keywords were written out where they were first given
                case _ if not called or called in self._ours:
                    message = "cannot tell which keywords ** gives: write them out, as in width=3"
                    raise fault(keyword.value, message)


def is_self(node: ast.expr) -> bool:
    return isinstance(node, ast.Name) and node.id == "self"


def _is_private(name: str) -> bool:
    return name.startswith("_")


def _names_given(names: GlobalNames) -> Iterator[str]:
    """Every name under which something of the firmware's own could be called."""
    for node in names.nodes:
        match node:
            case ast.FunctionDef(name) | ast.ClassDef(name) | ast.arg(name):
                yield name
            case ast.Name(name, ast.Store()) | ast.Attribute(_, name, ast.Store()):
                yield name
            case ast.alias(_, str(name)):
                yield name


def _private_attributes(code: ast.stmt) -> Iterator[str]:
    for node in ast.walk(code):
        if isinstance(node, ast.Attribute) and node.attr.startswith("_"):
            yield node.attr
        elif isinstance(node, ast.ClassDef):
            defined = (getattr(inner, "name", "") for inner in ast.walk(node))
            yield from (name for name in defined if name and name.startswith("_"))
            yield from filter(_is_private, used_in_the_class_body(node))


def used_in_the_class_body(owner: ast.ClassDef) -> Iterator[str]:
    """There a member is a bare name, with no `self.` before it."""
    for statement in owner.body:
        is_method = isinstance(statement, ast.FunctionDef)
        parts: list[ast.AST] = [statement]
        if isinstance(statement, ast.FunctionDef):
            parts = [*statement.decorator_list, *statement.args.defaults]
        for node in (node for part in parts for node in ast.walk(part)):
            name = getattr(node, "id", None) or (not is_method and getattr(node, "name", None))
            if name:
                yield name


def _has_another_self(owner: ast.ClassDef) -> bool:
    """Whether `self` is ever anything but the first parameter of one of its methods."""
    own = [node.args.args[0] for node in owner.body if _takes_self(node)]  # type: ignore[attr-defined]
    for node in ast.walk(owner):
        match node:
            case ast.arg("self") | ast.Name("self", ast.Store()) if node not in own:
                return True
    return False


def _takes_self(node: ast.stmt) -> bool:
    match node:
        case ast.FunctionDef(_, ast.arguments(_, [ast.arg("self"), *_]), _, decorators):
            return "staticmethod" not in map(ast.unparse, decorators)
    return False


def _is_a_class(node: ast.expr) -> bool:
    match node:
        case ast.Call(ast.Name("type")) | ast.Attribute(_, "__class__") | ast.Name("cls"):
            return True
        case ast.Name(name):
            return name[0].isupper()
    return False


def _is_only_passed_on(name: str, around: list[ast.AST]) -> bool:
    """Whether this is the `**options` of a function that does nothing else with them."""
    gathered = {node.kwarg for node in around if isinstance(node, ast.arguments)}
    spread = {node.value for node in around if isinstance(node, ast.keyword) and not node.arg}
    met = [node for node in around if name in (getattr(node, "id", 0), getattr(node, "arg", 0))]
    return not gathered.isdisjoint(met) and all(node in gathered | spread for node in met)
