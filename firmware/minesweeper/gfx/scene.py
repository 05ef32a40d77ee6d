"""A canvas's items as plain objects, for tests and tools. This is left out of a board's build."""

from minesweeper.gfx import canvas as fields
from minesweeper.gfx.canvas import Canvas


class Item:
    """`scroll` is a grid's, and `text` and `indent` are a text's."""

    def __init__(self, canvas: Canvas, at: int) -> None:
        items = canvas.items
        self.kind = items[at + fields.KIND]
        self.x = items[at + fields.X]
        self.y = items[at + fields.Y]
        self.width = items[at + fields.WIDTH]
        self.height = items[at + fields.HEIGHT]
        self.ink = items[at + fields.INK]
        data = items[at + fields.DATA]
        self.indent = items[at + fields.SHIFT]
        self.scroll = (data - fields.SCROLL_BIAS, self.indent - fields.SCROLL_BIAS)
        is_text = self.kind == fields.TEXT
        self.text = bytes(canvas.letters[data:]).split(b"\0", 1)[0] if is_text else b""


def scene(canvas: Canvas) -> list[Item]:
    """What is shown, from back to front."""
    places = range(0, canvas.items_end, fields.ITEM_SIZE)
    return [Item(canvas, at) for at in places if canvas.items[at + fields.SHOWN]]
