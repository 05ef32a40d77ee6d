"""Gives the public attributes and methods of our classes short names, which classes share.

Unlike a private name, a public one is used on objects whose class the build cannot see. So it gets
the same short name everywhere, and two names share one only if no class has them both.
"""

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from minesweeper_tools.build import board_library
from minesweeper_tools.build.global_names import GlobalNames, live_nodes
from minesweeper_tools.build.kept_names import KeptNames, is_self, used_in_the_class_body
from minesweeper_tools.build.source_edits import Edits, edited, fault, short_names, span
from minesweeper_tools.build.survey import APART, Survey


def short_public_names(survey: Survey, kept: KeptNames) -> dict[str, str]:
    if _uses_an_unknown_library(survey) or _catches_a_missing_attribute(survey):
        return {}
    classes = kept.classes
    own = {owner: set(_members(owner)) for owner in classes.defined.values()}
    together: dict[str, set[str]] = defaultdict(set)
    for owner in own:
        members = set().union(*(own[each] for each in classes.lineage(owner)))
        for name in members:
            together[name] |= members
    for name in _set_from_outside(survey) & together.keys():  # so perhaps on any class
        for other in together:
            together[other].add(name)
            together[name].add(other)

    fixed = _fixed_names(survey, kept)
    taken = {node.attr for node in _nodes(survey) if isinstance(node, ast.Attribute)} | fixed
    short: dict[str, str] = {}
    for name in sorted(together, key=lambda name: (-len(together[name]), name)):
        if name not in fixed and not _may_be_spelled(name, survey):
            in_use = {short[other] for other in together[name] if other in short}
            short[name] = next(new for new in short_names(taken) if new not in in_use)
    return short


def with_public_names(source: str, names: GlobalNames, short: dict[str, str]) -> str:
    """`names` is the survey of this very source."""
    of_modules = {use.node for use in names.uses}
    edits: Edits = {}
    for node in names.nodes:
        match node:
            case ast.Attribute(_, name) if name in short and node not in of_modules:
                edits[_last_word(node)] = short[name]
            case ast.ClassDef(_, _, _, body):
                _refuse_clashes(node, short)
                for method in body:
                    if isinstance(method, ast.FunctionDef) and method.name in short:
                        edits[span(method, len("def "), method.name)] = short[method.name]
    return edited(source, edits)


def _refuse_clashes(owner: ast.ClassDef, short: dict[str, str]) -> None:
    """The names were chosen to suit the program's classes, and a script has its own."""
    members = sorted(short.keys() & _members(owner))
    for new, times in Counter(map(short.get, members)).items():
        if times > 1:
            clashing = " and ".join(name for name in members if short[name] == new)
            raise fault(owner, f"{clashing} get the same name on a board: rename one")


def _last_word(node: ast.Attribute) -> ast.Name:
    line, end = node.end_lineno or 0, node.end_col_offset or 0
    return span(ast.Pass(lineno=line, col_offset=end), -len(node.attr), node.attr)


def _members(owner: ast.ClassDef) -> Iterator[str]:
    for node in live_nodes(owner):
        match node:
            case ast.Attribute(value, name) if is_self(value) and _is_public(name):
                yield name
            case ast.FunctionDef(name) if node in owner.body and _is_public(name):
                yield name


def _set_from_outside(survey: Survey) -> set[str]:
    inside = {
        node
        for owner in _nodes(survey)
        if isinstance(owner, ast.ClassDef)
        for node in ast.walk(owner)
        if isinstance(node, ast.Attribute) and is_self(node.value)
    }
    return {
        node.attr
        for node in _nodes(survey)
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        if node not in inside
    }


def _fixed_names(survey: Survey, kept: KeptNames) -> set[str]:
    """Those of the library, and those that something reaches in a way that renaming would miss."""
    fixed = board_library.attribute_names() | survey.keywords_in_main
    for module, names in survey.modules.items():
        fixed |= survey.wanted_globals(module)
        for owner in (node for node in names.nodes if isinstance(node, ast.ClassDef)):
            fixed.update(used_in_the_class_body(owner))
            if owner in kept.open_classes:
                fixed.update(_members(owner))
        if not survey.may_be_changed(module):
            fixed.update(node.attr for node in names.nodes if isinstance(node, ast.Attribute))
    for text in survey.texts:
        if "{" in text:  # as in "{0.width}".format(area)
            fixed.update(re.findall(r"\.(\w+)", text))
        if re.fullmatch(r"[\w, ]+", text) and (text.islower() or text.isupper()):
            fixed.update(re.findall(r"\w+", text.lower()))  # it may be split, or made lower case
    return fixed


def _may_be_spelled(name: str, survey: Survey) -> bool:
    """Whether strings could be put together into it, as "on_" + kind or kind + "_ms" could."""
    cuts = [underscore.start() for underscore in re.finditer("_", name)]
    pieces = [piece for cut in cuts for piece in (name[: cut + 1], name[cut:])]
    return survey.may_be_asked_for(name) or not survey.texts.isdisjoint(pieces)


def _uses_an_unknown_library(survey: Survey) -> bool:
    """Its objects could have a method of the same name as one of ours."""
    imported = {origin.module for names in survey.modules.values() for origin in names.imported()}
    others = imported - survey.modules.keys() - board_library.known_modules()
    return any(not module.startswith(APART) for module in others)  # part of core/ is for CPython


def _catches_a_missing_attribute(survey: Survey) -> bool:
    """An object that lacks one name may have another, with the same short name."""
    return any(getattr(node, "id", "") == "AttributeError" for node in _nodes(survey))


def _nodes(survey: Survey) -> Iterator[ast.AST]:
    return (node for names in survey.modules.values() for node in names.nodes)


def _is_public(name: str) -> bool:
    return name.islower() and not name.startswith("_")
