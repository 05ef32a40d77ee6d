import signal
import subprocess
import sys
import urllib.error
import urllib.parse
import urllib.request
from pathlib import Path

import pytest

import minesweeper.core.kernels
from minesweeper_host.errors import UserError
from minesweeper_tools.cli import main
from minesweeper_web import folder, runtime, site


@pytest.fixture
def empty_cache(monkeypatch, tmp_path):
    path = tmp_path / "cache" / runtime.cached_archive().name
    monkeypatch.setattr(runtime, "cached_archive", lambda: path)
    return path


def use_npm(monkeypatch, folder, script):
    if sys.platform == "win32":
        pytest.skip("the stand-in for npm is a shell script")
    npm = folder / "npm"
    npm.write_text(f"#!/bin/sh\n{script}\n")
    npm.chmod(0o755)
    monkeypatch.setenv("PATH", str(folder), prepend=":")


def test_the_bundle_is_the_core_without_viper_or_hardware():
    sources = site.python_sources()
    kernels = Path(minesweeper.core.kernels.__file__).read_text()
    assert "@micropython.viper\n" in kernels
    assert sources["minesweeper/core/kernels.py"] == kernels.replace("@micropython.viper\n", "\n")
    assert not [name for name in sources if "/hw/" in name or "cpython" in name]
    assert not [name for name, text in sources.items() if "minesweeper_sim" in text]


def contents(place):
    return {path.name: path.read_bytes() for path in place.iterdir()}


def test_out_updates_its_own_files_and_never_one_that_was_edited(monkeypatch, tmp_path, capsys):
    files = {site.BUNDLE: b"{}", "main.js": b"one\n", "style.css": b"red\n"}
    monkeypatch.setattr(site, "site_files", lambda: files)
    place = tmp_path / "new" / "site"
    command = ["play", "--web", "--out", str(place)]
    assert main(command) == 0
    mine = {"CNAME": b"mine", "style.css": b"green"}
    for name, content in {**mine, "main.js": b"one\r\n"}.items():
        (place / name).write_bytes(content)
    files["main.js"] = b"two\n"
    for _ in range(2):
        assert main(command) == 0
        assert "Kept your edited style.css." in capsys.readouterr().out
        assert contents(place).items() >= (files | mine).items()

    before = contents(place)
    (place / "added.js").write_bytes(b"mine too")
    files.update({"main.js": b"three", "style.css": b"blue", "added.js": b"new"})
    assert main(command) == 1
    assert "added.js, style.css. Nothing was written" in capsys.readouterr().err
    assert contents(place) == before | {"added.js": b"mine too"}


def test_out_knows_the_files_of_a_release_that_left_no_digests(site_files, monkeypatch, tmp_path):
    (tmp_path / site.BUNDLE).write_bytes(b"{}")
    (tmp_path / "micropython.js").write_bytes(site_files["micropython.js"])  # as 6e399b2 wrote it
    files = {site.BUNDLE: b"{}", "micropython.js": b"newer", "index.html": b"page"}
    monkeypatch.setattr(site, "site_files", lambda: files)
    (tmp_path / "index.html").write_bytes(b"edited")
    with pytest.raises(UserError, match=r"change them: index\.html\."):
        folder.build(tmp_path)
    (tmp_path / "index.html").unlink()
    assert folder.build(tmp_path) == []
    assert contents(tmp_path).items() >= files.items()


def test_out_takes_a_fresh_clone(site_files, tmp_path):
    (tmp_path / ".git").mkdir()
    (tmp_path / ".git" / "HEAD").write_text("mine")
    assert main(["play", "--web", "--out", str(tmp_path)]) == 0
    assert {path.name for path in tmp_path.iterdir()} == {".git", folder.DIGESTS, *site_files}
    assert (tmp_path / ".git" / "HEAD").read_text() == "mine"


def test_out_refuses_a_folder_of_other_files_and_a_file(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(UserError, match="holds other files"):
        folder.build(tmp_path)
    with pytest.raises(UserError, match="cannot write the site"):
        folder.build(tmp_path / "index.html")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_the_server_has_only_the_site(url):
    assert url.startswith("http://127.0.0.1:")
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(url + "micropython.wasm") as response:
        assert response.headers["Content-Type"] == "application/wasm"
    with pytest.raises(urllib.error.HTTPError, match="404"):
        opener.open(url + "../server.py")


def test_without_npm_the_message_says_what_to_install(empty_cache, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(UserError, match=r"Install Node\.js"):
        runtime.runtime_files()


@pytest.mark.parametrize(
    ("script", "message"),
    [("echo no network >&2; exit 1", "no network"), ("echo other > {name}", "wrong checksum")],
)
def test_a_failed_fetch_is_explained_and_not_kept(
    empty_cache, monkeypatch, tmp_path, script, message
):
    use_npm(monkeypatch, tmp_path, script.format(name=empty_cache.name))
    with pytest.raises(UserError, match=message):
        runtime.runtime_files()
    assert list(empty_cache.parent.iterdir()) == []


def test_a_damaged_cache_is_fetched_again(site_files, monkeypatch, tmp_path):
    genuine = runtime.cached_archive()
    use_npm(monkeypatch, tmp_path, f"cp '{genuine}' .")
    damaged = tmp_path / genuine.name
    damaged.write_bytes(genuine.read_bytes()[:-1])
    monkeypatch.setattr(runtime, "cached_archive", lambda: damaged)
    assert runtime.runtime_files()["micropython.wasm"] == site_files["micropython.wasm"]
    assert damaged.read_bytes() == genuine.read_bytes()


def test_play_web_serves_a_link_to_the_chosen_game_until_interrupted(site_files):
    if sys.platform == "win32":
        pytest.skip("sends SIGINT")
    command = [sys.executable, "-m", "minesweeper_tools", "play", "--web", "--port"]
    flags = ["--level", "expert", "--seed", "a&b", "--no-guess"]
    with subprocess.Popen(
        [*command, "0", *flags],
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            link = urllib.parse.urlsplit(process.stdout.readline().split()[-1])
            assert link.fragment == "size=30x16&mines=99&seed=a%26b&no-guess"
            second = subprocess.run([*command, str(link.port)], capture_output=True, text=True)
            assert (second.returncode, "Try --port 0" in second.stderr) == (1, True)
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == 0
        finally:
            process.kill()
