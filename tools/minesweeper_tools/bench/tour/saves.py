"""What is on the board's flash when the tour starts, beside the build."""

from collections.abc import Iterator
from functools import cache

from minesweeper.core.cells import cell_at
from minesweeper.core.game import CLEAR, REVEAL, SET_FLAG, Game
from minesweeper.core.pcg32 import Pcg32
from minesweeper.play.moves import MoveList
from minesweeper.play.view import NO_MESSAGE
from minesweeper.store.storage import HISTORY_FOLDER, SAVES_FOLDER, SENT_VERSION
from minesweeper_host.envelope import seal
from minesweeper_sim.player import Player
from minesweeper_sim.simulator import Simulator
from minesweeper_tools.bench.positions import TANGLE_WITH_MINES

_ROWS = TANGLE_WITH_MINES.split()
_FACES = {cell_at(x, y): _ROWS[y][x] for x in range(30) for y in range(16)}
_MINES = sorted(cell for cell, face in _FACES.items() if face == "*")
HARDEST_OPENED = sum(face.isdigit() for face in _FACES.values())

_SENT_GAME = b"8x6:0,0,u000000240081"
_MOVES = 2000  # nearly all that a game keeps. A flag that comes and goes makes up the number


@cache
def files(config: str) -> dict[str, bytes]:
    """A config.txt with a line to complain of, a game that was sent, and a kept expert game."""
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
    player.session.practise(30, 16, _MINES, _play, NO_MESSAGE)
    player.session.leave()
    kept = player.simulator.flash.files
    return {path[1:]: data for path, data in kept.items() if path[1:].startswith(HISTORY_FOLDER)}


def _play(game: Game, _: MoveList) -> int:
    for move, cell in _moves():
        game.advance(200)
        game.play_at(move, cell)
    return 0


def _moves() -> Iterator[tuple[int, int]]:
    """They open the hardest position from left to right."""
    game = Game(Pcg32())
    game.new(30, 16, len(_MINES))
    game.lay(_MINES)
    digs = [cell for cell, face in _FACES.items() if face.isdigit() and game.play_at(REVEAL, cell)]
    padding = [(SET_FLAG, _MINES[-1]), (CLEAR, _MINES[-1])] * ((_MOVES // len(digs) - 1) // 2)
    return (move for cell in digs for move in [(REVEAL, cell), *padding])
