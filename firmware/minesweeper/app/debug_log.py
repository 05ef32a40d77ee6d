"""The move file that a board prints with DEBUG=1."""

from minesweeper.formats.movelog import MoveLog


class DebugLog(MoveLog):
    """Between `hold` and `release` it only notes one stroke's moves, so they can be drawn first."""

    _held: "list[tuple[int, int]] | None" = None

    def hold(self) -> None:
        self._held = []

    def release(self) -> None:
        held, self._held = self._held, None
        for move, cell in held or ():
            self.moved(move, cell)

    def restart(self) -> None:
        self.release()
        MoveLog.restart(self)

    def moved(self, move: int, cell: int) -> None:
        if self._held is None:
            MoveLog.moved(self, move, cell)
        else:
            self._held.append((move, cell))
