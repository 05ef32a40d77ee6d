"""Replaces pieces of a Python source, and leaves every line where it was."""

import ast

Edits = dict[ast.expr | ast.stmt, str]


def edited(source: str, edits: Edits) -> str:
    lines = source.encode().split(b"\n")
    for node in sorted(edits, key=lambda node: (-node.lineno, -node.col_offset)):
        first, last = node.lineno - 1, (node.end_lineno or 0) - 1
        before, after = lines[first][: node.col_offset], lines[last][node.end_col_offset :]
        lines[first : last + 1] = [before + edits[node].encode() + after] + [b""] * (last - first)
    return b"\n".join(lines).decode()


def fault(node: ast.AST, message: str) -> SyntaxError:
    return SyntaxError(message, ("", getattr(node, "lineno", 0), 0, ""))
