"""One microcontroller between power-on and power-off: its pins, SPI ports and DMA channels."""

from minesweeper_sim.fakes.pins import Pins
from minesweeper_sim.fakes.spi_port import Esp32Port, Rp2Port

TYPE_CHECKING = False
if TYPE_CHECKING:
    from minesweeper_sim.chips.rig import Rig
    from minesweeper_sim.fakes.clock import Clock


class Board(Pins):
    def __init__(
        self,
        rig: "Rig",
        clock: "Clock",
        version: "tuple[int, int, int]" = (1, 25, 0),
        ticks_start: int = 0,
    ) -> None:
        super().__init__(rig, clock, version, ticks_start)
        self.ports: dict[int, Rp2Port | Esp32Port]
        if self.is_rp2:
            self.ports = {number: Rp2Port(self, number) for number in (0, 1)}
        else:
            self.ports = {number: Esp32Port(self, number) for number in (1, 2)}
        self.dma_channels: set[int] = set()

    @property
    def transactions(self) -> int:
        return sum(port.transactions for port in self.ports.values())

    @property
    def bus_rebuilds(self) -> int:
        return sum(port.rebuilds for port in self.ports.values())

    def soft_reset(self) -> None:
        """Ctrl-D. Clocks and pin levels stay as they are, and a running transfer runs on."""
        self.stop_pwm()
        self.dma_channels.clear()
        for port in self.ports.values():
            port.soft_reset()
