"""What each gesture and button does, and then two patterns, a step to a page."""

from minesweeper.core.cells import cell_at
from minesweeper.core.viper import const
from minesweeper.gfx import icons, inks
from minesweeper.gfx.canvas import LEFT
from minesweeper.play.figures import EFFICIENCY, MISTAKES, THREE_BV
from minesweeper.play.lessons import PATTERNS, Pattern
from minesweeper.ui.badges import badge
from minesweeper.ui.layout import MARGIN, SPACING, Area
from minesweeper.ui.lists import ListPage

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.ui.screen import Parts

_CELL = const(32)
_TOPICS = (
    (icons.MINE, "A number counts the mines around it. Open every cell that has no mine."),
    (icons.SPADE, "Tap a cell to dig. Tap a number with all its flags to dig around it."),
    (icons.FLAG, "Hold a cell to flag it, or switch to the flag so that taps mark."),
    (icons.MOVE, "Drag to move a large board. Tap the small map to see all of it."),
    (icons.ZOOM_IN, "The lens changes the cells' size. The small ones are for a stylus."),
    (icons.TARGET, "On a large board, this key goes to the nearest cells that are still closed."),
    (icons.BULB, "A hint shows a sure move and why, or the best guess."),
    (icons.ODDS, "Odds: each figure is the percent chance of a mine."),
    (icons.ODDS, "With odds, a tick is safe, a diamond is a mine, and gold is the best guess."),
    (icons.NEW, "This key deals a new board. Before the first dig, it changes the level."),
    (icons.CLOCK, "A game with hints or odds is practice, and sets no record."),
    (icons.STAR, THREE_BV + " 3BV/s is that for each second, so it shows your speed."),
    (icons.TICK, EFFICIENCY + " " + MISTAKES),
    (
        icons.PLAY,
        "A review judges each dig of a game. Its timeline shows mistakes in red.",
    ),
)


class Help(ListPage):
    name = "help"

    def build(self) -> None:
        body = self.heading("How to play", "menu").inset(MARGIN, 2 * SPACING)
        indent = self.art.icon_size + MARGIN
        lines = [len(self.wrap(text, body.width - indent)) for _, text in _TOPICS]
        heights = [max(count, 2) * self.art.line + SPACING for count in lines]
        steps = [(pattern, step) for pattern in PATTERNS for step in range(len(pattern.steps))]
        for index in self.on_this_page(heights + [body.height] * len(steps), body.height):
            if index >= len(_TOPICS):
                self._teach(body, *steps[index - len(_TOPICS)])
            else:
                icon, text = _TOPICS[index]
                row = body.take_top(heights[index])
                self.label(row.take_left(indent), icon, inks.PAGE, LEFT)
                self.paragraph(row.centred(row.width, lines[index] * self.art.line), text, LEFT)

    def _teach(self, body: Area, pattern: Pattern, step: int) -> None:
        text, drawn = pattern.steps[step]
        title = f"{pattern.title}: step {step + 1} of {len(pattern.steps)}"
        self.label(body.take_top(2 * self.art.line), title, inks.PAGE_DIM)
        height = pattern.height * _CELL
        area = body.take_top(height).centred(pattern.width * _CELL, height)
        canvas = self.canvas
        canvas.art.use_tiles(_CELL)
        canvas.scroll(canvas.grid(area.x, area.y, area.width, area.height), 0, 0)
        canvas.faces = bytearray(cell_at(0, pattern.height))
        for cell, face in pattern.faces.items():
            canvas.faces[cell] = face
        for cell, bits in drawn.items():
            canvas.badges[cell] = badge(bits, pattern.faces[cell])
            canvas.outlines[cell] = canvas.badges[cell][0]
        self.paragraph(body, text)


def make(parts: "Parts", _: None) -> Help:
    return Help(parts.stage)
