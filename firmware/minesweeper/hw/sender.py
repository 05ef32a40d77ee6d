"""Sends pixels from a second thread on an ESP32, so the next strip is composed meanwhile.

Both threads share one core and one interpreter lock, which `SPI.write` lets go of while it waits
for the wire. The game's thread waits by yielding and never on a lock: Ctrl-C cannot break into a
lock, and opening one would switch threads just when the next write should start.
"""

from _thread import allocate_lock, start_new_thread
from time import sleep_ms

from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.hw.link import BlockingLink


class ThreadLink:
    """Once the thread has ended, by `close` or by an error, writes block. So a crash can be drawn.

    Making one raises OSError if there is no memory for the thread's stack.
    """

    overlaps = True

    def __init__(self, link: "BlockingLink") -> None:
        self._link = link
        self.strip_pixels = link.strip_pixels
        self._strip: "memoryview | None" = None  # handed over, and not yet taken
        self._size = self._strip_id = 0
        self._writing = self._closing = False
        self._error: "BaseException | None" = None
        self._asleep = allocate_lock()
        self._running = True
        start_new_thread(self._run, ())

    def send(self, strip: memoryview, size: int, strip_id: int) -> None:
        """Start sending `size` bytes, which must not change until the next call returns."""
        self._size = size
        self._strip_id = strip_id
        self._strip = strip
        self._wake()
        # Viper code never yields, so composing must not begin until this write has.
        while self._running and self._strip is not None:
            sleep_ms(0)
        if not self._running:
            self.finish()  # which raises the error, if one ended the thread
            self._link.send(strip, size, strip_id)

    def finish(self) -> None:
        """Return once the last bit has left, so that CS and D/C may move and touch may be read."""
        while self._running and self._writing:
            sleep_ms(0)
        error = self._error
        if error:
            self._error = None
            raise error

    def close(self) -> None:
        # A soft reset would kill the thread in the middle of a write, with the bus still taken.
        self._closing = True
        self._wake()
        while self._running:
            sleep_ms(0)

    def _wake(self) -> None:
        if self._asleep.locked():
            self._asleep.release()

    def _run(self) -> None:
        try:
            while not self._closing:
                strip = self._strip
                if strip is None:
                    self._asleep.acquire()
                    continue
                size = self._size
                strip_id = self._strip_id
                self._writing = True
                self._strip = None  # from here on, the next strip may be handed over
                self._link.send(strip, size, strip_id)
                self._writing = False
        except BaseException as error:
            self._error = error
        self._running = False
