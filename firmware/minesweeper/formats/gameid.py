"""The game IDs of Simon Tatham's Mines: a board in one line. docs/formats.md has the format."""

import re
from array import array
from binascii import unhexlify

from minesweeper.core.cells import cell_at, cells_of, column_of, row_of
from minesweeper.core.game import REVEAL, Game
from minesweeper.core.levels import MAX_SIDE, check_size

_LONGEST = 1000  # ours have at most 243 characters; the rest is room to name a size that is too big
_EXAMPLE = "5x5:0,0,u1004080"
# MicroPython's `re` has no {1,6}, and its + takes a frame of the stack for each digit.
_NUMBER = "([0-9]" + "[0-9]?" * 5 + ")"
# A lone width means a square. After the count of mines, Mines may write "a" for a board that can
# need a guess, and X and Y for where to dig first. Those only steer its dealing.
_SIZE = f"{_NUMBER}(x{_NUMBER})?(n{_NUMBER})?a?(x{_NUMBER}y{_NUMBER})?a?[:#]"


class GameId:
    """A checked game ID. `mines` lists cells. `start` is (x, y), or None to open nothing."""

    def __init__(
        self, width: int, height: int, mines: "array[int]", start: "tuple[int, int] | None"
    ) -> None:
        self.width = width
        self.height = height
        self.mines = mines
        self.start = start


def game_id(game: Game, with_start: bool = True) -> str:
    """The ID of a game whose mines are laid. It names the first dig, if there was a safe one."""
    mines = array("H", filter(game.is_mine, cells_of(game.width, game.height)))
    start = None
    if with_start and game.start and not game.is_mine(game.start):
        start = column_of(game.start), row_of(game.start)
    return id_of(GameId(game.width, game.height, mines, start))


def id_of(board: GameId) -> str:
    digits = bytearray((board.width * board.height + 3) // 4)
    for cell in board.mines:
        bit = row_of(cell) * board.width + column_of(cell)
        digits[bit >> 2] |= 8 >> (bit & 3)
    start = "%d,%d," % board.start if board.start else ""
    return f"{board.width}x{board.height}:{start}u" + "".join("%x" % digit for digit in digits)


def parse(text: str) -> GameId:
    """Raises ValueError, with the cause, unless this is a playable board's ID, or a link to one."""
    text = text.strip().lower()
    if len(text) > _LONGEST:
        raise ValueError(f"the game ID is too long: a board is at most {MAX_SIDE}x{MAX_SIDE}")
    if is_link(text):
        from minesweeper.formats.links import game_id_in  # a board's debug log only writes IDs

        text = game_id_in(text)
    size = re.match(_SIZE, text)
    if not size:
        raise ValueError(f"this is not a game ID, which looks like {_EXAMPLE}")
    width, height = int(size.group(1)), int(size.group(3) or size.group(1))
    check_size(width, height, 1)
    layout = text[len(size.group(0)) :]
    if size.group(0).endswith("#") or layout.startswith("r"):
        raise ValueError("the game ID has no mines yet: in Mines, dig once and copy Game, Specific")

    head = re.match(f"({_NUMBER},{_NUMBER},)?([mu]?)", layout)
    if not head or "," in layout[len(head.group(0)) :]:
        raise ValueError(f"the game ID's start cell should be written X,Y, as in {_EXAMPLE}")
    mines = _mine_cells(layout[len(head.group(0)) :], width, height, head.group(4) == "m")
    check_size(width, height, len(mines))
    if size.group(5) and int(size.group(5)) != len(mines):
        raise ValueError(f"the game ID says {size.group(5)} mines but holds {len(mines)}")
    if not head.group(1):
        return GameId(width, height, array("H", mines), None)

    x, y = int(head.group(2)), int(head.group(3))
    if x >= width or y >= height:
        raise ValueError(f"the start cell {x},{y} is off the {width}x{height} board")
    if cell_at(x, y) in mines:
        raise ValueError(f"the start cell {x},{y} holds a mine")
    return GameId(width, height, array("H", mines), (x, y))


def is_link(text: str) -> bool:
    return any(sign in text for sign in ("/", "%", "?", "#game=", "sgtpuzzles:"))


def start(game: Game, board: GameId) -> None:
    """Start a new game on this board, and open its start cell. The view must redraw everything."""
    game.new(board.width, board.height, len(board.mines))
    game.lay(board.mines)
    if board.start:
        game.play(REVEAL, *board.start)


def _mine_cells(digits: str, width: int, height: int, masked: bool) -> list[int]:
    for digit in digits:
        if digit not in "0123456789abcdef":
            raise ValueError(f"the game ID has {digit!r} among its hexadecimal digits")
    bits = width * height
    needed = (bits + 3) // 4
    if len(digits) != needed:
        raise ValueError(
            f"a {width}x{height} game ID has {needed} hexadecimal digits, not {len(digits)}"
        )
    if int(digits[-1], 16) % (1 << -bits % 4):
        raise ValueError("the game ID's last digit is damaged: it runs past the last cell")
    bitmap = unhexlify(digits + "0" * (needed % 2))
    if masked:
        from minesweeper.formats.mask import unmask

        bitmap = unmask(bitmap, bits)
    return [
        cell_at(bit % width, bit // width)
        for bit in range(bits)
        if bitmap[bit // 8] & 0x80 >> bit % 8
    ]
