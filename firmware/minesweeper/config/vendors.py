"""Finds our key for a name in a vendor's example program, such as TFT_BL or PIN_NUM_LCD_RST."""

from minesweeper.config.keys import defaults
from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.config.keys import Values

_PANELS = const(("ILI9341", "ST7789", "ST7796"))
_PANEL_WORDS = const(("PANEL", "TFT", "LCD", "DISPLAY", "DISP", "SCREEN"))
_TOUCH_WORDS = const(("TOUCH", "T", "TP", "TS", "CTP", "RTP", "XPT2046", "GT911", "CST816S"))
_FILLER = const(("", "PIN", "NUM", "GPIO", "IO", "HZ"))
# The end of one of our keys, and other words for it.
_ROLES = const((
    ("SCK", "SCLK", "CLK", "SCL"),
    ("MOSI", "SDI", "DIN", "SDA"),
    ("MISO", "SDO", "DO", "DOUT", "OUT"),
    ("CS", "SS"),
    ("DC", "RS"),
    ("RST", "RESET", "RES"),
    ("LED", "BL", "BLK", "BCKL", "BACKLIGHT"),
    ("IRQ", "INT", "PEN"),
    ("CLOCK", "FREQUENCY", "FREQ"),
))  # fmt: skip


def key_meant(name: str, keys: "Values") -> str:
    """`name` is in capitals. The answer is empty if no key fits."""
    words = [word for word in name.replace("_DTFT", "TFT").split("_") if word not in _FILLER]
    if not words or "READ" in words:  # SPI_READ_FREQUENCY is not the clock that draws
        return ""
    role = words[-1]
    if any(word in _TOUCH_WORDS for word in words) or "I2C" in words:
        device = "TOUCH_"
    elif len(words) == 1 or words[0] == "SPI" or any(w in _PANEL_WORDS + _PANELS for w in words):
        device = "PANEL_"
    else:
        return ""  # such as SD_CS
    for key in [device + role] + [device + names[0] for names in _ROLES if role in names]:
        if key in keys:
            return key
    return ""


def instead_of_define(name: str, value: "list[str]", is_surely_c: bool) -> str:
    """What to tell someone who wrote `#define name value`, or nothing if it may be a comment."""
    if name != name.upper() and "_" not in name:
        return ""
    keys = defaults()
    name = name.upper()
    key = name if name in keys else key_meant(name, keys)
    chip = name.partition("_")[0]
    if chip in _PANELS and name.endswith("_DRIVER"):
        return f"write PANEL={chip.lower()}, not #define {name}"
    if is_surely_c and name.endswith("_DRIVER"):
        return f"the game has no driver for the {chip}"
    if name.endswith("_INVERSION_ON") or name.endswith("_INVERSION_OFF"):
        return f"write INVERT={int(name[-1] == 'N')}, not #define {name}"
    if key and value and (is_surely_c or not value[0].isalpha()):
        return f"write {key}={value[0].partition('//')[0]}, not #define {name}"
    return f"remove this line: no key matches #define {name}" if is_surely_c else ""
