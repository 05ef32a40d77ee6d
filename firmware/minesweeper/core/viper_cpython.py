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

    __slots__ = ("memory", "offset")  # with no __init__, which would double the cost of making one
    memory: memoryview
    offset: int

    def __add__(self, step: int) -> "_Address":
        if step < 0:
            raise IndexError("a pointer moved backwards")
        moved = _Address()
        moved.memory = self.memory
        moved.offset = self.offset + step
        return moved


def uint(value: Any) -> Any:
    if isinstance(value, int):
        return value & 0xFFFFFFFF
    if type(value) is _Address:
        return value
    address = _Address()
    address.memory = (value if type(value) is memoryview else memoryview(value)).cast("B")
    address.offset = 0
    return address


def _cast_to(code: Any, size: int) -> Callable[[Any], Any]:
    def cast(target: Any) -> Any:
        kind = type(target)
        if kind is _Address:
            if target.offset % size:
                raise ValueError("misaligned pointer")
            rest = target.memory[target.offset :]
            return rest.cast(code) if rest else ()  # it may pass the end, but not be used there
        is_bytes = kind is bytearray or kind is bytes
        if size == (1 if is_bytes else target.itemsize if kind is array else 0):
            return target
        return memoryview(target).cast("B").cast(code)

    return cast


if TYPE_CHECKING:

    class _Pointer:
        """A class, so that a cast's name can also annotate an argument."""

        def __init__(self, target: Any) -> None: ...
        def __getitem__(self, index: int) -> int: ...
        def __setitem__(self, index: int, value: int) -> None: ...

    class ptr8(_Pointer): ...

    class ptr16(_Pointer): ...

    class ptr32(_Pointer): ...

else:
    ptr8, ptr16, ptr32 = _cast_to("B", 1), _cast_to("H", 2), _cast_to("I", 4)
