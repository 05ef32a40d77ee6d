"""The computer's end of the Pico's USB serial port."""

from rp2040py.peripherals import usb
from rp2040py.rp2040 import RP2040
from rp2040py.usb.cdc import USBCDC

_FRAME_NS = 1_000_000


class UsbSerial:
    """Collects what the board prints in `received`, and types what `write` is given.

    rp2040py's own host answers every idle read with an empty packet. That flood of interrupts
    slows the board threefold and keeps it awake, so a read is held until there is data for it.
    """

    def __init__(self, mcu: RP2040, received: bytearray) -> None:
        self._usb = mcu.usb_ctrl
        self._cdc = USBCDC(self._usb)
        self._cdc.on_serial_data = received.extend
        self._read_other_endpoint = self._usb.on_endpoint_read
        self._usb.on_endpoint_read = self._on_read
        self._unsent = bytearray()
        self._held_read_size = 0
        self._send_frame_starts(mcu)

    def write(self, data: bytes) -> None:
        self._unsent += data
        self._answer_read()

    def _on_read(self, endpoint: int, size: int) -> None:
        if endpoint == self._cdc._out_endpoint:
            self._held_read_size = size
            self._answer_read()
        elif self._read_other_endpoint:
            self._read_other_endpoint(endpoint, size)

    def _answer_read(self) -> None:
        if self._held_read_size and self._unsent:
            packet = self._unsent[: self._held_read_size]
            del self._unsent[: len(packet)]
            self._held_read_size = 0
            self._usb.endpoint_read_done(self._cdc._out_endpoint, packet)

    def _send_frame_starts(self, mcu: RP2040) -> None:
        """MicroPython counts these before it sends what it printed while the port was opening."""
        controller = self._usb
        read, write = controller.read_uint32, controller.write_uint32

        def start_frame() -> None:
            if controller._int_enable & usb.INTR_DEV_SOF:
                controller._int_raw |= usb.INTR_DEV_SOF
                controller.check_interrupts()
                alarm.schedule(_FRAME_NS)

        def read_uint32(offset: int) -> int:
            if offset == usb.SOF_RD:
                controller._int_raw &= ~usb.INTR_DEV_SOF
                controller.check_interrupts()
            return read(offset)

        def write_uint32(offset: int, value: int) -> None:
            if offset == usb.INTE and value & ~controller._int_enable & usb.INTR_DEV_SOF:
                alarm.schedule(_FRAME_NS)
            write(offset, value)

        alarm = mcu.clock.create_alarm(start_frame)
        controller.read_uint32 = read_uint32  # type: ignore[method-assign]
        controller.write_uint32 = write_uint32  # type: ignore[method-assign]
