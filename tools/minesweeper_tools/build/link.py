"""Joins the modules that load together into one, as a linker joins object files.

On a board each module costs some 250 bytes of heap and 10 ms of start-up, whatever it holds. So the
sources keep to one job a file, and the build gives each head, in turn, every module that it imports
at its top and that no earlier head has. They share one set of globals, in which a name that clashes
gets its module's name in front, and every import of them is pointed at the head.
"""

import ast
from collections.abc import Mapping, Sequence

from minesweeper.app.tracebacks import LINES_A_MODULE
from minesweeper_tools.build.global_names import GlobalNames, Origin, Use
from minesweeper_tools.build.source_edits import Edits, edited, fault

APART = "minesweeper.core."  # so that the rules can be imported at the REPL


class Linker:
    """`members` has each head's modules in the order that they run, which ends with the head."""

    def __init__(self, sources: Mapping[str, str], heads: Sequence[str]) -> None:
        self._sources = dict(sources)
        self._modules = {name: GlobalNames(name, text, sources) for name, text in sources.items()}
        self._head_of: dict[str, str] = {}
        self._names: dict[str, dict[Origin, str]] = {}
        self.members: dict[str, list[str]] = {}
        for head in heads:
            if head in self._head_of:
                raise ValueError(f"{head} cannot be a head: {self._head_of[head]} imports it first")
            self.members[head] = []
            self._gather(head, head)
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

    def _gather(self, module: str, head: str) -> None:
        self._head_of[module] = head
        for origin in self._modules[module].bound.values():
            is_free = origin.module in self._modules and origin.module not in self._head_of
            if is_free and not origin.module.startswith(APART):
                self._gather(origin.module, head)
        self.members[head].append(module)

    def _head(self, module: str) -> str:
        return self._head_of.get(module, module)

    def _resolved(self, origin: Origin) -> Origin:
        """A module stands for its head, and a name that it only passes on for the original."""
        if not origin.name:
            return Origin(self._head(origin.module))
        if origin.module in self._head_of:
            first = self._modules[origin.module].bound.get(origin.name, origin)
            if first != origin:
                return self._resolved(first)
        return origin

    def _name_globals(self, head: str) -> None:
        members = self.members.get(head, [head])
        uses = [use for member in members for use in self._modules[member].uses]
        taken = {use.origin.name for use in uses if not use.origin.module}
        names = self._names[head] = {}
        for member in reversed(members):  # the head keeps its own
            for name, bound in self._modules[member].bound.items():
                origin = self._resolved(bound)
                if origin in names or origin == Origin(head):
                    continue
                hidden = any(
                    name in use.hiding for use in uses if self._needed(use, head) == origin
                )
                if hidden or name in taken:
                    privacy = "_" if name.startswith("_") else ""
                    name = f"{privacy}{member.rpartition('.')[2]}_{name.lstrip('_')}"
                while name in taken:
                    name += "_"
                taken.add(name)
                names[origin] = name

    def _needed(self, use: Use, head: str) -> Origin | None:
        """The global of this head that the use will be written with."""
        if use.through_local:
            return None
        owner = self._head(use.origin.module)
        if isinstance(use.node, ast.Attribute) and owner != head:
            return Origin(owner)
        return self._resolved(use.origin)

    def _exported(self, origin: Origin) -> str:
        if origin.module not in self._head_of:
            return origin.name
        return self._names[self._head(origin.module)].get(self._resolved(origin), origin.name)

    def _joined(self, head: str) -> str:
        if head.startswith(APART):
            return self._sources[head]
        imported: set[Origin] = set()
        texts = [self._member(name, head, imported) for name in self.members.get(head, [head])]
        padded = [text + "\n" * (LINES_A_MODULE - text.count("\n")) for text in texts[:-1]]
        return "".join(padded + texts[-1:])

    def _member(self, module: str, head: str, imported: set[Origin]) -> str:
        names, found, source = self._names[head], self._modules[module], self._sources[module]
        edits: Edits = {}
        for use in found.uses:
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
        for statement, is_global in found.imports:
            parts = []
            for alias in statement.names:
                origin = self._resolved(found.origin_of(statement, alias))
                if not is_global:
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
