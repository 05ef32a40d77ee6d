"""A browser tab with the game in it, and a finger to touch it with."""

import base64
import io
import json
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from minesweeper.core.cells import cell_at
from minesweeper.core.game import Game
from minesweeper.core.pcg32 import Pcg32
from minesweeper.store import restore
from support.small_board import rows_of

DESKTOP = {"viewport": {"width": 900, "height": 640}}
PHONE = {
    "viewport": {"width": 360, "height": 640},
    "device_scale_factor": 1.5,
    "has_touch": True,
    "is_mobile": True,
}
SMALLEST_PHONES = [(320, 568), (667, 340)]
EXPERT = "#size=30x16&mines=99&seed=1"
CLOCK = Path(__file__).with_name("clock.js")
SETTINGS = "minesweeper.settings"
expect.set_options(timeout=30_000)

_START_OVER = """async () => {
  const wipe = () => {
    const keys = Object.keys(localStorage).filter((key) => !key.includes(".game"));
    for (const key of keys) localStorage.removeItem(key);
    dispatchEvent(new StorageEvent("storage", { key: "minesweeper.settings" }));
  };
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
  wipe();
  await settled();
  await follow("#size=4x4&mines=1", true);
  wipe();
  document.getElementById("dismiss").click();
  document.activeElement.blur();
  passTime(60000);
}"""
_FOLLOW = """window.follow = async (link, givesUp) => {
  location.hash = link;
  await new Promise((done) => addEventListener("hashchange", done, { once: true }));
  const question = document.getElementById("confirm-dialog");
  if (givesUp && question.open) {
    question.close("yes");
    await new Promise((done) => question.addEventListener("close", done, { once: true }));
  }
  await settled();
}"""
# The middle of a cell on the screen, and its size. The canvas knows nothing of columns.
_PLACE = """([x, y, columns]) => {
  const { left, top, width } = board.getBoundingClientRect();
  const side = width / columns;
  return [left + (x + 0.5) * side, top + (y + 0.5) * side, side];
}"""
_THEME = """() => {
  const [{ style }] = document.styleSheets[0].cssRules;
  const now = getComputedStyle(document.documentElement);
  return Object.fromEntries([...style].map((name) => [name.slice(2), now.getPropertyValue(name)]));
}"""
_CHEQUERS = ("closed-2", "open-2")


class Profile:
    """One player's browser, whose tabs share its storage. Any console error fails the test."""

    def __init__(self, browser, url, stored=(), screen=DESKTOP, **settings):
        self._url, self._problems = url, []
        settings = {"reduced_motion": "reduce", **screen, **settings}
        self.context = browser.new_context(**settings)
        self.context.add_init_script(path=CLOCK)
        self.context.add_init_script(_FOLLOW)
        fill = f"Object.assign(localStorage, {json.dumps(dict(stored))})"
        self.context.add_init_script(f"if (location.host && !localStorage.length) {fill}")

    def new_tab(self):
        page, problems, ours = (
            self.context.new_page(),
            self._problems,
            (self._url, f"blob:{self._url}"),
        )
        page.on("console", lambda line: line.type == "error" and problems.append(line.text))
        page.on("pageerror", lambda error: problems.append(error.stack))
        page.on("request", lambda sent: sent.url.startswith(ours) or problems.append(sent.url))
        return Tab(page, self._url)

    def check(self):
        found, self._problems[:] = list(self._problems), []
        assert not found, found

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.context.close()
        self.check()


