"""Keeps the parts of the screen that need sending, as rectangles that never overlap."""

from minesweeper.core.viper import const, micropython, ptr16, ptr32

MOST_RECTANGLES = const(32)

# As in core/cells.py and core/levels.py.
_DIAGONAL = const(33)
_MAX_SIDE = const(30)


@micropython.viper
def add(rectangles: object, end: int, left: int, top: int, right: int, bottom: int) -> int:
    """Add a rectangle to a list that holds `end` numbers, and return the list's new end.

    It absorbs any that it overlaps, so that no pixel is sent twice, and any that it exactly
    continues, which saves a window. When the list is full it absorbs one regardless.
    """
    edges = ptr16(rectangles)
    at = 0
    while at < end:
        other_left = edges[at]
        other_top = edges[at + 1]
        other_right = edges[at + 2]
        other_bottom = edges[at + 3]
        same_rows = int(top == other_top and bottom == other_bottom)
        same_columns = int(left == other_left and right == other_right)
        if end < 4 * MOST_RECTANGLES and (
            left >= other_right + same_rows
            or other_left >= right + same_rows
            or top >= other_bottom + same_columns
            or other_top >= bottom + same_columns
        ):
            at += 4
            continue
        if other_left < left:
            left = other_left
        if other_top < top:
            top = other_top
        if other_right > right:
            right = other_right
        if other_bottom > bottom:
            bottom = other_bottom
        end -= 4
        edges[at] = edges[end]
        edges[at + 1] = edges[end + 1]
        edges[at + 2] = edges[end + 2]
        edges[at + 3] = edges[end + 3]
        at = 0
    edges[end] = left
    edges[end + 1] = top
    edges[end + 2] = right
    edges[end + 3] = bottom
    return end + 4


@micropython.viper
def add_cells(
    masks: ptr32,
    cells: ptr16,
    count: int,
    rectangles: object,
    end: int,
    size: int,
    x: int,
    y: int,
    width: int,
    height: int,
) -> int:
    """Add what is in view of the listed cells, in a window of this scroll and size.

    They are first sorted into `masks`, a word for each row, since runs taken row by row merge
    into far fewer windows than cells taken in a flood's order.
    """
    while count:
        count -= 1
        cell = cells[count] - _DIAGONAL
        masks[cell >> 5] |= 1 << (cell & 31)
    row = 0
    while row - _MAX_SIDE:
        mask = masks[row]
        masks[row] = 0
        right = 0 - x
        while mask:
            left = right if right > 0 else 0
            while mask & 1:
                mask >>= 1
                right += size
            top = row * size - y
            bottom = top + size if top + size < height else height
            if top < 0:
                top = 0
            if right > width:
                right = width
            if left < right and top < bottom:
                end = int(add(rectangles, end, left, top, right, bottom))
            mask >>= 1
            right += size
        row += 1
    return end
