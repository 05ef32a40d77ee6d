import os
import shutil
import threading

import pytest
from playwright.sync_api import sync_playwright

from minesweeper_web import runtime, site
from minesweeper_web.server import SiteServer
from web.tab import Tab

# The first opens a tab with less than half the work.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")


def missing(reason):
    pytest.fail(reason) if os.environ.get("CI") == "true" else pytest.skip(reason)


@pytest.fixture(scope="session")
def site_files():
    if not (runtime.cached_archive().exists() or shutil.which("npm")):
        missing("npm is not installed, and the browser's MicroPython comes from it")
    return site.site_files()


@pytest.fixture(scope="module")
def url(site_files):
    with SiteServer(site_files, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.url
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    chromium = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    if not chromium:
        missing("chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield browser
        browser.close()


@pytest.fixture
def new_tab(browser, url):
    """Tabs of one test share their storage, so the first one's settings count."""
    contexts, problems = [], []
    ours = (url, f"blob:{url}")

    def new_tab(stored=None, also_stored=(), **settings):
        if not contexts:
            saves = [{"name": "minesweeper.game", "value": stored}] if stored else []
            saves += [{"name": key, "value": text} for key, text in dict(also_stored).items()]
            state = {"origins": [{"origin": url.rstrip("/"), "localStorage": saves}]}
            settings = {"viewport": {"width": 900, "height": 640}, **settings}
            contexts.append(browser.new_context(storage_state=state, **settings))
        page = contexts[0].new_page()
        page.on("console", lambda line: line.type == "error" and problems.append(line.text))
        page.on("pageerror", problems.append)
        page.on("request", lambda sent: sent.url.startswith(ours) or problems.append(sent.url))
        return Tab(page, url)

    yield new_tab
    contexts[0].close()
    assert problems == []
