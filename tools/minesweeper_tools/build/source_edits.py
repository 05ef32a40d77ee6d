"""Replaces pieces of a Python source, and leaves every line where it was."""

import ast
from collections.abc import Container, Iterator
from contextlib import contextmanager
from itertools import count, product
from string import ascii_letters

Edits = dict[ast.expr | ast.stmt, str]


class Refusal(SyntaxError):
    """Good Python, whose meaning the build cannot keep. The message ends with a remedy."""


def edited(source: str, edits: Edits) -> str:
    lines = source.encode().split(b"\n")
    for node in sorted(edits, key=lambda node: (-node.lineno, -node.col_offset)):
        first, last = node.lineno - 1, (node.end_lineno or 0) - 1
        is_name = isinstance(node.value if isinstance(node, ast.Attribute) else node, ast.Name)
        found = lines[first][node.col_offset : node.end_col_offset]
        if is_name and first == last and found != ast.unparse(node).encode():
            raise fault(node, f"{ast.unparse(node)} cannot be renamed here: put it in a variable")
        before, after = lines[first][: node.col_offset], lines[last][node.end_col_offset :]
        lines[first : last + 1] = [before + edits[node].encode() + after] + [b""] * (last - first)
    return b"\n".join(lines).decode()


def span(node: ast.stmt | ast.arg, offset: int, name: str) -> ast.Name:
    """A node for a name that has none of its own, and lies `offset` into another node."""
    line, start = node.lineno, node.col_offset + offset
    end = start + len(name)
    return ast.Name(
        name, ast.Store(), lineno=line, end_lineno=line, col_offset=start, end_col_offset=end
    )


def short_names(taken: Container[str]) -> Iterator[str]:
    """`_a`, `_b` and so on. Every step draws on these same few, since each costs heap once."""
    words = (letters for length in count(1) for letters in product(ascii_letters, repeat=length))
    return (name for word in words if (name := "_" + "".join(word)) not in taken)


def fault(node: ast.AST, message: str) -> Refusal:
    return Refusal(message, ("", getattr(node, "lineno", 0), 0, ""))


@contextmanager
def in_module(module: str) -> Iterator[None]:
    """Gives a fault its module's dotted name, as `filename`."""
    try:
        yield
    except SyntaxError as error:
        if error.filename in ("", "<unknown>"):
            error.filename = module
        raise
