"""The conformance suite and the game's invariants, on scenarios that nobody would think of."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import tuner
from tuner.core import conformance
from tuner.games.us_vs_it.program.steps import ACTIONS, DIRECTIONS, TURNS

pick = st.sampled_from
damage = st.integers(0, 5) | st.just(10_000)
grids = pick([1, 3, 5, 15]).flatmap(
    lambda side: st.lists(damage, min_size=side, max_size=side).map(lambda row: [row] * side)
)
CONDITIONS = (
    "always would_hit tank_ahead tank_adjacent blocked facing_attacker chance(0.5) d6>hp "
    "tank_at(d3,-d2) tanks_in_line(99)>1 tanks_within(-1) nearest_tank<3 1/(turn%2) "
    "tank_behind tank_damaged mines<2 has_target facing_target target_range<max_hp"
)
conditions = pick(CONDITIONS.split())
actions = pick([*(a for a in ACTIONS if a != "rotate"), "move", "ray"]) | pick(
    [
        *(f"{verb} {way}" for verb in TURNS for way in (*DIRECTIONS, "away attacker")),
        *("lock nearest", "lock attacker", "ray target", "laser nearest", "laser attacker"),
    ]
)
clauses = st.builds("{}{} if {}".format, pick(["", "free "]), actions, conditions)
steps = actions | clauses | st.builds("{} else {}".format, clauses, actions)
sides = pick(["north", "east", "south", "west"])
tank_weapons = st.fixed_dictionaries(
    {"damage": damage},
    optional={"range": st.integers(1, 3), "uses": pick([0, 2, None]), "straight": st.booleans()},
)
MINE_TRIGGERS = "always 0 age>1 robot_on_mine chance(0.2) tanks_within(2) robot_range>2 blocked"


@st.composite
def scenarios(draw):
    width, height = draw(pick([1, 3, 8, 9, 40])), draw(pick([2, 4, 8, 9, 40]))
    squares = st.tuples(st.integers(1, width), st.integers(1, height))
    script = st.lists(st.lists(pick(["shoot", "move", "left", "right", "wait"]), max_size=3))
    seat = st.fixed_dictionaries(
        {},
        optional={
            "skill": pick([0, 0.15, "novice", "casual", 0.8, "expert"]),
            "start": st.fixed_dictionaries({"at": squares, "facing": sides}),
            "script": script,
            "style": pick(["mixed", "chargers", "wary"]),
            "hp": st.integers(1, 6),
        },
    )
    tanks = {
        "actions": pick([0, 1, 2, 3, 8]),
        "edges": st.lists(sides, min_size=1, max_size=4),
        "hit": pick(["d2", "0", "range", "1 if damaged else 2", "d10000", "-1"]),
        "range": st.integers(1, 4),
        "damaged_moves": st.integers(0, 2),
        "repeat": st.booleans(),
        "stun": st.booleans(),
        "reverse": st.booleans(),
        "order": pick(["seats", "any"]),
        "weapons": st.dictionaries(pick(["bomb", "dart", "net", "ram"]), tank_weapons),
    }
    mine = {
        "grid": grids,
        "explodes": pick(MINE_TRIGGERS.split()),
        "hurts_robot": st.booleans(),
    }
    robot = {
        "hp": st.integers(1, 30),
        "start": squares,
        "max_actions": pick([0, 3, 10, "d6", "hp - 5"]),
        "repeat": st.booleans(),
        "push": st.integers(0, 4),
        "laser": st.lists(damage, max_size=40),
        "fist": grids,
        "explosion": grids,
        "mine": st.fixed_dictionaries({}, optional=mine),
    }
    armed = {
        "program": st.lists(steps, max_size=10),
        "weapons": st.just({"ray": {"line": [1] * 40}}),
    }
    return {
        "game": "us-vs-it",
        "players": draw(st.lists(seat, min_size=1, max_size=8)),
        "rules": {
            "board": {
                "width": width,
                "height": height,
                "blocked": draw(st.lists(squares, max_size=6)),
            },
            "max_turns": draw(st.integers(1, 20)),
            "first": draw(pick(["robot", "tanks"])),
            "tanks": draw(st.fixed_dictionaries({}, optional=tanks)),
            "robot": draw(st.fixed_dictionaries(armed, optional=robot)),
        },
    }


@pytest.mark.slow
@settings(max_examples=200)
@given(scenarios(), st.integers(0, 2**63 - 1))
def test_any_valid_scenario_conforms_and_survives_being_stored(scenario, seed):
    try:
        loaded = tuner.load(scenario)
    except tuner.InputError:
        assume(False)
    assert conformance.faults(loaded.base.match, seed, games=6, stories=2) == []
    if loaded.settings.rules.max_turns < 10:
        assert conformance.stepping_faults(loaded.base.match, len(loaded.settings.players)) == []
    assert tuner.load(loaded.resolved()).base.same_as(loaded.base)
