import errno
from array import array

import pytest

from minesweeper_sim.fakes.clock import Clock
from minesweeper_sim.fakes.flash import FileSystem, Flash
from minesweeper_sim.fakes.folder_flash import FolderFlash


def mounted(flash):
    return FileSystem(flash, Clock())


def write(system, path, data):
    with system.open(path, "wb") as file:
        file.write(data)


def test_data_is_committed_at_close_after_a_stall():
    flash, clock = Flash(stall_ms=400), Clock()
    file = FileSystem(flash, clock).open("new", "w")
    file.write("text")
    assert flash.files == {"/new": b""}
    before = clock.now_us
    file.close()
    assert (flash.files, clock.now_us - before) == ({"/new": b"text"}, 400_000)


def test_reading():
    flash = Flash()
    flash.put("/a/b", b"one\ntwo\n")
    system = mounted(flash)
    assert list(system.open("a/b")) == ["one\n", "two\n"]
    file, words = system.open("./a/b", "rb"), array("H", [0, 0, 0])
    file.seek(4)
    assert (file.readinto(words), words.tobytes(), file.read()) == (4, b"two\n\0\0", b"")
    assert (system.listdir(), system.listdir("a"), system.stat("a/b")[6]) == (["a"], ["b"], 8)


@pytest.mark.parametrize(
    ("action", "number"),
    [
        (lambda system: system.open("none"), errno.ENOENT),
        (lambda system: system.open("none/b", "w"), errno.ENOENT),
        (lambda system: system.open("a"), errno.EISDIR),
        (lambda system: system.open("a/b").write("x"), errno.EBADF),
        (lambda system: system.mkdir("a"), errno.EEXIST),
        (lambda system: system.remove("a"), 39),
        (lambda system: system.rename("none", "c"), errno.ENOENT),
    ],
)
def test_errors(action, number):
    flash = Flash()
    flash.put("/a/b", b"")
    with pytest.raises(OSError) as caught:
        action(mounted(flash))
    assert caught.value.args[0] == number


def test_a_full_flash_keeps_the_old_contents():
    flash = Flash(capacity=10)
    system = mounted(flash)
    write(system, "save", b"123456")
    with pytest.raises(OSError) as caught:
        write(system, "save", b"abcde")
    assert (caught.value.errno, flash.files["/save"]) == (28, b"123456")
    write(system, "save", b"abcd")
    assert flash.files["/save"] == b"abcd"


def test_a_folder_keeps_the_saves_and_nothing_else(tmp_path):
    folder = tmp_path / "not" / "yet"
    flash = FolderFlash(folder)
    system = mounted(flash)
    system.mkdir("saves")
    for name in ("board.txt", "saves/game", "saves/new", "saves/gone"):
        write(system, name, name.encode())
    system.rename("saves/new", "saves/game")
    system.remove("saves/gone")
    assert [file.name for file in folder.glob("[!.]*")] == ["game"]
    flash.close()
    assert FolderFlash(folder).files == {"/saves/game": b"saves/new"}


def test_a_folder_that_cannot_be_written_fails_like_a_flash(tmp_path):
    (tmp_path / "file").touch()
    flash = FolderFlash(tmp_path / "file" / "saves")
    system = mounted(flash)
    system.mkdir("saves")
    with pytest.raises(OSError):
        write(system, "saves/game", b"1")
    assert flash.files == {}
