"""Finds the map from raw touch readings to the screen, from a touch near each corner."""

from array import array

from minesweeper.core.viper import const

TARGETS = ((28, 28), (292, 28), (292, 212), (28, 212))

_HALF_WIDTH = const(132)
_HALF_HEIGHT = const(92)
_WORST_MISS = const(4)  # pixels, shared among the four targets
_FEWEST_COUNTS = const(5)  # for each pixel; a film that spans the screen gives 11 to 16
_MOST_COUNTS = const(20)


def fit(points: "list[tuple[int, int]]") -> "tuple[int, ...] | None":
    """The six terms of calibration.py, or None if these touches cannot be the four targets.

    For the corners of a rectangle, least squares comes down to four signed sums: the centre, the
    step across, the step down, and a twist that no affine map has, which is the error.
    """
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = points
    across_x, across_y = bx + cx - ax - dx, by + cy - ay - dy
    down_x, down_y = cx + dx - ax - bx, cy + dy - ay - by
    across = across_x * across_x + across_y * across_y
    down = down_x * down_x + down_y * down_y
    for square, pixels in ((across, 4 * _HALF_WIDTH), (down, 4 * _HALF_HEIGHT)):
        if not (_FEWEST_COUNTS * pixels) ** 2 <= square <= (_MOST_COUNTS * pixels) ** 2:
            return None
    if 25 * (across_x * down_x + across_y * down_y) ** 2 > across * down:
        return None  # the axes are more than about 12 degrees from square

    area = across_x * down_y - across_y * down_x
    terms: list[int] = []
    for by_x, by_y, half, middle in (
        (down_y, -down_x, _HALF_WIDTH, 160),
        (-across_y, across_x, _HALF_HEIGHT, 120),
    ):
        by_x = (by_x * half << 18) // area
        by_y = (by_y * half << 18) // area
        if abs(by_x * (ax + cx - bx - dx) + by_y * (ay + cy - by - dy)) > _WORST_MISS << 18:
            return None
        centre = (by_x * (ax + bx + cx + dx) + by_y * (ay + by + cy + dy)) // 4
        terms += (by_x, by_y, (middle << 16) + 0x8000 - centre)
    # MicroPython 1.23 never turns a big integer back into a small one, but an array does.
    return tuple(array("i", terms))
