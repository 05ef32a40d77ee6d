"""A browser tab with the game in it, and a finger to touch it with."""

import io
import json

from PIL import Image
from playwright.sync_api import expect

from minesweeper.core.cells import cell_at
from minesweeper.core.game import Game
from minesweeper.core.pcg32 import Pcg32
from minesweeper.store import restore
from support import small_board
from support.small_board import rows_of

PHONE = {
    "viewport": {"width": 390, "height": 780},
    "device_scale_factor": 2.625,
    "has_touch": True,
    "is_mobile": True,
}
NARROW_PHONE = {**PHONE, "viewport": {"width": 360, "height": 640}}
PHONE_ON_ITS_SIDE = {**PHONE, "viewport": {"width": 640, "height": 360}}
EXPERT = "#size=30x16&mines=99&seed=1"
expect.set_options(timeout=30_000)


class Tab:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.size = (small_board.WIDTH, small_board.HEIGHT)

    def open(self, link=""):
        self.page.goto(self.url + link)
        self._wait_until_loaded()
        return self

    def reload(self):
        self.page.reload()
        self._wait_until_loaded()

    def _wait_until_loaded(self):
        """This looks at every frame, where a wait for a selector slows to twice a second."""
        self.page.wait_for_function("() => document.body.dataset.state !== 'loading'")

    def point(self, x, y):
        box = self.page.locator("#board").bounding_box()
        side = box["width"] / self.size[0]
        return box["x"] + (x + 0.5) * side, box["y"] + (y + 0.5) * side

    def click(self, x, y, button="left"):
        self.page.mouse.click(*self.point(x, y), button=button)

    def press(self, name):
        """Of two dialogs that have such a button, the later is on top."""
        self.page.bring_to_front()  # a tab that is behind draws one frame a second
        self.page.get_by_role("button", name=name, exact=True).last.click()

    def open_menu(self, page):
        self.press("Menu")
        self.page.locator("#pages").get_by_text(page).click()

    def history(self):
        """The text of each row of the history."""
        self.open_menu("History")
        rows = self.page.locator("#games button").all_inner_texts()
        self.press("Close")
        return [" ".join(row.split()) for row in rows]

    def saved_moves(self):
        with self.page.expect_download() as download:
            self.press("Save moves")
        return download.value.path().read_text()

    def shows(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)

    def stored(self, key="minesweeper.game"):
        """What is in storage once the page has finished with the last move."""
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        return self.page.evaluate("key => localStorage.getItem(key)", key)

    def game(self):
        game = Game(Pcg32())
        saved = restore.Saved(bytes.fromhex(json.loads(self.stored())["data"]))
        restore.unpack(game, saved.position)
        return game

    def mines(self):
        game = self.game()
        places = [(x, y) for y in range(game.height) for x in range(game.width)]
        return [place for place in places if game.is_mine(cell_at(*place))]

    def rows(self):
        return rows_of(self.game())

    def colours(self, x, y):
        """The colours that cover much of a cell on the screen."""
        across, down = self.point(x, y)
        side = self.point(x + 1, y)[0] - across
        clip = {"x": across - side / 2, "y": down - side / 2, "width": side, "height": side}
        picture = Image.open(io.BytesIO(self.page.screenshot(clip=clip))).convert("RGB")
        common = picture.width * picture.height / 50
        return {bytes(rgb).hex() for count, rgb in picture.getcolors(1 << 16) if count > common}

    def box(self, selector):
        return self.page.locator(selector).bounding_box()

    def middle(self, selector):
        box = self.box(selector)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def has_in_sight(self, x, y):
        return self.page.evaluate(
            "point => document.elementFromPoint(...point) === board", self.point(x, y)
        )


class Finger:
    """Real touch events that carry made-up times, so a slow computer changes no result."""

    def __init__(self, tab):
        self._tab = tab
        self._device = tab.page.context.new_cdp_session(tab.page)
        self._seconds = tab.page.evaluate("Date.now() / 1000")

    def stop_timers(self):
        """From here a hold is known only by the times of its events, when it ends."""
        self._tab.page.evaluate(
            "() => { const set = setTimeout; window.setTimeout = (run, ms) => ms ? 0 : set(run) }"
        )
        return self

    def down(self, point, after_ms=60_000):
        self._send("Start", after_ms, point)

    def move(self, point, after_ms=20):
        self._send("Move", after_ms, point)

    def up(self, after_ms=60):
        self._send("End", after_ms)

    def stroke(self, x, y, ms=60, after_ms=60_000, slide=0):
        across, down = self._tab.point(x, y)
        self.down((across, down), after_ms)
        if slide:
            self.move((across + slide, down), 0)
        self.up(ms)

    def _send(self, kind, after_ms, *points):
        self._seconds += after_ms / 1000
        places = [{"x": x, "y": y} for x, y in points]
        event = {"type": f"touch{kind}", "touchPoints": places, "timestamp": self._seconds}
        self._device.send("Input.dispatchTouchEvent", event)


class Mouse(Finger):
    """The left button, with made-up times. It is released where it was pressed."""

    def _send(self, kind, after_ms, *points):
        self._seconds += after_ms / 1000
        if points:
            self._place = dict(zip("xy", points[0], strict=True))
        name = {"Start": "mousePressed", "End": "mouseReleased"}[kind]
        event = {"type": name, "button": "left", "clickCount": 1, "timestamp": self._seconds}
        self._device.send("Input.dispatchMouseEvent", event | self._place)
