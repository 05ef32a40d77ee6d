"""A board at the other end of a serial port, reached through mpremote."""

import ast
import io
import struct
import time
from base64 import b64decode, b64encode
from binascii import crc32
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from typing import Any

from mpremote.transport import TransportError, TransportExecError
from mpremote.transport_serial import SerialTransport
from serial import SerialTimeoutException

from minesweeper_host.errors import UserError
from minesweeper_tools.device.chips import is_esp32
from minesweeper_tools.device.serial_ports import brltty_advice, explain_refusal, pico_ports

# Opening the port resets an ESP32, which misses a Ctrl-C while it boots, so there are three tries.
_CONNECT_SECONDS = (2, 3, 5)
_REPLY_SECONDS = 60
_BOOT_PY_SECONDS = 20
_WRITE_SECONDS = 10  # an S3's own USB port takes no bytes while its program does not read them
_RESTART_SECONDS = 20
_POLL_SECONDS = 0.5
_CTRL_C_BURST = 50
_READY = b"\x06"
# A piece must fit the board's input buffer where a UART gives no flow control: 260 characters.
_UART_PIECE_BYTES = 192
_USB_PIECE_BYTES = 3072
_RAW_BANNER = b"raw REPL; CTRL-B to exit\r\n"
_REPLY_MARK = "reply="  # another program's timer may print around it

# With no path to search, a leftover os.py or time.py cannot stand in for the real module.
_IMPORTS = """
import gc, sys
sys.path.clear()
for name in ("binascii", "machine", "os", "time"):
    sys.modules.pop(name, None)
import os
os.chdir("/")
gc.collect()
"""

# mpremote's own copy has the board compile each piece as a literal, which is many times slower.
# Base64 keeps control characters out of the data, so Ctrl-C can always break into a transfer.
_HELPERS = r"""
import binascii
def crc(path):
    value = 0
    with open(path, "rb") as file:
        while piece := file.read(1024):
            value = binascii.crc32(piece, value)
    return value
def survey(path):
    try:
        is_folder = os.stat(path)[0] & 0x4000
    except OSError:
        return
    print(repr(path), ":", None if is_folder else crc(path), ",")
    for name in os.listdir(path) if is_folder else ():
        survey(path + "/" + name)
def receive(path, size, step):
    value = 0
    with open(path, "wb") as file:
        for done in range(0, size, step):
            sys.stdout.write("\x06")
            text = sys.stdin.buffer.read((min(step, size - done) + 2) // 3 * 4)
            piece = binascii.a2b_base64(text)
            value = binascii.crc32(piece, value)
            file.write(piece)
    print(value)
def send(path, most):
    if os.stat(path)[6] > most:
        return
    with open(path, "rb") as file:
        while piece := file.read(768):
            sys.stdout.write(binascii.b2a_base64(piece))
    print(":", crc(path))
"""

# The pause lets the port close before it vanishes. A Ctrl-C may cut it short, but not call it off.
_RESET = """
import machine, time
try:
    time.sleep_ms(100)
finally:
    machine.{function}()
"""


class NeedsMicroPython(UserError):
    """The board has no MicroPython that the game can run under."""


class NoAnswer(NeedsMicroPython):
    """The port opened, but there is no sign of MicroPython on it."""


class LostBoard(UserError):
    """It answered at first, and then restarted or fell silent."""


class _Transport(SerialTransport):  # type: ignore[misc]
    def read_until(self, least: int, ending: bytes, timeout: float = 10, **options: Any) -> Any:
        """mpremote waits while bytes keep coming, which is for ever if the board restarts."""
        options["timeout_overall"] = options.get("timeout_overall") or timeout
        return super().read_until(least, ending, timeout, **options)


