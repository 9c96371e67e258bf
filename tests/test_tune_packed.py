"""Designs that are packed and played together fare as each does when it is built in full."""

from random import Random

import numpy as np
import pytest

import tuner
from tuner.commands.tune import trials
from tuner.commands.tune.goal import Goal
from tuner.commands.tune.opponents import Opponents
from tuner.commands.tune.space import Space
from tuner.games.us_vs_it.settings import BOTS

OWN = {"late": "turns if escaped else 1 / (turns - 4)"}
TUNES = {
    "the usual search": ({"extends": "stomper"}, {}),
    "mines": ({"extends": "sapper"}, {}),
    "other tanks at each point": (
        {"extends": "stomper", "metrics": OWN, "style": "wary"},
        {"maximize": "late", "across": {"players": [2, 4], "rules.tanks.hit": ["d3", 2]}},
    ),
    "a step in English with a weapon of its own": (
        {"extends": "stomper", "rules": {"robot": {"weapons": {"zap": {"line": [2, 1]}}}}},
        {
            "vary": {
                "rules.robot.program": {
                    "a": ["zap", "move"],
                    "b": ["Zap if a tank is ahead", "move"],
                }
            }
        },
    ),
}


@pytest.mark.parametrize(("keys", "tune"), TUNES.values(), ids=TUNES)
def test_a_generation_in_one_call_is_each_design_alone(keys, tune):
    scenario = tuner.load({**keys, "tune": tune}).for_tuning()
    space, rng, points = Space(scenario), Random(1), len(scenario.tuning.across)
    designs = [space.start, *(space.nudged(space.random(rng), rng) for _ in range(25))]
    designs.insert(3, space.with_value(space.start, 0, ["fist nearest"]))
    tasks = [(design, range(7 * n, 7 * n + n % 9 * 4 + 1)) for n, design in enumerate(designs)]
    for shares in ([1] * points, [4] * (points - 1) + [points == 1]):
        given = space, Goal(scenario.tuning).inputs(scenario.base)
        given += (Opponents(tuple(shares), tuple(BOTS.styles)),)
        alone = [trials.sums(*given, task) for task in tasks]
        assert [n for n, sums in enumerate(alone) if not sums.size] == [3]
        for one, other in zip(alone, trials.sums_together(*given, tasks), strict=True):
            np.testing.assert_array_equal(one, other)
        assert not trials.sums_together(*given, tasks[3:4])[0].size


def test_two_batches_in_one_call_are_the_games_of_one():
    scenario = tuner.load("sapper")
    match, own = scenario.base.match, scenario.base.match.packed(scenario.settings.rules)
    columns, _ = match.play_designs(3, [(own, range(5, 9)), (own, range(9, 30))], ())
    np.testing.assert_equal(columns, match.play(3, range(5, 30)).columns)


def test_a_robots_start_is_checked_against_the_whole_table():
    vary = {"rules.robot.start": [[2, 1], [3, 1]]}
    scenario = tuner.load({"extends": "stomper", "tune": {"vary": vary}}).for_tuning()
    assert Space(scenario).tables is None
