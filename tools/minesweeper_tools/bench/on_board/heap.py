"""Runs on a board: prints what the rules and the started game take of the heap, as JSON."""

import gc


def live() -> int:
    gc.collect()
    return gc.mem_alloc()


def weigh_the_rules() -> int:
    before = live()
    from minesweeper.core import game, pcg32

    rules = game.Game(pcg32.Pcg32())
    rules.new(30, 16, 99)
    rules.play(0, 15, 8)
    return live() - before


def stop(*_: object) -> None:
    gc.collect()
    print('"free_bytes":', gc.mem_free(), "}")
    __import__("micropython").mem_info()
    raise KeyboardInterrupt


def main() -> None:
    print('{"rules_bytes":', weigh_the_rules(), ",")
    from minesweeper.app import loading

    loading.load_for_good()
    from minesweeper.app.loop import App

    App.turn = stop  # type: ignore[assignment, method-assign]
    try:  # noqa: SIM105 (MicroPython has no contextlib)
        __import__("main")
    except KeyboardInterrupt:
        pass
