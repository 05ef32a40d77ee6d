"""Stand-ins for the MicroPython modules that reach hardware, in virtual time.

They keep to the MicroPython subset, so they also run on its unix port. Each is an object bound to
one `board.Board` rather than a real module, so several boards can run side by side.
`runtime.modules_for` makes the set.
"""
