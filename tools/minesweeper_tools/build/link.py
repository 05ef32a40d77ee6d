"""Joins the modules that load together into one, as a linker joins object files.

On a board each module costs some 250 bytes of heap and 10 ms of start-up, whatever it holds. So the
sources keep to one job a file, and the build gives each head, in turn, every module that it imports
at its top and that no earlier head has. They share one set of globals, under short names where that
can be, and every import of them is pointed at the head.
"""

import ast
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from minesweeper.app.tracebacks import LINES_A_MODULE
from minesweeper_tools.build.global_names import GlobalNames, Origin, Use
from minesweeper_tools.build.source_edits import Edits, edited, fault, in_module, short_names
from minesweeper_tools.build.survey import APART, Survey

ChooseHeads = Callable[[Mapping[str, GlobalNames]], Sequence[str]]


class Linker:
    """`members` has each head's modules in the order that they run, which ends with the head."""

    def __init__(
        self, sources: Mapping[str, str], choose_heads: ChooseHeads, survey: Survey
    ) -> None:
        self._sources = dict(sources)
        self._modules = {name: GlobalNames(name, text, sources) for name, text in sources.items()}
        self._survey = survey
        heads = choose_heads(self._modules)
        self._heads = [head for head in heads if survey.may_be_changed(head)]
        self._head_of: dict[str, str] = {}
        self._names: dict[str, dict[Origin, str]] = {}
        self.members: dict[str, list[str]] = {}
        for head in heads:
            self._place(head)
        for name in [*heads, *sources]:
            if name not in self._names and self._head(name) == name:
                self._name_globals(name)

    def linked(self) -> dict[str, str]:
        """The source of each module that is left."""
        return {head: self._joined(head) for head in self._names}

    def script(self, source: str) -> str:
        """Code from outside the firmware, with its imports pointed at the heads."""
        self._sources["script"] = source
        self._modules["script"] = GlobalNames("script", source, self._modules)
        self._name_globals("script")
        text = self._joined("script")
        del self._names["script"]
        return text

    def _place(self, module: str) -> None:
        """Give the module a file of its own, after all the files that this one will import."""
        if module in self._head_of or module.startswith(APART):
            return
        if module in self._heads:
            self._place_what_stays_outside(module, set())
            self.members[module] = []
            self._gather(module, module)
        else:
            self._head_of[module] = module
            for imported in self._imported_at_the_top(module):
                self._place(imported)

    def _place_what_stays_outside(self, module: str, seen: set[str]) -> None:
        """Otherwise one might need a member of the head, and each would import the other."""
        for imported in self._imported_at_the_top(module):
            is_named = imported in self._heads or imported in self._survey.by_name
            if is_named or not self._survey.may_be_changed(imported):
                self._place(imported)
            elif imported not in seen and imported not in self._head_of:
                seen.add(imported)
                self._place_what_stays_outside(imported, seen)

    def _gather(self, module: str, head: str) -> None:
        self._head_of[module] = head
        for imported in self._imported_at_the_top(module):
            if imported not in self._head_of and not imported.startswith(APART):
                self._gather(imported, head)
        self.members[head].append(module)

    def _imported_at_the_top(self, module: str) -> list[str]:
        found = self._modules[module]
        statements = [statement for statement, is_global in found.imports if is_global]
        origins = [found.origin_of(each, alias) for each in statements for alias in each.names]
        return [origin.module for origin in origins if origin.module in self._modules]

    def _head(self, module: str) -> str:
        return self._head_of.get(module, module)

    def _resolved(self, origin: Origin) -> Origin:
        """A module stands for its head, and a name that it only passes on for the original."""
        if not origin.name:
            return Origin(self._head(origin.module))
        if origin.module in self._head_of and origin.module not in self._survey.whole:
            first = self._modules[origin.module].bound.get(origin.name, origin)
            if first != origin:
                return self._resolved(first)
        return origin

    def _name_globals(self, head: str) -> None:
        members = self.members.get(head, [head])
        uses = [use for member in members for use in self._modules[member].uses]
        taken = {use.origin.name for use in uses if not use.origin.module}
        names = self._names[head] = {}
        if head in self._survey.whole:
            return
        hiding: dict[Origin | None, set[str]] = defaultdict(set)  # the local names around its uses
        for use in uses:
            hiding[self._needed(use, head)] |= use.hiding
        nodes = [node for member in members for node in self._modules[member].nodes]
        spelled = {getattr(node, field, "") for node in nodes for field in ("id", "arg", "name")}
        spare = short_names(spelled | self._survey.texts)
        for member in reversed(members):  # the head keeps its own
            for name, bound in self._modules[member].bound.items():
                origin = self._resolved(bound)
                if origin in names or origin == Origin(head):
                    continue
                if self._may_be_shortened(origin, name, head):
                    name = next(spare)
                elif name in taken or name in hiding[origin]:
                    privacy = "_" if name.startswith("_") else ""
                    name = f"{privacy}{member.rpartition('.')[2]}_{name.lstrip('_')}"
                while name in taken:
                    name += "_"
                taken.add(name)
                names[origin] = name
            if member == head and head in self._survey.by_name:
                taken |= self._survey.probed | self._survey.wanted_globals(head)

    def _may_be_shortened(self, origin: Origin, name: str, head: str) -> bool:
        """What comes from the library or from `core/` is in memory under its own name already."""
        survey = self._survey
        if head == "script" or head.startswith(APART) or origin.module not in self._head_of:
            return False
        found = self._modules[origin.module]
        for node in found.tree.body:
            match node:
                case ast.Assign([ast.Name(origin.name)], ast.Call(ast.Name("const"))):
                    return False  # with an underscore, the compiler would keep no variable for it
                case ast.ClassDef(origin.name) if survey.shows_class_names:
                    return False
        is_wanted = name.startswith("__") or name in survey.wanted_globals(head)
        return not (is_wanted or origin in found.rebound)  # which the REPL may want to see

    def _needed(self, use: Use, head: str) -> Origin | None:
        """The global of this head that the use will be written with."""
        if use.through_local:
            return None
        owner = self._head(use.origin.module)
        if isinstance(use.node, ast.Attribute) and owner != head:
            return Origin(owner)
        return self._resolved(use.origin)

    def _exported(self, origin: Origin) -> str:
        if origin.module not in self._head_of or origin.module in self._survey.whole:
            return origin.name
        return self._names[self._head(origin.module)].get(self._resolved(origin), origin.name)

    def _joined(self, head: str) -> str:
        if head.startswith(APART):
            return self._sources[head]
        imported: set[Origin] = set()
        texts = []
        for member in self.members.get(head, [head]):
            with in_module(member):
                self._refuse_renamed_classes(member, head)
                texts.append(self._member(member, head, imported))
        with in_module(head):
            texts[-1] += self._wanted_names(head)
        padded = [text + "\n" * (LINES_A_MODULE - text.count("\n")) for text in texts[:-1]]
        return "".join(padded + texts[-1:])

    def _refuse_renamed_classes(self, module: str, head: str) -> None:
        classes = (
            node for node in self._modules[module].tree.body if isinstance(node, ast.ClassDef)
        )
        for node in classes if self._survey.shows_class_names else ():
            if self._names[head].get(Origin(module, node.name), node.name) != node.name:
                raise fault(node, f"{node.name} clashes in {head}, and __name__ is used: rename it")

    def _wanted_names(self, head: str) -> str:
        """Lines that give a module that is loaded by name any global that it has lost."""
        found, lines = self._modules[head], ""
        members = [self._modules[member] for member in self.members.get(head, [])]
        built_ins = {use.origin for each in members for use in each.uses if not use.origin.module}
        for name in sorted(self._survey.wanted_globals(head) & found.bound.keys()):
            if Origin("", name) in built_ins:
                places = (use.node for use in found.uses if use.origin == found.bound[name])
                message = f"{name} would hide the built-in from a joined module: rename it"
                raise fault(next(places, found.tree), message)
            new_name = self._names[head].get(self._resolved(found.bound[name]), name)
            if new_name != name:
                lines += f"\n{name} = {new_name}"
        return lines

    def _member(self, module: str, head: str, imported: set[Origin]) -> str:
        names, found, source = self._names[head], self._modules[module], self._sources[module]
        edits: Edits = {}
        is_whole = module in self._survey.whole  # then only what it imports may have moved
        for use in [] if is_whole else found.uses:
            node, needed = use.node, self._needed(use, head)
            if isinstance(node, ast.Attribute) and not (needed and needed.name):
                owner = names[needed] if needed else ast.unparse(node.value)
                text = f"{owner}.{self._exported(use.origin)}"
            elif needed == Origin(head):
                raise fault(node, "a linked module is no object: import its names")
            else:
                text = names[needed] if needed and needed.module else ast.unparse(node)
            if text != ast.unparse(node):
                edits[node] = text
        for declaration in [] if is_whole else found.declarations:
            declared = (names[found.bound[name]] for name in declaration.names)
            edits[declaration] = "global " + ", ".join(declared)
        for statement, is_global in found.imports:
            parts = []
            for alias in statement.names:
                origin = self._resolved(found.origin_of(statement, alias))
                if isinstance(statement, ast.Import) and (is_whole or not is_global):
                    parts.append(("import", ast.unparse(alias)))
                elif is_whole or not is_global:
                    parts.append(self._import(origin, alias.asname or alias.name))
                elif self._head(origin.module) != head and origin not in imported:
                    imported.add(origin)
                    parts.append(self._import(origin, names[origin]))
            edits[statement] = _merged(parts)
        return edited(source, edits)

    def _import(self, origin: Origin, name: str) -> tuple[str, str]:
        """The statement's opening, and what follows that."""
        if origin.name:
            package, wanted = self._head(origin.module), self._exported(origin)
        else:
            package, _, wanted = origin.module.rpartition(".")
        opening = f"from {package} import" if package else "import"
        return opening, wanted if wanted == name else f"{wanted} as {name}"


def _merged(parts: list[tuple[str, str]]) -> str:
    statements: dict[str, list[str]] = {}
    for opening, rest in parts:
        statements.setdefault(opening, []).append(rest)
    return "; ".join(f"{key} {', '.join(rests)}" for key, rests in statements.items()) or "pass"
