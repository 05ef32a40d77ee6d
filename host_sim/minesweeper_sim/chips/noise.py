"""Seeded randomness that is the same on every interpreter, as `random` is not."""

_MODULUS = 2147483647
_MULTIPLIER = 48271


class Noise:
    """The Park-Miller generator."""

    def __init__(self, seed: int) -> None:
        # Small seeds would otherwise all start with small numbers.
        self._state = (seed * 1103515245 + 12345) % (_MODULUS - 1) + 1

    def below(self, limit: int) -> int:
        self._state = state = self._state * _MULTIPLIER % _MODULUS
        return state * limit // _MODULUS

    def within(self, reach: int) -> int:
        """A number from -reach to reach."""
        self._state = state = self._state * _MULTIPLIER % _MODULUS
        return state * (2 * reach + 1) // _MODULUS - reach

    def take(self, count: int) -> bytes:
        return bytes([self.below(256) for _ in range(count)])
