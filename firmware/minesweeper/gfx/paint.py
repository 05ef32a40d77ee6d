"""The viper kernels that turn a canvas's items into one strip of RGB565 pixels.

brushes.py explains their arguments and their habits.
"""

from minesweeper.core.viper import const, micropython, ptr8, ptr16, ptr32, uint
from minesweeper.gfx.brushes import fill, write
from minesweeper.gfx.overlays import draw_figure, draw_outline

# An item's fields, as in canvas.py.
_KIND = const(0)
_X = const(1)
_Y = const(2)
_WIDTH = const(3)
_HEIGHT = const(4)
_INK = const(5)
_DATA = const(6)
_SHIFT = const(7)
_SHOWN = const(8)
_ITEM_SIZE = const(11)
_TEXT = const(2)
_GRID = const(3)
_MAP = const(4)
_FRAME = const(5)
_SCROLL_BIAS = const(1024)

FRAME_EDGE = const(2)

_FADED = const(128)  # as in canvas.py
_TILE_BITS = const(31)

# As in core/cells.py and core/levels.py.
_DIAGONAL = const(33)
_MAX_SIDE = const(30)


@micropython.viper
def compose(
    item: ptr16, canvas: object, strip: object, first: int, x: int, y: int, stride: int, rows: int
):
    """Paint this part of the screen into the strip from pixel `first` on, back to front."""
    following = uint(ptr16(item))
    art = canvas.art
    inks = ptr16(art.colours)
    fields_left = int(canvas.items_end)
    while fields_left:
        fields_left -= _ITEM_SIZE
        item = ptr16(following)
        following += 2 * _ITEM_SIZE
        top = item[_Y]
        bottom = top + item[_HEIGHT]
        if bottom <= y or top - y >= rows or not item[_SHOWN]:
            continue
        if top < y:
            top = y
        if bottom > y + rows:
            bottom = y + rows
        left = item[_X]
        right = left + item[_WIDTH]
        if left < x:
            left = x
        if right > x + stride:
            right = x + stride
        if left >= right or top >= bottom:
            continue
        at = first + (top - y) * stride + left - x
        width = right - left
        band = bottom - top
        left -= item[_X]
        top -= item[_Y]
        kind = item[_KIND]
        if kind == _TEXT:
            left -= item[_SHIFT]
            shades = uint(inks) + (item[_INK] << 3)
            text = uint(ptr8(canvas.letters)) + item[_DATA]
            write(strip, shades, text, art.font, at, stride, left, top, width, band)
        elif kind == _GRID:
            left += item[_DATA] - _SCROLL_BIAS
            top += item[_SHIFT] - _SCROLL_BIAS
            _tile(strip, art.pairs, canvas, at, stride, left, top, width, band)
        elif kind == _MAP:
            _map(strip, width, canvas, item[_SHIFT], at, stride, left, top, band)
        else:
            colour = inks[item[_INK] << 2]
            # A box's first and last two rows are shorter if it is rounded, and a frame's are whole.
            while band:
                count = item[_HEIGHT] - top - (2 if kind else 0)
                inset = 0
                is_hollow = kind == _FRAME
                if kind and (top < 2 or count < 1):
                    if not is_hollow:
                        inset = 2 if top == 0 or count < 0 else 1
                    is_hollow = False
                    count = 1
                elif count > band:
                    count = band
                start = inset - left if inset > left else 0
                stop = item[_WIDTH] - inset - left
                if is_hollow:
                    edge = FRAME_EDGE - left
                    fill(strip, colour, at, stride, edge if edge < width else width, count)
                    start = stop - FRAME_EDGE if stop > FRAME_EDGE else 0
                if stop > width:
                    stop = width
                fill(strip, colour, at + start, stride, stop - start, count)
                at += count * stride
                top += count
                band -= count


