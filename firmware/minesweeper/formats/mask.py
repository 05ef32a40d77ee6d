"""Undoes the scrambling with which Tatham's Mines hides the mines in a game ID."""

import struct

_WORD = 0xFFFFFFFF


def unmask(bitmap: bytes, bits: int) -> bytes:
    half = len(bitmap) // 2
    second = _xor_with_stream(bitmap[half:], bitmap[:half])
    second = second[:-1] + bytes([second[-1] & 0xFF << -bits % 8])
    return _xor_with_stream(bitmap[:half], second) + second


def _xor_with_stream(data: bytes, key: bytes) -> bytes:
    stream = b"".join(sha1(key + str(block).encode()) for block in range(len(data) // 20 + 1))
    return bytes([byte ^ stream[index] for index, byte in enumerate(data)])


def sha1(message: bytes) -> bytes:
    """SHA-1 (FIPS 180-4), which the hashlib of the browser's MicroPython lacks."""
    padded = message + b"\x80" + bytes((55 - len(message)) % 64)
    padded += struct.pack(">II", 0, 8 * len(message))
    state = [0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476, 0xC3D2E1F0]
    for offset in range(0, len(padded), 64):
        words = list(struct.unpack_from(">16I", padded, offset))
        while len(words) < 80:
            words.append(_rotate(words[-3] ^ words[-8] ^ words[-14] ^ words[-16], 1))
        a, b, c, d, e = state
        for step, word in enumerate(words):
            if step < 20:
                mixed = (d ^ b & (c ^ d)) + 0x5A827999
            elif 40 <= step < 60:
                mixed = (b & c | b & d | c & d) + 0x8F1BBCDC
            else:
                mixed = (b ^ c ^ d) + (0x6ED9EBA1 if step < 40 else 0xCA62C1D6)
            a, b, c, d, e = (_rotate(a, 5) + mixed + e + word) & _WORD, a, _rotate(b, 30), c, d
        state = [(state[index] + value) & _WORD for index, value in enumerate((a, b, c, d, e))]
    return struct.pack(">5I", *state)


def _rotate(word: int, bits: int) -> int:
    return (word << bits | word >> 32 - bits) & _WORD
