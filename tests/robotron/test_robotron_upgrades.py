"""The rules of merging and of bonuses, on scripted positions."""

import pytest
from robotron_positions import MERGE, PAIR, War, seat


def bonuses(*squares, kind="roll"):
    return {"bonuses": [{"at": list(at), "kind": kind} for at in squares]}


@pytest.mark.parametrize("wait", [0, 1, 3])
def test_a_merging_pair_is_frozen_and_then_is_one_big_robot(wait):
    frozen = [f"{MERGE}, move 6 5 south", *["move 5 5 south, move 6 5 south"] * wait]
    war = War(seat(*frozen, small=PAIR), merge_wait=wait)
    assert (war.robots, war.metrics["merges"]) == (dict.fromkeys(PAIR, "1z"), 0)
    war = War(seat(*frozen, "move 5 5 south south south", small=PAIR), merge_wait=wait)
    assert (war.robots, war.chips(), war.metrics["merges"]) == ({(5, 8): "1B"}, (30, 9), 1)


@pytest.mark.parametrize("turn", [1, 2])
@pytest.mark.parametrize(("met", "other"), [PAIR, PAIR[::-1]])
def test_an_attack_kills_a_frozen_robot_with_no_roll_and_the_other_stays_small(met, other, turn):
    attacker = seat(*[""] * (turn - 1), f"move {met[0]} 4 south", small=[(met[0], 4)])
    merger = seat(MERGE, "", f"move {other[0]} 5 south", small=PAIR)
    war = War(merger, attacker, dice=[1, 6])
    assert (war.robots, war.chips()) == ({met: "2", (other[0], 6): "1"}, (29, 10))
    assert [war.metrics[name] for name in ("fights", "merges", "merges_broken")] == [0, 0, 1]


@pytest.mark.parametrize(
    ("seats", "rules"),
    [
        ([seat(MERGE, small=PAIR)], {"merge": False}),
        ([seat(MERGE, small=PAIR)], {"chips": {"big": 0}}),
        ([seat(MERGE, small=[(5, 5), (7, 5)])], {}),
        ([seat(MERGE, small=[(5, 5)], big=[(6, 5)])], {}),
        ([seat(MERGE, small=[(5, 5)]), seat(small=[(6, 5)])], {}),
        ([seat(f"move 7 5 west, {MERGE}", small=[(5, 5), (7, 5)])], {}),
        ([seat(f"move 9 9 west, {MERGE}", small=[*PAIR, (9, 9)])], {"moves": "one"}),
    ],
    ids=["off", "no chip", "apart", "big", "an enemy", "just moved", "one move"],
)
def test_only_two_adjacent_small_friends_that_have_not_acted_may_merge(seats, rules):
    war = War(*seats, **rules)
    assert war.refused == 1
    assert "1z" not in war.robots.values()


def test_a_roll_bonus_goes_to_the_first_robot_in_and_is_added_before_doubling():
    first = seat("move 5 5 east east", "move 7 5 east", big=[(5, 5)])
    second = seat("move 6 6 north", small=[(6, 6), (8, 5)])
    war = War(first, second, dice=[2, 5], board=bonuses((6, 5), (9, 9)))
    assert "wins 6 to 5" in war.story
    assert (war.bonuses, war.metrics["bonuses_taken"]) == ([(9, 9)], 1)
    assert "bonuses" not in war.frames[-1].pieces["B #1"]


def test_a_roll_bonus_counts_in_defence_and_can_be_landed_on():
    seats = seat("launch south"), seat("move 1 5 north", small=[(1, 5)])
    assert "loses 3 to 4" in War(*seats, dice=[3, 3, 3], board=bonuses((1, 4))).story


def test_a_move_bonus_stays_with_its_robot():
    orders = "move 5 5 east", "move 6 5 east east, move 5 9 east east", "move 8 5 east east"
    war = War(seat(*orders, small=[(5, 5), (5, 9)]), board=bonuses((6, 5), kind="move"))
    assert list(war.robots) == [(10, 5), (5, 9)]


def test_a_merged_robot_has_the_bonuses_of_both():
    orders = "move 5 4 south, move 6 4 south", MERGE, "", "move 5 5" + " east" * 5
    war = War(seat(*orders, small=[(5, 4), (6, 4)]), board=bonuses(*PAIR, kind="move"))
    assert war.robots == {(10, 5): "1B"}
