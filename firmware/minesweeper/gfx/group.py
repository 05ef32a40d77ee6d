"""Items of the canvas that change together, such as a box and the label on it."""

from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.gfx.canvas import Canvas


class Group:
    def __init__(self, canvas: "Canvas", *items: int) -> None:
        self._canvas = canvas
        self._items = list(items)

    def add(self, item: int) -> int:
        self._items.append(item)
        return item

    def ink(self) -> int:
        return self._canvas.ink_of(self._items[0])

    def set_ink(self, ink: int) -> None:
        for item in self._items:
            self._canvas.set_ink(item, ink)

    def show(self, shown: bool) -> None:
        for item in self._items:
            self._canvas.show(item, shown)
