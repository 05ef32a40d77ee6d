"""A tiny driver on the fake chips, for testing the fakes. It also runs on MicroPython."""

import struct

from minesweeper_sim.chips.rig import Rig
from minesweeper_sim.fakes.board import Board
from minesweeper_sim.fakes.clock import Clock
from minesweeper_sim.fakes.machine import Machine
from minesweeper_sim.fakes.rp2 import Rp2

RED, GREEN, BLUE, BLACK = b"\xf8\0", b"\x07\xe0", b"\0\x1f", b"\0\0"
X, Y, Z1, Z2 = 0xD0, 0x90, 0xB0, 0xC0


class Workbench:
    """Pins and buses are set up as the profile says. The panel has not been started."""

    def __init__(self, profile, variant=None, version=(1, 25, 0), seed=1):
        self.profile = profile
        self.clock = Clock()
        self.rig = Rig(profile, self.clock.read, variant, seed)
        self.panel, self.touch = self.rig.panel, self.rig.touch
        self.board = Board(self.rig, self.clock, version)
        self.machine, self.rp2, self.time = Machine(self.board), Rp2(self.board), self.board.time
        resistive = profile["TOUCH"] == "xpt2046"
        self.touch_spi = self.bus("TOUCH", profile["TOUCH_MISO"]) if resistive else None
        shared = profile["PANEL_SPI"] == profile["TOUCH_SPI"]
        self.spi = self.bus("PANEL", profile["TOUCH_MISO" if shared else "PANEL_MISO"])
        for gpio in profile["KEEP_HIGH"]:
            self.output(gpio)
        self.cs = self.output(profile["PANEL_CS"])
        self.dc = self.output(profile["PANEL_DC"])
        self.rst = self.output(profile["PANEL_RST"])
        self.touch_cs = self.output(profile["TOUCH_CS"])
        pin = self.machine.Pin
        self.irq = pin(profile["TOUCH_IRQ"], pin.IN, pin.PULL_UP) if resistive else None
        self.time.sleep_ms(5)

    def bus(self, device, miso):
        profile = self.profile
        pins = {"sck": profile[device + "_SCK"], "mosi": profile[device + "_MOSI"], "miso": miso}
        return self.machine.SPI(profile[device + "_SPI"], profile[device + "_CLOCK"], **pins)

    def output(self, gpio):
        return None if gpio is None else self.machine.Pin(gpio, self.machine.Pin.OUT, value=1)

    def command(self, command, data=b"", then_ms=0):
        self.dc(0)
        self.cs(0)
        self.spi.write(bytes((command,)))
        self.dc(1)
        if data:
            self.spi.write(data)
        self.cs(1)
        self.time.sleep_ms(then_ms)

    def start(self, madctl=None):
        """Bring the panel up, by default with the settings that its glass needs."""
        variant = self.panel.variant
        if madctl is None:
            madctl = variant.madctl | 8 * variant.bgr
        self.command(0x01, then_ms=120)
        self.command(0x11, then_ms=5)
        self.command(0x3A, b"\x55")
        self.command(0x36, bytes((madctl,)))
        self.command(0x21 if variant.invert else 0x20)
        self.command(0x29)
        return self

    def window(self, x, y, width, height):
        self.command(0x2A, struct.pack(">HH", x, x + width - 1))
        self.command(0x2B, struct.pack(">HH", y, y + height - 1))
        self.command(0x2C)

    def send(self, pixels):
        self.cs(0)
        self.spi.write(pixels)
        self.cs(1)

    def fill(self, x, y, width, height, colour):
        self.window(x, y, width, height)
        self.send(colour * (width * height))

    def paint_card(self):
        """Black, with red, green and blue at the top left, top right and bottom left."""
        width, height = self.panel.width, self.panel.height
        self.fill(0, 0, width, height, BLACK)
        self.fill(0, 0, 3, 2, RED)
        self.fill(width - 3, 0, 3, 2, GREEN)
        self.fill(0, height - 2, 3, 2, BLUE)
        return self

    def pixel(self, x, y):
        at = 3 * (self.panel.width * y + x)
        return tuple(self.panel.picture()[at : at + 3])

    def exchange(self, data):
        reply = bytearray(len(data))
        self.touch_cs(0)
        self.touch_spi.write_readinto(data, reply)
        self.touch_cs(1)
        return reply

    def read(self, *commands):
        """One overlapped burst of 2N+1 bytes."""
        reply = self.exchange(b"".join([bytes((command, 0)) for command in commands]) + b"\0")
        return [reply[at] << 5 | reply[at + 1] >> 3 for at in range(1, len(reply), 2)]
