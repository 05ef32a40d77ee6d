"""The names that viper code uses, for every interpreter.

MicroPython's compiler treats `const`, `micropython.viper` and the casts as syntax, so on a board
none of these bodies runs. They do run in the browser's MicroPython, which has no viper.
"""

__all__ = ["const", "micropython", "ptr8", "ptr16", "ptr32", "uint"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from minesweeper.core.viper_cpython import const, micropython, ptr8, ptr16, ptr32, uint
else:
    try:
        import micropython
        from micropython import const

        def ptr8(buffer):
            return buffer

        ptr16 = ptr32 = ptr8

        def uint(value):
            return value & 0xFFFFFFFF

    except ImportError:
        from minesweeper.core.viper_cpython import const, micropython, ptr8, ptr16, ptr32, uint
