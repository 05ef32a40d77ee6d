"""Cuts a profile or config.txt into lines, and each line into keys and values.

The file is UTF-8. It stays as bytes throughout, so that a comment may hold anything.
"""

from minesweeper.config.keys import value_of
from minesweeper.config.spellings import is_plain
from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from minesweeper.config.keys import Values

    Lines = list[tuple[int, Values]]  # each line's number, and what it sets
    Faults = list[tuple[int, str]]  # each fault's line number, and its message

# Every line is kept until all are checked together, so the heap limits their number.
_MAX_LINES = const(100)
_MAX_WIDTH = const(1000)  # parsing makes several copies of a line
_LONGEST_MESSAGE = const(70)
_LONGEST_QUOTE = const(20)


def lines_of(text: bytes, most_bytes: int, base: "Values", faults: "Faults") -> "Lines":
    """The lines whose every key is one of `base` and whose every value is well formed."""
    lines: Lines = []
    for number, (start, end) in enumerate(_line_spans(text), 1):
        if end >= most_bytes and len(text) > most_bytes:
            faults.append((number, f"file is over {most_bytes // 1024} KB; the rest is ignored"))
            break
        if start == end:
            continue
        if text.find(b"\0", start, end) >= 0:  # after this, not even the line ends can be trusted
            faults.append((number, "cannot read from here on: save this file as UTF-8"))
            break
        try:
            line = text[start : min(end, start + _MAX_WIDTH)]
            if end - start > _MAX_WIDTH and b"#" not in line:
                raise ValueError("line is too long")
            settings = _settings(_tidied(line), base)
            if settings:
                lines.append((number, settings))
        except ValueError as error:
            faults.append((number, str(error)[:_LONGEST_MESSAGE]))
        if len(lines) + len(faults) == _MAX_LINES:
            faults.append((number, "too many lines; the rest is ignored"))
            break
    return lines


def _line_spans(text: bytes) -> "Iterator[tuple[int, int]]":
    """Where each line starts and ends. One file may mix LF, CR LF and CR."""
    start = 0
    line_feed = -1
    while start <= len(text):
        if line_feed < start:
            line_feed = text.find(b"\n", start)
            if line_feed < 0:
                line_feed = len(text)
        end = text.find(b"\r", start, line_feed)
        if end < 0:
            end = line_feed
        yield start, end
        start = end + (2 if end + 1 == line_feed else 1)


def _tidied(line: bytes) -> bytes:
    line = line.replace(b"\t", b" ")
    if not is_plain(line):
        from minesweeper.config.lookalikes import in_ascii

        line = in_ascii(line)
    return line.strip()


def _settings(line: bytes, base: "Values") -> "Values":
    """What one line sets. Raises ValueError at its first fault."""
    settings: Values = {}
    if line[:1] == b"#" and line[1:].lstrip().startswith(b"define "):
        _refuse_define(line)
    if line[:1] == b";":
        return settings
    while True:
        code = line.partition(b"#")[0].partition(b"//")[0].replace(b":", b"=")
        typed_key, found, code = code.partition(b"=")
        if not found:
            # A ";" opens a comment only after a space, so the 16 of "KEEP_HIGH=4;16" is not lost.
            typed_key = typed_key.partition(b" ;")[0].strip(b" ,;")
            if typed_key:
                name = typed_key.rpartition(b" ")[0]  # as in a vendor's table: TFT_BL 27
                raise _fault("expected KEY=value, not ", typed_key, _guess(_as_key(name), base))
            return settings
        key = _key(typed_key, base)
        line = line[len(typed_key) + 1 :].lstrip()
        if line[:1] in (b'"', b"'"):
            typed, found, line = line[1:].partition(line[:1])
            if not found:
                raise ValueError(key + " has no closing quote")
        else:
            # A bare value may hold spaces, so it runs up to the word before the next "=".
            typed, found, _ = code.lstrip().partition(b";")[0].partition(b"=")
            if found:
                end = typed.rstrip().replace(b",", b" ").rfind(b" ") + 1
                typed = typed[:end] if end or is_plain(typed) else typed  # an unreadable comma
            if key == "SEED" and typed[-1:] != b" " and line[len(typed) :][:1] in (b"#", b"/"):
                raise ValueError("SEED needs quotes to hold # or //")
            line = line[len(typed.rstrip()) :]
            typed = typed.strip(b' ,"')
        try:
            settings[key] = value_of(key, typed.strip())
        except ValueError as error:
            raise _fault(f"{key} must be {error}, not ", typed)


def _key(typed: bytes, base: "Values") -> str:
    typed = _as_key(typed)
    key = typed.decode() if is_plain(typed) else ""
    if key in base:
        return key
    raise _fault("unknown key ", typed, _guess(typed, base))


def _as_key(typed: bytes) -> bytes:
    return typed.strip(b" ,;\"'").upper().replace(b" ", b"_").replace(b"-", b"_")


def _guess(name: bytes, base: "Values") -> str:
    """The end of a message, if this is a vendor's name for one of our keys."""
    from minesweeper.config.vendors import key_meant

    meant = key_meant(name.decode(), base) if is_plain(name) else ""
    return "; did you mean " + meant + "?" if meant and meant.encode() != name else ""


def _refuse_define(line: bytes) -> None:
    """C's way to name a pin would pass for a comment. Words such as "# define the size" are one."""
    from minesweeper.config.vendors import instead_of_define

    typed = line[1:].replace(b"=", b" ").split(None, 3)[1:3]
    words = [word.decode() for word in typed if is_plain(word)]
    advice = words and instead_of_define(words[0], words[1:], line[1:2] != b" ")
    if advice:
        raise ValueError(advice)


def _fault(message: str, typed: bytes, ending: str = "") -> ValueError:
    """The message with a short quote, unless what is wrong is a character that cannot be shown."""
    quote = "".join(chr(byte) if 32 <= byte < 127 else "?" for byte in typed)
    if is_plain(typed):
        return ValueError(message + (_shortened(quote) or "nothing") + ending)
    while "??" in quote:  # a character may be several bytes
        quote = quote.replace("??", "?")
    quote = quote[max(0, quote.find("?") - _LONGEST_QUOTE // 2) :]
    return ValueError(f'retype "{_shortened(quote)}" in English letters and digits')


def _shortened(quote: str) -> str:
    return quote[: _LONGEST_QUOTE - 3] + "..." if len(quote) > _LONGEST_QUOTE else quote
