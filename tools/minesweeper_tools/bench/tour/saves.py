"""What is on the board's flash when the tour starts, beside the build."""

from functools import cache

from minesweeper.core.cells import CLOSED, cell_at, cells_of
from minesweeper.core.game import CLEAR, REVEAL, SET_FLAG, Game
from minesweeper.core.pcg32 import Pcg32
from minesweeper.play.moves import MoveList
from minesweeper.play.view import NO_MESSAGE
from minesweeper.solver.hints import find_hint
from minesweeper.solver.pace import finish
from minesweeper.solver.workspace import Workspace
from minesweeper.store.storage import HISTORY_FOLDER, SAVES_FOLDER, SENT_VERSION
from minesweeper_host.envelope import seal
from minesweeper_sim.player import Player
from minesweeper_sim.simulator import Simulator
from minesweeper_tools.bench.positions import TANGLE_WITH_MINES

_ROWS = TANGLE_WITH_MINES.split()
_FACES = {cell_at(x, y): _ROWS[y][x] for x in range(30) for y in range(16)}
_MINES = sorted(cell for cell, face in _FACES.items() if face == "*")
HARDEST_OPENED = sum(face.isdigit() for face in _FACES.values())
HARDEST_GAME, LONG_GAME = "1  Expert", "2  Expert"  # their rows in the history

_SENT_GAME = b"8x6:0,0,u000000240081"
_DIGS_A_MISTAKE = 25
_LEFT_CLOSED = 10  # safe cells, when the long game is lost


@cache
def files(config: str) -> dict[str, bytes]:
    """A config.txt with a line to complain of, a game that was sent, and three expert games."""
    return {
        "config.txt": f"{config}\nNOT_A_KEY=1\n".encode(),
        f"{SAVES_FOLDER}/sent": seal(SENT_VERSION, _SENT_GAME),
        **_history(),
    }


@cache
def _history() -> dict[str, bytes]:
    """The firmware writes it, in the simulator."""
    player = Player(Simulator())
    player.simulator.power_on()
    player.simulator.run(1500)
    long_game = Game(Pcg32(b"tour"))
    long_game.new(30, 16, 99)
    long_game.play(REVEAL, 15, 8)
    mines = list(filter(long_game.is_mine, cells_of(30, 16)))
    player.session.practise(30, 16, _MINES, _open_the_hardest_position, NO_MESSAGE)
    player.session.practise(30, 16, mines, _play_a_long_game, NO_MESSAGE)
    player.session.practise(30, 16, mines, _play_a_long_game, NO_MESSAGE)
    player.session.game.practice = False  # so that the records page counts its mistakes
    player.session.leave()
    kept = player.simulator.flash.files
    return {path[1:]: data for path, data in kept.items() if path[1:].startswith(HISTORY_FOLDER)}


def _open_the_hardest_position(game: Game, moves: MoveList) -> int:
    """Nobody played it, so it has no moves. Play on leads straight to it."""
    moves.cut_short()
    for cell, face in _FACES.items():
        if face.isdigit():
            game.play_at(REVEAL, cell)
    return 0


def _play_a_long_game(game: Game, _: MoveList) -> int:
    """By the hints, with a lucky guess now and then. Flags that come and go make it 1,000 moves."""
    workspace, cells = Workspace(), cells_of(game.width, game.height)
    mine = max(filter(game.is_mine, cells))
    game.play(REVEAL, 15, 8)
    for dig in range(1, len(cells)):
        safe = [cell for cell in cells if game.faces[cell] == CLOSED and not game.is_mine(cell)]
        if len(safe) <= _LEFT_CLOSED:
            break
        hinted = finish(find_hint(workspace, game.faces, game.mines)).cell
        cell = hinted if hinted in safe and dig % _DIGS_A_MISTAKE else safe[0]
        for move, at in [(REVEAL, cell)] + 2 * [(SET_FLAG, mine), (CLEAR, mine)]:
            game.advance(200)
            game.play_at(move, at)
    game.play_at(REVEAL, mine)
    return 0
