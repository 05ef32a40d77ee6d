"""The game in a terminal."""

import os

# blessed asks the terminal two questions as it starts, and would wait 5 s for each answer. The game
# needs neither, and `Console.read` drops a late one. This is read when blessed is first imported.
os.environ.setdefault("BLESSED_QUERY_TIMEOUT_SECONDS", "0.2")
