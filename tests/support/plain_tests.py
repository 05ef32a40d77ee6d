"""A tiny test runner for MicroPython, which has no pytest."""

import sys


def refusal(action, *arguments):
    """The message of the ValueError that the action must raise."""
    try:
        action(*arguments)
    except ValueError as error:
        return str(error)
    raise AssertionError("nothing was refused")


def run(module_name):
    """Call each `test_` function of a module, printing its name. The first failure stops it."""
    __import__(module_name)
    module = sys.modules[module_name]
    for name in sorted(dir(module)):
        if name.startswith("test_"):
            print(name)
            getattr(module, name)()
