"""Click to paint on expert, in headless Chromium: `python -m minesweeper_tools.bench.browser`.

Real clicks play whole games to a win, and to a loss. Each is timed from the mouse event's own
timestamp until the page's handlers have run, its layout is done and the canvas has its pixels.
The wait for the display's next refresh, which no page controls, is left out.
"""

import shutil
import statistics
import sys
import threading

from playwright.sync_api import Page, sync_playwright

from minesweeper.core.cells import CLOSED, cell_at
from minesweeper.core.game import DIG, WON, Game
from minesweeper.core.levels import LEVELS
from minesweeper.core.pcg32 import Pcg32
from minesweeper_host.errors import UserError
from minesweeper_web.server import SiteServer
from minesweeper_web.site import site_files

LIMIT_MS = 16
_WIDTH, _HEIGHT, _MINES = LEVELS[2]
_GAMES = 6
_CLICKS_BEFORE_A_LOSS = 60

# Copying from the canvas makes the browser carry out the drawing that it had only noted down.
_STOPWATCH = """
window.times = [];
const probe = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
function finishPainting() {
  probe.drawImage(document.getElementById("board"), 0, 0);
  probe.getImageData(0, 0, 1, 1);
  document.body.getBoundingClientRect();
}
finishPainting();
addEventListener("pointerup", (event) => {
  finishPainting();
  times.push(performance.now() - event.timeStamp);
});
"""


def find_chromium() -> str | None:
    """The headless shell comes first, since it opens a tab with less than half the work."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser")
    return next(filter(None, map(shutil.which, names)), None)


def _plan(seed: str, wins: bool) -> list[tuple[int, int]]:
    game = Game(Pcg32(seed.encode()))
    game.new(_WIDTH, _HEIGHT, _MINES)
    cells = [(x, y) for y in range(_HEIGHT) for x in range(_WIDTH)]
    clicks = []
    for x, y in [(_WIDTH // 2, _HEIGHT // 2), *cells]:
        if game.faces[cell_at(x, y)] == CLOSED and not game.is_mine(cell_at(x, y)):
            game.play(DIG, x, y)
            clicks.append((x, y))
    assert game.state == WON
    mine = next(cell for cell in cells if game.is_mine(cell_at(*cell)))
    return clicks if wins else [*clicks[:_CLICKS_BEFORE_A_LOSS], mine]


def _play(page: Page, url: str, seed: str, wins: bool) -> list[float]:
    page.goto(f"{url}#size={_WIDTH}x{_HEIGHT}&mines={_MINES}&seed={seed}")
    page.get_by_text("Expert", exact=True).first.wait_for()
    page.evaluate(_STOPWATCH)
    page.wait_for_timeout(1500)  # a player looks first, while the browser finishes loading
    box = page.locator("#board").bounding_box()
    assert box is not None
    size = box["width"] / _WIDTH
    for x, y in _plan(seed, wins):
        page.mouse.click(box["x"] + (x + 0.5) * size, box["y"] + (y + 0.5) * size, delay=20)
        page.wait_for_timeout(60)  # twelve clicks a second, which is a very fast player
    page.wait_for_selector(f"[data-state={'won' if wins else 'lost'}]")
    times: list[float] = page.evaluate("times")
    return times


def measure() -> dict[str, list[float]]:
    """Milliseconds for each click, by its kind."""
    chromium = find_chromium()
    if chromium is None:
        raise UserError("this benchmark needs chromium on PATH")
    kinds: dict[str, list[float]] = {"first dig": [], "mid-game": [], "win": [], "loss": []}
    with SiteServer(site_files(), 0) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=chromium)
        for number in range(_GAMES):
            page = browser.new_page(viewport={"width": 1280, "height": 800}, device_scale_factor=2)
            wins = number % 2 == 0
            first, *middle, last = _play(page, server.url, str(number), wins)
            kinds["first dig"].append(first)
            kinds["mid-game"] += middle
            kinds["win" if wins else "loss"].append(last)
            page.close()
        server.shutdown()
    return kinds


def main() -> int:
    try:
        kinds = measure()
    except UserError as error:
        print(error, file=sys.stderr)
        return 1
    every = [time for times in kinds.values() for time in times]
    print(f"{'click':<10}{'count':>6}{'median':>9}{'worst':>9}")
    for kind, times in (*kinds.items(), ("all", every)):
        print(f"{kind:<10}{len(times):>6}{statistics.median(times):>6.1f} ms{max(times):>6.1f} ms")
    slow = statistics.quantiles(every, n=100)[-1]
    print(f"99% of clicks are painted within {slow:.1f} ms; the limit is {LIMIT_MS} ms")
    return 0 if slow <= LIMIT_MS else 1


if __name__ == "__main__":
    sys.exit(main())