class RemoteBoard:
    """`os` and `sys` are imported on the board, for the code that is run there."""

    def __init__(self, transport: SerialTransport, chip: str | None) -> None:
        self._transport = transport
        self._piece_bytes = _USB_PIECE_BYTES if chip in ("rp2040", "rp2350") else _UART_PIECE_BYTES
        self._has_helpers = False
        self.patience_seconds = _REPLY_SECONDS

    def run(self, code: str) -> str:
        self._transport.exec_raw_no_follow(code)
        return self._outcome()

    def evaluate(self, expression: str, after: str = "") -> Any:
        """`after` is code to run first."""
        printed = self.run(f"{after}\nprint({_REPLY_MARK!r} + repr({expression}))")
        return _parse(printed.partition(_REPLY_MARK)[2].partition("\n")[0])

    def survey(self, paths: list[str]) -> dict[str, int | None]:
        """The CRC-32 of each file at or under `paths`, and None for each folder."""
        self._load_helpers()
        return dict(_parse("{" + self.run(f"for path in {paths!r}: survey(path)") + "}"))

    def read(self, path: str, most_bytes: int = 64 * 1024) -> bytes | None:
        """None if the file is larger than that."""
        self._load_helpers()
        text, has_checksum, checksum = self.run(f"send({path!r}, {most_bytes})").rpartition(":")
        if not has_checksum:
            return None
        with suppress(ValueError):
            if crc32(content := b64decode(text)) == int(checksum):
                return content
        raise TransportError(f"{path} was damaged on the way")

    def write(self, path: str, content: bytes, on_progress: Callable[[int], object] = int) -> None:
        self._load_helpers()
        step, line = self._piece_bytes, self._transport.serial
        self._transport.exec_raw_no_follow(f"receive({path!r}, {len(content)}, {step})")
        for start in range(0, len(content), step):
            answer = line.read(1)
            if answer == b"\x04":  # the board's output has ended, and a traceback follows
                traceback = self._transport.read_until(1, b"\x04")[:-1]
                raise TransportExecError(b"", traceback.decode(errors="replace"))
            if answer != _READY:
                raise TransportError("it stopped answering")
            piece = content[start : start + step]
            line.write(b64encode(piece))
            on_progress(len(piece))
        if self._outcome().strip() != str(crc32(content)):
            raise TransportError(f"{path} was damaged on the way")

    def soft_reset(self, as_at_power_on: bool = False) -> str:
        """Empties the heap and runs boot.py, but not main.py. Returns what that printed.

        `as_at_power_on` leaves the board's own files to be imported, and imports nothing.
        """
        self._has_helpers = False
        self._transport.serial.write(b"\x04")
        printed = self._transport.read_until(1, _RAW_BANNER, timeout=_BOOT_PY_SECONDS)
        if not printed.endswith(_RAW_BANNER):
            raise LostBoard(
                "the board did not come back from a soft reset. It may have a boot.py that does "
                "not finish, which `minesweeper flash` sets aside."
            )
        if not as_at_power_on:
            self.run(_IMPORTS)
        return str(printed.decode(errors="replace"))

    def reset(self, function: str = "reset") -> None:
        """`function` is that of the machine module, such as "bootloader"."""
        self._transport.exec_raw_no_follow(_RESET.format(function=function))

    def _load_helpers(self) -> None:
        if not self._has_helpers:
            self.run(_HELPERS)
            self._has_helpers = True

    def _outcome(self) -> str:
        output, traceback = self._transport.follow(self.patience_seconds)
        if traceback:
            raise TransportExecError(output, traceback.decode(errors="replace"))
        return str(output.decode(errors="replace"))


@contextmanager
def connect(port: str, chip: str | None, is_restarting: bool = False) -> Iterator[RemoteBoard]:
    """Stops the board's program. What goes wrong with the link becomes a UserError."""
    transport = _open(port, _RESTART_SECONDS if is_restarting else 0)
    try:
        _enter_raw_repl(transport, port, chip)
        board = RemoteBoard(transport, chip)
        board.run(_IMPORTS)
        yield board
    except TransportExecError as error:
        reason = error.error_output.strip().rpartition("\n")[2]
        if "ENOSPC" in reason or reason.endswith(" 28"):
            raise UserError(
                "the board is full. See what is on it with `mpremote tree`, make room with "
                "`mpremote rm FILE`, and try again."
            ) from error
        raise UserError(f"the board reported {reason}. Reset it and try again.") from error
    except BrokenPipeError:
        raise  # our own output was closed: pyserial reports the link's faults as SerialException
    except (TransportError, OSError, struct.error) as error:  # the last is mpremote's, at a silence
        # mpremote quotes the bytes that it did not expect, which tell a user nothing.
        is_garbled = isinstance(error, struct.error) or "b'" in str(error) or 'b"' in str(error)
        raise LostBoard(
            f"lost the board ({'it restarted' if is_garbled else error}). Check the cable, close "
            f"any other program that uses the port, and try again.{brltty_advice(chip)}"
        ) from error
    finally:
        with suppress(OSError):
            transport.close()


def _parse(reply: str) -> Any:
    try:
        return ast.literal_eval(reply.strip())
    except (ValueError, SyntaxError):
        raise TransportError("its reply was garbled") from None


def _open(port: str, patience_seconds: float) -> SerialTransport:
    """A board's own USB port is gone for a moment while it restarts."""
    for _ in range(int(patience_seconds / _POLL_SECONDS) or 1):
        time.sleep(_POLL_SECONDS if patience_seconds else 0)
        with suppress(TransportError, ValueError):
            transport = _Transport(port, timeout=_REPLY_SECONDS)
            transport.serial.write_timeout = _WRITE_SECONDS
            return transport
    raise explain_refusal(port)


def _enter_raw_repl(transport: SerialTransport, port: str, chip: str | None) -> None:
    try:
        if any(_reaches_prompt(transport, seconds) for seconds in _CONNECT_SECONDS):
            return
        # A loop with a bare `except:` swallows one Ctrl-C, but the next may land in its handler.
        for _ in range(_CTRL_C_BURST):
            transport.serial.write(b"\x03")
            time.sleep(0.005)
        if _reaches_prompt(transport, _CONNECT_SECONDS[0]):
            return
    except SerialTimeoutException:
        transport.serial.reset_output_buffer()  # or closing the port would wait for those bytes
    is_pico = not is_esp32(chip) if chip else port in pico_ports()
    raise NoAnswer(
        f"MicroPython does not answer on {port}. Either the board lacks it, or its program does "
        "not stop for Ctrl-C. Close any serial monitor"
        + (", hold BOOTSEL while you plug the board in," if is_pico else ",")
        + " and run `minesweeper flash`."
    )


def _reaches_prompt(transport: SerialTransport, seconds: float) -> bool:
    transport.serial.timeout = seconds
    with suppress(TransportError), redirect_stdout(io.StringIO()):  # it prints what it got
        transport.enter_raw_repl(soft_reset=False, timeout_overall=seconds)
        transport.serial.write(b"pass\x04")  # its answer comes after any prompts that are left over
        if transport.read_until(1, b"\x04\x04", timeout=seconds).endswith(b"\x04\x04"):
            transport.serial.timeout = _REPLY_SECONDS
            return True
    return False
