"""ms-toollib, which the community's rankings use, must find in an export what we show."""

import random

import ms_toollib
import pytest

from minesweeper.core.cells import CLOSED, FLAG, cells_of
from minesweeper.core.game import DIG, MARK, RUNNING, WON
from minesweeper.core.pcg32 import Pcg32
from minesweeper.play.figures import Figures, numbers_of
from minesweeper.play.recorded import session_of
from minesweeper.play.session import Session
from minesweeper.store.history import game_in_play
from minesweeper_tools import cli
from minesweeper_tools.games import game_files, kept
from support.micropython import ROOT

REAL = ROOT.parent / "shared/recordings"
UNREAD = ("expert-e.mvf", "expert-f.mvf", "custom-b.evf")
RECORDINGS = [path.name for path in sorted(REAL.glob("*.*[fv]")) if path.suffix != ".tsv"]


def shown(session):
    figures = Figures(*numbers_of(session))
    is_won = figures.state == WON
    return is_won, figures.elapsed_ms, figures.three_bv, figures.solved, figures.clicks


def read(path):
    return shown(session_of(game_files.read_games(str(path))[-1]))


def found_by_peer(path):
    video = getattr(ms_toollib, path.suffix[1:].title() + "Video")(raw_data=path.read_bytes())
    video.parse()
    video.analyse()
    video.current_time = 1e8  # its figures are those at this moment
    return video.is_completed, round(1000 * video.rtime), video.bbbv, video.bbbv_solved, video.cl


def check_exports(source, figures, folder):
    assert read(source) == figures
    for suffix in (".moves", ".rawvf", ".evf"):  # each from the one before
        out = folder / f"export{suffix}"
        out.unlink(missing_ok=True)
        assert cli.main(["export", str(source), "--out", str(out)]) == 0
        source = out
        if suffix != ".evf":
            assert read(out) == figures, suffix
    assert found_by_peer(out) == figures


@pytest.mark.parametrize("name", [name for name in RECORDINGS if name not in UNREAD])
def test_real_recordings(tmp_path, name):
    figures = read(REAL / name)
    check_exports(REAL / name, figures, tmp_path)
    if not name.endswith(".rawvf"):
        assert figures[-1] == found_by_peer(REAL / name)[-1]


@pytest.mark.skipif(not REAL.is_dir(), reason="../shared/recordings is not here")
def test_an_mvf_ends_at_its_headers_time_which_can_be_just_after_its_last_event():
    paths = [REAL / name for name in RECORDINGS if name.endswith(".mvf") and name not in UNREAD]
    later_ms = {read(path)[1] - found_by_peer(path)[1] for path in paths}
    assert min(later_ms) >= 0 and 0 < max(later_ms) <= 30


def sloppy_game(seed, question_marks):
    """Taps and holds all over the board, even before the first dig. Most mines are spared."""
    chance = random.Random(seed)
    session = Session(Pcg32(str(seed).encode()))
    session.allow_question_marks(question_marks)
    session.new(7, 6, 6)
    game, cells = session.game, cells_of(7, 6)
    while session.phase <= RUNNING:
        session.advance(chance.randrange(900))
        cell = chance.choice(cells)
        face = game.faces[cell]
        is_wrong_mark = face > CLOSED and not (face == FLAG and game.is_mine(cell))
        is_spared = face == CLOSED and game.is_mine(cell) and chance.random() < 0.95
        session.play(MARK if is_wrong_mark or is_spared or chance.random() < 0.2 else DIG, cell)
    return session


@pytest.mark.parametrize("question_marks", [False, True])
def test_our_own_games(tmp_path, question_marks):
    endings = set()
    for seed in range(12):
        session = sloppy_game(seed, question_marks)
        endings.add(session.phase)
        (tmp_path / "ours.moves").write_text(kept.move_file(game_in_play(session)))
        check_exports(tmp_path / "ours.moves", shown(session), tmp_path)
    assert len(endings) == 2


BESIDE_A_QUESTION_MARK = (
    "board 4x4:1,1,u8002;flag 0 0;flag 1 0;question 1 0;chord 1 1;reveal 3 3;reveal 2 3"
)


@pytest.mark.parametrize(
    "moves",
    [
        BESIDE_A_QUESTION_MARK.replace(";", ";reveal 1 1" * 3 + ";", 1),
        "board 5x4:2,3,u50000;question 0 0;reveal 0 0;flag 1 0;flag 3 0;flag 2 0;chord 0 1;"
        "clear 0 0;chord 0 1;chord 3 1",
        "board 5x4:2,3,u50000;clicks 9;reveal 0 0;reveal 2 0;reveal 4 0",
    ],
    ids=["a chord beside a question mark", "clicks that would do more there", "an old save"],
)
def test_where_their_rules_differ(tmp_path, moves):
    source = tmp_path / "ours.moves"
    source.write_text(moves.replace(";", "\n"))
    figures = read(source)
    check_exports(source, figures, tmp_path)


def test_export_says_so_if_too_few_clicks_were_wasted_to_pay_for_such_a_chord(tmp_path, capsys):
    (tmp_path / "ours").write_text(BESIDE_A_QUESTION_MARK.replace(";", "\n"))
    cli.main(["export", str(tmp_path / "ours"), "--out", str(tmp_path / "out.evf")])
    assert "has 9 clicks, not 6" in capsys.readouterr().err
    assert found_by_peer(tmp_path / "out.evf") == (*read(tmp_path / "ours")[:-1], 9)
