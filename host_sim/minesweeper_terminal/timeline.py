"""A review's digs along one row: how far it has come, and where the mistakes lie."""

from minesweeper.play.playback import Playback
from minesweeper.play.review_words import count_of_mistakes
from minesweeper_terminal.paper import Paper

_LONGEST = 60
_LABEL_COLUMNS = len(" 999 mistakes")
_MISTAKE = 1  # the cross, among the glyphs' signs


class Timeline:
    def __init__(self, paper: Paper, playback: Playback) -> None:
        self._paper = paper
        self._playback = playback
        self._left = self._row = self._length = 0

    def draw(self, row: int) -> None:
        paper, playback = self._paper, self._playback
        self._row = row
        self._length = min(playback.digs + 1, _LONGEST, paper.room - _LABEL_COLUMNS)
        done, to_do = tuple(paper.theme.glyphs.bar)
        here = self._place_of(playback.dig)
        signs = [done if place <= here else to_do for place in range(self._length)]
        for dig in playback.mistakes or ():
            signs[self._place_of(dig)] = paper.term.bold_red(paper.theme.glyphs.signs[_MISTAKE])
        signs[here] = paper.term.reverse(signs[here])
        label = "" if playback.mistakes is None else " " + count_of_mistakes(playback.mistakes)
        text = "".join(signs) + label.ljust(_LABEL_COLUMNS)
        self._left = paper.put_line(row, text, self._length + _LABEL_COLUMNS)

    def click(self, column: int, row: int) -> None:
        place = column - self._left
        if row == self._row and 0 <= place < self._length:
            digs = [dig for dig in range(self._playback.digs + 1) if self._place_of(dig) == place]
            mistakes = [dig for dig in digs if dig in (self._playback.mistakes or ())]
            self._playback.go_to((mistakes or digs)[0])

    def _place_of(self, dig: int) -> int:
        return dig * self._length // (self._playback.digs + 1)
