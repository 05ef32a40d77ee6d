"""Picks the readings out of an XPT2046's reply. As viper code, it loads first on every board."""

from minesweeper.core.viper import const, micropython, ptr8

FULL_SCALE = const(4095)
AGREEMENT = const(80)  # readings of one place are this close: about 7 px
_RAIL = const(64)  # readings this near 0 or 4095 come from a fault, not a finger


@micropython.viper
def pressure_at(reply: ptr8, at: int) -> int:
    """Full scale, less the difference of the two pressure readings at this offset."""
    first = reply[at] << 8 | reply[at + 1]
    second = reply[at + 2] << 8 | reply[at + 3]
    return FULL_SCALE + (first - second >> 3)


@micropython.viper
def steady_reading(reply: ptr8, at: int) -> int:
    """The median of three readings, or 0 if it is at a rail or neither of the others agrees."""
    low = reply[at] << 5 | reply[at + 1] >> 3
    median = reply[at + 2] << 5 | reply[at + 3] >> 3
    high = reply[at + 4] << 5 | reply[at + 5] >> 3
    if low > high:
        low, high = high, low
    if median < low:
        low, median = median, low
    elif median > high:
        high, median = median, high
    if median - low > AGREEMENT and high - median > AGREEMENT:
        return 0
    return median if _RAIL < median < FULL_SCALE - _RAIL else 0
