"""Every word that a condition may use, and the arithmetic around them."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from positions import Battle, figures, position, tank

import tuner
from tuner.core.evaluate import evaluate
from tuner.core.expressions import parse

# The robot is on [4, 4] facing south, so its right hand is to the west.
TANKS = tank(4, 7, "north", "shoot shoot"), tank(3, 5), tank(7, 4), tank(6, 5), tank(4, 8)


def holds(condition, *tanks, turns=1, **keys):
    battle = Battle([f"wait if {condition}"], *(tanks or TANKS), start=[4, 4], turns=turns, **keys)
    return [frame["fired"] for frame in battle.frames if frame["step"]][-1]


@pytest.mark.parametrize(
    "condition",
    [
        *("always", "tank_ahead", "tank_adjacent", "not blocked", "facing_goal"),
        *("not facing_attacker", "range_ahead == 3", "nearest_tank == 1", "hp == 10"),
        *("damage_last_turn == 0", "turn == 1", "row == 4", "column == 4", "tanks_alive == 5"),
        *("actions_left == 4", "tank_at(1, 1)", "not tank_at(1, -1)", "tank_at(0, -3)"),
        *("tanks_within(2) == 2", "tanks_within(1 + 2) == 4", "tanks_in_line(2) == 1"),
        *("tanks_in_line(4) == 4", "chance(1)", "not chance(0)", "3 <= 3d6 <= 18"),
    ],
)
def test_what_the_robot_senses(condition):
    assert holds(condition)
    assert not holds(f"not ({condition})")


def test_what_it_remembers_of_the_tanks_last_turn():
    assert holds("damage_last_turn == 2 and hp == 8 and facing_attacker", turns=2)
    assert holds("damage_last_turn == 0 and not facing_attacker", turns=3)


def test_distances_are_99_with_no_tank():
    assert holds("range_ahead == 99 and not tank_ahead and not tank_adjacent", tank(1, 8))
    story = Battle(["laser", "wait if nearest_tank == 99"], tank(5, 2)).story
    assert "nearest_tank == 99: fires" in story


def test_a_blocked_square_hides_a_tank():
    wall = {"board": {"blocked": [[4, 5], [5, 5]]}}
    hidden = "blocked and not tank_ahead and tanks_in_line(9) == 0"
    assert holds(hidden, tank(4, 7), tank(6, 6), rules=wall)


@pytest.mark.parametrize(
    ("action", "at", "fires"),
    [
        *(("laser", (5, 5), True), ("laser", (5, 6), False)),
        *(("fist", (4, 2), True), ("fist", (5, 3), False)),
        *(("mine", (4, 1), True), ("mine", (3, 1), False)),
        *(("move", (5, 2), True), ("move", (5, 3), False)),
    ],
)
def test_would_hit_asks_about_this_steps_weapon(action, at, fires):
    assert (": fires" in Battle([f"{action} if would_hit"], tank(*at), push=1).story) == fires


@pytest.mark.parametrize(
    ("condition", "odds"),
    [
        ("chance(30%)", 0.3),
        ("d6 == 6", 1 / 6),
        ("2d6 == 7", 1 / 6),
        ("2 <= d6 <= 3", 1 / 3),
        ("d6 > d6", 15 / 36),
    ],
)
def test_dice_have_their_exact_odds(condition, odds):
    result = tuner.run(position([f"move if {condition}"], start=[5, 8]), games=40_000)
    error = math.sqrt(odds * (1 - odds) / 40_000)
    assert figures(result)["escaped"]["mean"] == pytest.approx(odds, abs=4 * error)


@pytest.mark.parametrize(
    ("hit", "damage"),
    [
        ("-3", 0),
        ("1 / 0", 0),
        ("5 % 0", 0),
        ("2.9", 2),
        ("0.1 * 30", 3),
        ("9 ** 9 ** 9", 10),
        ("(-8) ** 0.5", 0),
    ],
)
def test_damage_is_a_whole_number_whatever_the_arithmetic(hit, damage):
    assert Battle([], tank(5, 8, "north", "shoot"), tanks={"hit": hit}).robot["hp"] == 10 - damage


SIGNS = ["+", "-", "*", "<", "<=", ">", ">=", "==", "!="]
arithmetic = st.recursive(
    st.sampled_from(["0", "1", "2", "7", "0.5", "hp", "row"]),
    lambda inner: st.one_of(
        st.builds("{} {} {}".format, inner, st.sampled_from(SIGNS), inner),
        st.builds("({} {} 3)".format, inner, st.sampled_from(["//", "%"])),
        st.builds("((not {}) {} ({} != 0))".format, inner, st.sampled_from(["and", "or"]), inner),
        st.builds("({} if {} else {})".format, inner, inner, inner),
        st.builds("{}({}, {}, 2)".format, st.sampled_from(["min", "max"]), inner, inner),
        st.builds("abs({}) / 4".format, inner),
        st.builds("-{}".format, inner),
    ),
    max_leaves=8,
)


@pytest.mark.slow
@given(arithmetic)
def test_both_evaluators_agree_with_python(text):
    names = {"hp": 10, "row": 4}
    expected = float(eval(text, dict(names)))
    assert evaluate(parse(text), names) == expected
    assert holds(f"({text}) == {expected}")
