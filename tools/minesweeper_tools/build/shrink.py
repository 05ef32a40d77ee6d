"""Takes a program through the steps that make it smaller on a board. docs/build.md has them all."""

from collections.abc import Callable, Mapping

from minesweeper_tools.build.fold import Constants, constants_of, fold
from minesweeper_tools.build.global_names import GlobalNames, Origin
from minesweeper_tools.build.kept_names import KeptNames
from minesweeper_tools.build.link import ChooseHeads, Linker
from minesweeper_tools.build.name_order import commonest_first
from minesweeper_tools.build.public_names import short_public_names, with_public_names
from minesweeper_tools.build.shorten import shortened
from minesweeper_tools.build.source_edits import in_module
from minesweeper_tools.build.spell_out import spelled_out
from minesweeper_tools.build.survey import Survey

Sources = Mapping[str, str]  # by dotted name


class Shrunk:
    """A program that means what `sources` mean. Raises SyntaxError where that cannot be had.

    `main` imports the program and is not changed. `choose_heads` names the modules that take others
    in. Afterwards `modules` has those that are left, and `members` the ones in each head.
    """

    def __init__(self, sources: Sources, main: str, choose_heads: ChooseHeads) -> None:
        sources = _each(sources, lambda _, source: spelled_out(source))
        survey = Survey(sources, main)
        kept = KeptNames(survey)
        self._constants = _constants_to_fold(sources, survey)
        self._public_names = short_public_names(survey, kept)
        self._module_names = set(sources)
        short = _each(shortened(sources, survey, kept), self._with_public_names)
        self._linker = Linker(_each(short, self._folded), choose_heads, survey)
        self.members = self._linker.members
        self.modules = _each(self._linker.linked(), lambda _, source: commonest_first(source))

    def _with_public_names(self, module: str, source: str) -> str:
        names = GlobalNames(module, source, self._module_names)
        return with_public_names(source, names, self._public_names)

    def _folded(self, module: str, source: str) -> str:
        return fold(module, source, self._constants)

    def script(self, source: str) -> str:
        """Code from outside the program, made to fit it."""
        with in_module("script"):
            source = self._with_public_names("script", spelled_out(source))
            return self._linker.script(self._folded("", source))


def _each(sources: Sources, step: Callable[[str, str], str]) -> dict[str, str]:
    changed = {}
    for module, source in sources.items():
        with in_module(module):
            changed[module] = step(module, source)
    return changed


def _constants_to_fold(sources: Sources, survey: Survey) -> dict[str, Constants]:
    needed = survey.needed_at_run_time()
    constants = {}
    for module, source in sources.items():
        with in_module(module):
            found = constants_of(source).items()
        constants[module] = {
            name: value for name, value in found if Origin(module, name) not in needed
        }
    return constants
