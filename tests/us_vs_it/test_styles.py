"""The tanks' styles, the mixed table, and the metrics that show a staged ending."""

from itertools import combinations

import numpy as np
import pytest
from positions import Battle, scenario, tank

import tuner
from tuner.core import conformance
from tuner.games.us_vs_it.settings import BOTS

ROBOTS = ("stomper", "tin-can", "sapper", "dragon", "rulebook", "showstopper-tuned")
ALL = [*BOTS.all_styles, "mixed"]
PARKER = scenario(
    hp=16,
    max_actions=10,
    laser=[4] * 7,
    program=["laser", *["move if row < 8"] * 7, "laser", "move if hp <= 1"],
)
ONE_TRICK = scenario(
    hp=12,
    max_actions=6,
    laser=[3, 4, 2, 2, 4, 1, 0],
    fist=[[1, 4, 1], [1, 0, 1], [2, 1, 2]],
    program=[
        *("fist", "laser", "move if hp <= 4 or hp > 10", "move if damage_last_turn == 0"),
        *("fist if hp <= 4", "laser"),
    ],
)
"""Tuned for a Hollywood ending against standard tanks alone."""


def played(source, style, games=1000, **changes):
    return tuner.load(source, set=changes).against(style).play(range(1, games + 1)).columns


@pytest.mark.slow
def test_no_two_styles_agree_on_every_robot():
    def endings(style):
        runs = [played(robot, style) for robot in ROBOTS]
        return np.array([run[ending].mean() for run in runs for ending in ("last_row", "escaped")])

    found = {style: endings(style) for style in BOTS.all_styles}
    assert min(abs(found[a] - found[b]).max() for a, b in combinations(found, 2)) > 0.1


@pytest.mark.slow
@pytest.mark.parametrize("style", ALL)
def test_a_style_conforms_and_does_better_with_skill(style):
    skills = ("random", "novice", "expert")
    left = [
        np.mean([played(r, style, 150, skill=skill)["robot_hp"].mean() for r in ROBOTS[:5]])
        for skill in skills
    ]
    assert left[0] > left[1] > left[2]
    for actions in (2, 3):
        match = tuner.load("sapper", set={"skill": 0.8, "rules.tanks.actions": actions})
        match = match.against(style).match
        assert conformance.faults(match, games=10, stories=1) == []
        assert conformance.stepping_faults(match, 4) == []


def squares(style, turn, games=40):
    """Of the tanks, against a robot that stands on [5, 1] and cannot be killed."""
    still = scenario(program=[], hp=10_000, rules={"max_turns": max(turn, 1)})
    match = tuner.load({**still, "style": style}).base.match
    stories = (match.retell(1, game).frames for game in range(games))
    frames = ([frame for frame in frames if frame.turn <= turn][-1] for frames in stories)
    return np.array([p["at"] for f in frames for name, p in f.pieces.items() if name != "robot"])


def test_styles_line_up_and_drive_as_their_names_say():
    gap = {style: abs(squares(style, 0)[:, 0] - 5).mean() for style in BOTS.styles}
    assert gap["firing_line"] < 1.3 < 2.3 < gap["flankers"]
    row = {style: squares(style, 3)[:, 1].mean() for style in ("firing_line", "chargers")}
    assert row["firing_line"] > 7.7 > 6.5 > row["chargers"]


def test_a_scenario_without_a_style_plays_a_mixed_table():
    assert tuner.load("stomper").base.same_as(tuner.load("stomper", set={"style": "mixed"}).base)


def test_ambushers_wait_near_the_goal_line_and_a_decoy_goes_to_meet_the_robot():
    assert squares("ambushers", 3)[:, 1].mean() > 6.5
    bait = squares("decoy", 6)[::4]
    assert np.mean(bait[:, 0] == 5) > 0.7 and bait[:, 1].mean() < 4


