"""The viper kernels that turn a canvas's items into one strip of RGB565 pixels.

In each, `at` is the index of the first pixel to write and `stride` is the strip's width. `x` and
`y` say where that pixel lies inside the item, and `width` and `rows` how much of it is wanted.
Colours are stored with their bytes already in the panel's order.
"""

from minesweeper.core.viper import const, micropython, ptr8, ptr16, ptr32, uint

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
_ITEM_SIZE = const(10)
_TEXT = const(2)
_GRID = const(3)
_SCROLL_BIAS = const(1024)


@micropython.viper
def compose(canvas: object, strip: object, first: int, x: int, y: int, stride: int, rows: int):
    """Paint this part of the screen into the strip from pixel `first` on, back to front."""
    item = ptr16(canvas.items)
    inks = ptr16(canvas.art.colours)
    end = int(canvas.items_end)
    i = 0 - _ITEM_SIZE
    while i + _ITEM_SIZE < end:
        i += _ITEM_SIZE
        top = item[i + _Y]
        bottom = top + item[i + _HEIGHT]
        if top < y:
            top = y
        if bottom > y + rows:
            bottom = y + rows
        if top >= bottom or not item[i + _SHOWN]:
            continue
        left = item[i + _X]
        right = left + item[i + _WIDTH]
        if left < x:
            left = x
        if right > x + stride:
            right = x + stride
        if left >= right:
            continue
        at = first + (top - y) * stride + left - x
        width = right - left
        band = bottom - top
        left -= item[i + _X]
        top -= item[i + _Y]
        kind = item[i + _KIND]
        if kind == _TEXT:
            left -= item[i + _SHIFT]
            _write(
                canvas, item[i + _DATA], item[i + _INK], strip, at, stride, left, top, width, band
            )
        elif kind == _GRID:
            left += item[i + _DATA] - _SCROLL_BIAS
            top += item[i + _SHIFT] - _SCROLL_BIAS
            _tile(canvas, strip, at, stride, left, top, width, band)
        else:
            # To round its corners, a box's first and last rows are shortened at both ends.
            colour = inks[item[i + _INK] << 2]
            while band:
                from_edge = item[i + _HEIGHT] - 1 - top
                if top < from_edge:
                    from_edge = top
                start = 0
                stop = width
                count = 1
                if kind and from_edge < 3:
                    inset = 1 if from_edge else 3
                    if inset > left:
                        start = inset - left
                    if stop > item[i + _WIDTH] - inset - left:
                        stop = item[i + _WIDTH] - inset - left
                else:
                    count = item[i + _HEIGHT] - 3 * kind - top
                    if count > band:
                        count = band
                _fill(strip, at + start, stride, stop - start, count, colour)
                at += count * stride
                top += count
                band -= count


@micropython.viper
def _fill(strip: object, at: int, stride: int, width: int, rows: int, colour: int):
    """Fill a rectangle, sixteen pixels at a time where the row is aligned and long enough."""
    pixels = ptr16(strip)
    address = uint(pixels)
    pair = colour << 16 | colour
    while rows:
        rows -= 1
        target = at + rows * stride
        end = target + width
        while target < end:
            if target & 1 or target + 1 == end:
                pixels[target] = colour
                target += 1
                continue
            words = ptr32(address + (target << 1))
            words[0] = pair
            if target + 16 > end:
                target += 2
                continue
            words[1] = words[2] = words[3] = words[4] = words[5] = words[6] = words[7] = pair
            target += 16


