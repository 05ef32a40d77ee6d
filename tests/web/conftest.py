import os
import shutil
import threading

import pytest

from minesweeper_web import runtime, site
from minesweeper_web.server import SiteServer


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
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        missing("chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield browser
        browser.close()
