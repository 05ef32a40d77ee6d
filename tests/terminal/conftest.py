import pytest


@pytest.fixture
def play():
    from support.terminal import Terminal  # which skips where there is no pty

    terminals = []

    def start(*arguments, label="Q quit", **settings):
        terminals.append(Terminal(*arguments, **settings))
        terminals[-1].wait_for(label)
        return terminals[-1]

    yield start
    for terminal in terminals:
        terminal.close()
