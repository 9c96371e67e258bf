"""PettingZoo's environments, against odds that are known exactly."""

import pytest
from own_games import own

import tuner
from tuner.core import conformance

pytest.importorskip("pettingzoo")

CALL = """
from gymnasium.spaces import Discrete
from pettingzoo import ParallelEnv
import numpy as np

class Call(ParallelEnv):
    # Both call a coin at once, and only the first agent has seen it.
    metadata, possible_agents, render_mode, training_games = {}, ["a", "b"], None, 240
    def __init__(self, prize=1): self.prize = prize
    def action_space(self, agent): return Discrete(2)
    def observation_space(self, agent): return Discrete(3)
    def reset(self, seed=None, options=None):
        self.agents, self.coin = ["a", "b"], int(np.random.default_rng(seed).integers(2))
        return {"a": self.coin, "b": 2}, {"a": {}, "b": {}}
    def step(self, calls):
        rewards = {agent: self.prize * (call == self.coin) for agent, call in calls.items()}
        self.agents, each = [], lambda value: dict.fromkeys("ab", value)
        return each(2), rewards, each(True), each(False), each({})
"""


@pytest.mark.slow
def test_tic_tac_toe_has_its_exact_odds_and_conforms():
    scenario = {"game": "pettingzoo:classic/tictactoe_v3", "skill": "random"}
    match = tuner.load(scenario).base.match
    wins = match.play(1, range(1, 301)).columns["win_1"].mean()
    assert wins == pytest.approx(737 / 1260, abs=0.09)
    assert conformance.faults(match, games=3, stories=1) == []


@pytest.mark.slow
def test_a_class_is_learned_from_each_agents_own_observation(one_training):
    match = tuner.load(own(CALL, skill="expert", rules={"prize": 2})).base.match
    scores = match.play(1, range(1, 201)).columns
    assert scores["score_1"].mean() > 1.9
    assert scores["score_2"].mean() == pytest.approx(1, abs=0.25)


@pytest.mark.parametrize(
    ("old", "new", "keys", "said"),
    [
        ("", "", {"bot": "search"}, "learner"),
        ("return Discrete(2)", "return Discrete(501)", {}, "only at `skill: random`"),
        ("return Discrete(2)", "return None", {}, "not a numbered list"),
    ],
)
def test_what_cannot_be_played_says_why(old, new, keys, said):
    with pytest.raises(tuner.InputError, match=said):
        tuner.load(own(CALL.replace(old, new), **keys))


def test_a_slip_in_a_name_gets_a_hint():
    with pytest.raises(tuner.InputError, match="Did you mean `classic/connect_four_v3`"):
        tuner.load({"game": "pettingzoo:classic/connect_four_v2"})