def test_a_seats_own_style_wins_until_style_is_swept():
    mine = {"game": "us-vs-it", "style": "Firing line", "players": [{"style": "wary"}, {}]}
    assert tuner.load(mine).base.styles == ("wary", "firing_line")
    swept = tuner.load({**mine, "sweep": {"style": ["rabble", "mixed"]}}).combinations
    assert [each.point.styles for each in swept] == [("rabble",) * 2, ("mixed",) * 2]


def test_one_draw_of_the_mixed_table_is_the_same_team_in_every_game():
    match = tuner.load("stomper", set={"style": "mixed"}).base.match
    games = range(1, 8001)
    for tables, spread in ((range(20), True), (["mixed"] * 20, False)):
        columns, which = match.play_among(1, games, list(tables))
        rates = [columns["escaped"][which == n].mean() for n in range(20)]
        assert (np.std(rates) > 0.1) == spread
    named = match.play_among(1, games, ["wary"])[0]["turns"]
    assert (named == played("stomper", "wary", len(games))["turns"]).all()


def test_a_game_that_is_played_on_keeps_its_table():
    match = tuner.load("stomper", set={"style": "mixed"}).base.match
    chances = [match.play_on(1, n, 0, range(1, 51))["escaped"].mean() for n in range(1, 601)]
    whole = match.play(1, range(1, 601)).columns["escaped"]
    assert np.mean(chances) == pytest.approx(whole.mean(), abs=0.06)
    assert np.corrcoef(chances, whole)[0, 1] > 0.5


@pytest.mark.parametrize(
    ("program", "idle"),
    [
        (["wait"], 1),
        (["move"], 0),
        (["rotate left"], 1),
        (["rotate left if turn == 1", "move"], 1),
        (["move", "rotate around"], 0.75),
        (["rotate left", "rotate right"], 1),
        (["move if turn == 1"], 0.75),
        (["laser"], 0.5),
    ],
)
def test_idle_is_the_share_of_turns_that_gain_no_ground_and_hurt_no_tank(program, idle):
    target = tank(5, 8, hp=2)
    assert Battle(program, target, turns=4, laser=[1] * 7).metrics["idle"] == idle


@pytest.mark.parametrize(("step", "staged"), [("move", 0), ("move if hp < 2 or turn == 1", 1)])
def test_staged_is_a_brink_that_needs_the_killing_volley(step, staged):
    shooter = tank(1, 8, "east", "shoot shoot")
    ending = Battle([step], shooter, turns=2, hp=2, start=[5, 7]).metrics
    assert (ending["brink"], ending["staged"]) == (1, staged)


def test_the_parker_and_the_sprinter_are_named():
    parked = tuner.run(PARKER, games=500)
    assert parked.table.brink[0] > 0.7
    assert "The robot waits to die: it stands idle in" in " ".join(parked.findings)
    sprinter = scenario(program=["move"] * 4, hp=8)
    assert "The robot sprints" in " ".join(tuner.run(sprinter, games=500).findings)
    assert "The robot sprints" not in " ".join(tuner.run("stomper", games=500).findings)


@pytest.mark.slow
def test_a_report_says_when_a_result_holds_for_few_styles():
    result = tuner.run({**ONE_TRICK, "show": ["hollywood"]}, games=1000)
    points = result.data["by_style"]["points"]
    assert [point["params"]["style"] for point in points] == list(BOTS.styles)
    assert points[0]["metrics"]["hollywood"]["mean"] == result.table.hollywood[0]
    assert "Take care: this holds for only" in " ".join(result.findings)
    assert "style" in result.figures()


@pytest.mark.parametrize("players", [{"skill": ["novice", "casual"]}, {"style": ["wary", "mixed"]}])
def test_a_sweep_over_the_players_gives_the_best_over_them_all_and_recommends_none(players):
    ((key, values),) = players.items()
    result = tuner.sweep("stomper", vary={"rules.robot.hp": "8..16 by 2", **players}, games=1000)
    rates = result.table.pivot(index="rules.robot.hp", columns=key, values="last_row")
    headline, *rest = result.findings
    assert f"robot hit points at {rates.mean(axis=1).idxmax()}" in headline.lower()
    assert f"{key} “" not in headline
    assert any(all(value in sentence for value in values) for sentence in rest)
