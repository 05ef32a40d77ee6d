"""A server on loopback that stands in for micropython.org, and a home with nothing in it."""

import hashlib
from contextlib import contextmanager
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

from minesweeper_tools.image import releases


class Mirror(HTTPServer):
    def __init__(self, monkeypatch):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files, self.requests = {}, []
        self._monkeypatch = monkeypatch

    def publish(self, chip, data, has_radio=False):
        """As the release for that board, whose pinned SHA-256, if it has one, is then this."""
        release = releases.RELEASES[chip, has_radio]
        release = replace(release, sha256=release.sha256 and hashlib.sha256(data).hexdigest())
        self._monkeypatch.setitem(releases.RELEASES, (chip, has_radio), release)
        self.files[release.name] = data
        return release


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path[1:])
        data = self.server.files.get(self.path[1:])
        self.send_response(404 if data is None else 200)
        self.end_headers()
        self.wfile.write(data or b"")

    def log_message(self, *_):
        pass


@contextmanager
def serving(monkeypatch, home):
    with Mirror(monkeypatch) as mirror:
        monkeypatch.setenv("MICROPYTHON_MIRROR", f"http://127.0.0.1:{mirror.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(releases.Path, "home", lambda: home)
        Thread(target=mirror.serve_forever, args=(0.01,)).start()
        try:
            yield mirror
        finally:
            mirror.shutdown()