@micropython.viper
def _write(
    canvas: object,
    text: int,
    ink: int,
    strip: object,
    at: int,
    stride: int,
    x: int,
    y: int,
    width: int,
    rows: int,
):
    """Draw the zero-terminated text at this offset of the canvas's pool. See art.py for glyphs."""
    pixels = ptr16(strip)
    letters = ptr8(canvas.letters)
    shades = ptr16(uint(ptr16(canvas.art.colours)) + (ink << 3))
    font = ptr8(canvas.art.font)
    pen = 0 - x
    while letters[text] and pen < width:
        glyph = letters[text] - 32 << 1
        glyph = font[glyph] | font[glyph + 1] << 8
        text += 1
        stop = pen + font[glyph]
        row = font[glyph + 1] - y
        last = row + font[glyph + 2]
        source = glyph + 3
        if row < 0:
            source -= row * (stop - pen + 3 >> 2)
            row = 0
        if last > rows:
            last = rows
        while row < last:
            line = at + row * stride
            group = pen
            while group < stop:
                levels = font[source]
                source += 1
                column = group
                while levels:
                    if levels & 3 and uint(column) < uint(width):
                        pixels[line + column] = shades[levels & 3]
                    levels >>= 2
                    column += 1
                group += 4
            row += 1
        pen = stop


@micropython.viper
def _tile(
    canvas: object, strip: object, at: int, stride: int, x: int, y: int, width: int, rows: int
):
    """Draw part of the board, where `x` and `y` count from its top left corner.

    A tile's byte stands for two pixels, which one look-up and one aligned store deliver. As a
    plain loop this would take longer than sending the strip, hence the unrolling.
    """
    art = canvas.art
    size = int(art.tile_size)
    tiles = ptr8(art.tiles)
    pairs = ptr32(art.pairs)
    halves = ptr16(art.pairs)
    faces = ptr8(canvas.faces)
    outlines = ptr8(canvas.outlines)
    pixels = ptr16(strip)
    tiles_address = uint(tiles)
    strip_address = uint(pixels)
    while rows:
        row = y // size
        top = y - row * size
        band = size - top
        if band > rows:
            band = rows
        column = x // size
        left = x - column * size
        done = 0
        while done < width:
            span = size - left
            if span > width - done:
                span = width - done
            cell = 0  # a border cell, whose tile is the backdrop
            if uint(row) < uint(30) and uint(column) < uint(30):
                cell = (row << 5) + column + 33
            line = 0
            while line < band:
                source = (faces[cell] * size + top + line) * size + left
                target = at + line * stride + done
                wanted = span
                line += 1
                while wanted:
                    if (source | target) & 1 or wanted == 1:
                        pixels[target] = halves[tiles[source >> 1] << 1 | source & 1]
                        step = 1
                    else:
                        codes = ptr8(tiles_address + (source >> 1))
                        words = ptr32(strip_address + (target << 1))
                        words[0] = pairs[codes[0]]
                        step = 2
                        if wanted >= 8:
                            words[1] = pairs[codes[1]]
                            words[2] = pairs[codes[2]]
                            words[3] = pairs[codes[3]]
                            step = 8
                            if wanted >= 24:
                                words[4] = pairs[codes[4]]
                                words[5] = pairs[codes[5]]
                                words[6] = pairs[codes[6]]
                                words[7] = pairs[codes[7]]
                                words[8] = pairs[codes[8]]
                                words[9] = pairs[codes[9]]
                                words[10] = pairs[codes[10]]
                                words[11] = pairs[codes[11]]
                                step = 24
                    source += step
                    target += step
                    wanted -= step
            if outlines[cell]:
                colour = ptr16(art.colours)[outlines[cell] << 2]
                _outline(strip, at + done, stride, left, top, span, band, size, colour)
            done += span
            column += 1
            left = 0
        at += band * stride
        y += band
        rows -= band


@micropython.viper
def _outline(
    strip: object,
    at: int,
    stride: int,
    x: int,
    y: int,
    width: int,
    rows: int,
    size: int,
    colour: int,
):
    """Draw a frame just inside a cell."""
    pixels = ptr16(strip)
    thickness = 3 if size > 16 else 2
    inside = uint(size - 2 * thickness)
    while rows:
        rows -= 1
        whole_row = uint(y + rows - thickness) >= inside
        column = 0
        while column < width:
            if whole_row or uint(x + column - thickness) >= inside:
                pixels[at + rows * stride + column] = colour
            column += 1
