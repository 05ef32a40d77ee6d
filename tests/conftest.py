"""Settings for all the tests, and the closing list of what was skipped."""

import os
from collections import Counter

import pytest

pytest.register_assert_rewrite("support")  # so that a failed assert there shows its values

# How to get what a test lacked, by words of its reason. Other reasons say so themselves.
_REMEDIES = {
    "MicroPython is not installed": (
        "micromamba create --prefix ~/.cache/mpy --channel conda-forge micropython"
    ),
    "sgt-mines": "apt install sgt-puzzles",
    "xvfb-run": "apt install xvfb",
    "npm is not": "apt install npm",
    "hromium": "apt install chromium-headless-shell",
    "beside this checkout": "not published, being other people's data. docs/testing.md has more",
}


@pytest.hookimpl(tryfirst=True)  # before `-m soak` chooses
def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("soak_only"):
            item.add_marker("soak")
            if os.environ.get("SOAK") != "1":
                item.add_marker(pytest.mark.skip(reason="only in `make soak`"))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_terminal_summary(terminalreporter):
    """Under xdist this runs in the controller, which has every worker's reports."""
    yield
    skipped = terminalreporter.stats.get("skipped", [])
    reasons = Counter(report.longrepr[2].removeprefix("Skipped: ") for report in skipped)
    if not reasons:
        terminalreporter.write_line("Nothing was skipped.")
        return
    terminalreporter.section("skipped, and how to run them", yellow=True)
    for reason, count in reasons.most_common():
        terminalreporter.write_line(f"{count:5}  {reason}")
        for words, remedy in _REMEDIES.items():
            if words in reason:
                terminalreporter.write_line(f"       -> {remedy}")
