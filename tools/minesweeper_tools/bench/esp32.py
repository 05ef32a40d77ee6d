"""Estimates an ESP32's frame rate in a drag, since no emulator here can time one.

The simulator times only the wire and each SPI transaction. For computing, an ESP32 is charged the
emulated Pico's time: all of it with blocking writes, and with the second thread as much as DMA
fails to hide on the Pico, plus a hand-over for each strip.
"""

from minesweeper_tools.bench.finger import DRAG_PIXELS, expert_under_way, frames_a_second

# From the end of one strip to the start of the next, MicroPython 1.26.1 on an ESP32 build of QEMU
# runs some 10,500 instructions. This is that many at a Pico's pace.
HAND_OVER_US = 100


def strips_a_frame(board: str) -> float:
    player = expert_under_way(board)
    driver, panel = player.shell.hardware.panel, player.simulator.panel
    send, pixels, strips = driver.send, panel.pixels, 0

    def counted_send(*strip: object) -> None:
        nonlocal strips
        strips += 1
        send(*strip)

    driver.send = counted_send
    frames_a_second(player.simulator)
    return strips * DRAG_PIXELS / (panel.pixels - pixels)


def drag_rate(wait_us: float, computing_us: float, hand_overs: float = 0) -> float:
    """`computing_us` is a frame's computing while the wire is idle."""
    return 1e6 / (wait_us + computing_us + hand_overs * HAND_OVER_US)
