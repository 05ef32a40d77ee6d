"""Figures that are counted rather than timed, so the simulator gives them exactly."""

import ast

from minesweeper_sim.player import Player
from minesweeper_tools.bench.finger import expert_under_way, frames_a_second, lone_cells
from minesweeper_tools.bench.scripts import Readings
from minesweeper_tools.build import board_code
from minesweeper_tools.build.bundle import build, compile_module


def traffic(board: str) -> Readings:
    """Bytes and SPI transactions for one dug cell, the press before it, a repaint and a drag."""
    player = expert_under_way(board)
    simulator = player.simulator
    panel = simulator.panel
    size = player.viewport.size

    def sent() -> tuple[int, int]:
        return panel.bytes, simulator.board.transactions - simulator.touch.bursts

    def since(before: tuple[int, int]) -> tuple[int, int]:
        return sent()[0] - before[0], sent()[1] - before[1]

    _let_the_timer_tick(player)
    start = sent()
    opened = player.game.opened
    simulator.touch.tap(*lone_cells(player)[0], 70)
    simulator.run(70 + 30)  # until the loupe has gone, and the tap is about to be recognised
    press, start = since(start), sent()
    simulator.run(100)
    cell = since(start)
    if player.game.opened != opened + 1:
        raise RuntimeError("the tap did not open one cell")

    _let_the_timer_tick(player)
    start = sent()
    player.canvas.damage(0, 0, player.canvas.width, player.canvas.height)
    simulator.run(200)
    frame = since(start)

    drag_frame_us = 1e6 / frames_a_second(simulator)

    player.wait(200)
    player.new_game("Beginner")
    player.wait(2000)
    start = sent()
    player.wait(30_000)
    return {
        "cell_bytes_over_pixels": cell[0] / (2 * size * size),
        "cell_transactions": cell[1],
        "press_bytes": press[0],
        "frame_transactions": frame[1],
        "drag_wait_us": drag_frame_us,
        "idle_bytes": since(start)[0],
    }


def flash_bytes(board: str) -> Readings:
    return {"flash_bytes": sum(map(len, build(board).values()))}


def viper_bytes() -> int:
    """What the modules compile to for an ESP32, less what they do without their viper functions."""
    total = 0
    for source in board_code.modules().values():
        if "micropython.viper" in source:
            tree = ast.parse(source)
            tree.body = [node for node in tree.body if "micropython.viper" not in ast.unparse(node)]
            whole, rest = (
                len(compile_module("m.py", text.encode(), "esp32", False))
                for text in (source, ast.unparse(tree))
            )
            total += whole - rest
    return total


def _let_the_timer_tick(player: Player) -> None:
    seconds = player.game.elapsed_ms // 1000
    player.simulator.run_until(lambda: player.game.elapsed_ms // 1000 != seconds, 1100)
    player.wait(20)
