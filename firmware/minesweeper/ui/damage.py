"""Keeps the parts of the screen that need sending, as rectangles that never overlap."""

from minesweeper.core.viper import const, micropython, ptr16, ptr32

MOST_RECTANGLES = const(32)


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
def sort_into_rows(rows: object, cells: object, count: int):
    """For each listed cell, set its column's bit in its row's word."""
    masks = ptr32(rows)
    listed = ptr16(cells)
    while count:
        count -= 1
        cell = listed[count] - 33
        masks[cell >> 5] |= 1 << (cell & 31)
