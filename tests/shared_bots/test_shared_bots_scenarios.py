"""Any scenario either gets a located mistake or conforms, compiled or not."""

import json
import os
import re
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from positions import write
from shared_bots_tables import NO_DECK, match_of

import tuner
from tuner.core import conformance
from tuner.games.shared_bots import cards
from tuner.games.shared_bots.settings import Deck, Rules, Seat

PAGE = Path(__file__).parents[2] / "docs/games/shared-bots.md"
pick = st.sampled_from
HELD = [name for name in cards.NAMES[: cards.INSERT + 2] if name != "noop"]
PLAYS = (
    "up1 A1,drop A1,noop A1,pass,dual_core,firewall3 A1 A1,flush A,insert A1,discard drop,bug A1"
)


@st.composite
def scenarios(draw):
    width, height = draw(pick([1, 4, 7, 30])), draw(pick([6, 9, 30]))
    squares = st.tuples(st.integers(1, width), st.integers(1, height))
    script = st.lists(st.lists(pick(PLAYS.split(",")), max_size=6), max_size=2)
    seat = st.fixed_dictionaries(
        {"skill": pick([0, 0.1, "novice", "casual", "expert"])},
        optional={
            "hand": st.lists(pick(HELD), max_size=8),
            "script": st.none() | script,
            "handicap": st.integers(-2, 2),
        },
    )
    players = draw(st.lists(seat, min_size=2, max_size=6))
    robot = st.fixed_dictionaries({"at": squares, "carrying": pick([0, 0, 1, 100])})
    switches = ("empty_pickup_aborts", "empty_drop_aborts", "passing")
    optional = {
        **dict.fromkeys(switches, st.booleans()),
        **dict.fromkeys(("carry_limit", "square_limit"), st.integers(1, 2)),
        "robots": st.lists(robot, min_size=1, max_size=3),
        "robots_per_player": pick([0.1, 0.5, 2]),
        "slots": pick([1, 2, 6]),
        "starting_hand": pick([0, 1, 50]),
        "fill": st.just("any_slot"),
        "execution": st.just("robot_by_robot"),
        "insert": st.just("numbered"),
        "flush": st.fixed_dictionaries(
            {"scope": pick(["robot", "board"]), "slots": pick(["reopen", "noop"])}
        ),
        "deck": st.just(NO_DECK) | st.dictionaries(pick(list(NO_DECK)), pick([0, 1, 100])),
    }
    zones = st.lists(squares, min_size=len(players), max_size=len(players), unique=True)
    board = {
        "width": width,
        "height": height,
        "blocked": draw(st.integers(0, width * height // 3) | st.lists(squares, max_size=2)),
        "items": draw(st.integers(1, width * height // 3) | st.lists(squares, max_size=3)),
    }
    rules = {"board": board, "zones": [[at] for at in draw(zones)], "rounds": draw(pick([1, 2, 3]))}
    rules |= draw(st.fixed_dictionaries({}, optional=optional))
    return {"game": "shared-bots", "players": players, "rules": rules}


@pytest.mark.slow
@settings(max_examples=50)
@given(scenarios(), st.integers(0, 2**63 - 1))
def test_any_valid_scenario_conforms_and_survives_being_stored(scenario, seed):
    try:
        loaded = tuner.load(scenario)
    except tuner.InputError:
        assume(False)
    assert conformance.faults(loaded.base.match, seed, games=3, stories=1) == []
    rules, seats = loaded.settings.rules, len(scenario["players"])
    # Stepping is slow, so the longer games are only played.
    if rules.rounds * rules.slots * rules.robot_count(seats) <= 16:
        assert conformance.stepping_faults(loaded.base.match, seats, seed) == []
    assert tuner.load(loaded.resolved()).base.same_as(loaded.base)


def test_everything_at_its_limit_fits():
    rules = {
        "board": {"width": 30, "height": 30, "blocked": 0, "items": 900 - 24 - 24},
        "deck": dict.fromkeys(Deck.model_fields, 100),
        **{"robots_per_player": 4, "slots": 12, "starting_hand": 50, "rounds": 1},
        **{"fill": "any_slot", "insert": "numbered"},
    }
    seats = [{"skill": 0, "hand": [*HELD, *["drop"] * (50 - len(HELD))]}] * 5 + [{"skill": 0.2}]
    columns = match_of(players=seats, rules=rules).play(1, range(1, 2)).columns
    assert columns["cards_played"][0] >= 24 * 12


@pytest.mark.slow
@pytest.mark.parametrize("skill", ["random", "casual"])
def test_cards_and_items_are_conserved_and_a_loss_would_be_noticed(skill):
    match = match_of(skill=skill)
    assert conformance.faults(match, games=8, stories=4) == []
    story = match.retell(1, 1)
    *earlier, last = story.moments
    for change, fault in (
        ({"deck": last.deck + Counter([cards.DROP])}, "a card has appeared or vanished"),
        ({"loads": [load + 1 for load in last.loads]}, "an item has appeared or vanished"),
        ({"robots": [last.robots[0]] * 3}, "two robots share a square"),
    ):
        spoiled = replace(story, moments=[*earlier, replace(last, **change)])
        assert fault in "\n".join(match.faults(spoiled))


@pytest.mark.slow
@pytest.mark.parametrize("rounds", [0, 3])
def test_playing_on_gives_fresh_endings_whose_mean_is_the_games_own(rounds):
    match = match_of(rules={"rounds": 6})
    endings = [match.play_on(1, n, rounds, range(1, 3))["items_stashed"] for n in range(1, 501)]
    assert any(first != second for first, second in endings)
    whole = match.play(1, range(1, 1001)).columns["items_stashed"]
    assert np.mean(endings) == pytest.approx(whole.mean(), abs=4 * whole.std() * (3 / 1000) ** 0.5)


DESCRIBE = """
import json, sys, tuner
told = []
for scenario in json.loads(sys.argv[1]):
    match = tuner.load({"game": "shared-bots", **scenario}).base.match
    assert told or "numba" not in sys.modules
    told.append({k: v.tolist() for k, v in match.play(7, range(1, 3)).columns.items()})
    told.append([frame.events for frame in match.retell(7, 1).frames])
print(json.dumps(told))
"""


@pytest.mark.slow
def test_compiled_equals_interpreted_and_preparing_needs_no_numba():
    seats = [{"skill": skill} for skill in ("novice", "casual", "expert")]
    specials = {name: 5 for name in Deck.model_fields if not name.startswith("move")}
    other = {"fill": "any_slot", "passing": True, "insert": "numbered", "deck": specials}
    wanted = [{"players": seats, "rules": {"rounds": 3, **rules}} for rules in ({}, other)]
    told = [
        subprocess.check_output(
            [sys.executable, "-W", "error", "-c", DESCRIBE, json.dumps(wanted)],
            env={**os.environ, "NUMBA_DISABLE_JIT": off},
        )
        for off in "01"
    ]
    assert told[0] == told[1]
    assert b"draws" in told[0]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("rules: {board: {items: 90}}", "rules.board: there is no room"),
        ("rules: {board: {items: 0}}", "rules.board.items: there are no items"),
        ("rules: {board: {items: [2, 3]}}", "rules.board.items: a list here holds squares"),
        ("rules: {board: {items: [[11, 1]]}}", "rules.board.items.1: [11, 1] is off the board"),
        ("rules: {board: {blocked: [[1, 11]]}}", "rules.board.blocked.1: [1, 11] is off the board"),
        ("rules: {board: {items: [[5, 3]]}}", "items.1: the item at [5, 3] is already in seat 1's"),
        ("rules: {board: {blocked: [[5, 3]]}}", "seat 1's zone would cover [5, 3], which has a"),
        ("rules: {board: {width: 3, height: 3}}", "give `rules.zones`"),
        ("rules: {board: {map: [.., .o]}}", "rules.board.map: expected only `.`, `X` and `*`"),
        ("rules: {board: {map: [.., ...]}}", "rules.board.map: row 2 has 3 squares"),
        ("rules: {board: {map: [.., ..], width: 5}}", "rules.board: the map is 2 by 2"),
        ("rules: {zones: [[[1, 1]], [[2, 2]]]}", "rules.zones: 3 players need 3 zones"),
        ("rules: {zones: [[[1, 1]], [[2, 2]], [[1, 1]]]}", "zones.3.1: [1, 1] is in seat 1's zone"),
        ("rules: {robots: [[1, 1], [1, 1]]}", "rules.robots.2: [1, 1] has another robot"),
        ("rules: {robots: [{at: [1, 1], carrying: 2}], carry_limit: 1}", "robots.1.carrying: this"),
        ("rules: {board: {items: [[1, 1], [1, 1]]}, square_limit: 1}", "items.1: [1, 1] has more"),
        ("rules: {robots_per_player: 0}", "expected a number from 0.1 to 4"),
        ("players: [{hand: [glich]}, {}]", "Did you mean `glitch`?"),
        ("players: [{hand: [insert5]}, {}]", "players.1.hand.1: a robot's last slot is 4"),
        ("players: [{script: [[up1]]}, {}]", "script.1.1: expected a play like `up1 A2`"),
        ("players: [{script: [[up1 C1]]}, {}]", "players.1.script.1.1: the last robot is B"),
        ("players: [{script: [[up1 A5]]}, {}]", "players.1.script.1.1: a robot's last slot is 4"),
        ("players: [{script: [[flush]]}, {}]", "name the robot to flush"),
        ("players: [{name: Al}, {name: Al}]", "players.2.name: another seat is called"),
    ],
)
def test_a_mistake_is_located_and_explained(text, said):
    with pytest.raises(tuner.InputError) as raised:
        tuner.load(write("bad.yaml", f"game: shared-bots\n{text}\n"))
    assert said in str(raised.value)
    assert "bad.yaml:2" in str(raised.value)


@pytest.mark.parametrize(
    ("scenario", "said"),
    [
        ({"rules": {"deck": {"drop": 0, "bug": 0}}}, "nobody can score"),
        ({"rules": {"robots": [[1, 1]], "robots_per_player": 2}}, "has no effect"),
        ({"players": 6, "rules": {"starting_hand": 50}}, "the deal needs 300 cards"),
        ({"players": [{"script": [["insert2 A2"]]}, {}]}, "there is no `insert2`"),
        ({"players": [{"script": [[], ["pass"]]}, {}], "rules": {"rounds": 1}}, "is over after"),
    ],
)
def test_what_is_legal_but_hardly_meant_is_doubted(scenario, said):
    assert [said in warning.message for warning in match_of(**scenario).warnings] == [True]


def test_the_manual_shows_the_defaults_and_leaves_nothing_out():
    page = PAGE.read_text(encoding="utf-8")
    shown = re.search(r"```yaml\n(.*?)```", page, re.S)[1]
    assert tuner.load(write("a.yaml", shown)).base.match.fingerprint == match_of().fingerprint
    metrics = [re.sub(r"_\d$", "_N", metric.name) for metric in match_of().metrics]
    words = [*Rules.model_fields, *Deck.model_fields, *Seat.model_fields, *metrics]
    assert [word for word in words if f"`{word}`" not in page and f"{word}:" not in page] == []


def test_the_manuals_script_does_what_it_says():
    text = re.findall(r"```yaml\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.S)[1]
    columns = tuner.load(write("a.yaml", text)).base.match.play(1, range(1, 21)).columns
    assert (columns["win_2"].min(), columns["gifts"].min(), columns["refused"].max()) == (1, 1, 0)
