"""Mistakes, the protocol, and the commands, on ordinary scenarios and on unlikely ones."""

import json
import os
import pickle
import re
import subprocess
import sys
from copy import deepcopy
from pathlib import Path

import numpy as np
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from robotron_positions import War, match_of, play, position, seat

import tuner
from tuner.core import conformance
from tuner.core.setting_types import FACINGS
from tuner.games.robotron.settings import BOTS, Board, Rules, Seat

pick = st.sampled_from
PAGE = (Path(__file__).parents[2] / "docs/games/robotron.md").read_text(encoding="utf-8")


def board(**keys):
    return {"rules": {"board": keys}}


def first_seat(**keys):
    return {"players": [keys, {}]}


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"players": 5}, "players: expected a whole number from 2 to 4"),
        ({"rules": {"die": 1}}, "rules.die: expected a whole number from 2"),
        ({"rules": {"fixed_dice": [6, 7]}}, "fixed_dice.2: a die of 6 faces cannot roll 7"),
        ({"players": 2, "rules": {"first_player": 3}}, "first_player: there are only 2 seats"),
        ({"rules": {"first_player": "me"}}, "expected a seat's number, or `random`"),
        (board(blocked=[[15, 1]]), "blocked.1: [15, 1] is off the board"),
        (board(blocked=[[14, 1]]), "blocked.1: [14, 1] holds a headquarters"),
        (board(map="X..\n...\n..."), "map: [1, 1] holds a headquarters"),
        (board(map="...\n....\n..."), "row 2 has 4 squares, but row 1 has 3"),
        (board(map="...\n.R.\n..."), "expected only `.` and `X`"),
        (board(map="... ... ..."), "Start a block of text with `|`"),
        (board(map="...\n...\n...", width=9), "width: the `map` makes the board's width 3"),
        (board(bonuses=[{"at": [2, 2]}] * 2), "bonuses.2: [2, 2] already holds a bonus"),
        (board(bonuses=[{"at": [2, 2]}], blocked=[[2, 2]]), "bonuses.1: [2, 2] is blocked"),
        (first_seat(style="turtel"), "Did you mean `turtle`?"),
        (first_seat(name="Seat 2"), "players.2.name: another seat is called"),
        (first_seat(robots=[[2, 2], [2, 2]]), "robots.2: [2, 2] already holds a robot"),
        (first_seat(robots=[[2, 2]]) | {"rules": {"chips": {"small": 0}}}, "1 of its small chips"),
        (first_seat(script=["lanch south"]), "script.1.1: expected launch, wait, move or merge"),
        (first_seat(script=["launch suoth"]), "Did you mean `south`?"),
        (first_seat(script=["wait", "move 1 south"]), "script.2.1: expected an order like `move"),
        (first_seat(script=["move 99 1 south"]), "script.1.1: [99, 1] is off the board"),
        (first_seat(script=["wait at 5 5"]), "[5, 5] holds no headquarters"),
        (first_seat(script=["wait"] * 201), "script: expected at most 200 orders"),
    ],
)
def test_a_mistake_is_located(keys, said):
    with pytest.raises(tuner.InputError, match=re.escape(said)):
        match_of(keys)


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        (first_seat(style="rush", script=[]), "a style does nothing"),
        ({"rules": {"chips": {"small": 0, "big": 0}}}, "with no chips"),
        ({"rules": {"hq_multiplier": 12}}, "no robot rolls more than 12"),
        ({"rules": {"small_speed": 0, "big_speed": 0}}, "no robot can move"),
        (board(blocked=[[1, 2], [2, 1]]), "no robot launched elsewhere can reach [1, 1]"),
        (board(map=".X.\nX..\n..."), "[1, 1] has no square to launch to"),
    ],
)
def test_a_doubt_is_raised(keys, said):
    assert said in "\n".join(map(str, match_of(keys).warnings))


def test_a_river_that_a_launch_can_clear_raises_no_doubt():
    assert match_of(board(blocked=[[column, 4] for column in range(1, 15)])).warnings == []


@pytest.mark.parametrize(
    "drawn", ["...\n.x.\n...", ["...", ". X .", "..."], [[*"..."], [*".X."], [*"..."]]]
)
def test_a_map_may_be_text_or_lists(drawn):
    listed = board(width=3, height=3, blocked=[[2, 2]])
    assert match_of(board(map=drawn)).fingerprint == match_of(listed).fingerprint


def test_an_order_may_bracket_its_square():
    assert War(seat("Move [5, 5] South", small=[(5, 5)])).robots == {(5, 6): "1"}


