"""Asks the user, but only on a terminal. A script is told which flag to give instead."""

import sys

from minesweeper_host.errors import UserError


def can_ask() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def ask(question: str) -> str:
    try:
        return input(f"{question} ").strip()
    except EOFError:
        return ""


def confirm(step: str, is_agreed: bool, effect: str = "") -> None:
    """`step` is a phrase such as "install MicroPython". `is_agreed` stands for --yes."""
    if effect:
        print(effect)
    if is_agreed:
        return
    if not can_ask():
        raise UserError(f"nothing was changed. To {step}, add --yes (with make, YES=1).")
    if ask(f"{step[0].upper()}{step[1:]}? [y/N]").lower() not in ("y", "yes"):
        raise UserError("nothing was changed.")
