"""The viper kernels that put a rectangle or a text into a strip of RGB565 pixels.

In each, `at` is the index of the first pixel to write and `stride` is the strip's width. `x` and
`y` say where that pixel lies inside the item, and `width` and `rows` how much of it is wanted.
Colours are stored with their bytes already in the panel's order.

Two habits here are for speed. Viper keeps only a function's first two variables in registers, so
the busiest come first, and the strip's own name is reused for the place being written. And a
comparison costs three times a subtraction, so the busiest loops test `a - b` for `a != b`.
"""

from minesweeper.core.viper import micropython, ptr8, ptr16, ptr32, uint


@micropython.viper
def fill(words: ptr32, colour: int, at: int, stride: int, width: int, rows: int):
    """Fill a rectangle in columns: 16 or 2 pixels wide where they are aligned, or else 1."""
    address = uint(ptr32(words))
    colour |= colour << 16
    pitch = stride << 1
    while width > 0:
        target = address + (at << 1)
        step = 1 if (at | stride) & 1 or width == 1 else 2 if width < 16 else 16
        left = rows
        while left:
            if step & 1:
                ptr16(target)[0] = colour & 0xFFFF
            else:
                words = ptr32(target)
                words[0] = colour
                if step & 16:
                    words[1] = colour
                    words[2] = colour
                    words[3] = colour
                    words[4] = colour
                    words[5] = colour
                    words[6] = colour
                    words[7] = colour
            target += pitch
            left -= 1
        at += step
        width -= step


@micropython.viper
def write(
    four: ptr16,
    shades: ptr16,
    letters: ptr8,
    font: ptr8,
    at: int,
    stride: int,
    x: int,
    y: int,
    width: int,
    rows: int,
):
    """Draw a zero-terminated text. See art.py for how a glyph is stored."""
    address = uint(ptr16(four))
    shades = ptr16(shades)
    letters = ptr8(letters)
    text = 0
    pitch = stride << 1
    pen = 0 - x
    while letters[text]:
        glyph = letters[text] - 32 << 1
        glyph = font[glyph] | font[glyph + 1] << 8
        text += 1
        x = pen
        pen += font[glyph]
        height = font[glyph + 2]
        top = font[glyph + 1] - y
        count = height if top + height < rows else rows - top
        glyph += 3
        if top < 0:
            glyph -= top
            count += top
            top = 0
        # A glyph is stored in columns four pixels wide, a byte for each row.
        while count > 0 and x < pen and x < width:
            first = at + top * stride + x
            source = glyph
            end = glyph + count
            if 0 <= x <= width - 4:
                target = address + (first << 1)
                while source - end:
                    levels = font[source]
                    if levels:
                        four = ptr16(target)
                        four[0] = shades[levels & 3]
                        four[1] = shades[levels >> 2 & 3]
                        four[2] = shades[levels >> 4 & 3]
                        four[3] = shades[levels >> 6]
                    target += pitch
                    source += 1
            elif x > -4:
                while source - end:
                    levels = font[source]
                    column = 4 if levels else 0
                    while column:
                        column -= 1
                        if uint(x + column) < uint(width):
                            shade = shades[levels >> 2 * column & 3]
                            ptr16(address + (first + column << 1))[0] = shade
                    first += stride
                    source += 1
            glyph += height
            x += 4
