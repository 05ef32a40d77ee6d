"""Shows how far a long copy has come."""

import sys


class Progress:
    """One line that is redrawn on a terminal, and a line for each step in a log."""

    def __init__(self, total_bytes: int) -> None:
        self._total_bytes = total_bytes
        self._sent_bytes = 0
        self._step = ""
        self._redraws = bool(sys.__stdout__ and sys.__stdout__.isatty())

    def start(self, step: str) -> None:
        self._step = step
        self._show()

    def advance(self, sent_bytes: int) -> None:
        self._sent_bytes += sent_bytes
        if self._redraws:
            self._show()

    def say(self, text: str) -> None:
        print("\n" * self._redraws + text)

    def finish(self) -> None:
        if self._redraws:
            print()

    def _show(self) -> None:
        line = f"{self._sent_bytes / max(self._total_bytes, 1):4.0%}  {self._step}"
        if self._redraws:  # sys.stdout would spell out the carriage return
            print(f"\r{line:60}", end="", file=sys.__stdout__, flush=True)
        else:
            print(line, flush=True)
