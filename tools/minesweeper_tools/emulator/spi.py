"""An SPI controller whose bytes take as long as they would on the wire."""

from collections.abc import Callable
from dataclasses import dataclass

from rp2040py.peripherals import dma
from rp2040py.peripherals.dma import RPDMAChannel
from rp2040py.rp2040 import RP2040

from minesweeper_sim.chips.fault import ChipFault

_DATA_REGISTERS = (0x4003C008, 0x40040008)
_STATUS = 0x0C
_OVERRUN = 1
_RAM = 0x20000000
_SHORTEST_BURST = 8
_FROM_USB_PLL = 2
_DMA_MODE = dma.INCR_READ | dma.INCR_WRITE | 0x3 << dma.DATA_SIZE_SHIFT | 0xF << dma.RING_SIZE_SHIFT


class TimedSpi:
    """Gives bytes to `exchange` as they finish, so that it sees CS and D/C as they are then.

    Each byte costs a dozen Python calls. So while DMA keeps the FIFO full, and every byte leaves
    the controller as the one before did, the bytes are counted off the clock instead: a burst.
    `settle` ends a burst, and must come before anything that could see or change its progress.
    """

    def __init__(
        self,
        mcu: RP2040,
        index: int,
        exchange: Callable[[bytes], bytes],
        bursts: bool,
    ) -> None:
        self._mcu = mcu
        self._spi = spi = mcu.spi[index]
        self._data_register = _DATA_REGISTERS[index]
        self._exchange = exchange
        self._bursts = bursts
        self._byte_alarm = mcu.clock.create_alarm(self._finish_byte)
        self._burst_alarm = mcu.clock.create_alarm(self.settle)
        self._byte = 0
        self._byte_ns = 0.0
        self._burst: _Burst | None = None

        spi.on_transmit = self._start_byte
        read, write = spi.read_uint32, spi.write_uint32

        def settle_and_read(offset: int) -> int:
            if self._burst and offset != _STATUS:
                self.settle()
            return read(offset)

        def settle_and_write(offset: int, value: int) -> None:
            self.settle()
            write(offset, value)

        spi.read_uint32 = settle_and_read  # type: ignore[method-assign]
        spi.write_uint32 = settle_and_write  # type: ignore[method-assign]

    @property
    def hz(self) -> float:
        """The real clock rate. rp2040py takes the peripheral clock to be 125 MHz always."""
        slow = self._mcu.clocks.peri_ctrl >> 5 & 0x7 == _FROM_USB_PLL
        return self._spi.clock_frequency * (48 / 125 if slow else 1)

    @property
    def busy(self) -> bool:
        return self._spi._busy

    def settle(self) -> None:
        """Delivers the bytes that a burst has finished by now, and goes on byte by byte."""
        burst, self._burst = self._burst, None
        if burst is None:
            return
        self._burst_alarm.cancel()
        elapsed_ns = self._mcu.clock.nanos - burst.start_ns
        count = int(elapsed_ns // self._byte_ns)
        fifo = self._spi.tx_fifo
        queued = 1 + fifo.size
        start = burst.sender._read_addr - _RAM
        unread = burst.data[queued:]
        if bytes(self._mcu.sram[start : start + len(unread)]) != unread:
            raise ChipFault("a buffer was changed while DMA was reading it")
        self._byte = burst.data[count]
        fifo.reset()
        for value in burst.data[count + 1 : count + queued]:
            fifo.push(value)
        burst.sender._read_addr += count
        burst.sender._trans_count -= count
        self._byte_alarm.schedule((count + 1) * self._byte_ns - elapsed_ns)
        if count:
            answer = self._exchange(burst.data[:count])
            if burst.receiver:
                burst.receiver._trans_count -= count
                self._mcu.write_uint8(burst.receiver._write_addr, answer[-1])

    def _start_byte(self, value: int) -> None:
        if self._spi.data_bits != 8:
            raise NotImplementedError("the emulator carries 8-bit SPI frames only")
        self._byte = value
        # In whole 64ths, sums of times are exact: a burst ends just when its bytes would have.
        self._byte_ns = round(64 * 8e9 / self.hz) / 64
        self._byte_alarm.schedule(self._byte_ns)

    def _finish_byte(self) -> None:
        self._spi.complete_transmit(self._exchange(bytes((self._byte,)))[0])
        if self._bursts and self._spi.tx_fifo.item_count == self._spi.tx_fifo.size - 1:
            self._try_burst()

    def _try_burst(self) -> None:
        spi, dreq = self._spi, self._spi.dreq
        sender = self._channel_paced_by(dreq.tx)
        if (
            sender is None
            or sender._trans_count < _SHORTEST_BURST
            or sender._ctrl & _DMA_MODE != dma.INCR_READ
            or sender._write_addr != self._data_register
            or not _RAM <= sender._read_addr <= _RAM + len(self._mcu.sram) - sender._trans_count
        ):
            return
        # What comes back must be thrown away: by an overrun, or by DMA into a single byte.
        receiver = self._channel_paced_by(dreq.rx)
        if receiver is None:
            if not (spi.rx_fifo.full and spi._int_raw & _OVERRUN):
                return
        elif (
            receiver._ctrl & _DMA_MODE
            or receiver._read_addr != self._data_register
            or receiver._trans_count <= sender._trans_count
            or spi.rx_fifo.item_count != 1
        ):
            return
        for channel in (sender, receiver):
            if channel:  # its transfer is due at this instant
                channel.transfer_alarm.cancel()
                channel.transfer()
        count = sender._trans_count - 1  # the last transfer has side effects
        start = sender._read_addr - _RAM
        data = bytes([self._byte, *spi.tx_fifo.items]) + self._mcu.sram[start : start + count]
        self._burst = _Burst(self._mcu.clock.nanos, data, sender, receiver)
        self._byte_alarm.cancel()
        self._burst_alarm.schedule(count * self._byte_ns)

    def _channel_paced_by(self, dreq: int) -> RPDMAChannel | None:
        for channel in self._mcu.dma.channels:
            if channel._treq_value == dreq and channel.active:
                return channel
        return None


@dataclass(frozen=True)
class _Burst:
    start_ns: float
    data: bytes  # the byte on the wire, those in the FIFO, then those that DMA will fetch
    sender: RPDMAChannel
    receiver: RPDMAChannel | None
