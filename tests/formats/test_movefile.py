import json
import random
import re

import pytest

from minesweeper.core.game import CHORD, CLEAR, REVEAL, SET_FLAG, SET_QUESTION
from minesweeper.formats import movefile
from minesweeper_host.text import decode
from support import micropython, soak
from support.parser_fuzz import outcome

BOARD = "board 5x5:0,0,u1004080\n"
CLEAN = f"{BOARD}flag 3 2  # caf\xe9\nchord 2 2\nquestion 4 4\nclear 4 4\nreveal 4 0\n"
MOVES = [(SET_FLAG, 3, 2), (CHORD, 2, 2), (SET_QUESTION, 4, 4), (CLEAR, 4, 4), (REVEAL, 4, 0)]


@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"],
)
@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.strip(),
        CLEAN.upper(),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\r\r\n"),
        "\n" + CLEAN.replace("\n", " \n\n\t").replace(" ", " \t"),
        "# screen game\n" + CLEAN.replace("\n", "\n# target 10 20\n"),
    ],
    ids=["clean", "no last line end", "upper", "crlf", "cr", "crcrlf", "spaced", "serial log"],
)
def test_files_as_people_save_them(text, encoding):
    (recording,) = movefile.parse(decode(text.encode(encoding)))
    assert (recording.board.start, recording.moves) == ((0, 0), MOVES)


def test_big_endian_utf16_with_a_mark():
    assert movefile.parse(decode(f"\ufeff{CLEAN}".encode("utf-16-be")))[0].moves == MOVES


def test_each_board_line_starts_a_game():
    recordings = movefile.parse(f"{CLEAN}\ufeff{BOARD}{BOARD}flag 1 4")
    assert [recording.moves for recording in recordings] == [MOVES, [], [(SET_FLAG, 1, 4)]]


def test_a_move_off_the_board_changes_nothing():
    assert outcome(BOARD + "reveal 5 0\nflag -1 0\nreveal 35 0\nflag 0 99999999999") == outcome(
        BOARD
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "there is no game here"),
        ("# only\n\n", "there is no game here"),
        ("\nflag 1 1\n" + BOARD, "line 2: `flag` comes before any `board` line"),
        ("5x5:0,0,u1004080", "line 1: write `board` and a space before the game ID"),
        (BOARD + "5x5:0,0,u1004080", "line 2: write `board` and a space before the game ID"),
        ("board", "line 1: `board` takes one game ID"),
        ("board 5x5:0, 0, u1004080", "line 1: `board` takes one game ID"),
        ("# a\r\n\r\nboard 5x5:3,0,u1004080", "line 3: the start cell 3,0 holds a mine"),
        (BOARD + "dig 1 1", "line 2: 'dig' is not one of board, reveal, chord, flag, question"),
        (BOARD + "\x1b" + "x" * 9999, "line 2: '\\x1b" + "x" * 19 + "...' is not"),
        (BOARD + "flag 1", "line 2: `flag` takes a column and a row"),
        (BOARD + "flag 1 2 3", "line 2: `flag` takes a column and a row"),
        (BOARD + "flag 1_0 2", "line 2: `flag` takes a column and a row"),
        (BOARD + "flag 1 " + "9" * 9999, "line 2: `flag` takes a column and a row"),
    ],
    ids=lambda value: repr(value[-20:]),
)
def test_a_bad_line_is_named(text, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        movefile.parse(text)


def test_an_oversized_file_is_refused_rather_than_cut_short():
    for encoding in ("utf-8", "utf-16"):
        with pytest.raises(ValueError, match="at most 4 MB"):
            movefile.parse(decode(("#" * (movefile.LARGEST + 1)).encode(encoding)))


PIECES = [*"0123456789abfmnrux:,#- \n\r\t\0\xe9\u0663\ufeff", "board ", "flag ", "9" * 900, "30x30"]
ORIGINALS = [CLEAN, "board 4x5n5:u4c101\nreveal 0 0\n", "board 9x9:4,4,m041008204003084010000\n"]
# Our own messages, as opposed to a ValueError that escaped from int() or unhexlify().
CLEAR_ERROR = re.compile(
    r"there is no game|line \d+: .*(game ID|link|must be \d+ to|start cell|`|is not one of)",
    re.DOTALL,
)


def damaged_files(count):
    chance = random.Random(1)
    for _ in range(count):
        text = chance.choice(ORIGINALS)
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(text) + 1)
            piece = chance.choice(PIECES) * chance.choice([0, 1, 1, 1])
            text = text[:at] + piece + text[at + chance.choice([0, 1, 1, 1, 9]) :]
        yield text


@pytest.mark.soak
def test_damage_gives_a_game_or_a_clear_error_and_the_same_one_on_micropython():
    texts = list(damaged_files(soak.scale(4000, 200_000)))
    script = """
import json, sys
from support.parser_fuzz import outcome
for line in sys.stdin:
    print(outcome(json.loads(line))[0])
"""
    lines = "".join(json.dumps(text) + "\n" for text in texts)
    theirs = micropython.run(script, stdin=lines, timeout=None).split()
    for text, their_kind in zip(texts, theirs, strict=True):
        kind, detail = outcome(text)
        assert kind == their_kind, repr(text)
        assert kind == "played" or CLEAR_ERROR.match(detail), repr(text)
    assert len(texts) // 20 < theirs.count("played") < theirs.count("refused")


@pytest.mark.soak
def test_any_bytes_give_a_clear_error():
    chance = random.Random(2)
    for _ in range(soak.scale(1000, 100_000)):
        head = chance.choice([b"", b"\xff\xfe", b"\xfe\xff", b"board ", b"board 4x4:"])
        kind, detail = outcome(decode(head + chance.randbytes(chance.randrange(30))))
        assert kind == "refused"
        assert CLEAR_ERROR.match(detail)


def test_a_move_may_carry_its_time():
    moves = "flag 3 0 @1.5\nreveal 4 0\nclear 3 0 @62.0419\nflag 3 0 @70"
    (recording,) = movefile.parse("board 5x5:0,0,u1004080\n" + moves)
    assert recording.times == [1500, None, 62_041, 70_000]
    (again,) = movefile.parse(movefile.text_of(recording))
    assert (again.moves, again.times) == (recording.moves, recording.times)


@pytest.mark.parametrize("time", ["@", "@-1", "@1,5", "@1.2.3", "@1e3"])
def test_a_bad_time_is_named(time):
    with pytest.raises(ValueError, match="line 2: a move's time is in seconds"):
        movefile.parse(f"board 5x5:0,0,u1004080\nflag 3 0 {time}")
