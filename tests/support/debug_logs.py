"""Compares a board's debug log with one that a release printed."""


def assert_logs_the_same(sample, now):
    """There may be more remarks, and more keys in the two that list the wiring."""
    then = sample.read_text("utf-8").splitlines()
    assert [line for line in now if line[0] != "#"] == [line for line in then if line[0] != "#"]
    for kind in ("# PANEL", "# TOUCH", "# the panel", "# target", "# screen"):
        later_lines = iter(now)
        for line in (line for line in then if line.startswith(kind)):
            assert any(set(line.split()) <= set(later.split()) for later in later_lines), line
