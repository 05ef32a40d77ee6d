"""RAWVF as different programs write it, and as people pass it on."""

import json

import pytest

from minesweeper.core.cells import cell_at
from minesweeper.core.game import CHORD, CLEAR, REVEAL, SET_FLAG, Game
from minesweeper.core.pcg32 import Pcg32
from minesweeper.formats import any_text, gameid, movefile
from support import micropython

HEADER = "RawVF_Version: 6\nWidth: 5\nHeight: 4\nMines: 2\nMarks: On\n"
BOARD = "Board:\n0*0*0\n00000\n00000\n00000\nEvents:\n"
EVENTS = """-0.050 lc 3 4 (40 56)
0.000 lr 3 4 (40 56)
number0 3 4
0.200 mv 2 2 (20 20)
0.500 rc 1 1 (8 8)
0.600 rr 1 1 (8 8)
0.700 rc 1 1 (8 8)
0.800 rr 1 1 (8 8)
1.000 lc 1 1 (8 8)
1.100 lr 1 1 (8 8)
1.200 lc 1 1 (8 8)
1.300 lr 1 1 (8 8)
1.400 lc 3 1 (40 8)
1.500 lr 3 1 (40 8)
1.900 lc 5 1 (72 8)
2.000 lr 5 1 (72 8)
"""
CLEAN = HEADER + BOARD + EVENTS
MOVES = """board 5x4:2,3,u50000
flag 0 0 @0.500
clear 0 0 @0.700
reveal 0 0 @1.100
reveal 0 0 @1.300
reveal 2 0 @1.500
reveal 4 0 @2.000
"""
CUT = CLEAN[: CLEAN.index("1.900")]
TWINS = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(" ", "\t"),
    "no-break spaces": CLEAN.replace(" ", "\u00a0"),
    "windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "capitals": CLEAN.upper(),
    "indented and spaced out": CLEAN.replace("\n", "  \n\n  "),
    "after a title and many blank lines": "My best game" + "\n" * 5000 + CLEAN,
    "decimal commas": CLEAN.replace(".", ","),
    "QuestionMarks": CLEAN.replace("Marks", "QuestionMarks"),
    "no Board line": CLEAN.replace("Board:\n", "RAW_3BV:    \n"),
    "no Events line": CLEAN.replace("Events:\n", ""),
    "no pixels": "\n".join(line.split(" (")[0] for line in CLEAN.split("\n")),
    "a result": "Status: Won\nTime: 2.000\n" + CLEAN + "2.000 Solved 3BV: 4 of 4\nWon\n",
}
REFUSED = [
    (HEADER + "Status: Lost\n" + CUT[len(HEADER) :], "cut short.*states a loss"),
    (HEADER + "Status: Won\n" + CUT[len(HEADER) :], "cut short.*states a win"),
    (CUT + "2.000 blast\n", "states a loss"),
    (HEADER + "Time: 9.5\n" + CUT[len(HEADER) :], "time of 9.500 s, but its clicks stop at 1.500"),
    (CLEAN[:-4], "cut short.*line 27"),
    (CLEAN.replace("1.100", "1.1OO"), "line 21"),
    (CLEAN.replace("1.100", "1" * 5000), "line 21"),
    (HEADER, "ends before its board"),
    (CLEAN + HEADER, "ends before its board"),
    (CLEAN.replace("00000\n", "0000\n", 1), "row 2 does not fit"),
    (CLEAN.replace("Mines: 2", "Mines: 3"), "says 3 mines but holds 2"),
    (CLEAN.replace("Height: 4\n", ""), "no number for its height"),
    (CLEAN.replace("Marks", "SquareSize: 0\nMarks"), "no number for its squaresize"),
    ("4x4x2\nHHHH\n", "a position"),
]


def as_moves(text):
    return "".join(map(movefile.text_of, any_text.read(text)))


@pytest.mark.parametrize("name", TWINS)
def test_it_reads_as_its_clean_twin(name):
    assert as_moves(TWINS[name]) == MOVES


@pytest.mark.parametrize(("text", "cause"), REFUSED, ids=range(len(REFUSED)))
def test_a_bad_one_gets_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        any_text.read(text)


def test_joined_files_give_each_game_under_its_own_header():
    second = "Marks: Off\n" + CLEAN.replace("RawVF_Version: 6\n", "").replace("Marks: On\n", "")
    assert as_moves(CUT + "\ufeff" + CLEAN + second) == as_moves(CUT) + MOVES + as_moves(second)
    assert as_moves(CLEAN.rstrip() + CLEAN) == 2 * MOVES


