"""`minesweeper boards`: list the profiles, or print the wiring of one."""

from argparse import SUPPRESS, ArgumentParser, Namespace

from minesweeper_host import profiles
from minesweeper_host.board_names import title_in

# The red module's header, from one end to the other, after its two power pins.
_MODULE_PINS = {
    "CS": "PANEL_CS",
    "RESET": "PANEL_RST",
    "DC": "PANEL_DC",
    "SDI (MOSI)": "PANEL_MOSI",
    "SCK": "PANEL_SCK",
    "LED": "PANEL_LED",
    "SDO (MISO)": None,  # the game can do without, and on a shared bus it can drown the touch chip
}
_RESISTIVE_PINS = {
    "T_CLK": "TOUCH_SCK",
    "T_CS": "TOUCH_CS",
    "T_DIN": "TOUCH_MOSI",
    "T_DO": "TOUCH_MISO",
    "T_IRQ": "TOUCH_IRQ",
}
_CAPACITIVE_PINS = {
    "CTP_SCL": "TOUCH_SCL",
    "CTP_RST": "TOUCH_RST",
    "CTP_SDA": "TOUCH_SDA",
    "CTP_INT": None,  # the chip is polled
}
_EXTRAS = {"TE": "PANEL_TE", "speaker": "SPEAKER"}
_WITHOUT_A_PIN = {
    "PANEL_RST": "3V3, or the board's reset line",
    "PANEL_LED": "3V3",
    "TOUCH_RST": "3V3",
}
_PICO_HEADER = (1, 2, 4, 5, 6, 7, 9, 10, 11, 12, 14, 15, 16, 17, 19, 20, 21, 22, 24, 25, 26, 27, 29)
_PICO_PINS = dict(enumerate(_PICO_HEADER)) | {26: 31, 27: 32, 28: 34}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME", help="a board, or a profile's path")
    parser.add_argument("more_words", nargs="*", default=[], help=SUPPRESS)  # of an unquoted name


def run(arguments: Namespace) -> int:
    if arguments.name is None:
        names = profiles.profile_names()
        for name in names:
            print(f"{name:{max(map(len, names))}}  {title(name)}")
        print("\n`minesweeper boards NAME` prints a board's wiring.")
        return 0
    board = " ".join([arguments.name, *arguments.more_words])
    profile = profiles.load_profile(board)
    print(title(board))
    megahertz = profile["PANEL_CLOCK"] / 1e6
    parts = [profile["CHIP"].upper(), f"{profile['PANEL'].upper()} at {megahertz:g} MHz"]
    if profile["TOUCH"] != "xpt2046":
        parts.append(f"{profile['TOUCH'].upper()} capacitive touch")
    print("; ".join(parts) + "\n")
    for label, place in [("Module", "Board"), *wiring(profile)]:
        print(f"{label:12}{place}")
    print(f"\nThe profile is {profiles.profile_path(board)}")
    return 0


def title(board: str) -> str:
    """The profile's first comment line."""
    path = profiles.profile_path(board)
    return title_in(profiles.read_config(path).decode()) or path.stem


def wiring(profile: profiles.Values) -> list[tuple[str, str]]:
    """Each of the module's pins, and where it goes."""
    is_pico = profile["CHIP"].startswith("rp2")
    rows = [
        ("VCC", "3V3 (pin 36)" if is_pico else "3V3"),
        ("GND", "GND (pin 38)" if is_pico else "GND"),
    ]
    extras = {label: key for label, key in _EXTRAS.items() if profile[key] is not None}
    touch = _RESISTIVE_PINS if profile["TOUCH"] == "xpt2046" else _CAPACITIVE_PINS
    for label, key in (_MODULE_PINS | touch | extras).items():
        gpio = profile[key] if key else None
        if gpio is None:
            place = _WITHOUT_A_PIN.get(key or "", "not needed")
        elif is_pico:
            place = f"GP{gpio} (pin {_PICO_PINS[gpio]})" if gpio in _PICO_PINS else f"GP{gpio}"
        else:
            place = f"GPIO{gpio}"
        rows.append((label, place))
    return rows
