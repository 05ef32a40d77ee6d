"""The options. Each takes effect, and is saved, as it is switched."""

from minesweeper.play.session import Session
from minesweeper_terminal.saves import Saves
from minesweeper_terminal.stage import Action, Prompt, Stage, dismiss
from minesweeper_terminal.text_page import ListPage, table

_WIDTH = 26
# The setting, its name, and what it does when it is on.
_OPTIONS = (
    (
        "tap_flags",
        "Start in flag mode",
        "When on, Enter or a left click flags, and Space or a right click digs.",
    ),
    (
        "keep_flag_mode",
        "Remember flag mode",
        "F switches between flag mode and dig mode. When on, the next game starts in the same one.",
    ),
    (
        "chording",
        "Chording",
        "When on, digging a number that has all its flags opens the other cells around it.",
    ),
    (
        "fade_numbers",
        "Fade finished numbers",
        "When on, a number fades once it has all its flags and nothing left to open.",
    ),
)


def apply_options(saves: Saves, session: Session) -> None:
    chosen = saves.settings
    session.choose(chosen.tap_flags, chosen.chording, chosen.keep_flag_mode)


class OptionsPage(ListPage):
    has_message = True

    def __init__(self, stage: Stage, session: Session, saves: Saves) -> None:
        super().__init__(stage)
        self._session = session
        self._saves = saves

    def title(self) -> str:
        return "Options"

    def items(self) -> list[str]:
        chosen = self._saves.settings
        rows = [(name, "on" if getattr(chosen, option) else "off") for option, name, _ in _OPTIONS]
        return table(rows, _WIDTH)

    def activate(self) -> None:
        self._saves.switch(_OPTIONS[self.chosen][0])
        apply_options(self._saves, self._session)

    def prompt(self) -> Prompt:
        keys: dict[str, tuple[str, Action]] = {
            "Arrows": ("choose", dismiss),  # only a label
            "Enter": ("switch", self.activate),
            "Space": ("", self.activate),
        }
        return Prompt(_OPTIONS[self.chosen][2], keys | self.stage.way_back())
