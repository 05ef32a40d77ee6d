"""Writes out in full the two short forms that the later steps would spoil."""

import ast
import re

from minesweeper_tools.build.source_edits import Edits, edited, fault


def spelled_out(source: str) -> str:
    if re.search(r"=\s*[}!:]", source):
        source = edited(source, _labelled_fields(source))
    if "assert" in source or "__debug__" in source:
        source = edited(source, _assertions(source))
    return source


def _labelled_fields(source: str) -> Edits:
    """f"{width=}" becomes f"width={width}", so that its label is not renamed with the variable."""
    lines = source.encode().split(b"\n")
    edits: Edits = {}
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.FormattedValue) and node.value.lineno == node.value.end_lineno:
            value, line = node.value, lines[node.value.lineno - 1]
            if mark := re.compile(rb"([ )]*)= *(?=[}!:])").match(line, value.end_col_offset or 0):
                start = line.rfind(b"{", 0, value.col_offset)
                label, shown = line[start + 1 : mark.end()], line[start : mark.end(1)]
                place = ast.Constant("", lineno=value.lineno, col_offset=start)
                place.end_lineno, place.end_col_offset = value.lineno, mark.end()
                edits[place] = (label + shown).decode()
    return edits


def _assertions(source: str) -> Edits:
    """The compiler's option that leaves out line numbers would leave out every `assert` too."""
    lines = source.split("\n")
    edits: Edits = {}
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Assert):
            after = lines[(node.end_lineno or 0) - 1].encode()[node.end_col_offset :]
            if lines[node.lineno - 1][: node.col_offset].strip() or after.lstrip()[:1] == b";":
                raise fault(node, "put this assert on a line of its own")
            reason = f"({ast.unparse(node.msg)})" if node.msg else ""
            edits[node] = f"if not ({ast.unparse(node.test)}): raise AssertionError{reason}"
        elif isinstance(node, ast.Name) and node.id == "__debug__":
            raise fault(node, "__debug__ is false in most builds: use the DEBUG key")
    return edits
