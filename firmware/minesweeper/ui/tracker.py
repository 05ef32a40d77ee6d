"""Where a finger is and how it moves, from samples that are noisy, and at times wild."""

from minesweeper.core.viper import const

_LINK = const(7)  # pixels: two true samples in a row are this close
_WILD_MS = const(3)  # a film reads far off for up to this long as contact is made or broken


class Tracker:
    """Tells true samples from wild ones, which a film gives as contact is made or broken.

    Samples that each lie close to the one before form a chain. A chain is trusted once it has
    three samples and has lasted longer than a wild reading can.

    `x` and `y` are the median of the last three. `count` must be set to 0 when contact breaks.
    A capacitive chip gives few reports and no wild ones, so there each is trusted as it comes.
    """

    def __init__(self, may_be_wild: bool) -> None:
        self._may_be_wild = may_be_wild
        self.x = self.y = self.count = self._chain = self._chain_at = 0
        self._trusted = False
        self.xs = [0, 0, 0]  # newest first
        self.ys = [0, 0, 0]
        self.times = [0, 0, 0]

    def add(self, x: int, y: int, at_ms: int) -> int:
        """Return how many of the newest samples are newly trusted: 0, 1, or 3 for a new chain."""
        if not (self.count and near(x - self.xs[0], y - self.ys[0], _LINK)):
            self._chain = 0
            self._chain_at = at_ms
            self._trusted = False
        self.count += 1
        self._chain += 1
        self.x = _push(self.xs, x)
        self.y = _push(self.ys, y)
        _push(self.times, at_ms)
        if not self._may_be_wild:
            self.x = x
            self.y = y
            return 1
        if self._trusted:
            return 1
        self._trusted = self._chain >= 3 and at_ms - self._chain_at > _WILD_MS
        return 3 if self._trusted else 0


class Path:
    """The straight line that best fits a stroke's samples, by least squares.

    Comparing its two ends would take noise for movement, and miss a flick whose ends were lost.
    """

    def __init__(self) -> None:
        self.x = self.y = self.first_ms = self.way_x = self.way_y = 0
        self.clear()

    def clear(self) -> None:
        self.count = self.span_ms = 0
        self._t = self._tt = self._x = self._tx = self._y = self._ty = (
            0  # sums of t, t * t, x, t * x...
        )

    def extend(self, tracker: Tracker, count: int) -> None:
        """Add the tracker's newest `count` samples. Each is measured from the path's first."""
        while count:
            count -= 1
            if not self.count:
                self.x = tracker.xs[count]
                self.y = tracker.ys[count]
                self.first_ms = tracker.times[count]
            self.span_ms = t = tracker.times[count] - self.first_ms
            x = tracker.xs[count] - self.x
            y = tracker.ys[count] - self.y
            self.count += 1
            self._t += t
            self._tt += t * t
            self._x += x
            self._tx += t * x
            self._y += y
            self._ty += t * y

    def goes_beyond(self, distance: int, ms: int) -> bool:
        """Whether it goes that far in that time. `way_x` and `way_y` then say where to."""
        spread = max(1, self._tt - self._by_mean_time(self._t))
        self.way_x = ((self._tx - self._by_mean_time(self._x)) * ms + spread // 2) // spread
        self.way_y = ((self._ty - self._by_mean_time(self._y)) * ms + spread // 2) // spread
        return not near(self.way_x, self.way_y, distance)

    def _by_mean_time(self, value: int) -> int:
        # This is value * _t // count, in two parts: from 2^30 up, a product would allocate.
        return self._t // self.count * value + self._t % self.count * value // self.count


def near(dx: int, dy: int, distance: int) -> bool:
    return dx * dx + dy * dy <= distance * distance


def _push(last_three: list[int], new: int) -> int:
    """Put the new value first, drop the oldest, and return the median of the three."""
    last_three[2] = low = last_three[1]
    last_three[1] = high = last_three[0]
    last_three[0] = new
    if low > high:
        low, high = high, low
    return low if new < low else high if new > high else new
