"""A USB cable to the emulated Pico. The tools wait in the board's time, never the wall clock's."""

import serial
from mpremote import transport_serial

from minesweeper_tools.device import boot_drive, remote_board, serial_ports

PORT = "pico"


class Cable:
    """Stands in for both pyserial's port and the time module. The port goes at a reset."""

    def __init__(self, pico):
        self.pico = pico
        self.timeout = self.write_timeout = None
        self._chip = self._read_to = None

    def open(self):
        self._chip, self._read_to = self.pico._chip, len(self.pico.received)

    def close(self):
        self._chip = None

    def isOpen(self):
        return self._chip is not None

    def inWaiting(self):
        if self._chip is not self.pico._chip:
            raise serial.SerialException("device disconnected")
        return len(self.pico.received) - self._read_to

    def read(self, size):
        self.pico.run_until(lambda: self.inWaiting() >= size, 1000 * self.timeout)
        data = bytes(self.pico.received[self._read_to : self._read_to + size])
        self._read_to += len(data)
        return data

    def write(self, data):
        self.inWaiting()
        self.pico.type(data)

    def monotonic(self):
        return self.pico.now_us / 1e6

    def sleep(self, seconds):
        self.pico.run(1000 * seconds)


def attach(monkeypatch, cable):
    """Any port that the tools open is then this cable, and their clock is its clock."""

    def open_port(port, timeout=None, **_):
        cable.timeout = timeout
        return cable

    monkeypatch.setattr(serial, "serial_for_url", open_port)
    for module in (transport_serial, remote_board, serial_ports, boot_drive):
        monkeypatch.setattr(module, "time", cable)
    return cable


class DeadLine:
    """A port on which no MicroPython answers. It may chatter, or refuse to take bytes."""

    def __init__(self, chatter=b"", is_blocked=False):
        self.timeout = self.write_timeout = None
        self._chatter, self._is_blocked = chatter, is_blocked
        self._seconds = 0
        self._waiting = b""

    def isOpen(self):
        return True

    def close(self):
        assert not self._is_blocked, "closing would wait for the bytes that were never sent"

    def reset_output_buffer(self):
        self._is_blocked = False

    def inWaiting(self):
        return len(self._waiting)

    def read(self, size):
        data, self._waiting = self._waiting[:size], self._waiting[size:]
        return data

    def write(self, data):
        if self._is_blocked:
            assert self.write_timeout, "this write would never return"
            raise serial.SerialTimeoutException("Write timeout")

    def monotonic(self):
        return self._seconds

    def sleep(self, seconds):
        self._seconds += seconds
        self._waiting += self._chatter
