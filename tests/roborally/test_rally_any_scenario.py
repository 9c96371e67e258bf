"""The conformance suite and the invariants, on races that nobody would think of."""

import json
import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from rally_positions import match_of, pose

import tuner
from tuner.core import conformance
from tuner.core.setting_types import FACINGS
from tuner.games.roborally.boards.settings import TOKENS
from tuner.games.roborally.cards import WORDS
from tuner.games.roborally.edition_2016.components import UPGRADES
from tuner.games.roborally.edition_2016.settings import EFFECTS

pick = st.sampled_from
both = pytest.mark.parametrize("edition", ["classic", "2016"])
facings = pick(FACINGS)
registers = st.lists(st.integers(1, 5), min_size=1, max_size=5)


def some(**keys):
    return st.fixed_dictionaries({}, optional=keys)


def scripts(words):
    return st.lists(st.tuples(pick(WORDS[:8]), *[pick(words)] * 4).map(list), max_size=4)


LEVELS = st.tuples(
    st.lists(pick(EFFECTS), max_size=5),
    some(hand=pick([-8, -5, 4]), spam=st.integers(0, 6), upgrade=pick(["memory_swap", "hack"])),
).map(lambda level: [*level[0], level[1]])
RULES = {
    "classic": some(
        lasers=st.just("first_robot"),
        floor_conflicts=st.just("stay"),
        flags_count=st.just("register_end"),
        archive_on=st.just("wrench_or_flag"),
        repair_on=st.just("wrench_or_flag"),
        lives=pick([1, 1000]),
    ),
    "2016": some(
        upgrades=pick(
            ["none", "all", ["recharge"], ["hover_unit", "ramming_gear", "spam_blocker"]]
        ),
        virus_gives=st.just("spam"),
        damage_points=st.just("per_card"),
        recharge=st.booleans(),
        handicaps=st.dictionaries(st.integers(-2, 3), LEVELS),
    ),
}
SEATS = {
    "classic": some(
        damage=st.integers(0, 9),
        lives=st.integers(1, 4),
        script=scripts([*WORDS[:8], "move1@999"]) | st.just(["power_down", "move3"]),
    ),
    "2016": some(
        handicap=st.integers(-2, 3),
        energy=pick([0, 1000]),
        upgrades=st.lists(pick(list(UPGRADES)), max_size=3, unique=True),
        deck=st.lists(pick([*WORDS[:7], *WORDS[8:]]), max_size=6) | st.just(["again"] * 40),
        script=scripts(WORDS[:11]),
    ),
}


@st.composite
def scenarios(draw, edition):
    width, height = draw(pick([(2, 6), (4, 4), (5, 3), (7, 6), (40, 1), (1, 12)]))
    squares = [[x, y] for y in range(1, height + 1) for x in range(1, width + 1)]
    rng = draw(st.randoms(use_true_random=False))
    tokens = (
        [t for t in TOKENS if t not in "OX" or min(width, height) > 1]
        + ["."] * 6
        + ["O"] * (width == 7)
    )
    grid = [[rng.choice(tokens) for _ in range(width)] for _ in range(height)]
    safe = [[x, y] for x, y in squares[1:] if grid[y - 1][x - 1] not in "OX"]
    assume(len(safe) >= 8)
    at, spots = pick(squares), pick(safe)
    seats = draw(st.lists(SEATS[edition], min_size=2, max_size=6 if edition == "2016" else 8))

    def few(most, **keys):
        each = st.fixed_dictionaries({"at": at, **keys})
        return draw(st.lists(each, max_size=most, unique_by=lambda one: str(one["at"])))

    board = {
        "map": grid,
        "flags": rng.sample(safe, draw(st.integers(1, 8))),
        "flags_ride": draw(st.booleans()),
        "starts": [pose(*start, rng.choice(FACINGS)) for start in rng.sample(safe, 8)],
        "walls": few(4 if min(width, height) > 1 else 0, side=facings),
        "lasers": few(8, facing=facings, beams=st.integers(1, 4)),
        "pushers": few(4, facing=facings, registers=registers),
        "crushers": few(2, registers=registers),
        "antenna": pose(1, 1, draw(facings)),
        "reboots": few(1, facing=facings, at=spots),
        "plates": draw(st.lists(st.fixed_dictionaries({"from": at, "to": at}), max_size=2)),
    }
    shared = {"max_turns": draw(pick([1, 4, 15])), "distance": draw(pick(["manhattan", "path"]))}
    return {
        "game": f"roborally-{edition}",
        "style": draw(pick([None, "mixed"])),
        "players": [{**seat, "skill": rng.choice([0, 0.1, 0.3, 0.6, 1])} for seat in seats],
        "rules": {"board": board, **shared, **draw(RULES[edition])},
    }


