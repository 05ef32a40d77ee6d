"""Viper's casts under CPython. This file is left out of a board's build.

They are stricter than the real ones: an overrun, a misaligned pointer or a value too large for
its slot raises, where a board would corrupt memory or fault.
"""

from array import array
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

_T = TypeVar("_T")


def const(value: _T) -> _T:
    return value


class micropython:
    @staticmethod
    def viper(function: Callable[..., _T]) -> Callable[..., _T]:
        return function


class _Address:
    """What `uint(pointer)` gives: a place in a buffer, which can only move forward."""

    __slots__ = ("memory", "offset")

    def __init__(self, memory: memoryview, offset: int) -> None:
        self.memory = memory
        self.offset = offset

    def __add__(self, step: int) -> "_Address":
        if step < 0:
            raise IndexError("a pointer moved backwards")
        return _Address(self.memory, self.offset + step)


def _view(target: Any, code: Any, size: int) -> Any:
    if type(target) is not _Address:
        return memoryview(target).cast("B").cast(code)
    if target.offset % size:
        raise ValueError("misaligned pointer")
    rest = target.memory[target.offset :]
    return rest.cast(code) if rest else ()  # a pointer may pass the end, but not be used there


def uint(value: Any) -> Any:
    if isinstance(value, int):
        return value & 0xFFFFFFFF
    return value if type(value) is _Address else _Address(memoryview(value).cast("B"), 0)


class _Pointer:
    """A class only so that its name can annotate an argument. A cast gives a plain buffer."""

    if TYPE_CHECKING:

        def __getitem__(self, index: int) -> int: ...
        def __setitem__(self, index: int, value: int) -> None: ...


class ptr8(_Pointer):
    def __new__(cls, target: Any) -> Any:
        return target if type(target) in (bytearray, bytes) else _view(target, "B", 1)


class ptr16(_Pointer):
    def __new__(cls, target: Any) -> Any:
        return target if type(target) is array and target.itemsize == 2 else _view(target, "H", 2)


class ptr32(_Pointer):
    def __new__(cls, target: Any) -> Any:
        return target if type(target) is array and target.itemsize == 4 else _view(target, "I", 4)
