"""What every screen must keep to, at any size."""

import itertools

from minesweeper.gfx.art import PLACEHOLDER
from minesweeper.gfx.canvas import TEXT
from minesweeper.gfx.scene import scene

SMALLEST_BUTTON = 40


def _overlap(a, b):
    return all(a[n] < b[n] + b[n + 2] and b[n] < a[n] + a[n + 2] for n in (0, 1))


def _holds(outer, inner):
    return all(0 <= inner[n] - outer[n] <= outer[n + 2] - inner[n + 2] for n in (0, 1))


def layout_faults(player, odd_characters=False):
    canvas = player.canvas
    screen = (0, 0, canvas.width, canvas.height)
    buttons = [
        (button.area.x, button.area.y, button.area.width, button.area.height, button.name)
        for button in player.shell.screen.buttons
    ]
    texts = []
    for item in scene(canvas):
        if not _holds(screen, (item.x, item.y, item.width, item.height)):
            yield f"{item.text or 'a box'} leaves the screen"
        if item.kind == TEXT and item.text:
            width = canvas.art.measure(item.text, 0, len(item.text))
            if width > item.width:
                yield f"{item.text} is clipped"
            if PLACEHOLDER in item.text and not odd_characters:
                yield f"{item.text} has a character that the font lacks"
            texts.append((item.x + item.indent, item.y, width, item.height, item.text))
    for button in buttons:
        if min(button[2:4]) < SMALLEST_BUTTON or not _holds(screen, button):
            yield f"the button {button} is too small, or off the screen"
    for a, b in itertools.chain(*(itertools.combinations(kind, 2) for kind in (buttons, texts))):
        if _overlap(a, b):
            yield f"{a[4]} overlaps {b[4]}"
    for text, button in itertools.product(texts, buttons):
        if _overlap(text, button) and not _holds(button, text):
            yield f"{text[4]} lies across the edge of {button[4]}"
