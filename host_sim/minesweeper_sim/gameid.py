"""Read the game IDs of Simon Tatham's Mines. `minesweeper.core.movelog.game_id` writes them.

The browser runs this file too, so it keeps to the MicroPython subset.
"""

import re
import struct
from array import array
from binascii import unhexlify

from minesweeper.core.cells import cell_at
from minesweeper.core.game import REVEAL, Game
from minesweeper.core.levels import MAX_SIDE, check_size

_LONGEST = 1000  # ours have at most 243 characters; the rest is room to name a size that is too big
_EXAMPLE = "5x5:0,0,u1004080"
# MicroPython's `re` has no {1,6}, and its + takes a frame of the stack for each digit.
_NUMBER = "([0-9]" + "[0-9]?" * 5 + ")"
_WORD = 0xFFFFFFFF


class Board:
    """A checked game ID. `mines` lists cells. `start` is (x, y), or None to open nothing."""

    def __init__(
        self, width: int, height: int, mines: list[int], start: "tuple[int, int] | None"
    ) -> None:
        self.width = width
        self.height = height
        self.mines = mines
        self.start = start


def parse(text: str) -> Board:
    """Raises ValueError, with the cause, unless this is the ID of a board that can be played."""
    text = text.strip().lower()
    if len(text) > _LONGEST:
        raise ValueError(f"the game ID is too long: a board is at most {MAX_SIDE}x{MAX_SIDE}")
    # A final "a" is that program's mark for a board that may need a guess.
    size = re.match(f"{_NUMBER}x{_NUMBER}(n{_NUMBER})?a?([:#])", text)
    if not size:
        raise ValueError(f"this is not a game ID, which looks like {_EXAMPLE}")
    width, height = int(size.group(1)), int(size.group(2))
    check_size(width, height, 1)
    layout = text[len(size.group(0)) :]
    if size.group(5) == "#" or layout.startswith("r"):
        raise ValueError("the game ID has no mines yet: in Mines, dig once and copy Game, Specific")

    head = re.match(f"({_NUMBER},{_NUMBER},)?([mu]?)", layout)
    if not head or "," in layout[len(head.group(0)) :]:
        raise ValueError(f"the game ID's start cell should be written X,Y, as in {_EXAMPLE}")
    mines = _mine_cells(layout[len(head.group(0)) :], width, height, head.group(4) == "m")
    check_size(width, height, len(mines))
    if size.group(4) and int(size.group(4)) != len(mines):
        raise ValueError(f"the game ID says {size.group(4)} mines but holds {len(mines)}")
    if not head.group(1):
        return Board(width, height, mines, None)

    x, y = int(head.group(2)), int(head.group(3))
    if x >= width or y >= height:
        raise ValueError(f"the start cell {x},{y} is off the {width}x{height} board")
    if cell_at(x, y) in mines:
        raise ValueError(f"the start cell {x},{y} holds a mine")
    return Board(width, height, mines, (x, y))


def start(game: Game, board: Board) -> None:
    """Start a new game on this board, and open its start cell. The view must redraw everything."""
    game.new(board.width, board.height, len(board.mines))
    game.lay(array("H", board.mines))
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
        bitmap = _unmask(bitmap, bits)
    return [
        cell_at(bit % width, bit // width)
        for bit in range(bits)
        if bitmap[bit // 8] & 0x80 >> bit % 8
    ]


def _unmask(bitmap: bytes, bits: int) -> bytes:
    half = len(bitmap) // 2
    second = _xor_with_stream(bitmap[half:], bitmap[:half])
    second = second[:-1] + bytes([second[-1] & 0xFF << -bits % 8])
    return _xor_with_stream(bitmap[:half], second) + second


def _xor_with_stream(data: bytes, key: bytes) -> bytes:
    stream = b"".join(sha1(key + str(block).encode()) for block in range(len(data) // 20 + 1))
    return bytes([byte ^ stream[index] for index, byte in enumerate(data)])


def sha1(message: bytes) -> bytes:
    """SHA-1 (FIPS 180-4), which the hashlib of the browser's MicroPython lacks."""
    padded = message + b"\x80" + bytes((55 - len(message)) % 64)
    padded += struct.pack(">II", 0, 8 * len(message))
    state = [0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476, 0xC3D2E1F0]
    for offset in range(0, len(padded), 64):
        words = list(struct.unpack_from(">16I", padded, offset))
        while len(words) < 80:
            words.append(_rotate(words[-3] ^ words[-8] ^ words[-14] ^ words[-16], 1))
        a, b, c, d, e = state
        for step, word in enumerate(words):
            if step < 20:
                mixed = (d ^ b & (c ^ d)) + 0x5A827999
            elif 40 <= step < 60:
                mixed = (b & c | b & d | c & d) + 0x8F1BBCDC
            else:
                mixed = (b ^ c ^ d) + (0x6ED9EBA1 if step < 40 else 0xCA62C1D6)
            a, b, c, d, e = (_rotate(a, 5) + mixed + e + word) & _WORD, a, _rotate(b, 30), c, d
        state = [(state[index] + value) & _WORD for index, value in enumerate((a, b, c, d, e))]
    return struct.pack(">5I", *state)


def _rotate(word: int, bits: int) -> int:
    return (word << bits | word >> 32 - bits) & _WORD
