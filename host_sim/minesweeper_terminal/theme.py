"""What a cell looks like: two columns, which together are about square."""

from typing import Any, NamedTuple

from blessed import Terminal

from minesweeper.core.cells import CLOSED, EXPLODED, FLAG, MINE, QUESTION, WRONG_FLAG
from minesweeper.play import marks

CELL_COLUMNS = 2

Faces = bytearray | dict[int, int]
Key = list[tuple[str, str]]  # sample cells, and what each means

# In the order of `Glyphs.signs`. A cell has the colour of its first, and as many signs as fit.
_SIGNED = (
    marks.TICK,
    marks.CROSS,
    marks.STAR,
    marks.CIRCLED,
    marks.BOXED,
    marks.DOT,
    marks.SQUARE,
    marks.IF_MINE,
    marks.IF_SAFE,
)
_MARK_NAMES = {
    marks.CIRCLED: "circled",
    marks.DOT: "dot",
    marks.BOXED: "boxed",
    marks.SQUARE: "square",
    marks.UNDERLINED: "underlined",
    marks.STAR: "starred",
    marks.TICK: "ticked",
    marks.CROSS: "crossed",
    marks.FRAME: "framed",
    marks.IF_MINE: "would be a mine",
    marks.IF_SAFE: "would be safe",
}
_FRAME = "{}"
_CERTAIN = {0: "ok", 100: "!!"}
_BANDS = (0, 24, 49, 99, 100)  # the highest percent of each shade


class Glyphs(NamedTuple):
    faces: str  # by face, from an empty cell to a wrong flag
    arrows: str  # up, down, left, right
    bar: str  # done, to do
    signs: str  # by _SIGNED
    chord: str  # a cell that a chord will open


# None of these is wide, an emoji or of ambiguous width, so columns line up in every locale.
UNICODE = Glyphs(" 12345678∙⚑?✱✹✗", "▴▾◂▸", "▰▱", "✓✕✶)]◉◻MS", "+")
ASCII = Glyphs(" 12345678.F?*@X", "^v<>", "#-", "/x*)]o#MS", "+")


class _Palette(NamedTuple):
    ink: tuple[int, ...]  # by face
    open: tuple[int, int]  # the two squares of a chequerboard
    closed: tuple[int, int]
    blast: int
    cursor: int
    signed: tuple[int, ...]  # by _SIGNED
    other_mark: int
    chord: int
    faded: int
    odds: tuple[tuple[int, int, int], ...]  # by _BANDS: the two squares, and the ink


# Cells bring their own background, so they read the same on light and dark terminals.
_RICH = _Palette(
    ink=(16, 21, 28, 160, 18, 88, 30, 16, 242, 67, 124, 16, 16, 231, 160),
    open=(255, 254),
    closed=(110, 153),
    blast=160,
    cursor=220,
    signed=(84, 203, 250, 215, 177, 223, 183, 217, 194),
    other_mark=229,
    chord=229,
    faded=248,
    odds=((72, 78, 16), (117, 153, 16), (69, 75, 16), (25, 26, 231), (17, 18, 231)),
)
_BASIC = _Palette(
    ink=(0, 4, 2, 1, 5, 1, 6, 0, 0, 0, 1, 0, 0, 7, 1),
    open=(7, 7),
    closed=(6, 6),
    blast=1,
    cursor=3,
    signed=(2, 1, 7, 3, 5, 3, 5, 7, 7),
    other_mark=7,
    chord=7,
    faded=0,
    odds=((2, 2, 0),) + ((6, 6, 0),) * 2 + ((4, 4, 7),) * 2,
)


