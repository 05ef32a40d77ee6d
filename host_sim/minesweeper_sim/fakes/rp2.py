"""The `rp2` module: DMA from a buffer to an SPI port, running beside the firmware."""

from minesweeper_sim.chips.fault import ChipFault
from minesweeper_sim.fakes.clock import POLL_US
from minesweeper_sim.fakes.machine import bound, raw_bytes
from minesweeper_sim.fakes.spi_port import Rp2Port

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from minesweeper_sim.fakes.board import Board

_CHANNELS = 12

# Each field of the control word: its width, its default, and its place on RP2040 and on RP2350.
_FIELDS = {
    "enable": (1, 1, 0, 0),
    "high_pri": (1, 0, 1, 1),
    "size": (2, 2, 2, 2),
    "inc_read": (1, 1, 4, 4),
    "inc_write": (1, 1, 5, 6),
    "treq_sel": (6, 0x3F, 15, 17),
    "irq_quiet": (1, 1, 21, 23),
}


class DMA:
    _board: "Board"

    def __init__(self) -> None:
        claimed = self._board.dma_channels
        free = [channel for channel in range(_CHANNELS) if channel not in claimed]
        if not free:
            raise OSError(16, "EBUSY")
        self.channel = free[0]
        claimed.add(self.channel)
        self.write: Any = None
        self.ctrl = 0
        self._closed = False
        self._source: Any = None
        self._offset = 0  # the read address advances, and does not rewind by itself
        self._count = 0
        self._port: Rp2Port | None = None  # while a transfer runs
        self._sending = b""
        self._start_us = self._end_us = 0
        self._polled = False
        self._finish_alarm: Callable[[], None] = self._finish

    def pack_ctrl(self, **fields: int) -> int:
        for name, harmless in (("ring_size", 0), ("ring_sel", 0), ("chain_to", self.channel)):
            if fields.pop(name, harmless) != harmless:
                raise TypeError(f"the DMA model has no rings or chains, so cannot set {name}")
        word = 0
        for name, (width, default, _, _) in _FIELDS.items():
            value = int(fields.pop(name, default))
            if value >> width:
                raise ValueError("bad field value")
            word |= value << self._shift(name)
        if fields:
            raise TypeError(f"the DMA model has no control field {', '.join(fields)}")
        return word

    def _shift(self, name: str) -> int:
        return _FIELDS[name][3 if self._board.chip == "rp2350" else 2]

    def _field(self, name: str) -> int:
        return self.ctrl >> self._shift(name) & (1 << _FIELDS[name][0]) - 1

    @property
    def read(self) -> "Any":
        return self._source

    @read.setter
    def read(self, buffer: "Any") -> None:
        self._require_stopped()
        self._source, self._offset = buffer, 0

    @property
    def count(self) -> int:
        """The transfers left to do."""
        self._board.clock.advance(POLL_US)
        return len(self._sending) - self._sent() if self._port else 0

    @count.setter
    def count(self, count: int) -> None:
        self._count = count

    def config(
        self,
        *,
        read: "Any" = None,
        write: "Any" = None,
        count: "int | None" = None,
        ctrl: "int | None" = None,
        trigger: bool = False,
    ) -> None:
        self._enter()
        self._require_stopped()
        if read is not None:
            self.read = read
        if write is not None:
            self.write = write
        if count is not None:
            self._count = count
        if ctrl is not None:
            self.ctrl = ctrl
        if trigger:
            self._start()

    def active(self, value: "Any" = None) -> bool:
        self._enter()
        if value is None:
            if self._port and self._polled:  # a second look is a spin, so skip to its end
                self._board.clock.advance(self._end_us - self._board.clock.now_us)
            self._polled = True
        elif value:
            self._require_stopped()
            self._start()
        elif self._port:
            self._abort()
        return self._port is not None

    def close(self) -> None:
        self._board.clock.advance(POLL_US)
        if self._port and self._board.version >= (1, 27, 0):
            self._abort()
        if not self._closed:
            self._board.dma_channels.discard(self.channel)
        self._closed = True

    def _enter(self) -> None:
        self._board.clock.advance(POLL_US)
        if self._closed:
            raise ValueError("channel closed")

    def _require_stopped(self) -> None:
        if self._port:
            raise ChipFault("a DMA channel was set up anew while it was still running")

    def _target(self) -> Rp2Port:
        for port in self._board.ports.values():
            if isinstance(port, Rp2Port) and (
                getattr(self.write, "_port", None) is port or self.write == port.base + port.DATA
            ):
                return port
        raise ChipFault("DMA must write to the data register of an SPI port")

    def _start(self) -> None:
        port = self._target()
        needs = (("enable", 1), ("size", 0), ("inc_write", 0), ("treq_sel", port.tx_request))
        for name, value in needs:
            if self._field(name) != value:
                raise ChipFault(f"DMA to SPI {port.number} needs {name}={value}")
        self._sending = self._peek(self._count)
        if len(self._sending) != self._count:
            raise ChipFault("DMA would read beyond the end of its buffer")
        if self._count:
            self._start_us = self._board.clock.now_us
            self._end_us = port.start_feed(self._count)
            self._port = port
            self._polled = False
            self._board.clock.call_at(self._end_us, self._finish_alarm)

    def _peek(self, count: int) -> bytes:
        source = raw_bytes(self._source)
        if self._field("inc_read"):
            return source[self._offset : self._offset + count]
        return source[self._offset : self._offset + 1] * count

    def _sent(self) -> int:
        elapsed = self._board.clock.now_us - self._start_us
        return len(self._sending) * elapsed // (self._end_us - self._start_us + 1)

    def _finish(self) -> None:
        changed = self._peek(len(self._sending)) != self._sending
        self._stop(self._sending, False)
        if changed:
            raise ChipFault("a buffer changed while DMA was reading it")

    def _abort(self) -> None:
        self._board.clock.cancel(self._finish_alarm)
        self._stop(self._sending[: self._sent()], True)

    def _stop(self, sent: bytes, aborted: bool) -> None:
        port, self._port = self._port, None
        self._offset += len(sent) * self._field("inc_read")
        if port:
            port.end_feed(sent, aborted)


class Rp2:
    def __init__(self, board: "Board") -> None:
        self.DMA = bound(DMA, board)
