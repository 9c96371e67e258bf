"""How robots enter the arena: from other scenarios, or written in place."""

from pathlib import Path

import pytest
from positions import write

import tuner

ARENA = "game: us-vs-it-arena\n"
BASE = """game: us-vs-it
knobs: {rage: 3, unused: 1}
rules:
  board: {width: 20}
  robot: {hp: 7, start: [15, 1], max_actions: rage}
"""
BRUTE = "extends: ./base.yaml\nrules:\n  robot:\n    program: [laser, move]\n"


def arena(*robots, **keys):
    return {"game": "us-vs-it-arena", "players": [{"robot": each} for each in robots], **keys}


def labels(scenario):
    return [metric.label for metric in scenario.base.metrics if metric.name.startswith("win_")]


@pytest.fixture
def fight():
    write("robots/base.yaml", BASE)
    write("robots/brute.yaml", BRUTE)
    return write("robots/fight.yaml", f"{ARENA}players: [{{robot: brute.yaml}}, {{robot: dragon}}]")


def test_a_robot_from_a_file_equals_the_same_robot_in_place(fight):
    in_place = {"hp": 7, "max_actions": 3, "program": ["laser", "move"]}
    loaded = tuner.load(fight)
    assert loaded.base.same_as(tuner.load(arena(in_place, "dragon")).base)
    assert loaded.resolved()["players"][0]["robot"]["knobs"] == {"rage": 3}
    assert labels(loaded) == ["brute wins", "Dragon wins"]


def test_default_names_are_made_unique():
    scenario = arena("stomper", "stomper", {}, "dragon")
    scenario["players"][3]["name"] = "Stomper 2"
    names = ["Stomper", "Stomper 3", "Robot 3", "Stomper 2"]
    assert labels(tuner.load(scenario)) == [f"{name} wins" for name in names]


def test_a_stored_scenario_needs_no_other_file(fight):
    more = "\nsweep: {players.2.robot: [brute.yaml, sapper]}"
    more += "\nvariants: {one: {}, two: {players.1: {robot: base.yaml}}}"
    loaded = tuner.load(write(fight, Path(fight).read_text() + more))
    for file in Path("robots").iterdir():
        file.unlink()
    pairs = list(zip(loaded.combinations, tuner.load(loaded.resolved()).combinations, strict=True))
    assert all(old.point.same_as(new.point) and old.params == new.params for old, new in pairs)
    assert [new.params["players.2.robot"] for _, new in pairs[::2]] == ["brute.yaml", "sapper"]


def test_paths_reach_into_a_borrowed_robot(fight):
    changed = tuner.load(fight, set={"players.1.robot.hp": 5, "players.1.robot.knobs.rage": 2})
    in_place = {"hp": 5, "max_actions": 2, "program": ["laser", "move"]}
    assert changed.base.same_as(tuner.load(arena(in_place, "dragon")).base)
    swept = tuner.sweep(fight, vary={"players.1.robot.hp": [1, 100]}, games=500)
    weak, strong = (point["metrics"]["win_1"]["mean"] for point in swept.data["points"])
    assert weak < strong


def test_another_robot_replaces_a_borrowed_one_whole():
    wanted = tuner.load(arena("stomper", "sapper")).base
    swapped = tuner.load(arena("stomper", "dragon"), set={"players.2.robot": "sapper"})
    swept = tuner.load(arena("stomper", "dragon", sweep={"players.2.robot": ["sapper"]}))
    assert swapped.base.same_as(wanted) and swept.combinations[0].point.same_as(wanted)
    assert labels(swapped) == ["Stomper wins", "Sapper wins"]


def test_a_robots_own_knobs_come_before_the_arenas():
    shared = tuner.load(arena("dragon", {"max_actions": "temper"}, knobs={"temper": 1}))
    assert shared.base.same_as(tuner.load(arena("dragon", {"max_actions": 1})).base)
    misspelled = tuner.load(arena("dragon", {}), set={"players.1.robot.knobs.tempr": 1})
    assert "uses no such knob" in tuner.check(misspelled)[0]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (BRUTE.replace("move", "mvoe"), r"brute.yaml:4: .*unknown action `mvoe`"),
        (BRUTE + "    hp: lots\n", r"brute.yaml:5: .*expected a whole number"),
        (BRUTE + "    lazer: [1]\n", r"brute.yaml:5: .*unknown key `lazer`"),
        ("game: us-vs-it\nrules: 3\n", r"brute.yaml:2: rules: expected keys and values"),
        ("extends: ./fight.yaml\n", r"fight.yaml:2: .*expected a scenario of `us-vs-it`"),
    ],
)
def test_a_mistake_is_located_in_the_file_that_has_it(fight, text, said):
    write("robots/brute.yaml", text)
    with pytest.raises(tuner.InputError, match=said):
        tuner.load(fight)


@pytest.mark.parametrize(
    ("scenario", "said"),
    [
        (arena({}, {}, {}), "2 or 4 robots, got 3"),
        (arena("stompr", {}), "players.1.robot: .*Did you mean `stomper`"),
        (arena({}, {}, rules={"board": {"height": 1}}), "at least 2 rows"),
        (arena({}, {}, {}, {}, rules={"board": {"width": 2}}), "3 rows and 3 columns"),
        (arena({}, {}, rules={"board": {"map": ["..", "XX"]}}), "south edge, which has no open"),
        (arena({"knobs": {"hp": 1}}, {}), "`hp` already means something"),
        ({**arena(), "players": [{"name": "A"}] * 2}, "another robot is called `A`"),
    ],
)
def test_an_arena_that_cannot_be_played_says_why(scenario, said):
    with pytest.raises(tuner.InputError, match=said):
        tuner.load(scenario)