class Theme:
    def __init__(self, term: Terminal, colours: int, glyphs: Glyphs) -> None:
        self.glyphs = glyphs
        self._term = term
        self._ink: Any = term.color
        self._paper: Any = term.on_color
        self._palette = _RICH if colours >= 256 else _BASIC if colours >= 8 else None

    def cell(
        self,
        face: int,
        is_odd: bool,
        bits: int = 0,
        percent: int = -1,
        has_cursor: bool = False,
        is_faded: bool = False,
        will_open: bool = False,
    ) -> str:
        """`bits` are those of marks.py, and hide the odds. A `percent` of -1 is none."""
        term, palette = self._term, self._palette
        if face == EXPLODED:  # the mine that went off needs no mark, and stays a mine
            bits = 0
        has_figure = percent >= 0 and face in (CLOSED, QUESTION) and not bits
        text = self.glyphs.faces[face] + " "
        if bits:
            text = self._with_signs(face, bits)
        elif has_figure:
            text = _CERTAIN.get(percent, f"{percent:02}")
        elif face == FLAG and percent >= 0:
            text = self.glyphs.faces[face] + ("?" if percent else "0")
        elif will_open:
            text = self.glyphs.chord + " "
        is_faded = is_faded and not (bits or has_cursor)
        # Without shades, figures side by side would run into one another.
        is_underlined = bits & marks.UNDERLINED or (has_figure and is_odd and palette is not _RICH)
        style: str = term.underline if is_underlined else ""
        style += term.dim if is_faded and palette is not _RICH else ""
        if palette is None:
            style += term.bold if face > CLOSED or bits or will_open else ""
            style += term.reverse if has_cursor else ""
            return f"{style}{text}{term.normal}"

        is_raised = face in (CLOSED, FLAG, QUESTION, WRONG_FLAG)
        paper = (palette.closed if is_raised else palette.open)[is_odd]
        ink = palette.faded if is_faded else palette.ink[face]
        if face == EXPLODED:
            paper = palette.blast
        elif bits:
            signed = _signed(bits)
            paper = palette.signed[signed[0]] if signed else palette.other_mark
            ink = palette.ink[MINE]
        elif will_open:
            paper, ink = palette.chord, palette.ink[MINE]
        elif has_figure:
            band = palette.odds[sum(percent > highest for highest in _BANDS)]
            paper, ink = band[is_odd], band[2]
        if has_cursor and (face == EXPLODED or bits):
            style += term.underline  # here the cell's own colour matters more
        elif has_cursor:
            paper, ink = palette.cursor, palette.ink[MINE] if has_figure else ink
        style += self._ink(ink) + self._paper(paper)
        if palette is _RICH and not (has_figure or is_faded):  # elsewhere bold means a paler colour
            style += term.bold
        return f"{style}{text}{term.normal}"

    def key_to_marks(self, marked: dict[int, int], faces: Faces) -> Key:
        """A sample and a name for each mark in use, since a terminal cannot draw their shapes."""
        key = []
        for mark, name in _MARK_NAMES.items():
            cells = [cell for cell, bits in marked.items() if bits & mark]
            if any(faces[cell] == EXPLODED for cell in cells) and mark == marks.CROSS:
                key.append((self.cell(EXPLODED, False), "the mine that you hit"))
            elif cells:
                is_number = mark & (marks.CIRCLED | marks.BOXED | marks.UNDERLINED)
                key.append((self.cell(faces[cells[0]] if is_number else CLOSED, False, mark), name))
        return key

    def key_to_odds(self, best_percent: int) -> Key:
        """`best_percent` is the risk of the best guess, or -1 if there is none."""
        names = {0: "safe", 7: "7%", 100: "a mine"}
        key = [(self.cell(CLOSED, False, 0, percent), name) for percent, name in names.items()]
        if best_percent >= 0:
            key[0] = (self.cell(CLOSED, False, marks.FRAME), f"best guess, {best_percent}%")
        flags = {50: "unproven flag", 0: "wrong flag"}
        return key + [(self.cell(FLAG, False, 0, percent), name) for percent, name in flags.items()]

    def key_to_chord(self) -> Key:
        return [(self.cell(CLOSED, False, will_open=True), "opens if you dig here")]

    def _with_signs(self, face: int, bits: int) -> str:
        if bits & marks.FRAME and face == CLOSED:
            return _FRAME
        signs = "".join(self.glyphs.signs[at] for at in _signed(bits))
        signs += _FRAME[1] if bits & marks.FRAME else ""
        glyph = "" if face == CLOSED else self.glyphs.faces[face]
        return (glyph + signs).ljust(CELL_COLUMNS)[:CELL_COLUMNS]


def _signed(bits: int) -> list[int]:
    """Where these marks come in _SIGNED."""
    return [at for at, mark in enumerate(_SIGNED) if bits & mark]
