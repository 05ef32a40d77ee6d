"""Runs on unix MicroPython, fitted to the build's names. The fakes' own are in unix_board.py."""

import sys

import unix_board


def play_with_the_heap_locked(profile, files, strokes, start_us, plant):
    """Any allocation in a turn of the loop is a MemoryError, which the firmware reports."""
    unix_board.exempt_the_fakes()
    clock, touch = unix_board.install(profile, files)
    from minesweeper.app import loading

    loading.load_for_good()
    from minesweeper.app import start
    from minesweeper.app.loop import App
    from minesweeper.store.storage import Storage

    plant()
    Storage.save_one = unix_board.exempt(Storage.save_one)
    turn = App.turn

    def locked_turn(app, elapsed_ms, unseen_ms):
        unix_board.set_lock(clock.now_us >= start_us)
        try:
            turn(app, elapsed_ms, unseen_ms)
        finally:
            unix_board.set_lock(False)

    def finish():
        game = start.app.shell.session.game
        print("reached", game.opened, game.flags)
        sys.exit()

    App.turn = locked_turn
    clock.call_at(unix_board.queue_strokes(touch, strokes, start_us), finish)
    __import__("main")
