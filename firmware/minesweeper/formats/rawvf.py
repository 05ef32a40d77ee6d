"""RAWVF, the community's text recording: a header, the board, and then the mouse's events."""

from minesweeper.core.cells import cell_at
from minesweeper.core.game import LOST, WON, Game
from minesweeper.core.scoring import three_bv
from minesweeper.core.viper import const
from minesweeper.formats.boards import board_with
from minesweeper.formats.mouse import Mouse
from minesweeper.formats.movefile import Recording

_SQUARE = const(16)  # pixels, unless the header says otherwise
_MOST_DIGITS = const(12)
_CLOCKS_DIFFER_MS = const(50)  # Minesweeper Clone's last event comes up to 30 ms before its end
_EXTRA_SECOND_MS = const(1050)  # some programs start their clock at 1
_CODES = ("lc", "lr", "rc", "rr", "mc", "mr", "sc", "mt")
_ENDINGS = {"won": WON, "lost": LOST, "blast": LOST, "boom": LOST}
_OTHER_NAMES = {"questionmarks": "marks", "raw_time": "time"}
_CUT = "this RAWVF file is cut short or damaged: "


def read(lines: list[str]) -> list[Recording]:
    """Every game in these lines, which are in lower case. Raises ValueError."""
    recordings = []
    reader = _Reader()
    later_fields: dict[str, str] = {}  # those after the events belong to the next game, if any
    for number, line in enumerate(lines, 1):
        line = line.strip()
        if not line:
            continue
        if not reader.mouse:
            reader.take_heading(line)
        elif ":" not in line or not line[0].isalpha():
            reader.take_event(line, number)
        elif _add_field(later_fields, line) in ("rawvf_version", "width", "height"):
            recordings.append(reader.finish())
            reader = _Reader()
            reader.fields, later_fields = later_fields, {}
    return recordings + [reader.finish()]


def write(game: Game, events: "list[tuple[int, str, int, int]]") -> str:
    """`game` is as the events leave it."""
    lines = [
        "RawVF_Version: 6",
        "Program: minesweeper-firmware",
        f"Width: {game.width}",
        f"Height: {game.height}",
        f"Mines: {game.mines}",
        "Marks: Off",
        "Time: " + _seconds(events[-1][0]),
        f"BBBV: {three_bv(game)}",
        "Status: " + ("Won" if game.state == WON else "Lost"),
        "Board:",
    ]
    for y in range(game.height):
        lines.append("".join("0*"[game.is_mine(cell_at(x, y))] for x in range(game.width)))
    lines.append("Events:")
    for ms, code, x, y in events:
        left, top = x * _SQUARE + _SQUARE // 2, y * _SQUARE + _SQUARE // 2
        lines.append(f"{_seconds(ms)} {code} {x + 1} {y + 1} ({left} {top})")
    return "\n".join(lines) + "\n"


class _Reader:
    """One game. It takes headings until its board is whole and `mouse` is set, and then events."""

    def __init__(self) -> None:
        self.fields: dict[str, str] = {}
        self.mouse: "Mouse | None" = None
        self._rows: list[str] = []
        self._square = _SQUARE
        self._last_ms = 0

    def take_heading(self, line: str) -> None:
        """A field, or a row of the board. Not every program writes `Board:` between the two."""
        row = "".join(line.split())
        if ":" in line and not self._rows:
            _add_field(self.fields, line)
        elif self._rows or "board" in self.fields or not row.strip("*0"):
            if len(row) != self._number("width"):
                raise ValueError(_CUT + f"row {len(self._rows) + 1} does not fit its width")
            self._rows.append(row)
            if len(self._rows) == self._number("height"):
                self._lay_mines()

    def take_event(self, line: str, number: int) -> None:
        """Such as `7.844 lr 4 7 (56 99)`. Lines that tell what the program drew are skipped."""
        assert self.mouse
        words = line.replace("(", " ( ").replace(")", " ) ").split()
        for word in words[:2]:
            if word in _ENDINGS:
                self.fields["status"] = word
        if len(words) > 1 and words[1] in _CODES:
            try:
                self._last_ms = _milliseconds(words[0])
                x, y = (-1, -1) if words[1] == "mt" else self._place(words[2:])
            except ValueError:
                raise ValueError(_CUT + f"line {number} should be like 7.844 lr 4 7 (56 99)")
            self.mouse.follow(self._last_ms, words[1], x, y)

    def finish(self) -> Recording:
        mouse = self.mouse
        if not mouse:
            raise ValueError(_CUT + "it ends before its board does")
        state = mouse.game.state
        stated = _ENDINGS.get(self.fields.get("status", ""), state)
        if stated != state:
            ending = "win" if stated == WON else "loss"
            raise ValueError(_CUT + f"it states a {ending} that its clicks do not reach")
        try:
            end_ms = _milliseconds(self.fields.get("time", ""))
        except ValueError:
            return mouse.recording
        if state < WON and end_ms > self._last_ms + _EXTRA_SECOND_MS:
            times = (_seconds(end_ms), _seconds(max(0, self._last_ms)))
            raise ValueError(_CUT + "it states a time of %s s, but its clicks stop at %s" % times)
        last_ms = mouse.recording.times[-1] if mouse.recording.times else 0
        if 0 < end_ms - (last_ms or 0) <= _CLOCKS_DIFFER_MS:
            mouse.end_at(end_ms)
        return mouse.recording

    def _lay_mines(self) -> None:
        rows = self._rows
        mines = [(x, y) for y, row in enumerate(rows) for x, face in enumerate(row) if face == "*"]
        stated = self._number("mines")
        if len(mines) != stated:
            raise ValueError(f"this RAWVF file says {stated} mines but holds {len(mines)}")
        if "squaresize" in self.fields:
            self._square = self._number("squaresize")
        board = board_with(len(rows[0]), len(rows), mines)
        self.mouse = Mouse(board, self.fields.get("marks") == "on")

    def _place(self, words: list[str]) -> "tuple[int, int]":
        """The pixels in brackets, or without those a column and a row that count from 1."""
        if "(" not in words:
            column, row = words
            return _whole(column) - 1, _whole(row) - 1
        left, top = words[words.index("(") + 1 : words.index(")")]
        return _whole(left) // self._square, _whole(top) // self._square

    def _number(self, key: str) -> int:
        try:
            if _whole(self.fields.get(key, "")) > 0:
                return int(self.fields[key])
        except ValueError:
            pass
        raise ValueError(f"this RAWVF file's header gives no number for its {key}")


def _add_field(fields: dict[str, str], line: str) -> str:
    key, _, value = line.partition(":")
    key = _OTHER_NAMES.get(key.strip(), key.strip())
    if key == "rawvf_version":
        fields.clear()
    fields[key] = value.strip()
    return key


def _whole(word: str) -> int:
    if len(word) > _MOST_DIGITS:  # a huge number takes long to convert
        raise ValueError
    return int(word)


def _milliseconds(word: str) -> int:
    whole, _, fraction = word.replace(",", ".").partition(".")
    if not word:
        raise ValueError
    return _whole(whole + (fraction + "000")[:3])


def _seconds(ms: int) -> str:
    return "%d.%03d" % (ms // 1000, ms % 1000)
