"""The game in a browser: a static site that runs the core under MicroPython."""
