"""The faults that show only when lines are taken together: wiring, clocks and the mine count.

The finished set is checked, not each line as it comes, so two lines may swap two pins.
"""

from minesweeper.config.keys import (
    INPUT_PIN,
    foreign_touch_keys,
    keys_with,
    missing_keys,
    pins_in_use,
)
from minesweeper.core.levels import most_mines
from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from minesweeper.config.keys import Values
    from minesweeper.config.lines import Faults, Lines

    Clashes = Iterator[tuple[str, tuple[str, ...]]]  # a message, and keys from most to blame

_INPUTS = keys_with(INPUT_PIN)
_BUS = const(("SCK", "MOSI", "MISO"))
_RP2_ROLES = const((2, 3, 0))  # a pin's low two bits say which of _BUS it can be; bit 3, the unit
_ESP32_DIRECT = const(((14, 13, 12), (18, 23, 19)))  # the pins that bypass the slow GPIO matrix
_RADIO_PINS = const((23, 24, 25, 29))


def drop_clashes(lines: "Lines", base: "Values", faults: "Faults") -> None:
    """Clear each line that clashes, noting it in `faults`, until what is left is usable."""
    setting: "dict[str, Lines]" = {}  # for each key, the lines that set it
    for line in lines:
        for key in line[1]:
            setting.setdefault(key, []).append(line)
    while True:
        values = base.copy()
        line_of = {}
        for key, its_lines in setting.items():
            while its_lines and not its_lines[-1][1]:
                its_lines.pop()
            if its_lines:  # the last one that is left counts
                line_of[key], settings = its_lines[-1]
                values[key] = settings[key]
        for message, keys in _clashes(values, base, line_of):
            blamed = [setting[key][-1] for key in keys if key in line_of]
            if blamed:
                number, settings = blamed[0]
                faults.append((number, message))
                settings.clear()
                break  # without that line others may clash, as the second half of a swap does
        else:
            return


def _clashes(values: "Values", base: "Values", line_of: "dict[str, int]") -> "Clashes":
    if base["CHIP"] and values["CHIP"] != base["CHIP"]:
        yield f"CHIP is {base['CHIP']} on this board", ("CHIP",)
    mines, most = values["MINE_COUNT"], most_mines(values["COL"], values["ROW"])
    if mines and mines > most:
        yield f"MINE_COUNT must be 1 to {most}, not {mines}", ("MINE_COUNT", "ROW", "COL")
    if values["CHIP"]:
        yield from _unfit_touch_keys(values)
    pins = [(line_of.get(key, 0), key, pin) for key, pin in pins_in_use(values)]
    pins.sort()  # of two uses of a pin, the later line is the one to blame
    if values["CHIP"]:
        on_rp2 = values["CHIP"].startswith("rp2")
        for _, key, pin in pins:
            reason = _why_unfit(values, key, pin)
            if reason:
                yield f"{key}: pin {pin} {reason}", (key, "RADIO")
        yield from _unfit_spi(values, on_rp2)
        if on_rp2:
            yield from _unfit_on_rp2(values)
    units = (values["PANEL_SPI"], values["TOUCH_SPI"])
    yield from _pins_used_twice(None in units or units[0] == units[1], pins)


def _unfit_touch_keys(values: "Values") -> "Clashes":
    """This also clears the other kind of chip's keys, so that their pins are free."""
    chip = values["TOUCH"]
    for key in missing_keys(values):
        if key.startswith("TOUCH_"):
            yield f"TOUCH={chip} needs {key}", ("TOUCH",)
    for key in foreign_touch_keys(values):
        if values[key] is not None:
            yield f"{key} does not go with TOUCH={chip}", (key,)
            values[key] = None


def _why_unfit(values: "Values", key: str, pin: int) -> str:
    absent: tuple[int, ...] | range
    if values["CHIP"] == "esp32":
        last, absent, flash, usb = 39, (20, 24, 28, 29, 30, 31), range(6, 12), (1, 3)
    elif values["CHIP"] == "esp32s3":
        last, absent, flash, usb = 48, range(22, 26), range(26, 33), (19, 20)
    elif values["RADIO"] and pin in _RADIO_PINS:
        return "belongs to the radio"
    else:
        return "is not on this chip" if pin > 29 else ""
    if pin > last or pin in absent:
        return "is not on this chip"
    if pin in flash:
        return "belongs to the flash"
    if pin in usb:
        return "belongs to the USB port"
    input_only = values["CHIP"] == "esp32" and pin >= 34
    return "is input only" if input_only and key not in _INPUTS else ""


def _unfit_spi(values: "Values", on_rp2: bool) -> "Clashes":
    first_unit = 0 if on_rp2 else 1
    shared = values["PANEL_SPI"] == values["TOUCH_SPI"]
    for device in ("PANEL_", "TOUCH_"):
        spi = device + "SPI"
        unit = values[spi]
        if unit in (None, "soft"):
            continue  # a profile that lacks one that it needs is refused for that
        if not first_unit <= unit <= first_unit + 1:
            yield f"{spi} must be {first_unit} or {first_unit + 1}, not {unit}", (spi,)
            return
        for index, role in enumerate(_BUS):
            key = device + role
            pin = values[key]
            if pin is None:
                continue
            if on_rp2 and pin & 11 != unit * 8 + _RP2_ROLES[index]:
                way_out = "; try TOUCH_SPI=soft" if device == "TOUCH_" and not shared else ""
                yield f"{key}: pin {pin} cannot be {role} of SPI {unit}{way_out}", (key, spi)
            if values["CHIP"] == "esp32" and (shared or device == "PANEL_"):
                if pin != _ESP32_DIRECT[unit - 1][index] and values["PANEL_CLOCK"] > 26_700_000:
                    message = f"PANEL_CLOCK must be at most 26.7MHz with {key}={pin}"
                    yield message, ("PANEL_CLOCK", key, spi, "PANEL_SPI")
            other = "PANEL_" + role
            if shared and values[other] not in (None, pin):
                yield f"{key} must match {other} on a shared SPI", (key, other, spi, "PANEL_SPI")


def _unfit_on_rp2(values: "Values") -> "Clashes":
    fastest = 75_000 if values["CHIP"] == "rp2350" else 62_500  # kHz: half the system clock
    if values["PANEL_CLOCK"] > fastest * 1000:
        yield f"PANEL_CLOCK must be at most {fastest / 1000:g}MHz on this chip", ("PANEL_CLOCK",)
    speaker, light = values["SPEAKER"], values["PANEL_LED"]
    if None not in (speaker, light) and speaker != light and not (speaker ^ light) & 14:
        yield f"SPEAKER: pin {speaker} shares its PWM with PANEL_LED", ("SPEAKER", "PANEL_LED")
    unit = values["TOUCH_I2C"]
    for index, role in enumerate(("SDA", "SCL")):
        key = "TOUCH_" + role
        pin = values[key]
        if None not in (unit, pin) and pin % 4 != 2 * unit + index:
            yield f"{key}: pin {pin} cannot be {role} of I2C {unit}", (key, "TOUCH_I2C")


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