@pytest.mark.parametrize(("stated", "ms"), [("2.02", 2020), ("3.000", 2000), ("1.99", 2000)])
def test_the_header_gives_the_time_where_the_last_event_is_a_little_early(stated, ms):
    (recording,) = any_text.read(CLEAN.replace("Marks", f"Time: {stated}\nMarks"))
    assert recording.times[-1] == ms


IN_THE_BROWSER = """
import json, sys
from minesweeper.formats import any_text, clicks, movefile, rawvf
from minesweeper.play.recorded import open_text
texts = json.loads(sys.stdin.read())
for text in texts:
    try:
        print(json.dumps(movefile.text_of(any_text.read(text)[0])))
    except ValueError as error:
        print(json.dumps(str(error)))
session = open_text(texts[0])
events = clicks.events_of(clicks.clicks_of(any_text.read(texts[0])[0], session.moves.clicks))
again = open_text(rawvf.write(session.game, events))
print(json.dumps([again.game.state, again.game.elapsed_ms, again.moves.clicks]))
"""


def test_micropython_reads_and_writes_alike():
    def here(text):
        try:
            return as_moves(text)
        except ValueError as error:
            return str(error)

    texts = [*TWINS.values(), *(text for text, _ in REFUSED)]
    printed = micropython.run(IN_THE_BROWSER, stdin=json.dumps(texts)).splitlines()
    assert list(map(json.loads, printed)) == [*map(here, texts), [2, 2000, 7]]


def followed(marks, clicks):
    words = ["lc23", "lr23", *clicks.split()]
    lines = [f"{n}.0 {w[:2]} ({16 * int(w[2])} {16 * int(w[3])})" for n, w in enumerate(words)]
    (recording,) = any_text.read(HEADER.replace("On", marks) + BOARD + "\n".join(lines))
    assert recording.board.start == (2, 3)
    return recording.moves


@pytest.mark.parametrize(
    ("clicks", "moves"),
    [
        ("rc10 rr10 lc10 lr10", [(SET_FLAG, 1, 0), (REVEAL, 1, 0)]),
        ("rc10 rr10 rc10 rr10", [(SET_FLAG, 1, 0), (CLEAR, 1, 0)]),
        ("rc10 lc11 lr11 rr11", [(SET_FLAG, 1, 0), (CHORD, 1, 1)]),
        ("rc10 rr10 sc11 lr11", [(SET_FLAG, 1, 0), (CHORD, 1, 1)]),
        ("rc10 rr10 mc11 mr11", [(SET_FLAG, 1, 0), (CHORD, 1, 1)]),
        ("rc11 lc11 lr11 rr11", [(CHORD, 1, 1)]),  # the right press only began the chord
        ("rc11 rr11", [(SET_FLAG, 1, 1)]),
        ("lc00 rc00 rr00 lr00", [(CHORD, 0, 0)]),
        ("lc10 lr00", [(REVEAL, 0, 0)]),
        ("lc00 lr90", [(REVEAL, -1, -1)]),
    ],
)
def test_each_click_is_one_move(clicks, moves):
    assert followed("Off", clicks) == moves


@pytest.mark.parametrize(
    ("marks", "clicks", "dug"),
    [
        ("On", "rc00 rr00 rc00 rr00 lc00 lr00", True),  # a question mark is no obstacle
        ("On", "rc00 rr00 rc00 rr00 rc00 rr00 lc00 lr00", True),
        ("Off", "rc00 rr00 rc00 rr00 rc00 rr00 lc00 lr00", False),
        ("On", "mt00 rc00 rr00 rc00 rr00 rc00 rr00 lc00 lr00", False),
        ("Off", "rc30 rr30 rc40 rr40 rc10 rr10 mc01 mr01", True),  # more flags than mines
        ("Off", "rc30 rr30 rc40 rr40 rc00 rr00 lc00 lr00", False),
    ],
)
def test_their_rules_for_marks(marks, clicks, dug):
    game = Game(Pcg32())
    gameid.start(game, gameid.parse("5x4:2,3,u50000"))
    for move in followed(marks, clicks):
        game.play(*move)
    assert (game.faces[cell_at(0, 0)] == 1) == dug
