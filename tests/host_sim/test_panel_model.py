import pytest

from minesweeper_host.profiles import load_profile, profile_names
from minesweeper_sim.chips.fault import ChipFault
from minesweeper_sim.chips.glass import ORIENTATIONS, TWO_USB_CYD, PanelVariant
from support.workbench import BLACK, BLUE, GREEN, RED, Workbench

R, G, B, K = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0)
UPRIGHT = [R, G, B, K]
PICO = load_profile("pico-ili9341")


def bench(variant=None, **changes):
    return Workbench(PICO | changes, variant)


def corners(bench):
    picture = bench.panel.picture()
    width, height = bench.panel.width, bench.panel.height
    places = (0, width - 1, (height - 1) * width, height * width - 1)
    return [tuple(picture[3 * at : 3 * at + 3]) for at in places]


def test_a_fault_is_not_an_exception():
    assert not issubclass(ChipFault, Exception)


@pytest.mark.parametrize("name", profile_names())
def test_each_profile_shows_a_true_picture(name):
    assert corners(Workbench(load_profile(name)).start().paint_card()) == UPRIGHT


def test_the_profiles_describe_the_published_panels():
    assert PanelVariant.of(PICO).madctl == 0x20
    assert PanelVariant.of(load_profile("pico-restouch")).madctl == 0x60


@pytest.mark.parametrize(
    ("earlier", "command", "needed_us"),
    [
        ([0x01], 0x20, 5_000),
        ([0x01], 0x11, 120_000),
        ([0x01, 0x11], 0x20, 5_000),
        ([0x01, 0x11], 0x10, 120_000),
        ([0x01, 0x11, 0x10], 0x20, 5_000),
        ([0x01, 0x11, 0x10], 0x11, 120_000),
    ],
)
def test_delays(earlier, command, needed_us):
    def attempt(wait_us):
        b = bench()
        for each in earlier:
            b.time.sleep_ms(120)
            b.command(each)
        b.time.sleep_us(wait_us)
        b.command(command)

    attempt(needed_us)
    with pytest.raises(ChipFault, match=f"needs {needed_us // 1000} ms"):
        attempt(needed_us - 50)


def test_the_reset_pin():
    b = bench().start()
    b.rst(0)
    with pytest.raises(ChipFault, match="RST was low"):
        b.command(0x00)
    b.time.sleep_us(10)
    b.rst(1)
    assert not b.panel.awake
    with pytest.raises(ChipFault, match="needs 5 ms"):
        b.command(0x20)
    b.rst(0)
    with pytest.raises(ChipFault, match="shorter than 10 us"):
        b.rst(1)


@pytest.mark.parametrize(
    ("commands", "message"),
    [
        ([0x11], "before any reset"),
        ([0x01, 0x29], "DISPON came before SLPOUT"),
        ([0x01, 0x11, 0x2C], "before COLMOD"),
    ],
)
def test_init_order(commands, message):
    b = bench()
    for command in commands[:-1]:
        b.command(command, then_ms=120)
    with pytest.raises(ChipFault, match=message):
        b.command(commands[-1])


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda b: b.command(0x2A, b"\0\5\0\4"), "starts at 5, after its end"),
        (lambda b: b.window(1, 0, 320, 1), "off the panel"),
        (lambda b: b.window(0, 240, 1, 1), "off the panel"),
        (lambda b: (b.window(0, 0, 2, 2), b.send(RED * 5)), "more pixels"),
        (lambda b: (b.command(0x2A, b"\0\0"), b.command(0x2C)), "too few parameters"),
        (lambda b: b.command(0x36, b"\x28\x2c"), "too many parameters"),
        (lambda b: b.command(0x55), "no command 0x55"),
        (lambda b: (b.command(0x3A, b"\x66"), b.command(0x2C)), "before COLMOD"),
        (lambda b: (b.time.sleep(1), b.command(0x10, then_ms=5), b.command(0x3C)), "it sleeps"),
        (lambda b: (b.spi.init(phase=1), b.command(0x00)), "mode 0 or 3"),
        (lambda b: (b.dc.init(b.dc.IN), b.send(b"\0")), "D/C was floating"),
        (lambda b: (b.rst.init(b.rst.IN), b.send(b"\0")), "RST was low or floating"),
    ],
)
def test_mistakes(mistake, message):
    b = bench().start()
    with pytest.raises(ChipFault, match=message):
        mistake(b)


def test_a_software_reset_may_break_into_a_command():
    b = bench().start()
    b.command(0x2A, b"\0")
    assert corners(b.start().paint_card()) == UPRIGHT


