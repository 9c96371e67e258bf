"""`tune` on a robot with no set-up: what it fills in, its limits, and its forecast."""

import re
from random import Random

import numpy as np
import pytest
from positions import position, scenario

import tuner
from tuner.commands.tune.at_other_tables import how_often
from tuner.commands.tune.evaluator import Evaluator
from tuner.commands.tune.goal import Goal
from tuner.commands.tune.limits import beyond_reach
from tuner.commands.tune.repair import repaired
from tuner.commands.tune.smallest_change import smallest_change
from tuner.commands.tune.space import Space
from tuner.commands.tune.strangers import forecast, games_to_see
from tuner.runner.pool import Runner

LIMITS = ["turns >= 4", "escaped >= 0.1", "idle <= 0.1", "staged <= 0.1"]
LIMITS += ["idle <= 0.25", "staged <= 0.25"]
HP = {"rules.robot.hp": "6..16"}


def tuning(**keys):
    return tuner.load({"extends": "stomper", **keys}).for_tuning().tuning


def test_with_no_key_the_whole_robot_is_tuned_for_the_brink_at_every_skill():
    found = tuning()
    varied = [parameter.path[-1] for parameter in found.parameters]
    assert varied == ["program", "hp", "max_actions", "laser", "fist"]
    assert (found.objective.text, [limit.text for limit in found.limits]) == ("brink", LIMITS)
    assert [each.params["skill"] for each in found.across] == ["novice", "casual", "expert"]


@pytest.mark.parametrize(
    "keys",
    [
        {"skill": "casual"},
        {"players": [{"skill": "novice"}, {}]},
        {"tune": {"across": {"players.1.skill": ["novice"]}}},
    ],
)
def test_a_skill_that_is_named_stays(keys):
    assert len(tuning(**keys).across) == 1


@pytest.mark.parametrize(
    ("tune", "metric"),
    [
        ({"require": ["idle <= 0.5"]}, "idle"),
        ({"vary": HP, "target": {"turns": "2..3"}}, "turns"),
        ({"minimize": "escaped"}, "escaped"),
    ],
)
def test_a_designers_own_word_on_a_metric_takes_the_place_of_its_limits(tune, metric):
    left = [limit.text for limit in tuning(tune=tune).limits]
    assert left == [limit for limit in LIMITS if metric not in limit]


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", [*(f"all-comers-tuned{n}" for n in ("", "-2", "-3", "-4")), "crowd-pleaser-tuned"]
)
def test_a_bundled_winner_holds_against_each_team_that_was_kept_back(name):
    robot = tuner.load(name)
    for team in robot.game.bots.held_out:
        games = robot.against(team).play(range(1, 401)).columns
        assert games["brink"].mean() > 0.4 and games["idle"].mean() < 0.25


def test_only_a_hollywood_ending_is_sought_with_shields():
    def shields(goal):
        programs = tuning(skill="casual", tune={"maximize": goal}).parameters[0].variation
        return any("shield" in step for n in range(30) for step in programs.random(Random(n)))

    assert (shields("hollywood"), shields("brink")) == (True, False)


@pytest.mark.slow
def test_a_sample_too_small_to_tell_drops_no_limit():
    # Each design plays one game, and most such games are not the mixed table's.
    loaded = tuner.load({"extends": "stomper", "skill": "casual", "tune": {"budget": 1000}})
    loaded = loaded.for_tuning()
    evaluator = Evaluator(Space(loaded), Goal(loaded.tuning), loaded.base, Runner())
    evaluator.budget = 400
    assert not any(beyond_reach(evaluator, Random(seed)) for seed in range(3))


def test_scripted_tanks_need_no_limits():
    assert tuner.load(position(["move"])).for_tuning().tuning.limits == []


@pytest.mark.parametrize("written", [None, "null", False])
def test_a_house_rule_that_was_stored_as_null_is_off(written):
    rules = {"tanks": {"reverse": written}, "robot": {"repeat": written}}
    stored = tuner.load({"game": "us-vs-it", "rules": rules})
    assert stored.base.same_as(tuner.load({"game": "us-vs-it"}).base)


@pytest.mark.parametrize("repeat", [False, True])
def test_the_sheet_says_what_happens_at_the_end_of_the_list(repeat):
    reminder = tuner.load(scenario(program=["move"], repeat=repeat)).base.match.sheet().reminder
    assert ("are lost" in reminder, "from the top" in reminder) == (not repeat, repeat)


