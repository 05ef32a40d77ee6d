"""Running out of memory never ends a game, wherever it happens.

Each statement of the firmware that allocates on a board gets a hook. The first time that the tour
reaches one, the process forks: the child fails that allocation and checks what follows, and the
parent goes on.
"""

import ast
import builtins
import os
import traceback
import zlib

import pytest

from minesweeper.core.cells import CLOSED
from minesweeper.core.game import LOST, RUNNING, WON
from minesweeper.core.invariants import broken_invariant
from minesweeper_sim.fakes.interpreter import PACKAGE
from minesweeper_sim.simulator import Simulator
from minesweeper_tools.art.tour import tour
from support.play import under_way
from support.repaint import fresh_repaint, shown_pixels
from support.soak import scale

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")

SYNTAX = (
    ast.List, ast.Dict, ast.Set, ast.ListComp, ast.DictComp, ast.SetComp, ast.GeneratorExp,
    ast.JoinedStr, ast.Lambda, ast.Slice, ast.Import, ast.ImportFrom, ast.YieldFrom,
)  # fmt: skip
CALLS = {
    "append", "array", "bytearray", "bytes", "decode", "dict", "dumps", "encode", "enumerate",
    "join", "list", "listdir", "map", "memoryview", "open", "pack", "read", "sorted", "split",
    "str", "tuple", "unpack", "zip",
}  # fmt: skip


def allocates(statement):
    for node in ast.walk(statement):
        if isinstance(node, ast.Call):
            name = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
            if name in CALLS or name[:1].isupper() or name.endswith("_job"):
                return True
        if isinstance(node, SYNTAX):
            return True
    return False


class Hooks(ast.NodeTransformer):
    def __init__(self, module):
        self.module = module
        self.depth = 0

    def visit_FunctionDef(self, node):
        if "micropython.viper" not in map(ast.unparse, node.decorator_list):
            self.depth += 1
            self.generic_visit(node)
            self.depth -= 1
        return node

    def visit(self, node):
        simple = ast.Assign | ast.AnnAssign | ast.AugAssign | ast.Expr | ast.Return | ast.ImportFrom
        if self.depth and isinstance(node, simple) and allocates(node):
            return [ast.parse(f"allocating('{self.module}:{node.lineno}')").body[0], node]
        return super().visit(node)


def hooked_sources():
    sources = {}
    for path in PACKAGE.rglob("[a-z]*.py"):
        name = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
        sources[name] = ast.unparse(Hooks(name).visit(ast.parse(path.read_text("utf-8"))))
    return sources


def kept_games(player):
    return {path for path in player.simulator.flash.files if "/history/" in path}


def check_what_follows(player, before):
    mines, opened, games_shown, kept, was_opening, can_do_without = before
    simulator, game = player.simulator, player.game
    simulator.touch.release()
    player.wait(3000)
    said = [line for line in simulator.serial.splitlines() if line.startswith("#")]
    if said:
        assert len(said) == 1 and said[0].startswith("# Not enough memory to "), said
        if said[0].endswith("count mistakes"):  # the page stays, and the board tells of it later
            assert player.screen in ("figures", "records")
            player.shell.stage.open("board")
            player.wait(1000)
        assert player.screen in ("game", "result") and player.reads(said[0][2:])
    else:  # it made do with an estimate or an untidy heap, or a second try opened the screen
        assert can_do_without or player.shell.showing in (was_opening[0], "board")
        player.shell.stage.open("board")
        player.wait(1000)
    assert not broken_invariant(game) and player.session.phase == game.state
    player.shell.stage.canvas.flush()
    assert shown_pixels(player) == fresh_repaint(player.canvas)
    if player.session.games_shown == games_shown and mines and game.has_mines:
        assert player.cells(mine=True) == mines and game.opened >= opened

    player.press("Pause" if "Pause" in player.buttons() else "Menu")
    player.wait(1500)
    assert player.screen == "menu" and kept_games(player) >= kept
    if game.state in (WON, LOST):
        assert player.shell.storage.history().names()
    position = bytes(game.faces), game.state
    player.start()
    assert (bytes(player.game.faces), player.game.state) == position
    if player.game.state == RUNNING and not player.shell.storage.place.overview:
        opened = player.game.opened
        assert player.session.tap(player.cells(CLOSED, mine=False)[0])
        assert player.game.opened > opened


@pytest.mark.soak
def test_a_failed_allocation_anywhere_in_the_tour(monkeypatch, tmp_path):
    one_in = scale(12, 1)
    tried, failed = set(), []
    player = site = before = None

    def allocating(place):
        nonlocal site, before
        if site or not player or place in tried or zlib.crc32(place.encode()) % one_in:
            return
        tried.add(place)
        if child := os.fork():
            if os.waitpid(child, 0)[1]:
                failed.append(f"{place}\n{(tmp_path / 'fault').read_text()}")
            return
        site = place
        game = player.game
        opening = player.simulator.modules["minesweeper.app.start"].app._opening
        shown = player.session.games_shown
        inside = {frame.name for frame in traceback.extract_stack()}
        can_do_without = inside & {"within", "fill_holes"}
        before = (
            player.cells(mine=True),
            game.opened,
            shown,
            kept_games(player),
            opening,
            can_do_without,
        )
        raise MemoryError

    run = Simulator.run

    def run_or_check(simulator, ms):
        try:
            while ms > 0 and not site:  # in slices, or the notice would have come and gone
                run(simulator, min(ms, 500))
                ms -= 500
            if site:
                Simulator.run = run
                check_what_follows(player, before)
                os._exit(0)
        except BaseException:
            if not site:
                raise
            (tmp_path / "fault").write_text(traceback.format_exc(-2) + simulator.serial[-900:])
            os._exit(1)

    monkeypatch.setattr(builtins, "allocating", allocating, raising=False)
    monkeypatch.setattr(Simulator, "run", run_or_check)
    for name, player in tour(sources=hooked_sources()):  # noqa: B007 (the hook reads it)
        if name == "gave-up":  # the faults come next
            break
    print(len(tried), "allocations were failed")
    assert len(tried) > 400 // one_in
    assert not failed, "\n".join(failed)


def test_a_page_that_never_fits_is_refused_each_time_and_the_game_goes_on():
    def exhaust(_):
        raise MemoryError

    player = under_way(patches={"minesweeper.ui.screens.help": exhaust})
    faces = bytes(player.game.faces)
    for _ in range(5):
        player.press("Pause", "How to play")
        assert player.screen == "game" and player.game.faces == faces
    assert player.simulator.serial == 5 * "# Not enough memory to open that\n"
