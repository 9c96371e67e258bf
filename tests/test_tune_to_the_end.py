"""Searches that must not give up, overlook a design, or drop what a base scenario asked for."""

import pytest
from own_games import DUEL, own
from positions import write

import tuner

DOORS = """
class Doors:
    training_games = 200
    def __init__(self, right: int = 0):
        self.prize, self.got, self.n = {"left": 15, "right": right}, [0, 0], 0
    def whose_turn(self): return None if self.n == 2 else self.n % 2
    def legal_moves(self): return ["left", "right"]
    def play(self, move, rng):
        self.got[self.n % 2] += self.prize[move] + rng.randint(0, 2)
        self.n += 1
    def scores(self): return self.got
    def reshuffle(self, seat, rng): pass
"""
TIDE = """
# The chances of a co-operative game, by its players and the height of its islets.
ESCAPES = {
    2: {4: 0.01, 5: 0.13, 6: 0.53, 7: 0.86, 8: 0.97, 9: 1, 10: 1},
    3: {4: 0, 5: 0, 6: 0.17, 7: 0.53, 8: 0.82, 9: 0.96, 10: 1},
    4: {4: 0, 5: 0, 6: 0.01, 7: 0.2, 8: 0.54, 9: 0.83, 10: 0.96},
}
def play(rng, crew: int = 2, heights: dict[str, int] = {"p2": 5, "p3": 5, "p4": 5}):
    return {"escaped": rng.random() < ESCAPES[crew][heights[f"p{crew}"]]}
"""
HEALTH = """
def play(rng, hp: int = 5, luck: int = 0):
    return {"win": rng.random() < hp / 20, "turns": 12 - hp / 2}
"""
PARENT = """
game: ./game.py
games: 1000
tune:
  vary: {rules.hp: 1..10, rules.luck: 0..1}
  maximize: win
  require: [turns >= 8]
  budget: 5000
"""


def changes(result):
    return {c["path"]: c["after"] for c in result.data["changes"] if c["before"] != c["after"]}


@pytest.mark.slow
def test_new_rules_are_judged_by_a_bot_that_has_learned_them():
    # A bot that learned the first rules never opens the right door, whatever is behind it.
    tune = {"vary": {"rules.right": "0..30"}, "maximize": "score_1", "budget": 2000}
    result = tuner.tune(own(DOORS, bot="learner", skill="expert", games=50, tune=tune))
    assert changes(result) == {"rules.right": 30}
    assert result.data["best"]["metrics"]["score_1"]["mean"] == pytest.approx(31, abs=1)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_a_narrow_window_is_found_at_each_point_and_each_figure_is_given(seed):
    tune = {
        "vary": {"rules.heights.*": "4..10"},
        "across": {"rules.crew": "2..4"},
        "every": ["0.40 <= escaped <= 0.65"],
        "budget": 30_000,
    }
    result = tuner.tune(own(TIDE, games=1000, seed=seed, tune=tune), jobs=1)
    assert result.ok
    assert list(changes(result).values()) == [6, 7, 8]
    rates = [f"{point['metrics']['escaped']['mean']:.1%}" for point in result.data["across"]]
    assert any(all(rate in sentence for rate in rates) for sentence in result.findings)


@pytest.mark.slow
def test_out_of_reach_is_said_only_once_the_budget_is_spent():
    tune = {
        "vary": {"rules.heights.*": "4..10"},
        "across": {"rules.crew": "2..4"},
        "every": ["0.3 <= escaped <= 0.4"],
        "budget": 8000,
    }
    result = tuner.tune(own(TIDE, games=500, tune=tune), jobs=1)
    assert not result.ok
    assert result.data["games_played"] > 0.85 * tune["budget"]


@pytest.mark.slow
def test_the_least_change_to_a_table_is_the_one_number_that_is_too_high():
    tune = {
        "vary": {"rules.arms.*": "+-4", "rules.luck.*": "+-2"},
        "matchups": "clan",
        "every": ["0.44 <= share <= 0.56"],
        "prefer": "least_change",
        "budget": 100_000,
    }
    arms = {"ash": 6, "birch": 6, "cedar": 6, "yew": 9}
    result = tuner.tune(own(DUEL, games=1000, rules={"arms": arms}, tune=tune), jobs=1)
    assert changes(result) == {"rules.arms.yew": 6}


def child(tune):
    own(HEALTH)
    write("parent.yaml", PARENT)
    return {"extends": "parent.yaml", "tune": tune}


def test_a_search_keeps_the_conditions_of_the_scenario_that_it_extends():
    tune = {"vary": {"rules.hp": "1..20", "rules.luck": None}, "maximize": "win", "budget": 10_000}
    assert changes(tuner.tune(child(tune), jobs=1)) == {"rules.hp": 8}


@pytest.mark.parametrize(
    ("tune", "changed"),
    [
        ({"budget": 9000}, {"budget": 9000}),
        ({"require": None}, {"require": None}),
        ({"Vary": {"rules.hp": "2..3"}}, {"vary": {"rules.hp": "2..3", "rules.luck": "0..1"}}),
        ({"vary": {"rules.luck": None}}, {"vary": {"rules.hp": "1..10"}}),
        ({"minimize": "turns"}, {"maximize": None, "minimize": "turns"}),
        ({"target": {"win": "0.2"}}, {"maximize": None, "target": {"win": "0.2"}}),
    ],
)
def test_tune_merges_key_by_key_under_extends(tune, changed):
    inherited = tuner.load(child({})).resolved()["tune"]
    wanted = {key: value for key, value in (inherited | changed).items() if value}
    assert tuner.load(child(tune)).resolved()["tune"] == wanted