class Tab:
    """Its clock stands still, but for a second before each click: see clock.js."""

    def __init__(self, page, url):
        self.page, self.url = page, url
        self.columns = 8
        self._preferred = "light", "reduce"

    def open(self, link=""):
        """Load the page."""
        self.page.goto(self.url + link)
        return self._wait_until_loaded()

    def reload(self):
        self.page.reload()
        return self._wait_until_loaded()

    def _wait_until_loaded(self):
        """This looks at every frame, where a wait for a selector slows to twice a second."""
        self.page.wait_for_function("() => document.body.dataset.state !== 'loading'")
        return self._measure() if self.state != "failed" else self

    def follow(self, link, gives_up=True):
        """Follow a link in the page that is loaded."""
        self.page.evaluate("values => follow(...values)", [link, gives_up])
        return self._measure()

    def _measure(self):
        if saved := json.loads(self.stored() or "{}").get("data"):
            self.columns = int(saved[:2], 16)
        return self

    def start_over(self, screen):
        """As a new player finds it, but on a tiny board."""
        if self.page.viewport_size != screen["viewport"]:
            self.resize(**screen["viewport"])
        self.prefer()
        self.page.evaluate(_START_OVER)
        return self._measure()

    def prefer(self, theme="light", motion="reduce"):
        """Change the system's settings, which reach the page some time later."""
        if (theme, motion) != self._preferred:
            self._preferred = theme, motion
            self.page.emulate_media(color_scheme=theme, reduced_motion=motion)
            query = f"(prefers-color-scheme: {theme}) and (prefers-reduced-motion: {motion})"
            self.page.wait_for_function("query => matchMedia(query).matches", arg=query)
            self.page.evaluate("settled().then(settled)")

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.wait_for_function("width => innerWidth === width", arg=width)
        self.page.evaluate("settled().then(settled)")

    def settle(self):
        self.page.evaluate("settled()")

    def wait(self, ms):
        self.page.evaluate("ms => { passTime(ms); return settled() }", ms)

    @property
    def state(self):
        return self.page.evaluate("document.body.dataset.state")

    def point(self, x, y):
        return tuple(self.page.evaluate(_PLACE, [x, y, self.columns])[:2])

    def click(self, x, y, button="left", held_ms=0):
        self.page.evaluate("passTime(1000)")
        mouse = self.page.mouse
        if held_ms:
            mouse.move(*self.point(x, y))
            mouse.down(button=button)
            self.wait(held_ms)
            mouse.up(button=button)
        else:
            mouse.click(*self.point(x, y), button=button)
        self.settle()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def press(self, name):
        """Of two dialogs that have such a button, the later is on top."""
        self.page.evaluate("passTime(1000)")
        self.page.get_by_role("button", name=name, exact=True).last.click()
        self.settle()

    def choose(self, target):
        """Click what is no button, such as a label."""
        self.page.evaluate("passTime(1000)")
        target.click()
        self.settle()

    def win(self):
        """Dig every safe cell that is still closed, a second apart."""
        mines = self.mines()
        while self.state == "running":
            rows = enumerate(self.rows())
            closed = [(x, y) for y, row in rows for x, face in enumerate(row) if face == "."]
            self.click(*next(cell for cell in closed if cell not in mines))

    def text(self, selector):
        return self.page.evaluate("name => document.querySelector(name).textContent", selector)

    def buttons(self):
        """The words on those under the board."""
        return self.page.locator("nav button:visible").all_inner_texts()

    def open_menu(self, page):
        self.press("Menu")
        self.choose(self.page.locator("#pages").get_by_text(page))

    def flip(self, *options):
        self.open_menu("Options")
        for label in options:
            self.choose(self.page.locator("#options").get_by_label(label))
        self.keys("Escape")

    def history(self):
        """The text of each row of the history."""
        self.open_menu("History")
        rows = self.page.locator("#games button").all_inner_texts()
        self.keys("Escape")
        return [" ".join(row.split()) for row in rows]

    def table(self, selector):
        rows = self.page.locator(f"{selector} tr").all_inner_texts()
        return dict(row.split("\t") for row in rows)

    def saved_moves(self):
        with self.page.expect_download() as download:
            self.press("Save moves")
        return download.value.path().read_text()

    def shows(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)

    def stored(self, key=None):
        """What is stored once the page is done with the last move. By default, its game."""
        return self.page.evaluate(
            """async (key) => {
              await settled();
              return localStorage.getItem(key ?? sessionStorage.getItem("minesweeper.slot"));
            }""",
            key,
        )

    def store(self, values):
        """As another tab would."""
        self.page.evaluate(
            """values => Object.entries(values).forEach(([key, text]) => {
              localStorage.setItem(key, text);
              dispatchEvent(new StorageEvent("storage", { key }));
            })""",
            values,
        )

    def game(self):
        game = Game(Pcg32())
        restore.Saved(bytes.fromhex(json.loads(self.stored())["data"])).restore(game)
        return game

    def mines(self):
        game = self.game()
        places = [(x, y) for y in range(game.height) for x in range(game.width)]
        return [place for place in places if game.is_mine(cell_at(*place))]

    def rows(self):
        return rows_of(self.game())

    def canvas(self):
        address = self.page.evaluate("board.toDataURL()")
        return Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2]))).convert("RGB")

    def cell_picture(self, x, y, canvas=None):
        canvas = canvas or self.canvas()
        side = canvas.width // self.columns
        return canvas.crop((x * side, y * side, (x + 1) * side, (y + 1) * side))

    def colours(self, x, y, canvas=None):
        """The names, in theme.css, of the colours that cover much of a cell."""
        picture = self.cell_picture(x, y, canvas)
        common = picture.width * picture.height / 70
        found = [
            f"#{bytes(rgb).hex()}" for count, rgb in picture.getcolors(1 << 16) if count > common
        ]
        theme = self.page.evaluate(_THEME)
        return {
            name.removesuffix("-2") if name in _CHEQUERS else name
            for name in theme
            if theme[name] in found
        }

    def box(self, selector):
        return self.page.locator(selector).bounding_box()

    def middle(self, selector):
        box = self.box(selector)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def has_in_sight(self, x, y):
        return self.page.evaluate(
            "point => document.elementFromPoint(...point) === board", list(self.point(x, y))
        )


class Finger:
    """Real touch events. The page's clock moves on by the time that each says has gone by."""

    def __init__(self, tab, runs_timers=True):
        """Without `runs_timers`, the page is as busy as can be: only the events tell the time."""
        self._tab, self._runs_timers = tab, runs_timers
        self._device = tab.page.context.new_cdp_session(tab.page)
        self._seconds = tab.page.evaluate("Date.now() / 1000")

    def down(self, *points, after_ms=5000):
        self._send("Start", after_ms, *points)

    def move(self, *points, after_ms=20):
        self._send("Move", after_ms, *points)

    def up(self, after_ms=60):
        self._send("End", after_ms)

    def stroke(self, x, y, ms=60, after_ms=5000, slide=0):
        across, down = self._tab.point(x, y)
        self.down((across, down), after_ms=after_ms)
        if slide:
            self.move((across + slide, down), after_ms=0)
        self.up(ms)

    def _send(self, kind, after_ms, *points):
        self._seconds += after_ms / 1000
        self._tab.page.evaluate("values => passTime(...values)", [after_ms, self._runs_timers])
        places = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(points)]
        event = {"type": f"touch{kind}", "touchPoints": places, "timestamp": self._seconds}
        self._device.send("Input.dispatchTouchEvent", event)
        self._tab.settle()
