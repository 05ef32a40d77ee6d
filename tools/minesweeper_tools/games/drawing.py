"""Boards, and the steps of advice about them, as plain text."""

from collections.abc import Iterable

from minesweeper.core.cells import EXPLODED, cell_at
from minesweeper.core.game import Game
from minesweeper.play import marks

FACES = ".12345678#F?*@X"  # in the order of minesweeper.core.cells

# Each mark's name, and what is printed before and after the cell's face.
_SIGNS = {
    marks.TICK: ("ticked", "v", ""),
    marks.CROSS: ("crossed", "x", ""),
    marks.FRAME: ("framed", "{", "}"),
    marks.STAR: ("starred", "*", ""),
    marks.CIRCLED: ("circled", "(", ")"),
    marks.BOXED: ("boxed", "[", "]"),
    marks.UNDERLINED: ("underlined", "_", "_"),
    marks.DOT: ("a dot", "", "o"),
    marks.SQUARE: ("a square", "", "="),
    marks.IF_MINE: ("supposed a mine", "M", ""),
    marks.IF_SAFE: ("supposed safe", "S", ""),
}


def steps(game: Game, faces: bytearray, told: Iterable[tuple[str, dict[int, int]]]) -> list[str]:
    """Each step's sentence, under its board unless that is the same as the last."""
    lines = []
    drawn: dict[int, int] = {}
    for text, marked in told:
        if marked != drawn:
            lines += _board(game, faces, marked)
            drawn = marked
        lines.append(text)
    return lines


def rows(game: Game) -> Iterable[range]:
    return (range(cell_at(0, y), cell_at(game.width, y)) for y in range(game.height))


def _board(game: Game, faces: bytearray, marked: dict[int, int]) -> list[str]:
    """The board with a step's marks, and a key to them."""
    hit = [cell for cell in marked if game.faces[cell] == EXPLODED and marked[cell] & marks.CROSS]
    marked = marked | dict.fromkeys(hit, 0)
    faces = bytearray(EXPLODED if cell in hit else face for cell, face in enumerate(faces))

    def signed(face: str, bits: int) -> str:
        signs = [sign for bit, sign in _SIGNS.items() if bits & bit]
        return f"{''.join(s[1] for s in signs):>1}{face}{''.join(s[2] for s in signs):<2}"

    lines = [
        "".join(signed(FACES[faces[cell]], marked.get(cell, 0)) for cell in row).rstrip()
        for row in rows(game)
    ]
    numbers = marks.CIRCLED | marks.BOXED | marks.UNDERLINED
    key = [
        f"{before}{'n' if bit & numbers else '#'}{after} {name}"
        for bit, (name, before, after) in _SIGNS.items()
        if any(bits & bit for bits in marked.values())
    ]
    key += [f"{FACES[EXPLODED]} the mine that you hit"] * bool(hit)
    return lines + ["Key: " + ", ".join(key)] * bool(key)
