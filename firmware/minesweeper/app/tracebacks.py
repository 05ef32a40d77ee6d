"""Turns the places in a board's traceback back into those of the sources.

The build joins modules into one file, with a thousand lines for each. linked.txt lists them.
"""

from minesweeper.core.viper import const

LINES_A_MODULE = const(1000)


def in_the_sources(traceback: str, linked: str) -> str:
    """Only a build with DEBUG=1 has line numbers, and file names that end in .py."""
    heads = {line.split()[-1].split("/")[-1]: line.split() for line in linked.splitlines()}
    lines = traceback.split("\n")
    for at, line in enumerate(lines):
        for head, members in heads.items():
            opening = f'  File "{head}.py", line '
            if line.startswith(opening):
                number, rest = line[len(opening) :].split(",", 1)
                member, number_there = divmod(int(number), LINES_A_MODULE)
                lines[at] = f'  File "{members[member]}.py", line {number_there},{rest}'
    return "\n".join(lines)
