"""Chooses the modules that become files on a board. The linker joins the others into these."""

import graphlib
from collections import Counter
from collections.abc import Mapping

from minesweeper.app import groups
from minesweeper_tools.build.global_names import GlobalNames
from minesweeper_tools.build.survey import APART

_BEFORE_THE_TABLE = ("app.loading",)  # main.py imports it


def heads(sources: Mapping[str, GlobalNames]) -> list[str]:
    """Each comes after the heads that it imports.

    The modules that stay for good take in all that they import. Any other module comes and goes,
    so it joins another only if nothing else wants it.
    """
    imports: dict[str, list[str]] = {module: [] for module in sources}
    times = {when for _, when, _ in groups.GROUPS}
    wanted_alone = {_full(module) for when in times for module in groups.modules_loaded(when)}
    for module, names in sources.items():
        for statement, is_at_the_top in names.imports:
            imported = {names.origin_of(statement, alias).module for alias in statement.names}
            for other in sorted(imported.intersection(sources)):
                if is_at_the_top:
                    imports[module].append(other)
                else:
                    wanted_alone.add(other)

    for_good = list(map(_full, (*_BEFORE_THE_TABLE, *groups.modules_loaded(groups.FOR_GOOD))))
    staying = list(for_good)
    for module in staying:  # which grows
        staying += [other for other in imports[module] if other not in staying]
    importers = Counter(other for others in imports.values() for other in set(others))
    chosen = for_good + [
        module
        for module in graphlib.TopologicalSorter(imports).static_order()
        if module not in staying and (module in wanted_alone or importers[module] != 1)
    ]
    return [module for module in chosen if not module.startswith(APART)]


def _full(module: str) -> str:
    return f"minesweeper.{module}"
