"""Strict models of the panel and the touch chip, which see only pin levels and bus bytes.

They keep to the MicroPython subset, because the same models serve CPython, MicroPython's unix
port and the emulated Pico. Start at `rig.Rig`.
"""
