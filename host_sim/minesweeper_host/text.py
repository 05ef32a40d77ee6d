"""Text files as people's computers save them."""

import chardet

# Our formats are ASCII outside their comments. A free guess among every encoding goes wrong on
# files as short as these.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def decode(data: bytes) -> str:
    """A file's text. Bytes that are no text, such as noise in a serial log, become U+FFFD."""
    found = chardet.detect(data, include_encodings=_ENCODINGS, no_match_encoding="utf-8")
    return data.decode(found["encoding"] or "utf-8", "replace")
