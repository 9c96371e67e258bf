"""Every result is only as good as these."""

from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
import pytest
from positions import figures, scenario, tank

import tuner
from tuner.core import stats

ROBOTS = ["stomper", "tin-can", "juggernaut", "sapper", "dragon", "rulebook"]


def destroyed(skill, games, robots=ROBOTS):
    matches = [tuner.load(name, set={"skill": skill}).base.match for name in robots]
    played = [match.play(1, range(1, games + 1)).columns for match in matches]
    kills = sum(int((each["last_row"] + each["died_early"]).sum()) for each in played)
    return stats.rate(kills, games * len(robots))


def test_each_level_destroys_the_bundled_robots_more_often_than_the_one_below():
    rates = [destroyed(skill, 300) for skill in ("random", "novice", "casual", "expert")]
    assert all(higher.above(lower) for lower, higher in pairwise(rates))


def test_an_expert_is_not_fooled_by_a_robot_that_rolls_dice():
    assert destroyed("expert", 1000, ["sapper"]).above(destroyed("casual", 4000, ["sapper"]))


@pytest.mark.slow
def test_skill_runs_smoothly():
    steps = np.diff([destroyed(tenth / 10, 250).mean for tenth in range(11)])
    assert steps.min() > 0
    assert steps.max() < 0.2


def test_a_casual_player_keeps_out_of_the_weapons_that_a_novice_walks_into():
    turret = scenario(2, program=["fist"], fist=[[4] * 5] * 5, start=[5, 5], hp=30)
    result = tuner.sweep(turret, vary={"skill": ["novice", "casual"]}, games=1000)
    assert (
        figures(result, 1)["tanks_alive"]["low"] > figures(result, 0)["tanks_alive"]["high"] + 0.2
    )


def test_an_expert_blocks_a_robot_that_it_cannot_kill_in_time():
    seat = {"start": {"at": [4, 8], "facing": "east"}}
    runner = scenario([seat], program=["move"] * 3, start=[5, 4], hp=12)
    assert figures(tuner.run(runner, set={"skill": "expert"}, games=50))["escaped"]["mean"] == 0


def test_a_player_with_a_shot_never_holds_fire():
    seat = {"start": {"at": [5, 8]}, "skill": "expert"}
    sitting = scenario([seat], {"hit": 1}, program=[])
    assert figures(tuner.run(sitting, games=50))["turns"]["mean"] == 5


@pytest.mark.parametrize("skill", ["novice", "casual", "expert"])
def test_players_drive_round_walls_and_close_in_for_a_hit_that_needs_it(skill):
    maze = {"board": {"map": ".....\n.....\nXXXX.\n.....\n.XXXX\n....."}, "max_turns": 60}
    close = scenario(1, {"hit": "2 if range == 1 else 0"}, maze, program=[], hp=2)
    for style in ("standard", "captained", "ambushers"):
        played = tuner.load(close, set={"skill": skill, "style": style}).base.play(range(1, 201))
        assert played.columns["died_early"].mean() > 0.95


def test_an_expert_cannot_see_the_robots_dice():
    # The robot kills whichever flank a coin picks. A player who saw the coin would always dodge.
    flanks = {"a": {"grid": [[9, 9, 0]] * 3}, "b": {"grid": [[0, 0, 9]] * 3}}
    seat = {"start": {"at": [1, 2], "facing": "east"}, "skill": "expert"}
    rules = {"board": {"map": "X.\n.."}, "first": "tanks", "max_turns": 1}
    trap = scenario(
        [seat], None, rules, start=[2, 1], weapons=flanks, program=["a if d2 == 1 else b"]
    )
    assert figures(tuner.run(trap, games=2000))["tanks_alive"]["mean"] == pytest.approx(
        0.5, abs=0.045
    )


def test_one_players_skill_does_not_change_the_dice():
    seats = [tank(5, 8, "north", "shoot shoot"), {"start": {"at": [1, 8]}}]
    duel = scenario(seats, None, {"max_turns": 1}, program=["shield if d2 == 1"])
    result = tuner.compare({**duel, "skill": "random"}, {**duel, "skill": "expert"}, games=300)
    assert result.data["differences"][0]["differing"]["robot_hp"] == 0


@pytest.mark.parametrize("tanks", [{"actions": 3}, {"edges": ["east"]}])
def test_players_forget_their_tables_when_the_tanks_rules_change(tanks):
    def turns(**tanks):
        changes = {f"rules.tanks.{key}": value for key, value in tanks.items()}
        return tuner.load("stomper", set=changes).base.match.play(1, range(1, 101)).columns["turns"]

    with ThreadPoolExecutor(1) as fresh_thread:
        afresh = fresh_thread.submit(turns, **tanks).result()
    turns()
    assert (turns(**tanks) == afresh).all()