def test_ram_starts_as_static_which_must_not_be_lit():
    b = bench().start()
    assert len(set(b.panel.picture())) > 60
    with pytest.raises(ChipFault, match="lit before"):
        b.output(PICO["PANEL_LED"])
    with pytest.raises(ChipFault, match="lit before"):
        bench(PANEL_LED=None).start()
    b = bench().start().paint_card()
    b.machine.PWM(b.machine.Pin(PICO["PANEL_LED"]), freq=1000, duty_u16=13107)
    assert b.panel.brightness == 0.2


def test_a_write_survives_cs_and_resumes_only_with_0x3c():
    b = bench().start()
    b.window(10, 10, 2, 2)
    b.send(RED + GREEN[:1])
    b.send(GREEN[1:])
    b.command(0x3C, BLUE)
    assert [b.pixel(10, 10), b.pixel(11, 10), b.pixel(10, 11)] == [R, G, B]
    b.command(0x2C, BLACK)
    assert b.pixel(10, 10) == K


def test_single_bytes_draw_what_bulk_writes_draw():
    pixels = bytes(range(2 * 7 * 5))
    bulk, single = bench().start(), bench().start()
    for b in (bulk, single):
        b.window(313, 235, 7, 5)
    bulk.send(pixels)
    single.cs(0)
    for byte in pixels:
        single.rig.bus(PICO["PANEL_SCK"]).transfer_byte(byte, 24_000_000, 0)
    assert single.panel.picture() == bulk.panel.picture()
    assert (single.panel.bytes, single.panel.pixels) == (bulk.panel.bytes, 35)
    with pytest.raises(ChipFault, match="more pixels"):
        single.rig.bus(PICO["PANEL_SCK"]).transfer_byte(0, 24_000_000, 0)


def test_every_colour_is_expanded_exactly():
    b = bench().start()
    b.window(0, 0, 320, 240)
    b.send(b"".join(value.to_bytes(2, "big") for value in range(65536)))
    expected = bytearray()
    for value in range(65536):
        red, green, blue = value >> 11, value >> 5 & 63, value & 31
        expected.extend((red << 3 | red >> 2, green << 2 | green >> 4, blue << 3 | blue >> 2))
    assert b.panel.picture()[: len(expected)] == expected


def test_counters_and_overdraw():
    b = bench().start()
    before = b.panel.bytes
    b.panel.watch_overdraw()
    b.fill(0, 0, 10, 10, RED)
    b.fill(10, 0, 10, 10, RED)
    assert (b.panel.bytes - before, b.panel.pixels, b.panel.windows) == (422, 200, 2)
    assert 0 < b.clock.now_us - b.panel.last_pixel_us < 10
    assert b.panel.overdrawn == 0
    b.fill(18, 7, 10, 10, RED)
    assert b.panel.overdrawn == 6
    b.panel.watch_overdraw()
    b.fill(0, 0, 10, 10, RED)
    assert b.panel.overdrawn == 0


@pytest.mark.parametrize(("off", "on"), [(0x28, 0x29), (0x10, 0x11)])
def test_a_dark_panel_keeps_its_picture(off, on):
    b = bench().start().paint_card()
    b.time.sleep_ms(120)
    b.command(off, then_ms=120)
    assert not any(b.panel.picture())
    b.command(on)
    assert corners(b) == UPRIGHT


@pytest.mark.parametrize("glass", ORIENTATIONS)
def test_only_the_right_madctl_is_upright_and_none_is_a_fault(glass):
    b = bench(PanelVariant(madctl=glass)).start()
    upright = []
    for madctl in ORIENTATIONS:
        b.command(0x36, bytes((madctl | 8,)))
        if corners(b.paint_card()) == UPRIGHT:
            upright.append(madctl)
    assert upright == [glass]


@pytest.mark.parametrize(
    ("glass", "madctl", "seen"),
    [
        (0x20, 0xE8, [K, B, G, R]),
        (0x20, 0x68, [B, K, R, G]),  # with MV set, MX mirrors the short side
        (0x20, 0xA8, [G, R, K, B]),
        (0x80, 0xC8, [G, R, K, B]),
    ],
)
def test_mirrors(glass, madctl, seen):
    assert corners(bench(PanelVariant(madctl=glass)).start(madctl).paint_card()) == seen


def test_madctl_affects_only_later_writes():
    b = bench().start().paint_card()
    b.command(0x36, b"\x48")
    b.fill(0, 319, 1, 1, RED)  # portrait's bottom left is landscape's bottom right
    assert corners(b) == [R, G, B, R]


