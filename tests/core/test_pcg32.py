"""The generator against a plain one. Real MicroPython runs this file too."""

from minesweeper.core.game import DIG, Game
from minesweeper.core.pcg32 import Pcg32
from minesweeper.formats.gameid import game_id
from support.positions import mines_of

MULTIPLIER = 6364136223846793005
INVERSE = 13877824140714322085


class PlainPcg32:
    def __init__(self, state, stream):
        self.increment = (2 * stream + 1) % 2**64
        self.state = 0
        self.next_word()
        self.state += state
        self.next_word()

    def next_word(self):
        old = self.state % 2**64
        self.state = (old * MULTIPLIER + self.increment) % 2**64
        word, turn = ((old >> 18 ^ old) >> 27) % 2**32, old >> 59
        return (word >> turn | word << 32 - turn) % 2**32

    def below(self, bound):
        while True:
            word = self.next_word()
            if word >= 2**32 % bound:
                return word % bound


def both(state, stream):
    generator = Pcg32()
    generator.seed_exactly(state, stream)
    return generator, PlainPcg32(state, stream)


def test_the_reference_values():
    for generator in both(42, 54):
        words = [generator.next_word() for _ in range(4)]
        assert words == [0xA15C02B7, 0x7B47F409, 0xBA1D3330, 0x83D2F293]


def test_words_and_bounded_draws_match_the_plain_generator():
    edges = (0, 1, 0xFFFF, 2**32 - 1, 2**63, 2**64 - 1, 0x853C49E6748FEA9B)
    for state in edges:
        for stream in edges:
            ours, plain = both(state, stream)
            for bound in (1, 2, 3, 7, 72, 471, 891, 4096, 10007, 16383) * 4:
                assert ours.next_word() == plain.next_word()
                assert ours.below(bound) == plain.below(bound)


def both_about_to_give(word):
    """Unfair words are too rare to meet by chance, so work back to a seed that starts with one."""
    state = word << 27  # with its top five bits clear, the output is not rotated
    state ^= state >> 18 ^ state >> 36 ^ state >> 54
    return both(((state - 1) * INVERSE - 1) % 2**64, 0)


def test_exactly_the_unfair_words_are_drawn_again():
    for bound in (3, 72, 891, 10007, 16383):
        unfair = 2**32 % bound
        for word in (0, unfair - 1, unfair, 65536, 2**32 - 1):
            assert both_about_to_give(word)[0].next_word() == word
            ours, plain = both_about_to_give(word)
            assert ours.below(bound) == plain.below(bound)
            assert ours.next_word() == plain.next_word()


def test_a_seed_goes_through_sha256():
    plain = PlainPcg32(0xBA7816BF8F01CFEA, 0x414140DE5DAE2223)  # SHA-256 of "abc" starts so
    assert Pcg32(b"abc").next_word() == plain.next_word()


def test_a_seed_keeps_its_boards_on_every_interpreter_and_in_every_release():
    game = Game(Pcg32(b"1"))
    for expected in ("9x9:4,4,u041008204003084010000", "9x9:4,4,u021049204005000000400"):
        game.new(9, 9, 10)
        game.play(DIG, 4, 4)
        assert game_id(game) == expected


def test_a_deal_is_a_fisher_yates_shuffle():
    ours, plain = both(7, 7)
    free = [(x, y) for y in range(16) for x in range(30) if x < 28 or not 4 <= y <= 6]
    for placed in range(99):
        pick = placed + plain.below(len(free) - placed)
        free[placed], free[pick] = free[pick], free[placed]
    game = Game(ours)
    game.new(30, 16, 99)
    game.play(DIG, 29, 5)
    assert mines_of(game) == set(free[:99])
