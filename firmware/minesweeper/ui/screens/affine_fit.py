"""Finds the map from raw touch readings to the screen, from a touch near each corner."""

from array import array

from minesweeper.core.viper import const

TARGET_INSET = const(28)  # from each edge, since a film's very corners can be numb

_WORST_MISS = const(4)  # pixels, shared among the four targets
_FEWEST_COUNTS = const(5)  # for each pixel; a film that spans the screen gives 11 to 16
_MOST_COUNTS = const(20)


def targets(width: int, height: int) -> "tuple[tuple[int, int], ...]":
    """Clockwise from the top left."""
    near, right, bottom = TARGET_INSET, width - TARGET_INSET, height - TARGET_INSET
    return (near, near), (right, near), (right, bottom), (near, bottom)


def fit(points: "list[tuple[int, int]]", width: int, height: int) -> "tuple[int, ...] | None":
    """The six terms of a calibration (see hw/touch.py), or None if these cannot be the targets.

    For the corners of a rectangle, least squares comes down to four signed sums: the centre, the
    step across, the step down, and a twist that no affine map has, which is the error.
    """
    half_width = width // 2 - TARGET_INSET
    half_height = height // 2 - TARGET_INSET
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = points
    across_x, across_y = bx + cx - ax - dx, by + cy - ay - dy
    down_x, down_y = cx + dx - ax - bx, cy + dy - ay - by
    across = across_x * across_x + across_y * across_y
    down = down_x * down_x + down_y * down_y
    for square, pixels in ((across, 4 * half_width), (down, 4 * half_height)):
        if not (_FEWEST_COUNTS * pixels) ** 2 <= square <= (_MOST_COUNTS * pixels) ** 2:
            return None
    if 25 * (across_x * down_x + across_y * down_y) ** 2 > across * down:
        return None  # the axes are more than about 12 degrees from square

    area = across_x * down_y - across_y * down_x
    terms: list[int] = []
    for by_x, by_y, half, middle in (
        (down_y, -down_x, half_width, width // 2),
        (-across_y, across_x, half_height, height // 2),
    ):
        by_x = (by_x * half << 18) // area
        by_y = (by_y * half << 18) // area
        if abs(by_x * (ax + cx - bx - dx) + by_y * (ay + cy - by - dy)) > _WORST_MISS << 18:
            return None
        centre = (by_x * (ax + bx + cx + dx) + by_y * (ay + by + cy + dy)) // 4
        terms += (by_x, by_y, (middle << 16) + 0x8000 - centre)
    # MicroPython 1.23 never turns a big integer back into a small one, but an array does.
    return tuple(array("i", terms))
