"""The PCG32 generator (XSH RR, 64-bit state).

A board's integers leave the machine word at 2**30 and then live on the heap, so the state is kept
as 16-bit limbs, least significant first. That also gives the same sequence on every interpreter.
"""

from array import array
from hashlib import sha256

from minesweeper.core.viper import const, micropython, ptr16

# Limbs 0 to 3 are the state.
_INCREMENT = const(4)
_OUTPUT = const(8)
_MULTIPLIER = const(10)


@micropython.viper
def draw_below(generator: object, bound: int) -> int:
    """Step the generator until it gives a fair number from 0 to bound - 1. Bound is under 2**14."""
    limbs = ptr16(generator)
    # The lowest 2**32 % bound outputs would favour small results, so they are drawn again.
    unfair = (65536 % bound << 16) % bound
    while True:
        # 32 bits of (state ^ state >> 18) >> 27, rotated by the top five bits of the state.
        top = limbs[3]
        mixed = limbs[2] ^ top >> 2
        low = ((limbs[1] ^ limbs[2] >> 2 ^ top << 14) & 0xFFFF) >> 11 | mixed << 5 & 0xFFFF
        high = mixed >> 11 | top << 5 & 0xFFFF
        if top & 0x8000:
            mixed = low
            low = high
            high = mixed
        turn = top >> 11 & 15
        mixed = (low >> turn | high << 16 - turn) & 0xFFFF
        high = (high >> turn | low << 16 - turn) & 0xFFFF
        limbs[_OUTPUT] = mixed
        limbs[_OUTPUT + 1] = high

        # state = state * multiplier + increment. Taking the state's limbs from the top down lets
        # the product replace them in place. Sums stay under 2**32 and are masked after each shift.
        source = 3
        while source >= 0:
            factor = limbs[source]
            limbs[source] = 0
            carry = 0
            target = source
            while target < 4:
                carry += factor * limbs[target - source + _MULTIPLIER] + limbs[target]
                limbs[target] = carry & 0xFFFF
                carry = carry >> 16 & 0xFFFF
                target += 1
            source -= 1
        carry = 0
        target = 0
        while target < 4:
            carry += limbs[target] + limbs[target + _INCREMENT]
            limbs[target] = carry & 0xFFFF
            carry >>= 16
            target += 1

        if high != 0 or mixed >= unfair:
            return int((high % bound << 16 | mixed) % bound)


class Pcg32:
    """Viper code draws with `draw_below(generator.limbs, bound)`, and the rest with `below`."""

    def __init__(self, material: bytes = b"") -> None:
        self.limbs = array("H", [0] * 10 + [0x7F2D, 0x4C95, 0xF42D, 0x5851])
        self.seed(material)

    def seed(self, material: bytes) -> None:
        """Start again from the SHA-256 of any bytes. A typed seed is its text in UTF-8."""
        digest = sha256(material).digest()
        self.seed_exactly(int.from_bytes(digest[:8], "big"), int.from_bytes(digest[8:16], "big"))

    def seed_exactly(self, state: int, stream: int) -> None:
        """Start as the reference implementation does from these two 64-bit numbers."""
        increment = stream << 1 | 1
        state += increment
        for limb in range(4):
            self.limbs[limb] = state >> 16 * limb & 0xFFFF
            self.limbs[_INCREMENT + limb] = increment >> 16 * limb & 0xFFFF
        draw_below(self.limbs, 1)

    def below(self, bound: int) -> int:
        return draw_below(self.limbs, bound)

    def next_word(self) -> int:
        """The next raw output. Unlike `below`, this allocates on a board."""
        draw_below(self.limbs, 1)
        return self.limbs[_OUTPUT + 1] << 16 | self.limbs[_OUTPUT]
