"""Has the compiler meet a large module's commonest names first.

It numbers names as it meets them, and each use of one past the first 128 takes a second byte.
"""

import ast
from collections import Counter

_ONE_BYTE_NAMES = 125  # the file's name, the module's and `__name__` are the other three


def commonest_first(source: str) -> str:
    """The names go on the docstring's line, in an expression that is never worked out."""
    uses: Counter[str] = Counter()
    tree = ast.parse(source)
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(_, name) | ast.FunctionDef(name) | ast.arg(name):
                uses[name] += 1
            case ast.Name(name) if name.startswith("_") and not name[1:].isdigit():
                uses[name] += 1  # a shortened global, where a parameter has a number
    if len(uses) < 2 * _ONE_BYTE_NAMES or not isinstance(tree.body[0], ast.Expr):
        return source
    names = ".".join(name for name, _ in uses.most_common(_ONE_BYTE_NAMES))
    return f"__name__ or {names}; {source}"
