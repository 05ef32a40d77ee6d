"""Remembers what the firmware's painting kernels made of each scene. Not for MicroPython.

Under CPython they take half of a simulator's time, mostly on pictures that it has painted before.
A strip is reused only if the kernels' source and all that lies in the strip are the same.
"""

from collections import OrderedDict
from hashlib import sha1
from struct import Struct
from types import SimpleNamespace
from typing import Any

from minesweeper.gfx.canvas import GRID, ITEM_SIZE, MAP, TEXT
from minesweeper_sim.fakes.interpreter import PACKAGE

MODULE = "minesweeper.gfx.paint"
_MOST_STRIPS = 6000  # of about 5 KB
_UNPAINTED = b"\x1f\xf8"  # shows wherever no item covers a pixel
_ITEM = Struct(f"{ITEM_SIZE}H")

# The kernels are given these parts of the canvas alone, so reading another one raises.
_OF_THE_BOARD = ("faces", "outlines", "looks", "map_inks", "badges", "best_figure")
_READABLE = (*_OF_THE_BOARD, "art", "items_end", "letters", "scratch")

_strips: OrderedDict[bytes, bytes] = OrderedDict()


def remember(paint: Any) -> None:
    """A patch for the module that holds `compose`."""
    compose = paint.compose
    source = _digest([path.read_bytes() for path in sorted(PACKAGE.glob("gfx/*.py"))])
    art: list[object] = []
    art_digest = b""

    def compose_once(
        items: Any, canvas: Any, strip: Any, first: int, x: int, y: int, stride: int, rows: int
    ) -> None:
        nonlocal art, art_digest
        if art != list(vars(canvas.art).values()):  # comparing is much quicker than hashing
            art = [_frozen(value) for value in vars(canvas.art).values()]
            art_digest = _digest([source, *art])
        facts: list[object] = [art_digest, len(strip), first, x, y, stride, rows]
        for kind, left, top, width, height, ink, data, shift, shown, _, room in _ITEM.iter_unpack(
            items[: canvas.items_end]
        ):
            if shown and -height < top - y < rows and -width < left - x < stride:
                if kind == TEXT:
                    data = bytes(canvas.letters[data : data + room + 1]).partition(b"\0")[:2]
                elif kind in (GRID, MAP):
                    facts += [_frozen(getattr(canvas, name)) for name in _OF_THE_BOARD]
                facts.append((kind, left, top, width, height, ink, data, shift))
        key = _digest(facts)
        pixels = memoryview(strip)[2 * first : 2 * (first + stride * rows)]
        if key in _strips:
            pixels[:] = _strips[key]
            _strips.move_to_end(key)
            return
        pixels[:] = _UNPAINTED * (stride * rows)
        scene = SimpleNamespace(**{name: getattr(canvas, name) for name in _READABLE})
        compose(items, scene, strip, first, x, y, stride, rows)
        _strips[key] = bytes(pixels)
        if len(_strips) > _MOST_STRIPS:
            _strips.popitem(last=False)

    paint.compose = compose_once


def _frozen(value: object) -> object:
    return bytes(value) if isinstance(value, (bytearray, memoryview)) else value


def _digest(values: list[object]) -> bytes:
    digest = sha1(repr([len(each) if type(each) is bytes else each for each in values]).encode())
    for each in values:
        if type(each) is bytes:
            digest.update(each)
    return digest.digest()
