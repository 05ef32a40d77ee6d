"""Turns a board's history and records into move files and tables."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from minesweeper.core.game import Game
from minesweeper.core.levels import LEVEL_NAMES, level_of
from minesweeper.core.pcg32 import Pcg32
from minesweeper.formats.timed import move_file_of
from minesweeper.play import records
from minesweeper.play.figures import Figures, efficiency
from minesweeper.play.moves import moves_in
from minesweeper.play.words import rate
from minesweeper.store.files import Files
from minesweeper.store.history import History, KeptGame, record_games
from minesweeper.store.opening import unpack_records
from minesweeper.store.storage import HISTORY_FOLDER, SAVES_FOLDER

GAMES = "games.csv"
RECORDS = "records.csv"

_GAME_COLUMNS = (
    *("number", "file", "level", "width", "height", "mines", "result", "seconds", "3bv"),
    *("3bv_solved", "3bv_per_second", "clicks", "efficiency_percent"),
    *("no_guess", "practice", "record"),
)
_RECORD_COLUMNS = (
    *("level", "no_guess", "games", "wins", "streak", "best_streak", "games_with_help"),
    *("best_seconds", "second_best_seconds", "third_best_seconds"),
)


def convert(saves: dict[str, bytes]) -> tuple[dict[str, str], list[str]]:
    """The text of each file to write, and a warning for each save that cannot be read."""
    files: dict[str, str] = {}
    warnings: list[str] = []
    with TemporaryDirectory() as copy:  # so that the firmware's own code can read them
        Path(copy, HISTORY_FOLDER).mkdir(parents=True)
        for path, content in saves.items():
            if path.rpartition("/")[0] in (SAVES_FOLDER, HISTORY_FOLDER):
                Path(copy, path).write_bytes(content)
        _add_games(History(Files(f"{copy}/{HISTORY_FOLDER}")), files, warnings)
        kept = records.Records()
        if Files(f"{copy}/{SAVES_FOLDER}").read(
            "records", records.VERSION, partial(unpack_records, kept)
        ):
            files[RECORDS] = _table(_RECORD_COLUMNS, _record_rows(kept))
        elif f"{SAVES_FOLDER}/records" in saves:
            warnings.append(_unreadable("the records file"))
    return files, warnings


def _add_games(history: History, files: dict[str, str], warnings: list[str]) -> None:
    names = history.names()
    bests = record_games(names)
    rows = []
    for name in reversed(names):
        number = int(name.partition("-")[0])
        kept = history.read(name)
        text = kept and _move_file(kept)
        if not (kept and text):
            warnings.append(_unreadable(f"game {number}"))
            continue
        figures = kept.figures
        file = f"{number:04}-{_level(figures)}-{figures.outcome()}.moves".lower().replace(" ", "-")
        files[file] = text
        rows.append([number, file, *_game_row(figures), int(name in bests)])
    if rows:
        files[GAMES] = _table(_GAME_COLUMNS, rows)


def _move_file(kept: KeptGame) -> str | None:
    game = Game(Pcg32())
    try:
        kept.restore(game)
        return move_file_of(game, moves_in(kept.moves), kept.is_cut, kept.figures.known_clicks())
    except ValueError:
        return None


def _game_row(figures: Figures) -> list[object]:
    clicks = figures.known_clicks()
    return [
        *(_level(figures), figures.width, figures.height, figures.mines, figures.outcome().lower()),
        *(_seconds(figures.elapsed_ms), figures.three_bv, figures.solved),
        rate(figures.solved, figures.elapsed_ms).strip("-"),
        *(clicks or "", efficiency(figures.solved, clicks).strip("%-")),
        *(figures.no_guess, figures.practice),
    ]


def _record_rows(kept: records.Records) -> Iterator[list[object]]:
    for no_guess in (False, True):
        for level, name in enumerate(LEVEL_NAMES):
            row = kept.row(level, no_guess)
            counts, times = row[:4], [_seconds(time) for time in row[4:]]
            times += [""] * (records.MOST_TIMES - len(times))
            yield [name, int(no_guess), *counts, kept.helped(level, no_guess), *times]


def _level(figures: Figures) -> str:
    level = level_of(figures.width, figures.height, figures.mines)
    return LEVEL_NAMES[level] if level >= 0 else "custom"


def _seconds(milliseconds: int) -> str:
    return f"{milliseconds / 1000:.3f}"


def _table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([columns, *rows])
    return text.getvalue()


def _unreadable(what: str) -> str:
    return f"{what} is damaged, or from a newer release, and was left out"
