"""The rules again, as plainly as they can be written, sharing nothing with the core."""


class NaiveGame:
    def __init__(self, width, height, mine_count):
        self.width, self.height, self.mine_count = width, height, mine_count
        self.spots = {(x, y) for x in range(width) for y in range(height)}
        self.mines = set()  # the test says where they fell
        self.opened = set()
        self.marks = {}  # "F" or "?"
        self.question_marks = True
        self.milliseconds = 0

    @property
    def state(self):
        if self.opened & self.mines:
            return "lost"
        if not self.opened:
            return "ready"
        return "won" if self.opened == self.spots - self.mines else "running"

    @property
    def flags(self):
        return {spot for spot, mark in self.marks.items() if mark == "F"}

    def around(self, spot):
        x, y = spot
        return {(x + a, y + b) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b} & self.spots

    def number(self, spot):
        return len(self.around(spot) & self.mines)

    def is_closed(self, spot):
        return spot in self.spots and spot not in self.opened and spot not in self.marks

    def wait(self, milliseconds):
        if self.state == "running":
            self.milliseconds += milliseconds

    def play(self, move, spot):
        if self.state in ("won", "lost") or spot not in self.spots:
            return
        flags_left = self.mine_count - len(self.flags)
        if spot in self.opened:
            unopened = self.around(spot) - self.opened
            if move in ("dig", "chord") and len(unopened & self.flags) == self.number(spot):
                for neighbour in [each for each in unopened if self.is_closed(each)]:
                    self._open(neighbour)
            elif move == "mark":
                all_mines = len(unopened) == self.number(spot)
                if all_mines and len(unopened - self.flags) <= flags_left:
                    self.marks.update(dict.fromkeys(unopened, "F"))
            return
        if move == "mark":
            if self.is_closed(spot) and flags_left:
                move = "flag"
            else:
                move = (
                    "question" if self.question_marks and self.marks.get(spot) != "?" else "clear"
                )
        if move in ("dig", "reveal") and self.is_closed(spot):
            self._open(spot)
        elif move == "flag" and flags_left:
            self.marks[spot] = "F"
        elif move == "question":
            self.marks[spot] = "?"
        elif move == "clear":
            self.marks.pop(spot, None)

    def _open(self, spot):
        if spot in self.opened or self.marks.get(spot) == "F":
            return
        self.opened.add(spot)
        self.marks.pop(spot, None)
        if spot not in self.mines and self.number(spot) == 0:
            for neighbour in self.around(spot):
                self._open(neighbour)

    def picture(self):
        state = self.state
        rows = ([self._face((x, y), state) for x in range(self.width)] for y in range(self.height))
        return " ".join("".join(row) for row in rows)

    def _face(self, spot, state):
        mark, mined = self.marks.get(spot, "#"), spot in self.mines
        if spot in self.opened:
            return "@" if mined else str(self.number(spot))
        if state == "won":
            return "F"
        if state == "lost" and mined != (mark == "F"):
            return "*" if mined else "X"
        return mark