@micropython.viper
def _map(
    pixel: ptr16,
    across: int,
    canvas: object,
    shift: int,
    at: int,
    stride: int,
    x: int,
    y: int,
    rows: int,
):
    """Draw part of the small map, in which a cell is 1 << `shift` pixels of its face's ink."""
    width = across
    address = uint(ptr16(pixel)) + (at << 1)
    colours = ptr16(canvas.art.colours)
    inks = ptr8(canvas.map_inks)
    grid = uint(ptr8(canvas.faces)) + _DIAGONAL
    drawn = -1  # the row of cells that the line above shows
    while rows:
        above = pixel
        pixel = ptr16(address)
        across = width
        if y >> shift == drawn:
            while across:
                across -= 1
                pixel[across] = above[across]
        drawn = y >> shift
        faces = ptr8(grid + (drawn << 5))
        while across:
            across -= 1
            pixel[across] = colours[inks[faces[x + across >> shift]] << 2]
        address += stride << 1
        y += 1
        rows -= 1


@micropython.viper
def _tile(
    words: ptr32,
    pairs: ptr32,
    canvas: object,
    at: int,
    stride: int,
    x: int,
    y: int,
    width: int,
    rows: int,
):
    """Draw part of the board, where `x` and `y` count from its top left corner.

    A tile's byte stands for two pixels, which one look-up and one aligned store deliver. As a
    plain loop this would take longer than sending the strip, hence the unrolling.
    """
    art = canvas.art
    size = int(art.tile_size)
    offsets = ptr16(art.tiles)
    usual_pairs = uint(ptr32(pairs))
    faces = ptr8(canvas.faces)
    outlines = ptr8(canvas.outlines)
    looks = ptr8(canvas.looks)
    tiles_address = uint(offsets)
    strip_address = uint(ptr32(words))
    pitch = stride << 1
    while rows:
        row = y // size
        top = y - row * size
        band = size - top
        if band > rows:
            band = rows
        column = x // size
        left = x - column * size
        done = 0
        while done - width:
            span = size - left
            if span > width - done:
                span = width - done
            cell = 0  # a border cell, whose tile is the backdrop
            if uint(row) < uint(_MAX_SIDE) and uint(column) < uint(_MAX_SIDE):
                cell = (row << 5) + column + _DIAGONAL
            look = looks[cell]
            pairs = ptr32(usual_pairs)
            first = faces[cell] * size + top
            if look & _FADED:
                if look == _FADED:
                    pairs = ptr32(art.faded_pairs)
                else:
                    first = (look & _TILE_BITS) * size + top
                look = 0
            part = 0
            while part - span:
                pixel = at + done + part
                target = strip_address + (pixel << 1)
                source = tiles_address + (left + part >> 1)
                odd = left + part & 1
                line = first
                end = first + band
                wanted = span - part
                if (odd | pixel | stride) & 1 or wanted == 1:
                    while line - end:
                        pair = ptr8(source + offsets[line])[0]
                        ptr16(target)[0] = ptr16(pairs)[pair << 1 | odd]
                        target += pitch
                        line += 1
                    part += 1
                    continue
                step = 2 if wanted < 8 else 8 if wanted < 24 else 24
                part += step
                words = ptr32(target)
                while line - end:
                    codes = ptr8(source + offsets[line])
                    words[0] = pairs[codes[0]]
                    if step & 8:
                        words[1] = pairs[codes[1]]
                        words[2] = pairs[codes[2]]
                        words[3] = pairs[codes[3]]
                        if step & 16:
                            words[4] = pairs[codes[4]]
                            words[5] = pairs[codes[5]]
                            words[6] = pairs[codes[6]]
                            words[7] = pairs[codes[7]]
                            words[8] = pairs[codes[8]]
                            words[9] = pairs[codes[9]]
                            words[10] = pairs[codes[10]]
                            words[11] = pairs[codes[11]]
                    words = ptr32(uint(words) + pitch)
                    line += 1
            if look:
                draw_figure(strip_address, canvas, cell, at + done, stride, left, top, span, band)
            if outlines[cell]:
                draw_outline(strip_address, canvas, cell, at + done, stride, left, top, span, band)
            done += span
            column += 1
            left = 0
        at += band * stride
        y += band
        rows -= band
