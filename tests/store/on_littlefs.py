"""For MicroPython: saves on real littlefs. Arguments: the check, the board, a count of rounds."""

import os
import sys

import vfs

from minesweeper.core.game import MARK, RUNNING
from minesweeper.store.history import LATEST
from support.saves import Device, read

BLOCK = 4096
ERASED = b"\xff" * BLOCK
GEOMETRY = {"pico": (352, 256), "esp32": (512, 32)}  # blocks, and bytes programmed at a time


class Flash:
    """NOR flash that lists what it is asked to do. An erase is listed as a write of ERASED."""

    def __init__(self, count, blocks):
        self.count = count
        self.blocks = dict(blocks)
        self.writes = []

    def put(self, block, offset, data):
        old = self.blocks.get(block, ERASED)
        self.blocks[block] = old[:offset] + data + old[offset + len(data) :]

    def readblocks(self, block, buffer, offset=0):
        buffer[:] = memoryview(self.blocks.get(block, ERASED))[offset : offset + len(buffer)]

    def writeblocks(self, block, buffer, offset=0):
        old = self.blocks.get(block, ERASED)[offset : offset + len(buffer)]
        assert old == ERASED[: len(buffer)], "programmed without an erase"
        self.writes.append((block, offset, bytes(buffer)))
        self.put(*self.writes[-1])

    def ioctl(self, request, block):
        if request == 6:
            self.writes.append((block, 0, ERASED))
            self.put(*self.writes[-1])
        return {4: self.count, 5: BLOCK}.get(request, 0)


def mount(flash):
    os.chdir("/")
    try:  # noqa: SIM105 (MicroPython has no contextlib)
        vfs.umount("/flash")
    except OSError:
        pass
    vfs.mount(vfs.VfsLfs2(flash, progsize=PROGRAM_SIZE), "/flash")
    os.chdir("/flash")


def formatted(count):
    flash = Flash(count, {})
    vfs.VfsLfs2.mkfs(flash, progsize=PROGRAM_SIZE)
    mount(flash)
    return flash


def cuts(before, writes):
    """The flash as each cut leaves it: before a write, or torn in one of three ways."""
    done = Flash(BLOCKS, before)
    for block, offset, data in writes:
        half = len(data) // 2
        # An erase may clear only the block's end; a program may leave every byte half set.
        worst = (half, data[half:]) if data is ERASED else (0, bytes(b | 0x55 for b in data))
        for start, part in ((0, b""), (0, data[:9]), (0, data[:half]), worst):
            torn = Flash(BLOCKS, done.blocks)
            torn.put(block, offset + start, part)
            yield torn
        done.put(block, offset, data)


def every_kind_of_save(device, turn):
    """Yields after each change, saying whether it replaced a game that the records had not seen."""
    storage = device.storage
    storage.set_calibration((1, 12, 5990, turn, 4360, -9, -1_050_000))
    yield False
    storage.settings.hold_ms = 400 + turn % 400
    yield False
    device.new()
    device.play(MARK, turn % 9, 0)
    yield False
    device.start(30, 16, 99)  # too large for an ESP32 to keep in the directory block
    yield False
    device.flag()
    storage.place.scroll_x = turn
    yield False
    device.start()
    yield True
    device.win()
    yield False
    device.start()
    yield False
    device.lose()
    yield False
    storage.records.reset()
    yield False
    storage.reset()
    yield False


def power_cuts(rounds):
    flash = formatted(BLOCKS)
    device = Device()
    tried = erases = 0
    new = device.state()
    for turn in range(rounds):
        for abandoned in every_kind_of_save(device, turn):
            old, new = new, device.state()
            assert old != new
            # An abandoned game is counted first, so a cut may leave it counted but on the screen.
            allowed = [old, new, dict(old, records=new["records"])] if abandoned else [old, new]
            before = dict(flash.blocks)
            flash.writes = []
            mount(flash)
            device.save()
            assert Device().state() == new
            erases += sum(data is ERASED and block in before for block, _, data in flash.writes)
            for torn in cuts(before, flash.writes):
                mount(torn)
                survivor = Device()
                assert survivor.state() in allowed and not survivor.notices, "neither old nor new"
                survivor.session.unsaved = True
                survivor.save()
                assert not survivor.notices
                tried += 1
    print(tried, "cuts,", erases, "erases of used blocks")


