"""Joins the emulated RP2040's pins to the rig, which holds the panel and the touch chip."""

from collections.abc import Callable
from functools import partial

from rp2040py.gpio_pin import FUNCTION_PWM, GPIOPinState
from rp2040py.peripherals import dma, pwm, spi
from rp2040py.peripherals.peripheral import Peripheral
from rp2040py.rp2040 import RP2040

from minesweeper_sim.chips.fault import ChipFault
from minesweeper_sim.chips.rig import Bus, Rig
from minesweeper_sim.chips.touch import Touch
from minesweeper_tools.emulator.busy_wait import BusyWaitSkipper
from minesweeper_tools.emulator.i2c import TimedI2c
from minesweeper_tools.emulator.soft_spi import SoftSpiListener
from minesweeper_tools.emulator.spi import TimedSpi

_IO_BANK = 0x40014
_GPIO_IN = 0x004
_FUNCTION_SPI = 1
_SCK = 2  # a pin's number modulo 4 gives its job on an SPI bus
_LEVELS = {GPIOPinState.LOW: 0, GPIOPinState.HIGH: 1}


class Wiring:
    """Inputs are brought up to date when they are read, so they raise no pin interrupts."""

    def __init__(self, mcu: RP2040, rig: Rig, shortcuts: bool) -> None:
        self._mcu = mcu
        self._rig = rig
        self._skipper = BusyWaitSkipper(mcu) if shortcuts else None
        self._spis = [
            TimedSpi(mcu, index, partial(self._exchange, index), bursts=shortcuts)
            for index in (0, 1)
        ]
        self._i2cs = [TimedI2c(mcu, index, rig) for index in (0, 1)]
        self._soft_spi = None
        if rig.profile["TOUCH_SPI"] == "soft" and isinstance(rig.touch, Touch):
            self._soft_spi = SoftSpiListener(rig, rig.touch)
        self._buses: list[list[Bus]] = [[], []]
        self._spi_pins: set[int] = set()
        self._pwm_pins: set[int] = set()
        self._inputs = [rig.profile[key] for key in ("TOUCH_IRQ", "PANEL_TE")]

        for pin in mcu.gpio:
            pin.add_listener(partial(self._on_output, pin.index))
        # Only the duty matters, and following each edge of the wave would be slow.
        for channel in mcu.pwm.channels:
            channel.alarm_a.enable = channel.alarm_b.enable = channel.alarm_bottom.enable = False
        _after_writes(mcu.peripherals[_IO_BANK], self._on_pin_functions)
        _after_writes(mcu.pwm, self._report_duties)
        self._watch_inputs()
        self._watch_dma()

    def settle(self) -> None:
        """Gives the chips every byte that has left the controllers by now."""
        for controller in self._spis:
            controller.settle()

    def release_pins(self) -> None:
        """What a reset does."""
        for bus in self._buses[0] + self._buses[1]:
            bus.busy = False
        for pin in self._mcu.gpio:
            self._rig.set_pin(pin.index, None)

    def _exchange(self, index: int, data: bytes) -> bytes:
        control = self._mcu.spi[index]._control0
        mode = 2 * bool(control & spi.SPO) + bool(control & spi.SPH)
        answer = None
        for bus in self._buses[index]:
            if bus.chips and bus.mosi not in self._spi_pins:
                raise ChipFault(f"SPI traffic while the MOSI pin, {bus.mosi}, had another job")
            reply = bus.transfer(data, round(self._spis[index].hz), mode)
            if bus.miso in self._spi_pins:
                answer = reply or answer
        return answer or bytes(len(data))

    def _on_output(self, gpio: int, state: GPIOPinState, _: GPIOPinState | None = None) -> None:
        self._interrupt_waiting()
        if self._mcu.gpio[gpio].function_select == FUNCTION_PWM:
            return
        self.settle()
        for controller, buses in zip(self._spis, self._buses, strict=True):
            for bus in buses:
                bus.busy = controller.busy
        self._rig.set_pin(gpio, _LEVELS.get(state))
        if self._soft_spi:
            self._soft_spi.notice(gpio, _LEVELS.get(state))

    def _on_pin_functions(self) -> None:
        self.settle()
        pins = self._mcu.gpio
        self._spi_pins = {pin.index for pin in pins if pin.function_select == _FUNCTION_SPI}
        self._buses = [[], []]
        for gpio in sorted(self._spi_pins):
            if gpio % 4 == _SCK:
                self._buses[gpio // 8 % 2].append(self._rig.bus(gpio))
        pwm_pins = {pin.index for pin in pins if pin.function_select == FUNCTION_PWM}
        for gpio in self._pwm_pins - pwm_pins:
            self._on_output(gpio, pins[gpio].value)
        self._pwm_pins = pwm_pins
        self._report_duties()

    def _report_duties(self) -> None:
        for gpio in self._pwm_pins:
            channel = self._mcu.pwm.channels[gpio // 2 % 8]
            compare = channel.cc >> 16 * (gpio % 2) & 0xFFFF
            duty = min(1.0, compare / (channel.top + 1)) if channel.csr & pwm.CSR_EN else 0.0
            inverted = channel.csr & (pwm.CSR_B_INV if gpio % 2 else pwm.CSR_A_INV)
            self._rig.set_duty(gpio, 1 - duty if inverted else duty)

    def _watch_inputs(self) -> None:
        read = self._mcu.sio.read_uint32

        def refresh_and_read(offset: int) -> int | float:
            if offset == _GPIO_IN:
                self._refresh_inputs()
            return read(offset)

        self._mcu.sio.read_uint32 = refresh_and_read  # type: ignore[method-assign]

    def _refresh_inputs(self) -> None:
        self._interrupt_waiting()
        if self._soft_spi:
            miso = self._mcu.gpio[self._rig.profile["TOUCH_MISO"]]
            miso.set_input_value(bool(self._soft_spi.miso_level))
        for gpio in self._inputs:
            if gpio is not None:
                level = self._rig.read_pin(gpio)
                if level is None:
                    self._mcu.gpio[gpio].release_input()
                else:
                    self._mcu.gpio[gpio].set_input_value(bool(level))

    def _watch_dma(self) -> None:
        controller = self._mcu.dma
        read, write = controller.read_uint32, controller.write_uint32

        def settle_and_read(offset: int) -> int:
            if offset % 0x40 not in dma.CTRL_REGS:  # a burst does not change those
                self.settle()
            return read(offset)

        def settle_and_write(offset: int, value: int) -> None:
            self.settle()
            write(offset, value)

        controller.read_uint32 = settle_and_read  # type: ignore[method-assign]
        controller.write_uint32 = settle_and_write  # type: ignore[method-assign]

    def _interrupt_waiting(self) -> None:
        if self._skipper:
            self._skipper.forget()


def _after_writes(peripheral: Peripheral, callback: Callable[[], None]) -> None:
    write = peripheral.write_uint32

    def write_and_call(offset: int, value: int) -> None:
        write(offset, value)
        callback()

    peripheral.write_uint32 = write_and_call  # type: ignore[method-assign]