@pytest.mark.slow
@pytest.mark.parametrize("goal", ["brink", "last_row"])
def test_a_winner_does_not_wait_to_die_whatever_the_goal(goal):
    vary = {"rules.robot.program": "any", **HP, "rules.robot.max_actions": "2..8"}
    tune = {"vary": vary, "maximize": goal, "budget": 50_000}
    result = tuner.tune({"extends": "stomper", "skill": "casual", "games": 300, "tune": tune})
    best = {name: figure["mean"] for name, figure in result.data["best"]["metrics"].items()}
    assert result.ok
    assert best["idle"] <= 0.1 and best["staged"] <= 0.1
    assert best["escaped"] >= 0.1 and best["turns"] >= 4


@pytest.mark.slow
def test_the_forecast_is_from_the_teams_that_were_kept_back_and_leads_the_report():
    keys = {"vary": HP, "across": {"skill": ["novice", "casual"]}, "budget": 4000}
    result = tuner.tune(
        {"extends": "stomper", "games": 200, "tune": keys}, set={"rules.robot.hp": 30}
    )
    winner = tuner.load(result.data["tuned"])
    tables = [
        winner.with_values({("skill",): skill}).against(team).play(range(1, 101))
        for skill in ("novice", "casual")
        for team in winner.game.bots.held_out
    ]
    rates = [table.columns["brink"].mean() for table in tables]
    mean = min(np.mean(rates), result.data["best"]["metrics"]["brink"]["mean"])
    wanted = {"mean": mean, "low": min(rates), "high": max(rates)}
    assert result.data["strangers"] == pytest.approx(wanted)
    assert f"({wanted['mean']:.0%})" in result.findings[0]


@pytest.mark.parametrize(
    ("rates", "games"), [([0.6], 3), ([0.95], 1), ([0.5] * 4, 4), ([1] * 8 + [0] * 2, None)]
)
def test_the_games_until_nine_tables_in_ten_have_seen_it(rates, games):
    assert games_to_see(rates) == games


def test_a_rate_in_round_words():
    said = [how_often(rate) for rate in (0.61, 0.26, 0.5)]
    assert said == ["about three games in five", "about one game in four", "about one game in two"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("chance", "wanted"),
    [
        # Each knob is worth its own share of the escapes, so the first two get half of them.
        ("(4 * a + 3 * b + c + d + e) / 10", (1, 1, 0, 0, 0)),
        ("a / 4 + 3 * a * b * c * d * e / 4", (1, 0, 0, 0, 0)),
        ("a * b * c * d * e", None),
    ],
)
def test_the_smallest_change_is_half_the_gain_or_the_best_of_a_few_changes(chance, wanted):
    made = position([f"move if chance({chance})"], start=[5, 8])
    knobs = dict.fromkeys("abcde", 0)
    tune = {"vary": {f"knobs.{name}": "0..1" for name in knobs}, "maximize": "escaped"}
    loaded = tuner.load({**made, "knobs": knobs, "tune": tune})
    evaluator = Evaluator(Space(loaded), Goal(loaded.tuning), loaded.base, Runner())
    assert smallest_change(evaluator, (1,) * 5, 100_000, Random(1)) == wanted


def test_the_forecast_is_no_better_than_the_table_that_was_tuned_for():
    assert [forecast([0.2, 0.6, 0.7], most).mean for most in (0.9, 0.4)] == pytest.approx(
        [0.5, 0.4]
    )
    assert (games_to_see([0.6, 0.6], 0.9), games_to_see([0.6, 0.6], 0.3)) == (3, 7)


@pytest.mark.parametrize("kind", range(4))
def test_a_founder_has_only_values_that_the_designer_allows(kind):
    vary = {"rules.robot.program": {"actions": ["move", "fist"]}, "rules.robot.hp": "15..17"}
    space = Space(tuner.load({"extends": "stomper", "tune": {"vary": vary}}).for_tuning())
    founders = [space.of_kind(kind, Random(seed)) for seed in range(20)]
    assert {hp for _, hp in founders} <= {15, 16, 17}
    assert not re.search("laser|shield|rotate", str(founders))


@pytest.mark.slow
def test_a_winner_that_misses_a_condition_is_mended():
    made = position(["move if chance(a / 10)"], start=[5, 8])
    tune = {"vary": {"knobs.a": "0..10"}, "maximize": "escaped", "require": ["escaped <= 0.65"]}
    loaded = tuner.load({**made, "knobs": {"a": 0}, "tune": tune})
    evaluator = Evaluator(Space(loaded), Goal(loaded.tuning), loaded.base, Runner())
    assert repaired(evaluator, (7,), 40_000, Random(1)) == (6,)
