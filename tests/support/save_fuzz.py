"""Random games through a power cut, then their files damaged under a correct checksum.

This runs on CPython, which catches overruns, and on MicroPython, whose JSON parser differs.
"""

from array import array

from minesweeper.core.game import DIG, MARK, READY, SET_FLAG, SET_QUESTION
from minesweeper.core.invariants import broken_invariant
from minesweeper.core.pcg32 import Pcg32
from support.saves import NAMES, Device, read, sealed, write

JSON_PIECES = b'[ ] { } , : " 0 7 -1 1.5 1e99 99999999999 null true "x" [] {} "BOARD"'.split()


def play_at_random(device, below):
    game = device.game
    side = 27 if below(20) == 0 else 5
    width, height = 4 + below(side), 4 + below(side)
    device.new(width, height, 1 + below(min(width * height - 9, width * height // 3)))
    if below(4) == 0:  # mines laid ahead of the first dig, as for a no-guess game
        spare = Device().game
        spare.new(width, height, game.mines)
        spare.play(DIG, 0, 0)
        game.lay(mine_list(spare), spare.start)
    for _ in range(below(25)):
        x, y = below(width), below(height)
        choice = below(12)
        if choice < 5 and game.state != READY and device.closed(False):
            device.play(DIG, *device.closed(False)[0])
        elif choice == 5:
            device.session.take_back()
        elif choice == 6 and below(5) == 0:
            device.session.retry()
        else:
            device.play((DIG, DIG, MARK, SET_FLAG, SET_QUESTION)[below(5)], x, y)
        game.advance(below(9000))


def mine_list(game):
    return array("H", [cell for cell in range(1024) if game.is_mine(cell)])


def damaged(payload, below):
    for _ in range(1 + below(2)):
        at = below(len(payload) + 1)
        if payload[:1] in (b"[", b"{") and below(4):
            piece, replaced = JSON_PIECES[below(len(JSON_PIECES))], below(5)
        elif at < len(payload) and below(3):
            piece, replaced = bytes([payload[at] ^ 1 << below(8)]), 1
        else:
            piece, replaced = bytes([below(256)] * below(3)), below(3)
        payload = payload[:at] + piece + payload[at + replaced :]
    return payload


def assert_survives_a_restart(device):
    storage = device.storage
    storage.place.unsaved = storage.records.unsaved = True
    storage.settings.dark = not storage.settings.dark
    storage.settings.board = [device.game.width, device.game.height, device.game.mines]
    storage.set_calibration(storage.calibration)
    device.save()
    again = Device()
    assert again.state() == device.state() and not again.notices, (again.notices, read("game"))


def run(rounds):
    """Returns how many damaged files loaded, and how many were refused."""
    below = Pcg32(b"fuzz").below
    device = Device()
    device.fill_every_file()
    device.save()
    sound = {name: read(name) for name in NAMES}
    loaded = refused = 0
    for _ in range(rounds):
        device = Device()
        play_at_random(device, below)
        assert_survives_a_restart(device)
        sound["game"] = read("game")
        for name in NAMES + ("game",) * 4:
            payload = damaged(sound[name][3:-4], below)
            write(name, sealed(payload))
            try:
                device = Device()
                assert not broken_invariant(device.game)
                if device.notices:
                    assert device.notices == [f"The {name} file was damaged"]
                    refused += 1
                else:
                    assert_survives_a_restart(device)
                    loaded += 1
            except Exception:
                print("with this payload:", name, payload)
                raise
            for each in NAMES:
                write(each, sound[each])
    return loaded, refused
