"""A page of text in place of the board. What does not fit scrolls."""

from collections.abc import Sequence

from minesweeper_terminal.console import Mouse
from minesweeper_terminal.paper import BODY_TOP, Footer, within
from minesweeper_terminal.stage import Scene, Stage


class TextPage(Scene):
    """`head` stays above the lines as they scroll. A page without `has_message` gets its rows."""

    has_message = False

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self._first = 0  # the first line in sight
        self._top = BODY_TOP
        self._down = 1

    def title(self) -> str:
        raise NotImplementedError

    def head(self) -> list[str]:
        return []

    def lines(self) -> list[str]:
        raise NotImplementedError

    def step(self, right: int, down: int) -> None:
        self.scroll(right, down)

    def scroll(self, right: int, down: int) -> None:
        self._first += down

    def draw(self, footer: Footer) -> None:
        paper, head, lines = self.stage.paper, self.head(), self.lines()
        term = paper.term
        message_rows = (4 if paper.is_narrow else 2) * self.has_message
        choice_rows = 3 if paper.is_narrow and not self.has_message else 2
        self._top = BODY_TOP + len(head)
        self._down = min(paper.rows - self._top - 1 - message_rows - choice_rows, self.height())
        self._first = within(self._first_wanted(), 0, max(0, len(lines) - self._down))

        title = self.title()[: paper.room]
        paper.put_line(0, term.bold(title), len(title))
        paper.put_notice(footer, self._first > 0)
        width = min(max(map(term.length, head + lines), default=0), paper.room)
        shown = (lines[self._first :] + [""] * self._down)[: self._down]
        for row, line in enumerate([*map(term.bold, head), *shown], BODY_TOP):
            paper.put_line(row, term.truncate(line, width), width)
        bottom = self._top + self._down
        paper.put_edge(bottom, "down", self._first + self._down < len(lines), "")
        if message_rows:
            paper.put_message(bottom + 1, message_rows, footer.message, [])
        paper.put_choices(bottom + 1 + message_rows, choice_rows, footer.choices)

    def height(self) -> int:
        """The rows that it would like. The labels stay in place while this does."""
        return len(self.lines())

    def _first_wanted(self) -> int:
        return self._first


class ListPage(TextPage):
    """One line is chosen, by the arrow keys or the wheel. A click activates a line."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.chosen = 0

    def items(self) -> list[str]:
        raise NotImplementedError

    def activate(self) -> None:
        raise NotImplementedError

    def lines(self) -> list[str]:
        paper = self.stage.paper
        return [
            paper.term.reverse(f"{paper.arrow('right')} {item}")
            if at == self.chosen
            else f"  {item}"
            for at, item in enumerate(self.items())
        ]

    def scroll(self, right: int, down: int) -> None:
        self.chosen = within(self.chosen + down, 0, len(self.items()) - 1)

    def on_mouse(self, mouse: Mouse) -> None:
        if mouse.name == "LEFT" and 0 <= mouse.row - self._top < self._down and self.items():
            self.chosen = self._first + mouse.row - self._top
            self.activate()

    def _first_wanted(self) -> int:
        return within(self._first, self.chosen + 1 - self._down, self.chosen)


def table(rows: Sequence[tuple[str, str]], width: int) -> list[str]:
    """Names on the left and values on the right."""
    return [f"{name} {value.rjust(width - len(name) - 1)}" for name, value in rows]