def test_a_wrong_mv_leaves_a_strip_of_static():
    b = bench(PanelVariant(madctl=0x80)).start(0xA8)
    b.fill(0, 0, 320, 240, BLACK)
    row = b.panel.picture()[:960]
    assert not any(row[:720])
    assert len(set(row[720:])) > 30


def test_colour_order_inversion_and_gate_direction():
    b = bench().start(0x20).paint_card()
    assert corners(b) == [B, G, R, K]
    b.command(0x21)
    assert corners(b) == [(255, 255, 0), (255, 0, 255), (0, 255, 255), (255, 255, 255)]
    b.start().command(0xB6, b"\x08\xc2\x27")
    assert corners(b) == [G, R, K, B]


@pytest.mark.parametrize("controller", ["ili9341", "st7789", "st7796"])
def test_ili9341_tuning_mistunes_the_others_until_reset(controller):
    b = bench(PanelVariant(controller)).start()
    b.command(0xC5, b"\x3e\x28")
    assert b.panel.mistuned == (controller != "ili9341")
    assert not b.start().panel.mistuned


def test_the_ili9341s_power_command_turns_an_st7789_sideways_beside_a_strip_of_static():
    b = bench(TWO_USB_CYD).start(0x28)
    b.command(0xC0, b"\x23")
    b.fill(0, 0, 320, 240, BLACK)
    rows = [b.panel.picture()[960 * y : 960 * (y + 1)] for y in (0, 239)]
    assert all(not any(row[240:]) and len(set(row[:240])) > 30 for row in rows)
    b.command(0x36, b"\x80")  # what owners found to work with an ILI9341's driver
    assert corners(b.paint_card()) == UPRIGHT
    assert corners(b.start().paint_card()) == UPRIGHT


def test_an_st7796_takes_tuning_only_once_unlocked():
    b = bench(PanelVariant("st7796")).start().paint_card()
    b.command(0xB6, b"\x80\x42\x3b")
    assert corners(b) == UPRIGHT
    b.start().command(0xF0, b"\xc3")
    b.command(0xF0, b"\x96")
    b.command(0xB6, b"\x80\x42\x3b")
    assert corners(b) == [G, R, K, B] and not b.panel.mistuned


def identity(b):
    b.dc(0)
    b.cs(0)
    b.spi.write(b"\x04")
    b.dc(1)
    return b.spi.read(4).hex()


def test_an_st7789_gives_its_identity_a_bit_late_and_only_slowly_and_over_a_wire():
    assert identity(bench(TWO_USB_CYD, PANEL_CLOCK=10**6).start()) == "42c2a900"
    assert identity(bench(PANEL_CLOCK=10**6).start()) == "00000000"
    assert identity(bench(TWO_USB_CYD, PANEL_CLOCK=10**6, PANEL_MISO=None).start()) == "00000000"
    with pytest.raises(ChipFault, match="was read at"):
        identity(bench(TWO_USB_CYD).start())


def test_a_portrait_picture_is_viewed_on_end_and_has_its_own_edges():
    b = bench().start(0x48)
    b.fill(0, 0, 240, 320, BLACK)
    b.fill(1, 0, 1, 1, RED)
    assert b.panel.view_size == (240, 320) and b.panel.view()[:6] == bytes(K + R)
    with pytest.raises(ChipFault, match="off the panel"):
        b.window(240, 0, 1, 1)


def test_a_panel_that_needs_mode_3_ignores_mode_0():
    b = bench(PanelVariant("st7789", needs_mode_3=True)).start().paint_card()
    assert not b.panel.showing
    b.spi.init(polarity=1, phase=1)
    assert corners(b.start().paint_card()) == UPRIGHT


def test_te_pulses_at_70_hz_once_enabled():
    b = bench(PANEL_TE=2).start()
    pin = b.machine.Pin(2, b.machine.Pin.IN)

    def pulses_in_a_second():
        levels = []
        for _ in range(2000):
            b.time.sleep_us(498)
            levels.append(pin())
        return bytes(levels).count(b"\0\1")

    assert pulses_in_a_second() == 0
    b.command(0x35, b"\0")
    assert pulses_in_a_second() in (69, 70)


@pytest.mark.parametrize("arguments", [{"controller": "ili9488"}, {"madctl": 0x28}])
def test_an_impossible_variant_is_refused(arguments):
    with pytest.raises(ValueError):
        PanelVariant(**arguments)
