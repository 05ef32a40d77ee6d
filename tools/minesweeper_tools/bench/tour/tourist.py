"""Plays a running board by touch. It finds things by their labels, in what the probe prints."""

import re
from collections import Counter
from typing import NamedTuple, Protocol

from minesweeper_sim.chips.panel import Panel
from minesweeper_sim.player import Device, Point, Stroke, perform

EXACT, ESTIMATED = 1, 2
SAFE_CELL, MINE, MIDDLE = "a safe cell", "a mine", "the middle"

_TAP_MS = 110  # longer than the probe takes over a report
_HOLD_MS = 600
_DOUBLE_TAP_MS = 120  # after a sight of a new screen, a tap in the same place would still be one
_LONGEST_WORK_MS = 60_000
_MOST_TRIES = 12
_REFUSAL = re.compile(r"enough memory|no room", re.IGNORECASE)
_CRASH = re.compile(r"Traceback|cannot start")


class Board(Device, Protocol):
    received: bytearray
    panel: Panel


class TourError(Exception):
    """The firmware crashed, or the tour did not get where it should."""


class Refused(TourError):
    """The firmware ran short of memory: it said so, or gave an estimate."""


class Sight(NamedTuple):
    """screen: its file in ui/screens/. least_free: bytes of heap, since the last sight, or 0.

    odds, advice: 0 for none, EXACT or ESTIMATED. dig, digs: the place in a review.
    places: the middle of each button by its label, and on the board the three named above.
    """

    screen: str
    least_free: int
    state: int
    width: int
    height: int
    opened: int
    flags: int
    odds: int
    advice: int
    steps: int
    dig: int
    digs: int
    places: dict[str, Point]

    @classmethod
    def of(cls, line: str) -> "Sight":
        head, *rest = line.split("\t")
        _, screen, *numbers = head.split()
        points = zip(map(int, rest[1::3]), map(int, rest[2::3]), strict=True)
        return cls._make([screen, *map(int, numbers), dict(zip(rest[::3], points, strict=True))])


class Tourist:
    """Each action returns once the game is at rest again, with `sight` up to date."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.visits: Counter[str] = Counter()
        self.least_free: dict[str, int] = {}  # by screen
        self.takes_estimates = False
        self.trail: list[str] = []
        self._read = 0
        self.look()

    def look(self) -> None:
        """Waits for the next sight."""
        refusal, sight = "", None
        for _ in range(_LONGEST_WORK_MS // 250):
            self.board.run(250)
            lines = self._new_lines()
            if any(map(_CRASH.search, lines)):
                raise TourError("it crashed:\n" + "\n".join(lines))
            refusal = next(filter(_REFUSAL.search, lines), refusal)
            for sight in [Sight.of(line) for line in lines if line.startswith("@ ")]:
                self._note(sight)
            if sight:
                break
        else:
            raise TourError("it never came to rest")
        if refusal:
            raise Refused(f"it said: {refusal.lstrip('# ')}")
        if ESTIMATED in (sight.odds, sight.advice) and not self.takes_estimates:
            raise Refused("it gave an estimate")

    def expect(self, holds: object, what: str) -> None:
        if not holds:
            raise TourError(f"expected {what}, and saw {self.sight}")

    def expect_screen(self, screen: str) -> None:
        self.expect(self.sight.screen == screen, f"the screen {screen}")

    def wait(self, ms: float) -> None:
        self.board.run(ms)
        self.look()
        self.look()  # a fresh sight, so that the next stroke does not land in the making of one

    def stroke(self, points: tuple[Point, ...], down_ms: float) -> None:
        screen = self.sight.screen
        perform(self.board, [Stroke(points, down_ms, 300)])
        self.look()
        if self.sight.screen != screen:
            self.board.run(_DOUBLE_TAP_MS)

    def has(self, label: str) -> bool:
        return label in self.sight.places

    def find(self, words: str) -> Point:
        """The first place with this label, or else with these words in its label."""
        has_the_words = re.compile(r"\b" + re.escape(words)).search  # game 12 is not game 2
        for _ in range(_MOST_TRIES):
            places = self.sight.places
            if label := words if words in places else next(filter(has_the_words, places), ""):
                return places[label]
            self.expect(self.has("Next page"), f"a button {words!r}")
            self.press("Next page")
        raise TourError(f"no page of {self.sight.screen} has a button {words!r}")

    def press(self, *labels: str) -> None:
        for label in labels:
            point = self.find(label)
            self.trail.append(label)
            self.stroke((point,), _TAP_MS)

    def press_any(self, *labels: str) -> None:
        """Those of them that are there when their turn comes."""
        for label in labels:
            if self.has(label):
                self.press(label)

    def hold(self, label: str) -> None:
        point = self.find(label)
        self.trail.append("hold " + label)
        self.stroke((point,), _HOLD_MS)

    def drag(self, start: Point, end: Point) -> None:
        (x, y), steps = start, 4
        path = [(x + (end[0] - x) * n / steps, y + (end[1] - y) * n / steps) for n in range(steps)]
        self.trail.append("drag")
        self.stroke((start, *path, end, end, end), 240)

    def reach(self, cell: str) -> None:
        """Drags the board until that cell is well inside the view, and clear of any banner."""
        for _ in range(_MOST_TRIES):
            (x, y), (middle_x, middle_y) = before = self.find(cell), self.find(MIDDLE)
            across = max(-middle_x, min(middle_x - x, middle_x))
            down = max(-middle_y, min(middle_y - y, middle_y))
            if abs(across) < middle_x - 8 and abs(down) < middle_y - 8:
                return
            start = (middle_x - across / 2, middle_y - down / 2)
            self.drag(start, (start[0] + across, start[1] + down))
            if self.find(cell) == before[0]:
                return  # it is at the edge of the board

    def dig(self, cell: str) -> None:
        """A tap may go to a banner first, or fall into the save that follows a second's rest."""
        before = self.sight.state, self.sight.opened
        for tries in range(_MOST_TRIES):
            if tries > 2:  # in step with the probe, every tap would meet the same fate
                self.wait(100 * tries)
            self.reach(cell)
            self.press(cell)
            if (self.sight.state, self.sight.opened) != before:
                return
        self.expect(False, f"a dig of {cell}")

    def _new_lines(self) -> list[str]:
        received = self.board.received
        start, self._read = self._read, max(self._read, received.rfind(b"\n") + 1)
        return received[start : self._read].decode(errors="replace").splitlines()

    def _note(self, sight: Sight) -> None:
        self.sight = sight
        self.visits[sight.screen] += 1
        if free := sight.least_free:
            self.least_free[sight.screen] = min(free, self.least_free.get(sight.screen, free))
