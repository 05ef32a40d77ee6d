"""Finds the game ID in a link, as people paste it. Nothing is fetched."""

from minesweeper.core.levels import LEVELS, check_size

_ANDROID = "sgtpuzzles:"
_BASE_32 = "0123456789abcdefghijklmnopqrstuv"
_HEX = _BASE_32[:16]


def game_id_in(link: str) -> str:
    """The link must be in lower case. Raises ValueError if it holds no board."""
    link = link.strip("<>\"'")
    if "#" not in link and "?" not in link:  # it may have been encoded whole
        link = _decoded(link)
    if link.startswith(_ANDROID):
        puzzle, _, game_id = _decoded(link[len(_ANDROID) :]).partition(":")
        _check_puzzle(puzzle)
        return game_id
    if "/" not in link and "?" not in link and not link.startswith("#"):
        return link
    address, _, fragment = link.partition("#")
    page, _, query = address.partition("?")
    ours = _fields(fragment)
    if "game" in ours:
        return ours["game"]
    for theirs in (_fields(query), _fields(fragment.split("?")[-1])):
        if "b" in theirs and "m" in theirs:
            return _from_pttacg(theirs["b"], theirs["m"])
    if not fragment or "=" in fragment:
        raise ValueError("this link holds no board")
    if "/puzzles/" in page:
        _check_puzzle(page.split("/")[-1].split(".")[0])
    return _decoded(fragment)


def _check_puzzle(name: str) -> None:
    if name != "mines":
        raise ValueError("this link is to another of Tatham's puzzles, not Mines")


def _fields(text: str) -> dict[str, str]:
    pairs = [field.partition("=") for field in text.split("&")]
    return {name: _decoded(value) for name, _, value in pairs}


def _decoded(text: str) -> str:
    first, *rest = text.split("%")
    for part in rest:
        is_escape = len(part) >= 2 and part[0] in _HEX and part[1] in _HEX
        first += chr(int(part[:2], 16)).lower() + part[2:] if is_escape else "%" + part
    return first


def _from_pttacg(size: str, digits: str) -> str:
    """A size is a level from 1, or width and height joined. A digit stands for five cells."""
    if size in ("1", "2", "3"):
        width, height, _ = LEVELS[int(size) - 1]
    elif 2 <= len(size) <= 6 and all(digit in _HEX[:10] for digit in size):
        width, height = int(size[: len(size) // 2]), int(size[len(size) // 2 :])
    else:
        raise ValueError("the link's size, after b=, is damaged")
    check_size(width, height, 1)
    cells = width * height
    if len(digits) != (cells + 4) // 5 or not all(digit in _BASE_32 for digit in digits):
        raise ValueError("the link's mines, after m=, are cut short or damaged")
    bits = "".join(f"{_BASE_32.index(digit):05b}" for digit in digits)[:cells] + "000"
    return f"{width}x{height}:u" + "".join(
        _HEX[int(bits[at : at + 4], 2)] for at in range(0, cells, 4)
    )
