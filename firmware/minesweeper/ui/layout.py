"""Where things go, worked out from the panel's width and height.

A screen takes an area and cuts pieces off its sides, so it holds sizes but never coordinates.
"""

from minesweeper.core.viper import const

MARGIN = const(8)
SPACING = const(2)


class Area:
    """Each `take_` method returns a piece, and leaves the rest as this area."""

    def __init__(self, x: int, y: int, width: int, height: int) -> None:
        self.x = x
        self.y = y
        self.width = width
        self.height = height

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height

    def take_top(self, height: int) -> "Area":
        self.y += height
        self.height -= height
        return Area(self.x, self.y - height, self.width, height)

    def take_bottom(self, height: int) -> "Area":
        self.height -= height
        return Area(self.x, self.y + self.height, self.width, height)

    def take_left(self, width: int) -> "Area":
        self.x += width
        self.width -= width
        return Area(self.x - width, self.y, width, self.height)

    def take_right(self, width: int) -> "Area":
        self.width -= width
        return Area(self.x + self.width, self.y, width, self.height)

    def rows(self, count: int) -> "list[Area]":
        height = self.height // count
        return [Area(self.x, self.y + n * height, self.width, height) for n in range(count)]

    def columns(self, count: int) -> "list[Area]":
        width = self.width // count
        return [Area(self.x + n * width, self.y, width, self.height) for n in range(count)]

    def centred(self, width: int, height: int) -> "Area":
        x = self.x + (self.width - width) // 2
        return Area(x, self.y + (self.height - height) // 2, width, height)

    def inset(self, across: int, down: int) -> "Area":
        return self.centred(self.width - 2 * across, self.height - 2 * down)


class Layout:
    """The board has the top left of the panel, and the controls lie along the far short side.

    `key` is the side of the smallest button: six of them span the controls, which are two deep.
    """

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.portrait = height > width
        self.key = min(width, height) // 12 * 2  # even, which is quicker to draw
        self.board = board = self.whole()
        depth = 2 * self.key
        self.controls = board.take_bottom(depth) if self.portrait else board.take_right(depth)

    def whole(self) -> Area:
        return Area(0, 0, self.width, self.height)

    def blocks(self) -> list[Area]:
        """The controls, as three blocks of two keys by two."""
        return self.controls.columns(3) if self.portrait else self.controls.rows(3)
