"""Packs the font, tiles and themes into the files that gfx/art.py reads."""

import struct

from minesweeper.gfx import inks
from minesweeper.gfx.art import COLOUR_BYTES, ENLARGED, PAIR_BYTES, USUAL
from minesweeper.gfx.tiles import SIZES
from minesweeper_tools.art import themes
from minesweeper_tools.art.font import build_font
from minesweeper_tools.art.tiles import draw_tiles

_MOST_PAIRS = PAIR_BYTES // 4
_INK_NAMES = sorted(themes.inks(False), key=lambda name: getattr(inks, name))


def art_files() -> dict[str, bytes]:
    rows = {size: [row for tile in draw_tiles(size) for row in tile] for size in SIZES}
    shades = sorted({shade for size in SIZES for row in rows[size] for shade in row})
    number = {shade: 4 * len(_INK_NAMES) + index for index, shade in enumerate(shades)}
    files = {f"font{sizes[0]}.bin": build_font(*sizes[:4]) for sizes in (USUAL, ENLARGED)}
    for size in SIZES:
        pixels = [number[shade] for row in rows[size] for shade in row]
        pairs = list(zip(pixels[::2], pixels[1::2], strict=True))
        table = sorted(set(pairs))
        if len(table) > _MOST_PAIRS:
            raise ValueError(
                f"the {size} px tiles have {len(table)} pixel pairs, which is too many"
            )
        head = bytes(colour for pair in table for colour in pair).ljust(2 * _MOST_PAIRS, b"\0")
        codes = bytes(table.index(pair) for pair in pairs)
        lines = [codes[at : at + size // 2] for at in range(0, len(codes), size // 2)]
        distinct = sorted(set(lines))
        offsets = (2 * len(lines) + distinct.index(line) * size // 2 for line in lines)
        index = struct.pack(f"<{len(lines)}H", *offsets)
        files[f"tiles{size}.bin"] = head + index + b"".join(distinct)
    for theme in range(4):
        dark, colour_blind = bool(theme & 1), bool(theme & 2)
        ink_colours, named = themes.inks(dark), themes.tile_colours(dark, colour_blind)
        colours = [
            themes.blend(*ink_colours[name], thirds) for name in _INK_NAMES for thirds in range(4)
        ]
        tables = [
            b"".join(
                colours + [themes.blend(look[back], look[fore], n) for back, fore, n in shades]
            )
            for look in (named, themes.faded(named))
        ]
        if len(tables[0]) > COLOUR_BYTES:
            raise ValueError(f"a theme has {len(tables[0]) // 2} colours, which is too many")
        files[f"theme{theme}.bin"] = b"".join(table.ljust(COLOUR_BYTES, b"\0") for table in tables)
    return files