@st.composite
def scenarios(draw):
    width, height = draw(pick([3, 4, 7, 14, 40])), draw(pick([3, 5, 14, 40]))
    corners = {(x, y) for x in (1, width) for y in (1, height)}
    squares = st.tuples(st.integers(1, width), st.integers(1, height))
    free = list(draw(st.sets(squares, min_size=5, max_size=24)) - corners)
    walls, prizes, stands = free[1::3], free[2::3], free[::3]
    chips = {"small": draw(pick([0, 1, 8, 200])), "big": draw(pick([0, 1, 8, 200]))}
    ways, at = pick(FACINGS), pick([f"{x} {y}" for x, y in stands])
    orders = st.one_of(
        st.builds("launch {} {}".format, pick(["", "big"]), ways),
        st.just("wait"),
        st.builds("move {} {}".format, at, st.lists(ways, min_size=1, max_size=30).map(" ".join)),
        st.builds("merge {} {}".format, at, ways),
    )
    skilled = {
        "skill": pick([0, 0.15, "novice", "casual", "expert"]),
        "style": pick([*BOTS.styles]),
    }
    seats = st.fixed_dictionaries(skilled) | st.fixed_dictionaries(
        {"script": st.lists(st.lists(orders, max_size=4), max_size=6)}
    )
    players = draw(st.lists(seats, min_size=2, max_size=4))
    for index, each in enumerate(players):
        size = draw(pick(list(chips)))
        own = stands[index :: len(players)][: chips[size]]
        each["robots"] = [{"at": square, "big": size == "big"} for square in own]
    optional = {
        "die": pick([2, 3, 6, 100]),
        "small_speed": pick([0, 2, 30]),
        "big_speed": pick([0, 1, 30]),
        "big_multiplier": pick([1, 3, 100]),
        "big_wait": pick([0, 1, 100]),
        "big_wait_skips": st.just("turn"),
        "moves": st.just("one"),
        "hq_multiplier": pick([0, 3, 100]),
        "merge": st.booleans(),
        "merge_wait": pick([0, 2, 100]),
        "white_hqs": st.booleans(),
        "first_player": pick([2, "random"]),
        "fixed_dice": st.lists(pick([1, 2]), max_size=9),
    }
    rules = draw(st.fixed_dictionaries({"max_turns": pick([1, 8, 25])}, optional=optional))
    bonuses = [{"at": square, "kind": draw(pick(["roll", "move"]))} for square in prizes]
    rules["board"] = {"width": width, "height": height, "blocked": walls, "bonuses": bonuses}
    return {"game": "robotron", "players": players, "rules": {**rules, "chips": chips}}


@pytest.mark.slow
@settings(max_examples=150)
@given(scenarios(), st.integers(0, 2**63 - 1))
def test_any_valid_scenario_conforms_and_survives_being_stored(scenario, seed):
    loaded = tuner.load(scenario)
    assert conformance.faults(loaded.base.match, seed, games=4, stories=1) == []
    assert tuner.load(loaded.resolved()).base.same_as(loaded.base)


@pytest.mark.slow
@settings(max_examples=25)
@given(scenarios(), st.integers(0, 2**63 - 1))
def test_any_valid_scenario_can_be_stepped(scenario, seed):
    assert conformance.stepping_faults(match_of(scenario), len(scenario["players"]), seed) == []


def test_the_largest_armies_fit():
    rules = {"chips": {"small": 200, "big": 200}, "big_wait": 0, "hq_multiplier": 100, "die": 38}
    rules |= {"board": {"width": 40, "height": 40}, "max_turns": 2000}
    assert play(1, skill="random", rules=rules)["turns"] == 2000


@pytest.mark.slow
@pytest.mark.parametrize("skill", ["random", "casual"])
def test_chips_are_conserved_in_whole_games(skill):
    match = match_of(
        players=3, skill=skill, rules={"chips": {"small": 6, "big": 2}, "max_turns": 80}
    )
    stories = [match.retell(1, game) for game in range(1, 9)]
    assert [fault for story in stories for fault in match.faults(story)] == []
    hands = [frame.pieces["Seat 1"] for story in stories for frame in story.frames]
    assert min(hand["small_chips"] for hand in hands) == min(h["big_chips"] for h in hands) == 0


@pytest.mark.parametrize(
    ("piece", "change", "fault"),
    [
        ("A", {"small_chips": 30}, "A's chips are not conserved"),
        ("A #1", {"big": True}, "A's chips are not conserved"),
        ("A #1", {"at": [5, 7]}, "A #1 moves too far"),
        ("A #1", {"at": [6, 5]}, "two robots share a square"),
        ("A #1", {"at": [1, 1]}, "a robot is on a closed square"),
        ("B", {"headquarters": 0}, "win_1 is 0.0, but the last frame shows True"),
    ],
)
def test_the_invariants_can_fail(piece, change, fault):
    match = match_of(position(seat(small=[(5, 5), (6, 5)])))
    story = deepcopy(match.retell(1, 1))
    story.frames[-1].pieces[piece] |= change
    assert fault in "\n".join(match.faults(story))


