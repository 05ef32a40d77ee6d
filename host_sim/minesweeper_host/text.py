"""Text files as people's computers save them."""


def decode(data: bytes) -> str:
    """A file's text. Windows PowerShell's `>` writes UTF-16, and a serial line adds stray bytes."""
    if data[:2] == b"\xff\xfe" or data[1:4:2] == b"\0\0" != data[0:4:2]:
        return data.decode("utf-16-le", "replace")
    if data[:2] == b"\xfe\xff" or data[0:4:2] == b"\0\0" != data[1:4:2]:
        return data.decode("utf-16-be", "replace")
    return data.decode("utf-8", "replace")
