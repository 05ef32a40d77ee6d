"""Checks with a quick form for `make test` and a long one for `make soak`."""

import os

LONG = os.environ.get("SOAK") == "1"


def scale(quick, long):
    return long if LONG else quick
