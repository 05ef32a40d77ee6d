"""RAWVF, the community's text recording: a header, the board, and then the mouse's events."""

import re

from minesweeper.core.cells import cell_at
from minesweeper.core.game import WON, Game
from minesweeper.core.scoring import three_bv
from minesweeper.formats.movefile import Recording
from minesweeper_tools.games.boards import board_with
from minesweeper_tools.games.clicks import Click, Mouse

_SQUARE = 16  # pixels, unless the header says otherwise
_BOARD = re.compile(r"^[ \t]*board:[ \t]*$", re.MULTILINE)
_EVENT = re.compile(
    r"^[ \t]*(-?\d{1,9}(?:[.,]\d{1,9})?) +([lrm][cr]|sc|mt)\b"
    r"(?:(?: +-?\d+ +-?\d+)? +\((-?\d{1,9}) +(-?\d{1,9})\))?",
    re.MULTILINE,
)


def is_rawvf(text: str) -> bool:
    return bool(re.search(r"^(rawvf_version|width):", text[:4096].lower().lstrip("\ufeff"), re.M))


def read(text: str) -> Recording:
    text = text.lower().lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    head, *rest = _BOARD.split(text, maxsplit=1)
    if not rest:
        raise ValueError("this RAWVF file is cut short: it has no `Board:` line")
    fields = {
        key.strip(): value.strip()
        for key, _, value in (line.partition(":") for line in head.split("\n"))
    }
    fields.setdefault("squaresize", str(_SQUARE))
    width, height, count, square = (
        _number(fields, key) for key in ("width", "height", "mines", "squaresize")
    )
    rows = rest[0].split()[:height]
    mines = [(x, y) for y, row in enumerate(rows) for x, face in enumerate(row) if face == "*"]
    if [len(row) for row in rows] != [width] * height or len(mines) != count:
        raise ValueError(
            "this RAWVF file is cut short or damaged: its board does not fit its header"
        )
    clicks = [
        Click(
            round(1000 * float(time.replace(",", "."))),
            code,
            int(x or -1) // square,
            int(y or -1) // square,
        )
        for time, code, x, y in _EVENT.findall(rest[0])
    ]
    mouse = Mouse(board_with(width, height, mines), fields.get("marks") == "on").follow(clicks)
    if fields.get("status") == "won" and mouse.game.state != WON:
        raise ValueError("this RAWVF file is cut short or damaged: its clicks do not reach its win")
    return mouse.recording


def write(game: Game, clicks: list[Click]) -> bytes:
    """`game` is as the clicks leave it."""
    lines = [
        "RawVF_Version: 6",
        "Program: minesweeper-firmware",
        f"Width: {game.width}",
        f"Height: {game.height}",
        f"Mines: {game.mines}",
        "Marks: Off",
        f"Time: {clicks[-1].ms / 1000:.3f}",
        f"BBBV: {three_bv(game)}",
        f"Status: {'Won' if game.state == WON else 'Lost'}",
        "Board:",
    ]
    for y in range(game.height):
        lines.append("".join("0*"[game.is_mine(cell_at(x, y))] for x in range(game.width)))
    lines.append("Events:")
    for ms, code, x, y in clicks:
        pixels = " ".join(str(at * _SQUARE + _SQUARE // 2) for at in (x, y))
        lines.append(f"{ms / 1000:.3f} {code} {x + 1} {y + 1} ({pixels})")
    return "\n".join([*lines, ""]).encode()


def _number(fields: dict[str, str], key: str) -> int:
    if not re.fullmatch("[1-9][0-9]{0,5}", fields.get(key, "")):
        raise ValueError(f"this RAWVF file's header gives no {key}")
    return int(fields[key])
