"""The voltages, timings and gamma curves that each controller is given as it starts."""

# Each is a command and its data. From 0xB0 up, the numbers mean other things on each controller.
TUNING = {
    "ili9341": (
        b"\xc0\x23",  # power: 4.6 V reference
        b"\xc1\x10",  # power: step-up factor
        b"\xc5\x3e\x28",  # VCOM levels
        b"\xc7\x86",  # VCOM offset
        b"\xb1\x00\x18",  # frame rate
        b"\xb6\x08\x82\x27",  # scan direction, which the profiles' mirror flags assume
        b"\xe0\x0f\x31\x2b\x0c\x0e\x08\x4e\xf1\x37\x07\x10\x03\x0e\x09\x00",  # positive gamma
        b"\xe1\x00\x0e\x14\x03\x11\x07\x31\xc1\x48\x08\x0f\x0c\x31\x36\x0f",  # negative gamma
    ),
    "st7789": (b"\x26\x02",),  # some look washed out until the gamma curve has been changed
    "st7796": (
        b"\xf0\xc3",  # these two unlock the rest
        b"\xf0\x96",
        b"\xb4\x01",  # one-dot inversion
        b"\xb6\x80\x02\x3b",  # scan direction, and 480 lines
        b"\xc1\x06",  # power: gamma reference
        b"\xc2\xa7",  # power: drive currents
        b"\xc5\x18",  # VCOM level
        b"\xf0\x3c",  # and these two lock them again
        b"\xf0\x69",
    ),
}
