"""How the marks of advice look on the panel. Each has a shape of its own, so none needs its ink."""

from minesweeper.core.cells import CLOSED, EXPLODED, FLAG, QUESTION, WRONG_FLAG
from minesweeper.gfx import icons, inks
from minesweeper.play import marks

# A mark, its ink, its glyph, and its glyph in a crowded cell. The last mark's ink wins.
_LOOKS = (
    (marks.UNDERLINED, inks.PRESSED, icons.UNDERLINE, icons.UNDERLINE),
    (marks.CIRCLED, inks.FIRST, icons.RING, icons.RING),
    (marks.BOXED, inks.SECOND, icons.BOX, icons.BOX),
    (marks.DOT, inks.FIRST, icons.CORNER_DOT, icons.CORNER_DOT),
    (marks.SQUARE, inks.SECOND, icons.CORNER_SQUARE, icons.CORNER_SQUARE),
    (marks.IF_SAFE, inks.SECOND, b"S", b"S"),
    (marks.IF_MINE, inks.SUPPOSED, b"M", b"M"),
    (marks.STAR, inks.PANEL, icons.STAR, icons.STAR),
    (marks.FRAME, inks.NOTICE, icons.CORNERS, icons.CORNERS),
    (marks.TICK, inks.GOOD, icons.TICK, icons.CORNER_TICK),
    (marks.CROSS, inks.BAD, icons.CROSS, icons.CORNER_CROSS),
)


def badge(bits: int, face: int) -> bytes:
    """For `Canvas.badges`. It hides the tile, so it repeats the tile's number or mark."""
    if face == EXPLODED:  # whatever is said of it, it stays a mine
        return bytes((inks.BAD,)) + icons.MINE
    glyphs = b""
    if 0 < face < CLOSED:
        glyphs = str(face).encode()
    elif face == QUESTION:
        glyphs = icons.CORNER_QUESTION
    elif face in (FLAG, WRONG_FLAG) and not bits & marks.STAR:
        glyphs = icons.CORNER_FLAG
    is_crowded = glyphs or bits & (marks.DOT | marks.SQUARE)
    ink = 0
    for mark, its_ink, roomy, crowded in _LOOKS:
        if bits & mark:
            ink = its_ink
            glyphs = (crowded if is_crowded else roomy) + glyphs
    return bytes((ink,)) + glyphs
