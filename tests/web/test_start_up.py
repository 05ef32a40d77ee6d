"""The site on servers that know little, and what it says when it cannot start."""

import json
import re
import threading

import pytest

from minesweeper_web import folder, server
from web.tab import CLOCK, Tab

# What busybox httpd knows of our files. nginx knows these, .json and .wasm.
BUSYBOX_TYPES = (".html", ".css", ".js", ".svg")


@pytest.fixture
def serve(browser, monkeypatch):
    """Open a tab on a server of these files, which calls any other type plain text."""
    servers = []
    with browser.new_context() as context:
        context.add_init_script(path=CLOCK)

        def serve(files, types=BUSYBOX_TYPES):
            monkeypatch.setattr(server, "_TYPES", {end: server._TYPES[end] for end in types})
            servers.append(server.SiteServer(files, 0))
            threading.Thread(target=servers[0].serve_forever, args=[0.02], daemon=True).start()
            return Tab(context.new_page(), servers[0].url)

        yield serve
    servers[0].shutdown()
    servers[0].server_close()


def test_a_server_need_not_know_mjs_wasm_or_json(serve, site_files):
    tab, complaints = serve(site_files), []
    tab.page.on("console", complaints.append)
    tab.open().shows("#title", "Beginner")
    assert complaints == []


def test_a_server_that_does_not_know_js_is_named(serve, site_files):
    tab = serve(site_files, types=(".html", ".css")).open()
    tab.shows("#message", "as text/plain. It must send .js files as text/javascript.")


@pytest.mark.parametrize("name", ["tiles.js", "micropython.wasm", "minesweeper.json"])
def test_a_missing_file_is_named(serve, site_files, name):
    files = {other: content for other, content in site_files.items() if other != name}
    serve(files).open().shows("#message", f"answered 404 for {name}")


@pytest.mark.parametrize("name", ["micropython.wasm", "minesweeper.json"])
def test_a_file_that_is_cut_short_is_named(serve, site_files, name):
    files = {**site_files, name: site_files[name][:5000]}
    serve(files).open().shows("#message", f"a damaged {name}")


def test_a_fault_in_the_python_is_quoted(serve, site_files):
    sources = json.loads(site_files["minesweeper.json"])
    del sources["minesweeper/play/words.py"]
    files = {**site_files, "minesweeper.json": json.dumps(sources).encode()}
    serve(files).open().shows("#message", re.compile("ImportError.*words"))


def test_a_browser_without_webassembly_is_told(serve, site_files):
    tab = serve(site_files)
    tab.page.add_init_script("delete window.WebAssembly")
    tab.open().shows("#message", "WebAssembly is switched off")


def test_a_page_opened_as_a_file_asks_for_a_server(browser, site_files, tmp_path):
    folder.build(tmp_path)
    with browser.new_page() as page:
        Tab(page, (tmp_path / "index.html").as_uri()).open().shows("#message", "served over HTTP")


def test_the_page_lists_every_module_for_start_js_to_check(site_files):
    listed = re.findall('modulepreload" href="(.*?)"', site_files["index.html"].decode())
    assert {*listed, "start.js"} == {name for name in site_files if name.endswith(".js")}
