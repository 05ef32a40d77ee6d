"""A link is taken wherever a game ID is."""

from urllib.parse import quote

import pytest

from minesweeper.formats import gameid, movefile
from support import micropython

ID = "5x5:0,0,u1004080"
TATHAM = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/"
PTTACG = "https://pttacgfans.github.io/Minesweeper-ZiNi-Calculator/"
LINKS = {
    f"{TATHAM}mines.html#{ID}": ID,
    f"{TATHAM}mines.html#{quote(ID)}": ID,
    quote(f"{TATHAM}mines.html#{ID}", safe=""): ID,
    f" <{TATHAM}mines.html#{ID}>\n": ID,
    f"www.chiark.greenend.org.uk/~sgtatham/puzzles/js/mines.html#{ID}": ID,
    quote(ID): ID,
    f"sgtpuzzles:mines:{ID}": ID,
    f"sgtpuzzles:mines:{quote(ID)}": ID,
    f"http://127.0.0.1:8730/#game={ID}": ID,
    f"https://example.org/mines/?from=chat#seed=a&game={quote(ID)}&no-guess": ID,
    f"#game={ID}": ID,
    f"{PTTACG}?b=55&m=20101": "5x5:u1002008",
    f"{PTTACG}?m=g000000000000000g&b=1": "9x9:u800000000000000000008",
    f"{PTTACG}?b=411&m=V00000002#top": "4x11:uf8000000001",
    "https://example.org/#/game/explorer?b=55&m=20101": "5x5:u1002008",
    "https://example.org/?page=1#b=55&m=20101": "5x5:u1002008",
    quote("https://example.org/#/game?b=55&m=20101", safe=""): "5x5:u1002008",
    "?b=55&m=20101": "5x5:u1002008",
    **{
        f"{TATHAM}mines.html#{size}:0,0,u1004080": ID
        for size in ("5", "5n3", "5x5n3X4Y4", "5x5n3aX0Y0", "5X4Y4")
    },
    f"{PTTACG}?b=1004&m=g0000001": "10x4:u8000000001",
}


@pytest.mark.parametrize("link", LINKS)
def test_a_link_gives_its_board(link):
    assert gameid.id_of(gameid.parse(link)) == LINKS[link]


def test_the_browsers_interpreter_reads_them_alike():
    script = "from minesweeper.formats import gameid\n" + "\n".join(
        f"print(gameid.id_of(gameid.parse({link!r})))" for link in LINKS
    )
    assert micropython.run(script).split() == list(LINKS.values())


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        (f"{TATHAM}mines.html", "holds no board"),
        (f"{TATHAM}mines.html#9x9n10%2312345", "no mines yet"),
        (f"{TATHAM}net.html#5x5:1234", "not Mines"),
        ("sgtpuzzles:net:5x5:1234", "not Mines"),
        ("https://example.org/#size=9x9&mines=10", "holds no board"),
        (f"{PTTACG}?b=1&m=g000", "cut short"),
        (f"{PTTACG}?b=55&m=2010z", "damaged"),
        (f"{PTTACG}?b=x&m=0", "size"),
        (f"{PTTACG}?b=5050&m=0", "30"),
        ("100%", "not a game ID"),
    ],
)
def test_a_link_with_no_board_says_why(link, cause):
    with pytest.raises(ValueError, match=cause):
        gameid.parse(link)


def test_in_a_move_file_a_links_hash_starts_no_comment():
    (recording,) = movefile.parse(f"board {TATHAM}mines.html#{ID}  # from a friend\nflag 3 0")
    assert gameid.id_of(recording.board) == ID and len(recording.moves) == 1
