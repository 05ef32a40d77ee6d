"""`minesweeper play`: the game in a window, a terminal or a browser."""

import argparse
import contextlib
import errno
import importlib.util
import os
import sys
import threading
import webbrowser
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

from minesweeper.formats import gameid, minefile, movefile
from minesweeper.formats.movelog import MoveLog
from minesweeper.play.study import Study
from minesweeper_host.errors import UserError
from minesweeper_host.text import decode
from minesweeper_tools.commands import options, packages
from minesweeper_tools.games import game_files
from minesweeper_tools.games.recording import recording
from minesweeper_web import folder, site
from minesweeper_web.server import SiteServer

# A browser keeps the saved game by address, so the port stays the same from run to run.
_USUAL_PORT = 8730

_GAME_FLAGS = ("game", "level", "size", "mines", "seed", "no_guess", "config")
_ONLY_FOR = {
    "ascii": ("--terminal",),
    "record": ("the window", "--terminal"),
    "board": ("the window",),
    "scale": ("the window",),
    "screenshot": ("the window",),
    "port": ("--web",),
    "out": ("--web",),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--terminal", action="store_true", help="play in this terminal")
    where.add_argument("--web", action="store_true", help="play in a browser")
    options.add_arguments(parser)
    parser.add_argument(
        "--game",
        metavar="ID",
        help="a game ID, a link to one, or a recording, which --web reviews",
    )
    parser.add_argument("--record", type=Path, metavar="FILE", help="write the moves to a new file")

    window = parser.add_argument_group("in the window, which is the default")
    window.add_argument("--board", metavar="NAME", help="the board to simulate")
    window.add_argument("--scale", type=_between(1, 8), metavar="N", help="magnify N times")
    window.add_argument("--screenshot", type=Path, metavar="FILE", help="save a picture and exit")
    terminal = parser.add_argument_group("with --terminal")
    terminal.add_argument("--ascii", action="store_true", help="use no Unicode glyphs")
    web = parser.add_argument_group("with --web")
    web.add_argument(
        "--port", type=_between(0, 65535), metavar="N", help=f"default: {_USUAL_PORT}; 0 for any"
    )
    web.add_argument("--out", type=Path, metavar="DIR", help="write the static site and exit")


def run(arguments: argparse.Namespace) -> int:
    _refuse_what_does_not_apply(arguments)
    if arguments.web and arguments.game and (text := _text_to_study(arguments.game)):
        return _serve(arguments, "#review", {site.GAME: text.encode()})
    board = None if arguments.game is None else game_files.read_board(arguments.game)
    if board:
        arguments.game = gameid.id_of(board)
    if arguments.terminal:
        return _play_in_terminal(arguments, board)
    if arguments.web:
        return _play_in_browser(arguments)
    if _terminal_would_do(arguments) and (reason := _why_no_window()):
        print(f"Playing in the terminal, since {reason}", file=sys.stderr)
        return _play_in_terminal(arguments, board)
    from minesweeper_tools.commands.desktop import play_in_window  # slow to import

    return play_in_window(arguments)


def _terminal_would_do(arguments: argparse.Namespace) -> bool:
    has_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    return has_terminal and not _given(arguments, "board", "scale", "screenshot")


def _why_no_window() -> str | None:
    for module in ("pygame", "greenlet"):
        if importlib.util.find_spec(module) is None:
            return f"there can be no window: {packages.explain_missing(module)}"
    from minesweeper_sim.window.glass import has_display  # slow to import

    return None if has_display() else "there is no display."


def _between(low: int, high: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (text.isdecimal() and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(f"give a number from {low} to {high}, not '{text}'")
        return int(text)

    return number


def _given(arguments: argparse.Namespace, *names: str) -> list[str]:
    values = {name: getattr(arguments, name) for name in names}
    return [
        "--" + name.replace("_", "-")
        for name, value in values.items()
        if value is not None and value is not False
    ]


def _refuse_what_does_not_apply(arguments: argparse.Namespace) -> None:
    chosen = "--terminal" if arguments.terminal else "--web" if arguments.web else "the window"
    for name, front_ends in _ONLY_FOR.items():
        if _given(arguments, name) and chosen not in front_ends:
            instead = ". In the page, use Share, then Save moves" if name == "record" else ""
            raise UserError(f"--{name} is for {' and '.join(front_ends)}, not {chosen}{instead}")
    if arguments.game is not None and (flags := _given(arguments, "level", "size", "mines")):
        raise UserError(f"a game ID has its own size and mines, so {flags[0]} cannot go with it")
    if arguments.screenshot and arguments.scale:
        raise UserError(
            "a screenshot is always 320 x 240, or 480 x 320 from a larger panel, "
            "so --scale cannot go with it"
        )
    if arguments.out and (flags := _given(arguments, "port", *_GAME_FLAGS)):
        raise UserError(f"--out only writes the site, so {flags[0]} cannot go with it")


def _play_in_terminal(arguments: argparse.Namespace, board: gameid.GameId | None) -> int:
    from minesweeper_terminal import app, console  # blessed is slow to import

    chosen = options.resolve(arguments)
    console.require_terminal()
    game = app.TerminalGame(chosen.seed, arguments.ascii or not console.speaks_utf8())
    session = game.session
    session.no_guess = chosen.no_guess
    with contextlib.ExitStack() as stack:
        if arguments.record:
            write = stack.enter_context(recording(arguments.record))
            session.log = MoveLog(session.game, session.moves, write)
        if board:
            session.load(board)
        else:
            session.new(chosen.width, chosen.height, chosen.mines)
        game.run()
    if session.game.has_mines:
        print(f"To play this board again: --game {gameid.game_id(session.game)}")
    return 0


def _play_in_browser(arguments: argparse.Namespace) -> int:
    if arguments.out:
        for name in folder.build(arguments.out):
            print(f"Kept your edited {name}.")
        print(f"Wrote the site to {arguments.out}. Any static host can serve it.")
        return 0
    return _serve(arguments, _link(arguments), {})


def _text_to_study(given: str) -> str:
    """A file's position, or its last game as a move file. Empty for a board that has no moves."""
    if not os.path.isfile(given):  # unlike Path's, this takes a link too long to be a name
        return ""
    with game_files.opened(given) as data:
        text = decode(data)
        if minefile.is_position(text) or given.lower().endswith(".mine"):
            Study(minefile.read(text))  # which refuses an impossible one
            return text
        last = game_files.parse(data, given)[-1]
    return movefile.text_of(last) if last.moves else ""


def _serve(arguments: argparse.Namespace, link: str, more_files: dict[str, bytes]) -> int:
    with _listen(site.site_files() | more_files, arguments.port) as server:
        print(f"Play at {server.url}{link}\nPress Ctrl-C to stop.", flush=True)
        if sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
            # On its own thread, since a text-mode browser would block before we could answer it.
            threading.Thread(target=webbrowser.open, args=[server.url + link], daemon=True).start()
        with contextlib.suppress(KeyboardInterrupt):
            server.serve_forever()
    return 0


def _link(arguments: argparse.Namespace) -> str:
    """The part of the address that chooses a game. Without it the page resumes the last one."""
    if not _given(arguments, *_GAME_FLAGS):
        return ""
    chosen = options.resolve(arguments)
    link = f"#size={chosen.width}x{chosen.height}&mines={chosen.mines}"
    if arguments.game:
        link = "#game=" + quote(arguments.game, safe=":,")
    if chosen.seed is not None:
        link += "&seed=" + quote(chosen.seed, safe="", errors="surrogateescape")
    return link + ("&no-guess" if chosen.no_guess else "")


def _listen(files: dict[str, bytes], port: int | None) -> SiteServer:
    try:
        return SiteServer(files, _USUAL_PORT if port is None else port)
    except OSError as error:
        if port is not None or error.errno not in (errno.EADDRINUSE, errno.EACCES):
            raise UserError(f"cannot serve on that port: {error.strerror}. Try --port 0") from error
    print(f"Port {_USUAL_PORT} is in use. A game saved there will not show at this address.")
    return _listen(files, 0)