def kept_games(device):
    return {name: read("history/" + name) for name in device.storage.history().names()}


def history_cuts(rounds):
    """With the history full, so that each game added pushes one out."""
    flash = formatted(BLOCKS)
    device = Device()
    for _ in range(LATEST):
        device.start()
        device.lose()
        device.save()
    tried = 0
    for end in (device.win, device.lose, device.new) * rounds:
        mount(flash)
        device.start(30, 16, 99)
        device.save()
        old, before = kept_games(device), dict(flash.blocks)
        flash.writes = []
        end()
        device.save()
        new = kept_games(device)
        assert len(set(new) - set(old)) == 1 and len(new) <= LATEST + 3
        for torn in cuts(before, flash.writes):
            mount(torn)
            survivor = Device()
            survivor.save()  # which keeps a game that had ended, if the cut came first
            now = kept_games(survivor)
            assert now in (old, new, dict(old, **new)) and not survivor.notices, "games differ"
            assert now != old or survivor.session.phase == RUNNING, "the ended game is lost"
            tried += 1
    print(tried, "cuts")


def history_full(rounds):
    """Other files take the room, and then play goes on."""
    formatted(40)
    device = Device()
    for _ in range(rounds):
        device.start()
        device.lose()
        device.save()
    old = kept_games(device)
    fill_up("")
    device.start(30, 30, 150)
    for _ in range(20):  # or it would be small enough to live inside the directory's block
        device.flag()
    device.save()
    print(device.notices)
    for _ in range(3):
        device.start(30, 30, 150)
        device.win()
        device.save()
    now = kept_games(device)
    assert len(old) == rounds and all(now.get(name) == old[name] for name in old)


def fill_up(folder):
    count = 0
    for size in (4000, 100, 0):  # take every block, then the room left in the directory
        try:
            while True:
                count += 1
                with open(f"{folder}junk{count}", "wb") as file:
                    file.write(bytes(size))
        except OSError as error:
            assert error.errno in (28, 36)  # with no room for a name, littlefs calls it too long


def power_cuts_without_rename(rounds):
    """Shows that the checks can fail: the same saves, written in place."""
    from minesweeper.store import files

    class InPlace:
        listdir, mkdir = staticmethod(os.listdir), staticmethod(os.mkdir)
        stat, remove = staticmethod(os.stat), staticmethod(os.remove)
        rename = staticmethod(lambda old, new: None)

    files.os = InPlace
    files.open = lambda path, mode: open(path.replace(".new", ""), mode)  # noqa: SIM115
    for check in (power_cuts, history_cuts):
        try:
            check(rounds)
        except AssertionError as error:
            print(error)


def wear(rounds):
    """Print the erases for each save of an expert game, and the most that one block gets."""
    flash = formatted(BLOCKS)
    device = Device()
    device.fill_every_file()
    device.start(30, 16, 99)
    for _ in range(300):  # as many moves as a game that is well under way
        device.session.moves.add(MARK, 40, 0)
    device.save()
    erases = [0] * BLOCKS
    for _ in range(rounds):
        flash.writes = []
        device.session.advance(10_000)
        device.session.unsaved = True
        device.save()
        for block, _, data in flash.writes:
            erases[block] += data is ERASED
    print(sum(erases) / rounds, max(erases) / rounds)


def full(rounds):
    formatted(24)
    device = Device()
    device.fill_every_file()
    device.save()
    old = device.state()
    fill_up("saves/")
    device.game.new(30, 30, 150)
    device.play(0, 1, 1)
    for _ in range(rounds):
        device.flag()
        device.save()
        assert Device().state() == old
    print(device.notices)
    for name in os.listdir("saves"):
        if name.startswith("junk"):
            os.remove("saves/" + name)
    device.save()
    assert Device().state() == device.state() != old


BLOCKS, PROGRAM_SIZE = GEOMETRY[sys.argv[2]]
globals()[sys.argv[1]](int(sys.argv[3]))
