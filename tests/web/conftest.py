import contextlib
import os
import shutil
import threading

import pytest
from playwright.sync_api import sync_playwright

from minesweeper_tools.bench.browser import find_chromium
from minesweeper_web import runtime, site
from minesweeper_web.server import SiteServer
from web.tab import DESKTOP, PHONE, Profile


def missing(reason):
    pytest.fail(reason) if os.environ.get("CI") == "true" else pytest.skip(reason)


@pytest.fixture(scope="session")
def site_files():
    if not (runtime.cached_archive().exists() or shutil.which("npm")):
        missing("npm is not installed, and the browser's MicroPython comes from it")
    return site.site_files()


@pytest.fixture(scope="session")
def url(site_files):
    with SiteServer(site_files, 0) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server.url
        server.shutdown()


@pytest.fixture(scope="session")
def browser():
    chromium = find_chromium()
    if not chromium:
        missing("chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield browser
        browser.close()


@pytest.fixture
def new_profile(browser, url):
    """For a test that needs pages loaded afresh. Loading one is most of what a test costs."""
    with contextlib.ExitStack() as stack:
        yield lambda *values, **named: stack.enter_context(Profile(browser, url, *values, **named))


@pytest.fixture(scope="session")
def loaded(browser, url):
    """Lends a tab that stays loaded from one test to the next."""
    tabs = {}
    with contextlib.ExitStack() as stack:

        def lend(screen):
            if id(screen) not in tabs:
                profile = stack.enter_context(Profile(browser, url, screen=screen))
                tabs[id(screen)] = profile, profile.new_tab().open()
            profile, tab = tabs[id(screen)]
            yield tab.start_over(screen)
            profile.check()

        yield lend


@pytest.fixture
def desktop(loaded):
    yield from loaded(DESKTOP)


@pytest.fixture
def phone(loaded):
    yield from loaded(PHONE)
