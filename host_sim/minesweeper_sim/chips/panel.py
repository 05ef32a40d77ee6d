"""An ILI9341, ST7789 or ST7796 at the level of its commands, with their order and delays."""

from minesweeper_sim.chips.fault import ChipFault
from minesweeper_sim.chips.frame_memory import FrameMemory
from minesweeper_sim.chips.glass import BGR, FLIP_Y, MV, MX, MY, TRANSPOSED, PanelVariant, to_rgb888

TYPE_CHECKING = False
if TYPE_CHECKING:
    import builtins  # the counter called `bytes` hides the type
    from collections.abc import Callable

NOP = 0x00
SWRESET = 0x01
RDDID = 0x04
SLPIN = 0x10
SLPOUT = 0x11
NORON = 0x13
INVOFF = 0x20
INVON = 0x21
GAMSET = 0x26
DISPOFF = 0x28
DISPON = 0x29
CASET = 0x2A
PASET = 0x2B
RAMWR = 0x2C
TEOFF = 0x34
TEON = 0x35
MADCTL = 0x36
COLMOD = 0x3A
RAMWR_CONTINUE = 0x3C
DISPLAY_FUNCTION = 0xB6  # not on an ST7789
LCMCTRL = 0xC0  # only on an ST7789
COMMAND_SET = 0xF0  # only on an ST7796

_BARE = (NOP, SWRESET, RDDID, SLPIN, SLPOUT, NORON, INVOFF, INVON, DISPOFF, DISPON, TEOFF)
_PARAMETER_COUNTS = {GAMSET: 1, CASET: 4, PASET: 4, TEON: 1, MADCTL: 1, COLMOD: 1}
_FIRST_VENDOR_COMMAND = 0xB0  # from here up, the controllers disagree
_ILI9341_TUNING = b"\xb1\xb6\xc0\xc1\xc5\xc7\xcb\xcf\xe0\xe1\xe8\xea\xed\xef\xf2\xf7"
_USUAL_LCMCTRL = 0x2C
_UNLOCKING = b"\xc3\x96"

_MAX_READ_HZ = 6_700_000
_RESET_PULSE_US = 10
_SETTLE_US = 5_000
_SLEEP_CHANGE_US = 120_000
_FRAME_US = 14_286  # 70 Hz
_BLANKING_US = 1_000


