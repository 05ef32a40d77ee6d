"""The faults that show only when lines are taken together: wiring, clocks and the mine count.

The finished set is checked, not each line as it comes, so two lines may swap two pins.
"""

from minesweeper.core.levels import most_mines
from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    Values = dict[str, Any]
    Lines = list[tuple[int, Values]]  # each line's number, and what it sets
    Faults = list[tuple[int, str]]  # each fault's line number, and its message
    Clashes = Iterator[tuple[str, tuple[str, ...]]]  # a message, and keys from most to blame

_PINS = const((
    "PANEL_SCK", "PANEL_MOSI", "PANEL_MISO", "PANEL_CS", "PANEL_DC", "PANEL_RST", "PANEL_LED",
    "PANEL_TE", "TOUCH_SCK", "TOUCH_MOSI", "TOUCH_MISO", "TOUCH_CS", "TOUCH_IRQ", "SPEAKER",
))  # fmt: skip
_INPUTS = const(("PANEL_MISO", "PANEL_TE", "TOUCH_MISO", "TOUCH_IRQ"))
_BUS = const(("SCK", "MOSI", "MISO"))
_RP2_ROLES = const((2, 3, 0))  # a pin's low two bits say which of _BUS it can be; bit 3, the unit
_ESP32_DIRECT = const(((14, 13, 12), (18, 23, 19)))  # the pins that bypass the slow GPIO matrix


def drop_clashes(lines: "Lines", base: "Values", faults: "Faults") -> None:
    """Remove lines, noting each in `faults`, until `base` with the rest over it is usable."""
    while True:
        values = base.copy()
        line_of = {}
        for number, settings in lines:
            values.update(settings)
            for key in settings:
                line_of[key] = number
        for message, keys in _clashes(values, base, line_of):
            blamed = [line_of[key] for key in keys if key in line_of]
            if blamed:
                faults.append((blamed[0], message))
                lines[:] = [line for line in lines if line[0] != blamed[0]]
                break  # without that line others may clash, as the second half of a swap does
        else:
            return


def _clashes(values: "Values", base: "Values", line_of: "dict[str, int]") -> "Clashes":
    if base["CHIP"] and values["CHIP"] != base["CHIP"]:
        yield f"CHIP is {base['CHIP']} on this board", ("CHIP",)
    mines, most = values["MINE_COUNT"], most_mines(values["COL"], values["ROW"])
    if mines and mines > most:
        yield f"MINE_COUNT must be 1 to {most}, not {mines}", ("MINE_COUNT", "ROW", "COL")
    pins = [(line_of.get(key, 0), key, values[key]) for key in _PINS if values[key] is not None]
    pins += [(line_of.get("KEEP_HIGH", 0), "KEEP_HIGH", pin) for pin in values["KEEP_HIGH"]]
    pins.sort()  # of two uses of a pin, the later line is the one to blame
    if values["CHIP"]:
        yield from _unfit_pins(values["CHIP"] == "esp32", pins)
        yield from _unfit_buses(values)
        speaker, light = values["SPEAKER"], values["PANEL_LED"]
        on_rp2 = values["CHIP"] != "esp32" and None not in (speaker, light)
        if on_rp2 and speaker != light and not (speaker ^ light) & 14:
            yield f"SPEAKER: pin {speaker} shares its PWM with PANEL_LED", ("SPEAKER", "PANEL_LED")
    units = (values["PANEL_SPI"], values["TOUCH_SPI"])
    yield from _pins_used_twice(None in units or units[0] == units[1], pins)


def _unfit_pins(esp32: bool, pins: "list[tuple[int, str, int]]") -> "Clashes":
    for _, key, pin in pins:
        if pin > (39 if esp32 else 29) or (esp32 and pin in (20, 24, 28, 29, 30, 31)):
            reason = "is not on this chip"
        elif esp32 and 6 <= pin <= 11:
            reason = "belongs to the flash"
        elif esp32 and pin in (1, 3):
            reason = "belongs to the USB port"
        elif pin >= 34 and key not in _INPUTS:
            reason = "is input only"
        else:
            continue
        yield f"{key}: pin {pin} {reason}", (key,)


def _unfit_buses(values: "Values") -> "Clashes":
    chip = values["CHIP"]
    first_unit = 1 if chip == "esp32" else 0
    shared = values["PANEL_SPI"] == values["TOUCH_SPI"]
    fastest = 75_000_000 if chip == "rp2350" else 62_500_000  # half the system clock
    for device in ("PANEL_", "TOUCH_"):
        spi = device + "SPI"
        unit = values[spi]
        if unit is None:
            return  # a profile that lacks it is refused for that
        if not first_unit <= unit <= first_unit + 1:
            yield f"{spi} must be {first_unit} or {first_unit + 1}, not {unit}", (spi,)
            return
        for index, role in enumerate(_BUS):
            key = device + role
            pin = values[key]
            if pin is None:
                continue
            if chip != "esp32":
                if pin & 11 != unit * 8 + _RP2_ROLES[index]:
                    yield f"{key}: pin {pin} cannot be {role} of SPI {unit}", (key, spi)
            elif (shared or device == "PANEL_") and pin != _ESP32_DIRECT[unit - 1][index]:
                if values["PANEL_CLOCK"] > 26_700_000:
                    message = f"PANEL_CLOCK must be at most 26.7MHz with {key}={pin}"
                    yield message, ("PANEL_CLOCK", key, spi, "PANEL_SPI")
            other = "PANEL_" + role
            if shared and values[other] not in (None, pin):
                yield f"{key} must match {other} on a shared SPI", (key, other, spi, "PANEL_SPI")
    if chip != "esp32" and values["PANEL_CLOCK"] > fastest:
        limit = "75" if chip == "rp2350" else "62.5"
        yield f"PANEL_CLOCK must be at most {limit}MHz on this chip", ("PANEL_CLOCK",)


def _pins_used_twice(may_share: bool, pins: "list[tuple[int, str, int]]") -> "Clashes":
    users: dict[int, str] = {}
    for _, key, pin in pins:
        other = users.setdefault(pin, key)
        if other == key:
            continue
        message = f"{key}: pin {pin} is already {other}"
        if key[6:] != other[6:] or key[6:] not in _BUS:
            yield message, (key, other)
        elif not may_share:
            yield message, (key, other, "TOUCH_SPI", "PANEL_SPI")
