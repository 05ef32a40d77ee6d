"""A board at the other end of a serial port, reached through mpremote."""

import ast
import io
from base64 import b64encode
from binascii import crc32
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from typing import Any

from mpremote.transport import TransportError, TransportExecError
from mpremote.transport_serial import SerialTransport

from minesweeper_host.errors import UserError
from minesweeper_tools.device.chips import micropython_advice
from minesweeper_tools.device.serial_ports import brltty_advice, explain_refusal

BOOT_PY_CURE = (
    "The game needs no boot.py. Set it aside with "
    """`mpremote resume exec "import os; os.rename('boot.py', 'boot-backup.py')"`, and try again."""
)

# Opening the port resets an ESP32, which misses a Ctrl-C while it boots, so there are three tries.
_CONNECT_SECONDS = (2, 4, 10)
_REPLY_SECONDS = 60
_READY = b"\x06"
# A piece must fit the board's input buffer where a UART gives no flow control: 260 characters.
_UART_PIECE_BYTES = 192
_USB_PIECE_BYTES = 3072
_RAW_BANNER = b"raw REPL; CTRL-B to exit\r\n"

# mpremote's own copy has the board compile each piece as a literal, which is many times slower.
# Base64 keeps control characters out of the data, so Ctrl-C can always break into a transfer.
_HELPERS = r"""
import binascii, os, sys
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
os.chdir("/")
"""

# A new ESP32 writes a boot.py of its own, which is all comments.
_LOOK_AT_BOOT_PY = """
try:
    with open("/boot.py", "rb") as file:
        print(any(line.strip()[:1] not in b"#" for line in file))
except OSError:
    print(False)
"""


class NoAnswer(UserError):
    """The port opened, but there is no sign of MicroPython on it."""


class RemoteBoard:
    def __init__(self, transport: SerialTransport, chip: str | None) -> None:
        self._transport = transport
        self._piece_bytes = _USB_PIECE_BYTES if chip in ("rp2040", "rp2350") else _UART_PIECE_BYTES
        self.patience_seconds = _REPLY_SECONDS

    def run(self, code: str) -> str:
        self._transport.exec_raw_no_follow(code)
        return self._outcome()

    def evaluate(self, expression: str) -> Any:
        return ast.literal_eval(self.run(f"print(repr({expression}))").strip())

    def load_helpers(self) -> None:
        """`survey` and `write` need this first."""
        self.run(_HELPERS)

    def survey(self, paths: list[str]) -> dict[str, int | None]:
        """The CRC-32 of each file at or under `paths`, and None for each folder."""
        entries = self.run(f"for path in {paths!r}: survey(path)")
        return dict(ast.literal_eval("{" + entries + "}"))

    def write(self, path: str, content: bytes, on_progress: Callable[[int], None]) -> None:
        step, line = self._piece_bytes, self._transport.serial
        self._transport.exec_raw_no_follow(f"receive({path!r}, {len(content)}, {step})")
        for start in range(0, len(content), step):
            answer = line.read(1)
            if answer == b"\x04":  # the board's output has ended, and a traceback follows
                raise TransportExecError(b"", self._transport.read_until(1, b"\x04")[:-1].decode())
            if answer != _READY:
                raise TransportError("it stopped answering")
            piece = content[start : start + step]
            line.write(b64encode(piece))
            on_progress(len(piece))
        if self._outcome().strip() != str(crc32(content)):
            raise TransportError(f"{path} was damaged on the way")

    def has_boot_py(self) -> bool:
        """One that does something."""
        return self.run(_LOOK_AT_BOOT_PY).strip() == "True"

    def soft_reset(self) -> str:
        """Empties the heap and runs boot.py, but not main.py. Returns what that printed."""
        self._transport.serial.write(b"\x04")
        printed = self._transport.read_until(1, _RAW_BANNER, timeout=self.patience_seconds)
        if not printed.endswith(_RAW_BANNER):
            raise TransportError("it did not come back from a soft reset")
        printed = printed.removesuffix(_RAW_BANNER).rpartition(b"soft reboot\r\n")[2]
        return str(printed.decode(errors="replace"))

    def reset(self) -> None:
        # The pause lets the port close before it vanishes.
        self._transport.exec_raw_no_follow(
            "import machine, time; time.sleep_ms(100); machine.reset()"
        )

    def _outcome(self) -> str:
        output, traceback = self._transport.follow(self.patience_seconds)
        if traceback:
            raise TransportExecError(output, traceback.decode(errors="replace"))
        return str(output.decode(errors="replace"))


@contextmanager
def connect(port: str, chip: str | None) -> Iterator[RemoteBoard]:
    """Stops the board's program. What goes wrong with the link becomes a UserError."""
    try:
        transport = SerialTransport(port, timeout=_REPLY_SECONDS)
    except (TransportError, ValueError):
        raise explain_refusal(port) from None
    try:
        _enter_raw_repl(transport, port, chip)
        yield RemoteBoard(transport, chip)
    except TransportExecError as error:
        reason = error.error_output.strip().splitlines()[-1]
        if "ENOSPC" in reason or reason.endswith(" 28"):
            raise UserError(
                "the board is full. See what is on it with `mpremote tree`, make room with "
                "`mpremote rm FILE`, and try again."
            ) from error
        raise UserError(f"the board reported {reason}. Reset it and try again.") from error
    except BrokenPipeError:
        raise  # our own output was closed: pyserial reports the link's faults as SerialException
    except (TransportError, OSError) as error:
        raise UserError(
            f"lost the board ({error}). Check the cable, close any other program that uses the "
            f"port, and try again.{brltty_advice(chip)}"
        ) from error
    finally:
        with suppress(OSError):
            transport.close()


def _enter_raw_repl(transport: SerialTransport, port: str, chip: str | None) -> None:
    if any(_reaches_prompt(transport, seconds, soft_reset=True) for seconds in _CONNECT_SECONDS):
        return
    if _is_stuck_in_boot_py(transport):
        raise UserError(f"the board on {port} has a boot.py that does not finish. {BOOT_PY_CURE}")
    raise NoAnswer(
        f"MicroPython does not answer on {port}. If the board has it, close any serial monitor, "
        f"reset the board and try again. If not: {micropython_advice(chip)}"
    )


def _is_stuck_in_boot_py(transport: SerialTransport) -> bool:
    """Nothing else runs between a soft reset and the prompt, and one more Ctrl-C stops it."""
    if not _reaches_prompt(transport, _CONNECT_SECONDS[0], soft_reset=False):
        return False
    transport.serial.write(b"pass\x04")  # its answer comes after any prompts that are left over
    transport.read_until(1, b"OK\x04\x04")
    return RemoteBoard(transport, None).has_boot_py()


def _reaches_prompt(transport: SerialTransport, seconds: float, soft_reset: bool) -> bool:
    transport.serial.timeout = seconds
    with suppress(TransportError), redirect_stdout(io.StringIO()):  # it prints what it got
        transport.enter_raw_repl(soft_reset=soft_reset, timeout_overall=seconds)
        transport.serial.timeout = _REPLY_SECONDS
        return True
    return False
