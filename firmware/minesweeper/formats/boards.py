"""Boards with no moves: from a list of mines, an MBF file, or a game saved by Tatham's Mines."""

from array import array

from minesweeper.core.cells import cell_at
from minesweeper.core.levels import MAX_SIDE, check_size
from minesweeper.formats import gameid


def board_with(width: int, height: int, mines: "list[tuple[int, int]]") -> gameid.GameId:
    if max(width, height) > MAX_SIDE:
        raise ValueError(
            f"its {width}x{height} board is too large: the most is {MAX_SIDE}x{MAX_SIDE}"
        )
    check_size(width, height, len(mines))
    if len(set(mines)) < len(mines) or not all(x < width and y < height for x, y in mines):
        raise ValueError("it is damaged: a mine is listed twice, or lies off the board")
    return gameid.GameId(width, height, array("H", sorted(cell_at(*mine) for mine in mines)), None)


def is_mbf(data: bytes) -> bool:
    """It has no signature, but its length follows from its count of mines."""
    return len(data) > 4 and len(data) == 4 + 2 * (data[2] << 8 | data[3])


def read_mbf(data: bytes) -> gameid.GameId:
    if not is_mbf(data):
        raise ValueError("this MBF file is cut short or damaged")
    mines = [(data[at], data[at + 1]) for at in range(4, len(data), 2)]
    return board_with(data[0], data[1], mines)


def read_tatham_saves(lines: list[str]) -> list[gameid.GameId]:
    """Each line is KEY:length:value, in lower case here, and each save starts with SAVEFILE."""
    saves: list[dict[str, str]] = []
    for line in lines:
        parts = line.split(":", 2)
        key = parts[0].strip()
        if key == "savefile":
            saves.append({})
        elif saves and len(parts) == 3:
            saves[-1][key] = parts[2].strip()
    return [_board_of_save(fields) for fields in saves]


def _board_of_save(fields: dict[str, str]) -> gameid.GameId:
    if fields.get("game", "mines") != "mines":
        raise ValueError("this was saved by another of Tatham's puzzles, not Mines")
    if "params" not in fields or "desc" not in fields:
        raise ValueError("this saved game is cut short")
    # The count after the n is left out: for a game opened by its ID, Mines writes a made-up one.
    size = fields["params"].split("n")[0]
    return gameid.parse(size + ":" + fields["desc"])