@pytest.mark.slow
@both
@settings(max_examples=40)
@given(data=st.data(), seed=st.integers(0, 2**63 - 1))
def test_any_valid_scenario_conforms_and_survives_being_stored(edition, data, seed):
    try:
        loaded = tuner.load(data.draw(scenarios(edition)))
    except tuner.InputError:
        assume(False)
    assert conformance.faults(loaded.base.match, seed, games=12, stories=1) == []
    seats = len(loaded.settings.players)
    assert conformance.stepping_faults(loaded.base.match, seats, seed) == []
    assert tuner.load(loaded.resolved()).base.same_as(loaded.base)


@pytest.mark.slow
@both
def test_the_largest_board(edition):
    corners = [[40, 40], [1, 40], [40, 1], [2, 2], [39, 39], [2, 39], [39, 2], [20, 20]]
    board = {
        "map": [["."] * 40] * 40,
        "flags": corners,
        "starts": [pose(column, 3) for column in range(1, 7)],
        "pushers": [pose(40, 38, "west")],
        "lasers": [pose(40, 36, "south")],
        "antenna": pose(1, 1),
    }
    rules = {"board": board, "max_turns": 1000} | ({"lives": 99} if edition == "classic" else {})
    match = match_of({"game": f"roborally-{edition}", "players": 6, "rules": rules})
    columns = match.play(1, range(1, 11)).columns
    assert not columns["timeout"].any() and not columns["draw"].any()


@both
def test_a_lost_card_and_a_false_rank_are_noticed(edition):
    match = match_of({"game": f"roborally-{edition}"})
    story = match.retell(1, 1)
    events = story.events.copy()
    events["census"][len(events) // 2, 0] -= 1
    assert "a card is lost" in match.faults(replace(story, events=events))[0]
    level = {**story.metrics, **{f"rank_{seat}": 1 for seat in range(1, 5)}}
    assert "does not rank above" in match.faults(replace(story, metrics=level))[0]


@pytest.mark.slow
@both
@pytest.mark.parametrize("turn", [0, 2])
def test_playing_on_gives_fresh_endings_whose_mean_is_the_games_own(edition, turn):
    match = match_of({"game": f"roborally-{edition}", "players": [{"skill": 0.3}, {"skill": 0.5}]})
    endings = [match.play_on(1, game, turn, range(1, 9))["win_1"] for game in range(1, 501)]
    assert sum(0 < each.mean() < 1 for each in endings) > 250
    whole = match.play(1, range(1, 6001)).columns["win_1"]
    assert np.mean(endings) == pytest.approx(whole.mean(), abs=0.04)


DESCRIBE = """
import json, sys, tuner
for scenario in json.loads(sys.argv[1]):
    match = tuner.load(scenario).base.match
    print({name: column.tolist() for name, column in match.play(7, range(1, 3)).columns.items()})
    print([frame.events for frame in match.retell(7, 1).frames])
"""


@pytest.mark.slow
def test_compiled_equals_interpreted():
    board = {
        "map": ". > v E\n. W O .",
        "flags": [[4, 2]],
        "starts": [pose(1, 1), pose(2, 1), pose(2, 2)],
        "lasers": [pose(1, 1, "east")],
        "antenna": pose(1, 2),
    }
    seats = {
        "classic": [{"skill": 0.2}, {"skill": 0.6, "damage": 5}, {"skill": 1, "damage": 3}],
        "2016": [
            {"skill": 0.2, "handicap": -1, "upgrades": ["weasel_routine", "memory_swap", "brakes"]},
            {"handicap": -2, "style": "mixed", "upgrades": ["boink", "pressor_beam", "side_arms"]},
            {"handicap": 3, "style": "brawler", "upgrades": ["crab_legs", "refresh", "scrambler"]},
        ],
    }
    wanted = [
        {
            "game": f"roborally-{edition}",
            "players": players,
            "rules": {"board": board, "max_turns": 3},
        }
        for edition, players in seats.items()
    ]
    command = [sys.executable, "-W", "error", "-c", DESCRIBE, json.dumps(wanted)]
    compiled, interpreted = (
        subprocess.run(command, env={**os.environ, "NUMBA_DISABLE_JIT": off}, stdout=-1, check=True)
        for off in "01"
    )
    assert compiled.stdout == interpreted.stdout
    assert b"reboots" in compiled.stdout