class Panel:
    """The counters `bytes`, `pixels` and `windows` only rise, even across power cuts.

    mistuned: since its reset it has had a command that was meant for another controller.
    answers: whether its data output is wired.
    """

    name = "the panel"

    def __init__(self, variant: PanelVariant, now_us: "Callable[[], int]") -> None:
        self.variant = variant
        self.width, self.height = variant.size
        self.answers = False
        self._now_us = now_us
        self.bytes = 0
        self.windows = 0
        self.last_pixel_us = 0
        self._pixel_bytes = 0
        self.power_cycle()

    def power_cycle(self) -> None:
        self.brightness = 0.0
        self.data_mode: int | None = None  # the level of D/C
        self._memory = FrameMemory(self.variant.size)
        self._painted_at = self._pixel_bytes + self._memory.byte_count
        self._reset_level: int | None = 1
        self._reset_fell_us = 0
        self._reset()
        self._was_reset = False

    def _reset(self) -> None:
        self.awake = False
        self.display_on = False
        self.inverted = False
        self.madctl = 0
        self.mistuned = False
        self._inverted_bits = 0  # of MADCTL
        self._keys = b""
        self._answer = b""
        self._was_reset = True
        self._sixteen_bit = False
        self._tearing_signal = False
        self._scan_mirrors = 0
        columns, pages = self._memory.address_range(self.variant.layout(0))
        self._columns = (0, columns - 1)
        self._pages = (0, pages - 1)
        self._command = NOP
        self._parameters = bytearray()
        self._writing = False
        self._changed("a reset")

    # What an observer sees

    @property
    def pixels(self) -> int:
        return self._pixel_bytes // 2

    @property
    def showing(self) -> bool:
        return self.awake and self.display_on

    @property
    def portrait(self) -> bool:
        """Whether the picture is meant to be seen with the board on end."""
        return self._memory.portrait

    @property
    def view_size(self) -> "tuple[int, int]":
        return (self.height, self.width) if self.portrait else (self.width, self.height)

    def picture(self) -> "builtins.bytes":
        """What the eye sees at full brightness: `width` x `height` RGB888, row by row."""
        return self._seen(0)

    def view(self) -> "builtins.bytes":
        """The picture in `view_size`: as a player sees it, who stands a portrait one on end."""
        return self._seen(TRANSPOSED | FLIP_Y if self.portrait else 0)

    def _seen(self, layout: int) -> "builtins.bytes":
        if not self.showing:
            return bytes(3 * self.width * self.height)
        variant = self.variant
        ram = self._memory.seen(variant.layout(variant.madctl ^ self._scan_mirrors), layout)
        swapped = bool((self.madctl ^ self._inverted_bits) & BGR) != variant.bgr
        return to_rgb888(ram, swapped, self.inverted != variant.invert)

    def watch_overdraw(self) -> None:
        """Start a span in which `overdrawn` counts the writes to pixels already written."""
        self._memory.watch_overdraw()

    @property
    def overdrawn(self) -> int:
        return self._memory.overdrawn_bytes // 2

    # Pins

    def select(self, selected: bool) -> None:
        """Raising CS between bytes only pauses a command, so there is nothing to do."""

    def set_reset(self, level: "int | None") -> None:
        if level == 1 and self._reset_level == 0:
            if self._now_us() - self._reset_fell_us < _RESET_PULSE_US:
                raise ChipFault("the panel's reset pulse was shorter than 10 us")
            self._reset()
        elif level == 0:
            self._reset_fell_us = self._now_us()
            self.display_on = False
        self._reset_level = level

    def set_brightness(self, brightness: float) -> None:
        self.brightness = brightness
        self._check_static_is_hidden()

    def tearing_level(self) -> int:
        pulsing = self._tearing_signal and self.awake
        return int(pulsing and self._now_us() % _FRAME_US < _BLANKING_US)

    # SPI

    def exchange_byte(self, byte: int, hz: int, mode: int) -> int:
        self.bytes += 1
        if self._hears(mode):
            if not self.data_mode:
                self._start(byte)
            elif self._command == RDDID:
                return self._answer_byte(hz)
            elif self._writing:
                self._memory.write_byte(byte)
                self._pixel_bytes += 1
                self.last_pixel_us = self._now_us()
            else:
                self._take_parameter(byte)
        return 0

    def exchange(self, data: "builtins.bytes", hz: int, mode: int) -> "builtins.bytes | None":
        if self._writing and self.data_mode and self._hears(mode):
            self._memory.write(data)
            self.bytes += len(data)
            self._pixel_bytes += len(data)
            self.last_pixel_us = self._now_us()
            return None
        reply = bytes([self.exchange_byte(byte, hz, mode) for byte in data])
        return reply if self.answers and self._command == RDDID else None

    def _answer_byte(self, hz: int) -> int:
        if hz > _MAX_READ_HZ:
            raise ChipFault(f"the panel was read at {hz} Hz, above its 6.7 MHz")
        answer, self._answer = self._answer, self._answer[1:]
        return answer[0] if answer and self.answers else 0

    def _hears(self, mode: int) -> bool:
        if self._reset_level != 1:
            raise ChipFault("the panel was sent a byte while RST was low or floating")
        if self.data_mode is None:
            raise ChipFault("the panel was sent a byte while D/C was floating")
        if mode == 3:
            return True
        if mode:
            raise ChipFault(f"the panel needs SPI mode 0 or 3, not {mode}")
        if self.variant.needs_mode_3:
            self._painted_at = 0  # the driver cannot know that its painting was lost
            return False
        return True

    # Commands

    def _start(self, command: int) -> None:
        self._check_turn(command)
        self._command = command
        self._parameters = bytearray()
        self._writing = command in (RAMWR, RAMWR_CONTINUE)
        if self._writing:
            self._start_writing(command)
        elif command in _BARE:
            self._obey(command)
        elif command >= _FIRST_VENDOR_COMMAND:
            self.mistuned = self.mistuned or not self._is_meant_for_it(command)
        elif command not in _PARAMETER_COUNTS:
            raise ChipFault(f"the panel model has no command {command:#04x}; is D/C right?")

    def _is_meant_for_it(self, command: int) -> bool:
        if self.variant.controller == "st7796":
            return command == COMMAND_SET or self._keys == _UNLOCKING
        return (bytes((command,)) in _ILI9341_TUNING) == (self.variant.controller == "ili9341")

    def _check_turn(self, command: int) -> None:
        self._require_wait(_SETTLE_US, command)
        if command in (SWRESET, NOP):
            return  # these may break into whatever an earlier program left half sent
        if not self._was_reset:
            raise ChipFault(f"panel command {command:#04x} came before any reset")
        if len(self._parameters) < _PARAMETER_COUNTS.get(self._command, 0):
            raise ChipFault(f"panel command {self._command:#04x} got too few parameters")

    def _changed(self, change: str) -> None:
        self._change = change
        self._change_us = self._now_us()

    def _require_wait(self, needed_us: int, command: int) -> None:
        waited = self._now_us() - self._change_us
        if waited < needed_us:
            late = f"{waited} us after {self._change}, which needs {needed_us // 1000} ms"
            raise ChipFault(f"panel command {command:#04x} came {late}")

    def _start_writing(self, command: int) -> None:
        if not self._sixteen_bit:
            raise ChipFault("pixels were sent before COLMOD chose 16 bits")
        if command == RAMWR:
            self.windows += 1
            layout = self.variant.layout(self.madctl ^ self._inverted_bits)
            self._memory.open_window(layout, *self._columns + self._pages)
        elif not self.awake:
            raise ChipFault("the panel cannot continue a write while it sleeps")

    def _obey(self, command: int) -> None:
        if command == SWRESET:
            self._reset()
        elif command in (SLPIN, SLPOUT) and self.awake != (command == SLPOUT):
            self._require_wait(_SLEEP_CHANGE_US, command)
            self.awake = command == SLPOUT
            self._changed("SLPOUT" if self.awake else "SLPIN")
        elif command in (DISPOFF, DISPON):
            if command == DISPON and self._change == "a reset":
                raise ChipFault("DISPON came before SLPOUT")
            self.display_on = command == DISPON
        elif command in (INVOFF, INVON):
            self.inverted = command == INVON
        elif command == RDDID:  # one dummy bit comes first. An ILI9341 gives only zeros over SPI
            identity = self.variant.identity if self.variant.controller == "st7789" else 0
            self._answer = (identity << 7).to_bytes(4, "big")
        elif command == TEOFF:
            self._tearing_signal = False
        self._check_static_is_hidden()

    def _check_static_is_hidden(self) -> None:
        if self.brightness and self.showing and self._pixel_bytes < self._painted_at:
            raise ChipFault("the panel was lit before a whole screen was painted over its static")

    def _take_parameter(self, byte: int) -> None:
        command, parameters = self._command, self._parameters
        parameters.append(byte)
        if command >= _FIRST_VENDOR_COMMAND:
            self._tune(command, len(parameters), byte)
        elif len(parameters) > _PARAMETER_COUNTS.get(command, 0):
            raise ChipFault(f"panel command {command:#04x} got too many parameters")
        elif len(parameters) == 4:
            start, end = parameters[0] << 8 | parameters[1], parameters[2] << 8 | byte
            if start > end:
                raise ChipFault(f"a window starts at {start}, after its end at {end}")
            if command == CASET:
                self._columns = (start, end)
            else:
                self._pages = (start, end)
        elif command == MADCTL:
            self.madctl = byte
        elif command == COLMOD:
            self._sixteen_bit = byte & 7 == 5
        elif command == TEON:
            self._tearing_signal = True

    def _tune(self, command: int, position: int, byte: int) -> None:
        controller = self.variant.controller
        if controller == "st7789":
            if (command, position) == (LCMCTRL, 1):  # each bit inverts another setting
                changed = byte ^ _USUAL_LCMCTRL
                bits = ((0x40, MY), (0x20, BGR), (0x08, MX), (0x02, MV))
                self._inverted_bits = sum(setting for bit, setting in bits if changed & bit)
                self._scan_mirrors = MY if changed & 0x01 else 0
        elif command == COMMAND_SET:
            self._keys = self._keys[-1:] + bytes((byte,))
        elif (command, position) == (DISPLAY_FUNCTION, 2) and self._is_meant_for_it(command):
            # The gate and source directions mirror the glass as it is scanned.
            self._scan_mirrors = (MY if byte & 0x40 else 0) | (MX if byte & 0x20 else 0)
