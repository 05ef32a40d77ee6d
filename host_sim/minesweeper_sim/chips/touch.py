"""An XPT2046 at the level of its control bytes."""

from minesweeper_sim.chips.fault import ChipFault
from minesweeper_sim.chips.film import FIRM_OHMS, Film, Finger

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# Values for `Touch.dead`.
ZEROS = "zeros"
ONES = "ones"
FLOATING = "floating"

_START = 0x80
_EIGHT_BIT = 0x08
_PD0 = 0x01
_FULL_SCALE = 4095
_MAX_HZ = 2_500_000
_CONVERSION_US = 1_600

_X_PLATE_OHMS = 400
_Y_PLATE_OHMS = 500
_RELIABLE_OHMS = 5000  # through a poorer contact, positions are far out
_LIGHT_ERROR = 500

# Readings by channel number: Y (0x90) is 1, Z1 is 3, Z2 is 4 and X (0xD0) is 5.
_UNTOUCHED = (0, _FULL_SCALE, 0, 0, _FULL_SCALE, 0, 0, 0)


class Touch(Finger):
    """The chip, with the finger on it.

    film: how the film is mounted.
    noise: each reading is out by up to this many counts; a pixel is 11 to 15.
    dead: None, or ZEROS, ONES or FLOATING for what MISO carries when no chip answers.
    irq_wired: whether PENIRQ reaches its pin.
    bursts: how often the chip has been selected.
    """

    name = "the touch chip"

    def __init__(self, film: Film, now_us: "Callable[[], int]", seed: int = 1) -> None:
        super().__init__(now_us, seed)
        self.film = film
        self.noise = 0
        self.dead: str | None = None
        self.irq_wired = True
        self.bursts = 0
        self._started_us = 0
        self._last_question: object = None
        self._last_answer = (b"", 0, 0, 0)
        self.power_cycle()

    def power_cycle(self) -> None:
        # A driver cannot know what ran before it, so start in the least helpful state.
        self._irq_armed = False
        self._reply = 0
        self._reply_bytes = 0

    def select(self, selected: bool) -> None:
        self.bursts += selected
        self._reply_bytes = 0

    def irq_level(self) -> "int | None":
        if self.dead or not self.irq_wired:
            return 0 if self.irq_wired and self.dead == ZEROS else None
        if self._reply_bytes:
            return 0
        return 0 if self._irq_armed and self.contact() else 1

    def next_byte(self) -> int:
        """What it is about to send, for a port that goes a bit at a time."""
        if self.dead:
            return self._dead_line(1)[0]
        return self._reply >> 8 * (self._reply_bytes - 1) & 0xFF if self._reply_bytes else 0

    def exchange_byte(self, byte: int, hz: int, mode: int) -> int:
        return self.exchange(bytes((byte,)), hz, mode)[0]

    def exchange(self, data: bytes, hz: int, mode: int) -> bytes:
        if hz > _MAX_HZ:
            raise ChipFault(f"the touch chip was clocked at {hz} Hz, above its 2.5 MHz")
        if mode:
            raise ChipFault(f"the touch chip needs SPI mode 0, not {mode}")
        now = self._now_us()
        paused_us = now - self._started_us if self._reply_bytes else 0
        if max(paused_us, 16_000_000 // hz) > _CONVERSION_US:
            raise ChipFault("a touch conversion took more than 1.6 ms")
        channels = self._channels()
        # Without noise, the same burst at the same press has the same answer.
        question = None if self.noise else (data, channels, self._reply, self._reply_bytes)
        if question is None or question != self._last_question:
            self._last_answer = self._answer(data, channels)
            self._last_question = question
        answer, self._reply, self._reply_bytes, last_command = self._last_answer
        if last_command:
            self._irq_armed = not last_command & _PD0
            self._started_us = now
        return self._dead_line(len(data)) if self.dead else answer

    def _answer(self, data: bytes, channels: "tuple[int, ...]") -> "tuple[bytes, int, int, int]":
        """What it sends, the reply that it has begun, the bytes of that owed, the last command."""
        command, noise, within = 0, self.noise, self.random.within
        answer = bytearray(len(data))
        reply, owed = self._reply, self._reply_bytes
        for index, byte in enumerate(data):
            if owed:
                owed -= 1
                answer[index] = reply >> 8 if owed else reply & 0xFF
            if byte:
                if owed or not byte & _START:
                    raise ChipFault(f"the touch chip got {byte:#04x} where filler must be zero")
                value = channels[byte >> 4 & 7] + (within(noise) if noise else 0)
                value = 0 if value < 0 else _FULL_SCALE if value > _FULL_SCALE else value
                reply = (value & 0xFF0 if byte & _EIGHT_BIT else value) << 3  # after an idle bit
                command, owed = byte, 2
        return bytes(answer), reply, owed, command

    def _channels(self) -> "tuple[int, ...]":
        contact = self.contact()
        if contact is None:
            return _UNTOUCHED
        x, y = self.film.readings(contact[0], contact[1])
        # Z1 and Z2 are the two ends of the contact, in series with a part of each plate.
        below = _X_PLATE_OHMS * x / 4096
        between = FIRM_OHMS / contact[2]
        above = _Y_PLATE_OHMS * (4096 - y) / 4096
        counts_per_ohm = _FULL_SCALE / (below + between + above)
        z1, z2 = int(below * counts_per_ohm), int((below + between) * counts_per_ohm)
        if between > _RELIABLE_OHMS:
            x += self.random.within(_LIGHT_ERROR)
            y += self.random.within(_LIGHT_ERROR)
        return (0, y, 0, z1, z2, x, 0, 0)

    def _dead_line(self, count: int) -> bytes:
        if self.dead == FLOATING:
            return self.random.take(count)
        if self.dead not in (ZEROS, ONES):
            raise ValueError(f"dead must be None, 'zeros', 'ones' or 'floating', not {self.dead}")
        return (b"\xff" if self.dead == ONES else b"\0") * count