@pytest.mark.slow
@pytest.mark.parametrize("turn", [0, 9])
def test_playing_on_gives_fresh_endings_whose_mean_is_the_games_own(turn):
    match = match_of(players=[{"style": "bigs"}, {}])
    endings = [match.play_on(1, game, turn, range(1, 5))["win_1"] for game in range(1, 601)]
    assert any(0 < each.mean() < 1 for each in endings)
    assert np.mean(endings) == pytest.approx(
        match.play(1, range(1, 4001)).columns["win_1"].mean(), abs=0.04
    )


def test_playing_on_keeps_what_has_happened():
    match = match_of()
    out = int(match.play(1, range(1, 2)).columns["first_out_turn"][0])
    assert set(match.play_on(1, 1, out, range(1, 31))["first_out_turn"]) == {out}
    assert len(set(match.play_on(1, 1, out - 1, range(1, 31))["first_out_turn"])) > 1


def test_a_match_survives_pickling():
    match = match_of(position(seat("launch south")))
    assert pickle.loads(pickle.dumps(match)).retell(1, 1).frames == match.retell(1, 1).frames


DESCRIBE = """
import json, sys, tuner
for scenario in json.loads(sys.argv[1]):
    story = tuner.load({"game": "robotron", **scenario}).base.match.retell(7, 1)
    print(story.metrics, [frame.events for frame in story.frames])
"""


@pytest.mark.slow
def test_compiled_equals_interpreted():
    small = {"width": 9, "height": 9, "blocked": [[5, 5]], "bonuses": [{"at": [4, 4]}]}
    seats = [{"style": style} for style in [*BOTS.styles][1:]]
    scenarios = [
        {"players": seats, "rules": {"board": small, "max_turns": 14}},
        {
            "players": 2,
            "skill": "novice",
            "rules": {"board": small, "moves": "one", "max_turns": 14},
        },
        position(seat("launch south", "move 5 5 west west west", big=[(5, 5)])),
    ]
    command = [sys.executable, "-W", "error", "-c", DESCRIBE, json.dumps(scenarios)]
    compiled, interpreted = (
        subprocess.check_output(command, env={**os.environ, "NUMBA_DISABLE_JIT": off})
        for off in "01"
    )
    assert compiled == interpreted
    assert b"attacks" in compiled


@pytest.mark.slow
def test_preparing_a_match_does_not_import_numba():
    code = "import sys, tuner; tuner.load('robotron-terrain'); sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.slow
def test_a_report_draws_the_board_and_replays_a_game(cli, visit):
    assert cli("run", "robotron-seats", "--games", 60, "--out", "out").exit_code == 0
    assert {"board.svg", "layout.svg"} <= {path.name for path in Path("out/figures").iterdir()}
    viewer = visit(Path("out")).locator(".viewer").first
    viewer.press("End")
    assert "is the last player left, and wins" in viewer.locator(".events").inner_text()
    assert viewer.locator(".mark").count() == 4


def test_fairness_rotates_styles_and_leaves_starting_robots_in_their_seats():
    styles = {"game": "robotron", "players": 2, "fairness": {"style": ["rush", "merge"]}}
    wins = tuner.fairness(styles, games=100).table.set_index(["level", "against"]).win_low
    assert wins["merge", "rush"] > 0.8
    ahead = {"game": "robotron", "players": [{}, {"robots": [{"at": [2, 2], "big": True}]}]}
    assert tuner.fairness(ahead, games=100).table.win_2_low[0] > 0.6


def test_the_page_shows_the_defaults_and_leaves_nothing_out():
    shown = yaml.safe_load(re.search(r"```yaml\n(.*?)```", PAGE, re.S)[1])
    assert match_of(shown).fingerprint == match_of().fingerprint
    assert shown["rules"].keys() == Rules.model_fields.keys()
    metrics = [metric.name for metric in match_of(players=2).metrics]
    words = [*Seat.model_fields, *Board.model_fields, *BOTS.styles, *metrics]
    assert [word for word in words if not re.search(rf"`{word}`|\b{word}:", PAGE)] == []


def test_the_pages_script_plays_out_as_it_says():
    scenario = yaml.safe_load(re.findall(r"```yaml\n(.*?)```", PAGE, re.S)[1])
    pieces = tuner.replay(scenario).data["frames"][-1]["pieces"]
    assert [piece["at"] for piece in pieces.values() if piece["at"]] == [[1, 5]]
