"""Lists the names that code which comes and goes will bring, for app/groups.py to load at once."""

from collections.abc import Iterator, Mapping

from minesweeper.app import groups

# These load at power-on or not at all, so their names need no help.
_EARLY = ("minesweeper/app/", "minesweeper/config/", "minesweeper/hw/", "minesweeper/store/opening")
_HEADER_BYTES = 4


def later_names(compiled: Mapping[str, bytes]) -> bytes:
    """A line for each name in these .mpy files, and for those that importing them makes."""
    staying = groups.modules_loaded(groups.FOR_GOOD)
    for_good = {f"minesweeper/{module.replace('.', '/')}.mpy" for module in staying}
    names: set[bytes] = set()
    for path in compiled.keys() - for_good:
        its_names = list(_names_in(compiled[path]))
        if its_names[1:] and not path.startswith(_EARLY):  # a file of constants is never imported
            module = path.removesuffix(".mpy").replace("/", ".").encode()
            names |= {path.encode(), module, module.rpartition(b".")[0], *its_names}
    names -= {name for path in for_good for name in _names_in(compiled[path])}
    return b"".join(name + b"\n" for name in sorted(names) if name.decode().isprintable())


def _names_in(mpy: bytes) -> Iterator[bytes]:
    """After its header, a .mpy file has a count of names, another count, and then the names."""
    rest = iter(mpy[_HEADER_BYTES:])
    count = _number(rest)
    _number(rest)
    for _ in range(count):
        length, is_built_in = divmod(_number(rest), 2)
        if not is_built_in:
            yield bytes(next(rest) for _ in range(length + 1))[:-1]  # it ends with a zero


def _number(rest: Iterator[int]) -> int:
    """Seven bits to a byte, highest first. The top bit says that more follow."""
    number = 0
    while (byte := next(rest)) & 0x80:
        number = number << 7 | byte & 0x7F
    return number << 7 | byte
