"""The rules of launches, moves, fights and captures, on scripted positions."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from robotron_positions import MERGE, PAIR, War, match_of, play, position, seat

from tuner.core import stats

WAITS = ("wait",) * 3


@pytest.mark.parametrize(
    ("players", "owners"),
    [(2, [1, "grey", 2, "grey"]), (3, [1, 2, 3, "grey"]), (4, [1, 2, 3, 4])],
)
def test_seats_go_clockwise_two_sit_opposite_and_the_other_corners_are_white(players, owners):
    war = War(*[seat()] * players, board={"width": 9, "height": 7})
    assert war.owners == dict(zip([(1, 1), (9, 1), (9, 7), (1, 7)], owners, strict=True))


def test_without_white_headquarters_an_empty_corner_is_a_plain_square():
    war = War(seat("move 13 1 east", small=[(13, 1)]), white_hqs=False)
    assert (war.robots, war.owners) == ({(14, 1): "1"}, {(1, 1): 1, (14, 14): 2})


def test_play_goes_clockwise_from_the_first_player_until_the_turn_limit():
    war = War(seat(), seat(), seat(), first_player=3, turns=2)
    assert [f"{f.turn}{f.phase}" for f in war.frames[1:]] == ["1C", "1A", "1B", "2C", "2A", "2B"]
    assert (war.metrics["timeout"], war.metrics["turns"]) == (1, 2)
    assert war.story.endswith("Time runs out.")


def test_a_3_launched_south_from_1_1_lands_on_1_4():
    war = War(seat("launch south"), dice=[3])
    assert (war.robots, war.chips()) == ({(1, 4): "1"}, (29, 10))


def test_each_corner_launches_along_its_own_edges():
    ways = ("east", "south", "west", "north")
    war = War(*(seat(f"launch {way}") for way in ways), dice=[1, 2, 5, 6])
    assert war.robots == {(2, 1): "1", (14, 3): "2", (9, 14): "3", (1, 8): "4"}


@pytest.mark.parametrize("die", [6, 10])
def test_a_launch_rolls_a_fair_die(die):
    played = match_of(position(seat("launch south"), die=die)).play(1, range(1, 20_001))
    shares = played.counts["visits"][:, 0] / 20_000
    assert shares == pytest.approx([0, *[1 / die] * die, *[0] * (13 - die)], abs=0.01)


@pytest.mark.parametrize(
    ("way", "friends", "board"),
    [
        ("north", [], {}),
        ("south", [(1, 4)], {}),
        ("south", [], {"blocked": [[1, 4]]}),
        ("south", [], {"height": 4}),
        ("south", [], {"height": 3}),
    ],
    ids=["off the board", "a friend", "blocked", "a headquarters", "too far"],
)
def test_a_launch_with_no_room_is_lost(way, friends, board):
    war = War(seat(f"launch {way}, launch east", small=friends), dice=[3], board=board)
    assert (list(war.robots), war.chips()[0], war.refused) == (friends, 30 - len(friends), 1)


def test_a_launch_flies_over_terrain_and_robots():
    war = War(seat("launch south"), seat(small=[(1, 2)]), dice=[3], board={"blocked": [[1, 3]]})
    assert war.robots == {(1, 2): "2", (1, 4): "1"}


@pytest.mark.parametrize(("rolls", "left"), [([5, 2], "1"), ([2, 5], "2")])
def test_landing_on_an_enemy_starts_a_fight(rolls, left):
    war = War(seat("launch south"), seat(small=[(1, 4)]), dice=[3, *rolls])
    assert (war.robots, war.metrics["fights"]) == ({(1, 4): left}, 1)


def test_a_robot_does_not_move_in_the_turn_of_its_launch():
    war = War(seat("launch south, move 1 4 south", "move 1 4 east"), dice=[3])
    assert (war.robots, war.refused) == ({(2, 4): "1"}, 1)


def test_a_player_cannot_field_more_than_their_chips_and_lost_ones_come_back():
    script = seat("launch south", "launch east", "move 1 4 south, launch east")
    war = War(script, seat(small=[(1, 5)]), dice=[3, 1, 6, 2], chips={"small": 1})
    assert (war.robots, war.refused, war.chips()) == ({(1, 5): "2", (3, 1): "1"}, 1, (0, 10))
    assert War(seat(*WAITS, "launch big south"), chips={"big": 0}).refused == 1


@pytest.mark.parametrize("needed", [0, 3, 5])
def test_a_big_launch_follows_the_skipped_ones(needed):
    war = War(seat(*["wait"] * needed, "launch big south"), dice=[2], big_wait=needed)
    assert (war.robots, war.chips()) == ({(1, 3): "1B"}, (30, 9))
    assert war.metrics["bigs_launched"] == 1


@pytest.mark.parametrize(
    "before",
    [WAITS[:2], ("wait", "wait", "wait, launch big east"), (*WAITS, "launch east")],
    ids=["too few", "on the third turn", "spent on a small one"],
)
def test_a_big_launch_is_refused_without_three_skips_in_a_row(before):
    last = () if "big" in before[-1] else ("launch big south",)
    war = War(seat(*before, *last))
    assert (war.refused, war.metrics["bigs_launched"]) == (1, 0)


def test_each_big_launch_needs_its_own_wait_which_a_lost_launch_does_not_spend():
    war = War(seat(*WAITS, "launch big north", "launch big south", "launch big east"), dice=[1, 2])
    assert (war.robots, war.refused) == ({(1, 3): "1B"}, 1)


@pytest.mark.parametrize(("skips", "ends"), [("launch", (5, 6)), ("turn", (5, 5))])
def test_waiting_skips_the_launch_or_the_whole_turn(skips, ends):
    war = War(seat("wait, move 5 5 south", small=[(5, 5)]), big_wait_skips=skips)
    assert list(war.robots) == [ends]


def test_a_turn_that_has_begun_cannot_be_skipped():
    assert War(seat("move 5 5 south, wait", small=[(5, 5)]), big_wait_skips="turn").refused == 1


@pytest.mark.parametrize(("skips", "bigs"), [("launch", 1), ("turn", 2)])
def test_a_skipped_launch_counts_at_one_headquarters_and_a_skipped_turn_at_all(skips, bigs):
    both = "launch big south, launch big south from 14 1"
    war = War(seat("move 13 1 east", *WAITS, both, small=[(13, 1)]), big_wait_skips=skips)
    assert war.metrics["bigs_launched"] == bigs


@pytest.mark.parametrize(
    ("way", "ends"), [("north", (5, 4)), ("east", (6, 5)), ("south", (5, 6)), ("west", (4, 5))]
)
def test_a_small_robot_moves_one_square_in_four_directions(way, ends):
    assert War(seat(f"move 5 5 {way}", small=[(5, 5)])).robots == {ends: "1"}


@pytest.mark.parametrize(
    ("size", "path", "rules", "ends"),
    [
        ("small", "east east", {}, (5, 5)),
        ("small", "east east", {"small_speed": 2}, (7, 5)),
        ("big", "east", {}, (6, 5)),
        ("big", "east south east", {}, (7, 6)),
        ("big", "east east east east", {}, (5, 5)),
        ("big", "east east east east", {"big_speed": 4}, (9, 5)),
    ],
)
def test_a_move_is_up_to_the_robots_speed(size, path, rules, ends):
    assert list(War(seat(f"move 5 5 {path}", **{size: [(5, 5)]}), **rules).robots) == [ends]


@pytest.mark.parametrize("path", ["north", "west", "east east", "south south"])
def test_the_edge_its_own_headquarters_friends_and_terrain_bar_a_move(path):
    mover = seat(f"move 2 1 {path}", big=[(2, 1)], small=[(3, 1)])
    war = War(mover, board={"map": "....\n.X..\n....\n...."})
    assert (war.robots[2, 1], war.refused) == ("1B", 1)


@pytest.mark.parametrize(("moves", "ends"), [("all", [(5, 6), (6, 6)]), ("one", [(5, 6), (6, 5)])])
def test_every_robot_moves_once_or_only_one_does(moves, ends):
    war = War(seat("move 5 5 south, move 6 5 south, move 5 6 south", small=PAIR), moves=moves)
    assert list(war.robots) == ends


def test_nobody_moves_anothers_robot_or_launches_from_anothers_headquarters():
    war = War(seat("move 5 5 south, launch north from 14 14, move 9 9 east"), seat(small=[(5, 5)]))
    assert (war.robots, war.refused) == ({(5, 5): "2"}, 3)


@pytest.mark.parametrize(
    ("attacker", "defender", "dice", "left"),
    [
        ("small", "small", [4, 3], "1"),
        ("small", "small", [3, 4], "2"),
        ("small", "small", [6, 6, 2, 2, 1, 2], "2"),
        ("big", "small", [3, 5], "1B"),
        ("big", "small", [3, 6, 2, 5], "2"),
        ("small", "big", [5, 3], "2B"),
        ("big", "big", [4, 3], "1B"),
    ],
)
def test_a_fight_rolls_until_one_is_higher_and_a_big_roll_is_doubled(
    attacker, defender, dice, left
):
    seats = seat("move 5 5 east", **{attacker: [(5, 5)]}), seat(**{defender: [(6, 5)]})
    war = War(*seats, dice=dice)
    assert (war.robots, war.metrics["fights"]) == ({(6, 5): left}, 1)


def test_a_fight_ends_the_move():
    war = War(seat("move 5 5 east east east", big=[(5, 5)]), seat(small=[(6, 5)]), dice=[6, 1])
    assert war.robots == {(6, 5): "1B"}


def odds(attack, defence, die=6):
    pairs = [(attack * a, defence * b) for a, b in product(range(1, die + 1), repeat=2)]
    return Fraction(sum(a > b for a, b in pairs), sum(a != b for a, b in pairs))


def is_likely(column, chance):
    rate = stats.rate(int(column.sum()), len(column))
    return abs(rate.mean - chance) < 1.5 * rate.margin


@pytest.mark.parametrize(
    ("size", "rules", "chance"),
    [
        ("big", {}, Fraction(9, 11)),
        ("small", {}, Fraction(1, 2)),
        ("big", {"big_multiplier": 3, "die": 8}, odds(3, 1, 8)),
    ],
)
def test_a_big_robot_beats_a_small_one_9_times_in_11(size, rules, chance):
    # The headquarters behind the guard cannot defend itself, so the fight decides the game.
    attacker = seat("move 12 14 east", "move 13 14 east", **{size: [(12, 14)]})
    duel = position(attacker, seat(small=[(13, 14)]), hq_multiplier=0, **rules)
    assert is_likely(play(200_000, duel)["win_1"], chance)


@pytest.mark.parametrize("multiplier", [1, 3])
@pytest.mark.parametrize(("size", "attack"), [("small", 1), ("big", 2)])
def test_a_headquarters_defends_with_a_die_and_its_multiplier(size, attack, multiplier):
    siege = position(seat("move 13 14 east", **{size: [(13, 14)]}), hq_multiplier=multiplier)
    assert is_likely(play(40_000, siege)["win_1"], odds(attack, multiplier))


def test_a_robot_that_fails_to_take_a_headquarters_is_lost():
    war = War(seat("move 13 14 east", small=[(13, 14)]), dice=[2, 3])
    assert (war.robots, war.owners[14, 14], war.chips()) == ({}, 2, (30, 10))
    assert np.isnan([war.metrics[m] for m in ("snowball", "first_capture_turn")]).all()


def test_a_white_headquarters_is_taken_with_no_roll_and_launches_from_the_next_turn():
    second = "launch south from 14 1"
    script = seat(f"move 13 1 east, {second}", f"launch south, {second}, {second}", small=[(13, 1)])
    war = War(script, dice=[2, 4])
    assert war.robots == {(13, 1): "1", (1, 3): "1", (14, 5): "1"}
    assert (war.owners[14, 1], war.metrics["fights"], war.refused) == (1, 0, 2)
    assert war.metrics["first_capture_turn"] == 1
    assert np.isnan(war.metrics["first_out_turn"])


def test_a_captured_headquarters_loses_its_saved_turns():
    taker = seat("", "", "", "move 13 1 east", "launch big south from 14 1", small=[(13, 1)])
    war = War(taker, seat(*WAITS), seat(), dice=[6, 1])
    assert (war.owners[14, 1], war.refused) == (1, 1)


def test_a_player_who_loses_their_only_headquarters_is_out_with_all_their_robots():
    loser = seat(MERGE, "launch south", small=PAIR, big=[(8, 8)])
    war = War(seat("", "move 13 1 east", small=[(13, 1)]), loser, seat(), dice=[6, 1], turns=3)
    assert (war.robots, war.chips("B")) == ({(13, 1): "1"}, (30, 10))
    assert [frame.phase for frame in war.frames[1:]] == [*"ABC", *"AC", *"AC"]
    assert (war.metrics["first_out_turn"], war.metrics["timeout"]) == (2, 1)


def test_a_player_with_another_headquarters_plays_on_and_the_last_player_wins():
    first = seat("move 13 1 east", "launch south", small=[(13, 1)])
    second = seat("move 2 1 west", "move 14 2 north, launch west", small=[(2, 1), (14, 2)])
    war = War(first, second, dice=[6, 1, 6, 1], turns=9)
    assert (war.owners[1, 1], war.owners[14, 1], war.refused) == (2, 2, 1)
    assert list(war.robots) == [(2, 1), (14, 2)]
    figures = ("win_1", "win_2", "draw", "timeout", "turns", "snowball", "first_mover_wins")
    assert [war.metrics[name] for name in figures] == [0, 1, 0, 0, 2, 0, 0]


def test_snowball_is_the_first_captor_winning():
    war = War(seat("", "move 13 14 east", small=[(13, 14)]), dice=[6, 1])
    figures = ("win_1", "snowball", "first_mover_wins", "first_capture_turn", "first_out_turn")
    assert [war.metrics[name] for name in figures] == [1, 1, 1, 2, 2]
