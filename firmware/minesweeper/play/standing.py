"""How a win compares with the best times of its level."""

_PLACES = ("New record", "2nd best", "3rd best")


def place_of(best_times: list[int], elapsed_ms: int) -> int:
    """1, 2 or 3, or 0 if the win is not among the best times. Of equal times, the earlier leads.

    best_times: fastest first, once this win has been counted.
    """
    if elapsed_ms not in best_times:
        return 0
    return best_times.index(elapsed_ms) + best_times.count(elapsed_ms)


def standing(best_times: list[int], elapsed_ms: int) -> str:
    """The win's place, or else its gap to the best. Empty if there is nothing to compare with."""
    place = place_of(best_times, elapsed_ms)
    if place:
        return _PLACES[place - 1]
    if not best_times or elapsed_ms < best_times[0]:  # the records were erased after the win
        return ""
    tenths = (elapsed_ms - best_times[0] + 99) // 100  # rounded up, so that it is never 0.0
    return f"{tenths // 10}.{tenths % 10} s off your best"
