"""Hypothesis plays the core against the naive model."""

import copy

import pytest
from hypothesis import HealthCheck, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from hypothesis.stateful import run_state_machine_as_test as run_machine

from minesweeper.core import game as rules
from minesweeper.core.invariants import broken_invariant
from minesweeper.core.pcg32 import Pcg32
from support import soak
from support.logs import rebuilding_log
from support.naive_game import NaiveGame
from support.positions import Witness, mines_of, picture

MOVES = {
    "dig": rules.DIG,
    "mark": rules.MARK,
    "reveal": rules.REVEAL,
    "chord": rules.CHORD,
    "flag": rules.SET_FLAG,
    "question": rules.SET_QUESTION,
    "clear": rules.CLEAR,
}
STATES = {rules.READY: "ready", rules.RUNNING: "running", rules.WON: "won", rules.LOST: "lost"}
SIDES = st.integers(4, 7)
PICKS = st.integers(0, 48)


class CoreAndModel(RuleBasedStateMachine):
    @initialize(width=SIDES, height=SIDES, mines=st.integers(1, 7), seed=st.binary(max_size=2))
    def start(self, width, height, mines, seed):
        self.game = rules.Game(Pcg32(seed))
        self.game.new(width, height, mines)
        self.model = NaiveGame(width, height, mines)
        self.witness = Witness(self.game)
        self.lines = []
        self.log = rebuilding_log(self.game, self.lines.append)
        self.game.on_move = self.log.moved

    def teardown(self):
        note("\n".join(getattr(self, "lines", ())))

    @rule(move=st.sampled_from(list(MOVES)), x=st.integers(-1, 7), y=st.integers(-1, 7))
    def play(self, move, x, y):
        self.game.advance(400)
        self.model.wait(400)
        model, before = self.model, copy.deepcopy(self.model)
        self.witness.events.clear()
        changed = self.game.play(MOVES[move], x, y)
        if model.state == "ready" and move in ("dig", "reveal") and model.is_closed((x, y)):
            self.first_dig = (x, y)
            model.mines = mines_of(self.game)
            assert len(model.mines) == model.mine_count
            assert not model.mines & (model.around((x, y)) | {(x, y)})
        model.play(move, (x, y))
        if model.state == "lost" != before.state:
            self.before_loss = before

        old, new = before.picture().split(), model.picture().split()
        differing = sorted((x, y) for x, y in model.spots if old[y][x] != new[y][x])
        assert changed == bool(differing)
        assert differing == sorted(s for (cells,) in self.witness.heard("cells") for s in cells)
        announced = [STATES[state] for (state,) in self.witness.heard("state")]
        assert announced == ([] if model.state == before.state else [model.state])

    # Moves at random seldom chord or win, so these two aim.

    @rule(
        move=st.sampled_from(["dig", "chord", "mark"]),
        pick=PICKS,
        flags=st.lists(PICKS, max_size=3),
    )
    def flag_around_a_number_and_play_on_it(self, move, pick, flags):
        model = self.model
        numbers = sorted(spot for spot in model.opened if model.around(spot) - model.opened)
        if numbers:
            spot = numbers[pick % len(numbers)]
            for flag in flags:
                self._play_one_of("flag", model.around(spot) - model.opened, flag)
            self.play(move, *spot)

    @rule(flag=st.booleans(), pick=PICKS)
    def play_well(self, flag, pick):
        model = self.model
        if flag:
            self._play_one_of("flag", model.mines - model.flags, pick)
        else:
            self._play_one_of("dig", model.spots - model.mines - model.opened, pick)

    def _play_one_of(self, move, spots, pick):
        if spots:
            self.play(move, *sorted(spots)[pick % len(spots)])

    @rule(question_marks=st.booleans())
    def change_the_setting(self, question_marks):
        self.game.question_marks = self.model.question_marks = question_marks

    @rule(retry=st.booleans())
    def go_on_after_the_end(self, retry):
        old = self.model
        if retry and old.state in ("won", "lost"):
            self.game.retry()
            self.model = NaiveGame(old.width, old.height, old.mine_count)
            self.model.mines = old.mines
            self.model.play("dig", self.first_dig)
        elif old.state == "lost":
            self.game.take_back()
            self.model = self.before_loss
        else:
            return
        self.model.question_marks = old.question_marks
        self.log.restart()

    @invariant()
    def they_agree(self):
        game, model = self.game, self.model
        assert picture(game) == model.picture()
        assert (STATES[game.state], game.elapsed_ms) == (model.state, model.milliseconds)
        assert broken_invariant(game) == ""


@pytest.mark.soak
def test_the_core_plays_as_the_model_does():
    run_machine(
        CoreAndModel,
        settings=settings(
            max_examples=soak.scale(200, 5000),
            stateful_step_count=40,
            derandomize=True,
            database=None,
            deadline=None,
            suppress_health_check=[HealthCheck.too_slow],
        ),
    )
