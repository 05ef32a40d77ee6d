"""Watches the firmware while someone plays it. It changes nothing and takes no virtual time."""

import sys
from collections import Counter
from itertools import compress
from traceback import walk_stack

from minesweeper.core import cells
from minesweeper.core.game import CHORD, REVEAL, RUNNING
from minesweeper.core.invariants import broken_invariant
from minesweeper.gfx import inks
from minesweeper.gfx.art import LARGE_BLANK, LARGE_ZERO
from minesweeper.gfx.scene import scene
from minesweeper_sim.chips.glass import TRANSPOSED
from minesweeper_sim.fakes.interpreter import PACKAGE
from support.repaint import fresh_repaint

# A Pico's stack has room for 27 calls. The deepest chains are those that end in drawing.
MOST_CALLS = 24
_FIRMWARE = str(PACKAGE.parent)


def _name(cell):
    return f"{cells.column_of(cell)},{cells.row_of(cell)}"


class Referee:
    """`tally` counts what it has seen, and `transitions` holds the changes of screen."""

    def __init__(self, simulator):
        self.simulator = simulator
        self.tally = Counter()
        self.transitions = Counter()
        self.shell = None
        self._faults = []
        self._look_wanted = False
        self._intent = None
        self._moves = []
        self._run = {}
        self._turns_seen = 0

    def attach(self):
        """Each power-on makes a new app, which is picked up here."""
        app = getattr(self.simulator.modules.get("minesweeper.app.start"), "app", None)
        if app is None or app.shell is self.shell:
            return
        self.shell = shell = app.shell
        self._screen = ""
        self._note_screen()
        canvas, panel = shell.stage.canvas, self.simulator.panel
        turn, flush, on_move = app.turn, canvas.flush, shell.session.game.on_move

        def watched_turn(*times):
            self.tally["turns"] += 1
            pane = getattr(shell.screen, "pane", None)
            # Between two turns nothing is half drawn, except that the map follows a turn behind.
            if self._look_wanted and not (pane and pane.map and pane.map.due):
                self._look_wanted = False
                flush()
                self._faults += self._what_is_wrong()
            turn(*times)

        def watched_flush():
            self._note_screen()
            if canvas.damage_end:
                panel.watch_overdraw()
                flush()
                self.tally["flushes"] += 1
                if panel.overdrawn and not self._is_garbled():
                    self._faults.append(f"{panel.overdrawn} pixels were sent twice in one flush")

        def watched_damage(*edges, damage=canvas.damage):
            calls = [frame.f_code for frame, _ in walk_stack(sys._getframe())]
            names = [code.co_name for code in calls if code.co_filename.startswith(_FIRMWARE)]
            if len(names) >= MOST_CALLS:
                self._faults.append("too deep for a Pico's stack: " + " < ".join(names))
            damage(*edges)

        def watched_move(move, cell):
            self._moved(move, cell)
            on_move(move, cell)

        canvas.damage = watched_damage
        app.turn, canvas.flush, shell.session.game.on_move = (
            watched_turn,
            watched_flush,
            watched_move,
        )

    def _note_screen(self):
        name = self.shell.screen.name
        if name and name != self._screen:
            self.transitions[self._screen, name] += 1
            self._screen = name

    def raise_any_fault(self):
        simulator = self.simulator
        if (simulator.powered and not simulator.running) or "Traceback" in simulator.serial:
            raise AssertionError("the firmware stopped:\n" + simulator.serial[-2000:])
        if self._faults:
            raise AssertionError(self._faults[0])

    def expect_sound(self):
        """At the loop's next turn, the game is consistent and the panel shows it."""
        self._look_wanted = True

    def expect_alive(self):
        if self.tally["turns"] == self._turns_seen:
            raise AssertionError("the loop has hung")
        self._turns_seen = self.tally["turns"]

    def expect_screen(self, *names):
        if self.shell.screen.name not in names:
            raise AssertionError(f"stuck on the {self.shell.screen.name} screen")

    def expect_state(self, *states):
        if self.shell.session.game.state not in states:
            raise AssertionError(
                f"the game's state is {self.shell.session.game.state}, not in {states}"
            )

    def expect_face(self, cell, *faces):
        if self.shell.session.game.faces[cell] not in faces:
            raise AssertionError(f"a stroke on cell {_name(cell)} was dropped")

    def expect_hint(self):
        if not self.hints_on_screen():
            raise AssertionError("no cell is ticked or crossed")

    def expect_intent(self, kind, cell=0):
        """Score the last stroke, and say what the next means. Only a "tap" may dig, and once."""
        if self._intent:
            last_kind, last_cell = self._intent
            self.tally[last_kind] += 1
            self.tally[last_kind + " landed"] += self._moves == [(last_kind == "tap", last_cell)]
        self._intent = kind and (kind, cell)
        self._moves = []

    def expect_run(self, strokes):
        """Score the last fast run, and list the next: each cell, and whether it is to be dug."""
        for cell, digs in self._run.items():
            kind = "tap" if digs else "hold"
            self.tally[kind] += 1
            self.tally[kind + " landed"] += self._moves.count((digs, cell)) == 1
        self._run = dict(strokes or ())
        self._moves = []

    def expect_landed(self, percent, kinds=("tap", "hold")):
        for kind in kinds:
            landed, meant = self.tally[kind + " landed"], self.tally[kind]
            if not meant or 100 * landed < percent * meant:
                raise AssertionError(f"only {landed} of {meant} {kind}s landed")

    def hints_on_screen(self):
        """Read from the panel's pixels: each green or red cell, as (x, y, whether it is green)."""
        viewport, colours = self.shell.screen.pane.viewport, self.shell.stage.canvas.art.colours
        green, red = (bytes(colours[8 * ink : 8 * ink + 2]) for ink in (inks.GOOD, inks.BAD))
        pixels, size = self.simulator.panel._memory._ram, viewport.size
        found = []
        for y in range(-viewport.y % size, 240 - size + 1, size):
            for x in range(-viewport.x % size, 240 - size + 1, size):
                corners = (2 * (320 * (y + n) + x + n) for n in (0, size - 2))
                frame = {bytes(pixels[at : at + 2]) for at in corners}
                if frame in ({green}, {red}):
                    found.append((x + size // 2, y + size // 2, frame == {green}))
        return found

    def _moved(self, move, cell):
        digs = move in (REVEAL, CHORD)
        if self._intent and digs and (self._intent != ("tap", cell) or self._moves):
            kind, meant = self._intent
            self._faults.append(f"unintended dig at {_name(cell)}, by a {kind} at {_name(meant)}")
        if self._run and digs and (not self._run.get(cell) or (digs, cell) in self._moves):
            self._faults.append(f"unintended dig at {_name(cell)}, in a fast run")
        self._moves.append((digs, cell))

    def _is_garbled(self):
        """By a wrong variant, which clips the picture and wraps it around."""
        is_on_end = bool(self.simulator.panel._memory._layout & TRANSPOSED)
        return is_on_end != self.shell.storage.settings.portrait

    def _what_is_wrong(self):
        shell, panel = self.shell, self.simulator.panel
        game, canvas = shell.session.game, shell.stage.canvas
        if broken := broken_invariant(game):
            yield "the game is inconsistent: " + broken
        if cells.BORDER in compress(canvas.faces, canvas.outlines):
            yield "a cell outside the board is framed"
        if shell.screen.name in ("game", "result", "review"):
            viewport = shell.screen.pane.viewport
            drawn = (canvas.board_x, canvas.board_y, canvas.art.tile_size)
            if drawn != (viewport.x, viewport.y, viewport.size):
                yield "the board is not drawn where touches are taken to land"
        if shell.screen.name == "game" and game.state <= RUNNING:
            shown = _large_numbers(canvas)
            if shown != [game.mines - game.flags, min(game.elapsed_ms // 1000, 9999)]:
                yield f"the counter and timer are stale: {shown}"
        layout = panel.variant.layout(panel.madctl)
        if self._is_garbled():
            self.tally["garbled by set-up"] += 1
            return
        self.tally["pictures"] += 1
        # The panel keeps its pixels in address order, so this holds in every orientation.
        if panel._memory._layout != layout or panel._memory._ram != fresh_repaint(canvas):
            yield f"the {shell.screen.name} screen differs from a fresh repaint"


def _large_numbers(canvas):
    large = range(LARGE_BLANK, LARGE_ZERO + 10)
    texts = [item.text for item in scene(canvas) if item.text and item.text[0] in large]
    return [
        int("".join(str(code - LARGE_ZERO) for code in text if code >= LARGE_ZERO))
        for text in texts
    ]
