"""The basic game, rule by rule, in scripted positions."""

from collections import Counter

import numpy as np
import pytest
from scipy.stats import chisquare
from shared_bots_tables import NO_DECK, Seen, alone, carrying, match_of, named, scripted, table

from tuner.games.shared_bots import state


@pytest.mark.parametrize("squares", [1, 2, 3, 4])
@pytest.mark.parametrize(
    ("way", "east", "south"), [("up", 0, -1), ("down", 0, 1), ("left", -1, 0), ("right", 1, 0)]
)
def test_each_move(way, east, south, squares):
    x, y = 4 + (east < 0), 4 + (south < 0)
    game = alone(f"{way}{squares} A1", at=[[x, y]])
    assert (game.at, game.metrics["aborts"]) == ((x + east * squares, y + south * squares), 0)


def test_the_designers_example_a_move_of_4_stops_at_a_box_and_nothing_more_runs():
    game = alone("up4 A1, right1 A2", at=[[4, 6]], blocked=[[4, 2]])
    assert (game.at, game.metrics["aborts"]) == ((4, 3), 1)
    assert "gets to [4, 3] and runs into a barrier. It runs nothing more" in game.text


def test_the_edge_and_other_robots_stop_a_robot_but_items_do_not():
    assert alone("left4 A1, down1 A2").at == (1, 4)
    game = alone("right3 A1, down1 A2", at=[[4, 4], [7, 4]], fill="any_slot")
    assert game.end.robots == [(6, 4), (7, 4)]
    assert (game.metrics["collisions"], game.metrics["aborts"]) == (1, 0.5)
    assert alone("right3 A1, down1 A2", items=[[5, 4], [7, 4]]).at == (7, 5)


def test_a_robot_that_was_stopped_runs_again_next_round():
    seats = [{"hand": ["left4", "down1"], "script": [["left4 A1"], ["down1 A1"]]}, {"script": []}]
    assert Seen(table(seats, passing=True, rounds=2)).at == (1, 5)


def test_a_delivery_scores_and_the_last_item_ends_the_game():
    game = alone("up2 A1, pickup A2, left3 A3, drop A4", at=[[4, 3]], items=[[4, 1]], rounds=5)
    assert (game.end.scores, game.end.items, game.end.loads) == ([1, 0], {}, [0])
    wanted = {"turns": 1, "cleared": 1, "win_1": 1, "gifts": 0, "plans_kept": 1, "margin": 1}
    assert {name: game.metrics[name] for name in wanted} == wanted


def test_an_item_goes_to_the_zones_player_whoever_laid_the_drop():
    game = alone("drop A1", at=carrying([8, 1]))
    assert (game.end.scores, game.metrics["gifts"], game.metrics["win_2"]) == ([0, 1], 1, 1)


def test_each_item_takes_its_own_pickup_and_its_own_drop():
    game = alone("pickup A1, pickup A2, down1 A3, drop A4", items=[[4, 4]] * 3)
    assert (game.end.items, game.end.loads) == ({(4, 4): 1, (4, 5): 1}, [1])
    assert alone("drop A1, drop A2", at=carrying([1, 8], 2)).end.items == {(1, 8): 3}


def test_the_limits_on_loads_and_squares():
    game = alone("pickup A1, pickup A2", items=[[4, 4]] * 2, carry_limit=1)
    assert (game.end.loads, game.end.items) == ([1], {(4, 4): 1})
    game = alone("drop A1, drop A2", at=carrying([4, 4], 2), square_limit=1)
    assert (game.end.loads, game.end.items[4, 4]) == ([1], 1)
    assert alone("drop A1, drop A2", at=carrying([1, 1], 2), square_limit=1).end.scores[0] == 2


@pytest.mark.parametrize(("card", "other"), [("pickup", "drop"), ("drop", "pickup")])
def test_an_empty_pickup_or_drop_aborts_only_by_its_own_switch(card, other):
    script = f"{card} A1, down1 A2"
    assert alone(script).at == alone(script, **{f"empty_{other}_aborts": True}).at == (4, 5)
    game = alone(script, **{f"empty_{card}_aborts": True})
    assert (game.at, game.metrics["aborts"]) == ((4, 4), 1)


def test_stepwise_robots_meet_stage_by_stage_and_otherwise_a_whole_program_runs_first():
    script, rules = "right1 A2, down1 B1", {"at": [[4, 4], [5, 4]], "fill": "any_slot"}
    assert alone(script, **rules).end.robots == [(5, 4), (5, 5)]
    assert alone(script, execution="robot_by_robot", **rules).end.robots == [(4, 4), (5, 5)]
    # Within a stage, A goes before B.
    assert alone("right1 A1, down1 B1", **rules).end.robots == [(4, 4), (5, 5)]


def test_a_stage_is_filled_on_every_robot_before_the_next():
    script, robots = "up1 A1, up2 A2", [[4, 4], [6, 6]]
    game = alone(script, at=robots)
    assert (game.program(), game.metrics["refused"]) == ("up1 noop noop noop", 1)
    assert "Seat 1 cannot play Up 2 in A2" in game.text
    assert alone(script, at=robots, fill="any_slot").program() == "up1 up2 noop noop"
    assert alone("up1 A1, up1 B1, up2 A2", at=robots).program() == "up1 up2 noop noop"


def test_a_full_slot_takes_no_card_and_nobody_plays_a_card_they_lack():
    assert scripted("up1 A1", "down1 A1").program() == "up1 noop noop noop"
    assert Seen(table([{"script": [["up1 A1"]]}] * 2)).metrics["refused"] == 2


def test_players_take_turns_and_must_play_if_only_a_noop():
    game = scripted("up1 A1, left1 A4", "pass", "down2 A3")
    assert (game.program(), game.metrics["refused"]) == ("up1 noop down2 left1", 1)
    assert (game.ready.turns, game.metrics["noops"]) == (4, 0.25)


def test_with_passing_there_is_no_bank_and_programming_ends_when_all_pass_in_a_row():
    game = scripted("pass, pass", "up1 A1, pass, down1 A2", passing=True)
    assert (game.program(), game.ready.turns) == ("up1 noop noop noop", 4)
    assert alone("noop A1").metrics["refused"] == 1


def test_programming_is_cut_off_after_five_turns_for_each_slot():
    game = scripted("up1 A1, " * 9, "flush A, " * 9, slots=2)
    assert (game.ready.turns, game.metrics["stalls"], game.program()) == (10, 1, "noop noop")


def test_every_turn_draws_a_card_and_the_discards_are_reshuffled():
    seats = [{"script": [["drop A1"]] * 3, "hand": []}, {"script": [], "hand": ["up1"]}]
    game = Seen(table(seats, deck={**NO_DECK, "drop": 1}, rounds=3, slots=1))
    assert game.text.count("Seat 1 draws Drop and plays Drop in A1") == 3
    game = Seen(table([{"script": []}] * 2, deck={}, starting_hand=5))
    assert [hand.total() for hand in game.moments[0].hands] == [5, 5]
    assert [hand.total() for hand in game.end.hands] == [7, 7]


@pytest.mark.slow
def test_draws_follow_the_deck():
    deck = {**NO_DECK, "move2": 1, "drop": 6}
    match = table([{"script": []}] * 2, deck=deck, starting_hand=1, slots=1)
    dealt = Counter(named(match.retell(1, n).moments[0].hands[1])[0] for n in range(1, 301))
    counts = [dealt[name] for name in ("up2", "down2", "left2", "right2", "drop")]
    assert chisquare(counts, [30, 30, 30, 30, 180]).pvalue > 0.001


def order_of(seats, game=1):
    return tuple(Seen(table([{"script": [], **seat} for seat in seats], slots=1), game).ready.order)


def test_the_order_is_fewest_cards_then_lowest_score():
    one, two = ["up1"], ["up1", "up2"]
    assert order_of([{"hand": two, "handicap": 5}, {"hand": []}, {"hand": one}]) == (1, 2, 0)
    assert order_of([{"hand": one}, {"hand": one, "handicap": 1}, {"handicap": -3}]) == (2, 1, 0)


@pytest.mark.slow
def test_a_tie_goes_by_a_fair_lot():
    orders = Counter(order_of([{}] * 3, game) for game in range(1, 241))
    assert len(orders) == 6
    assert chisquare(list(orders.values())).pvalue > 0.001


def test_discarding_buys_a_better_place():
    seats = [{"hand": ["up1"], "script": []}, {"hand": ["drop", "bug"], "script": []}]
    assert Seen(table(seats)).ready.order == [0, 1]
    seats[1]["script"] = [["discard drop", "discard bug", "discard bug"]]
    game = Seen(table(seats))
    assert (game.ready.order, game.discarded()) == ([1, 0], ["bug", "drop"])
    assert (game.metrics["discards"], game.metrics["refused"]) == (2, 1)
    assert "Seat 2 cannot discard Bug" in game.text


def test_how_a_game_ends():
    idle = alone("", rounds=3).metrics
    assert (idle["turns"], idle["timeout"], idle["draw"], idle["cleared"]) == (3, 1, 0, 0)
    robots = [*carrying([1, 1]), *carrying([8, 1])]
    level = alone("drop A1, drop B1", at=robots).metrics
    assert (level["draw"], level["timeout"], level["margin"], level["items_stashed"]) == (
        1,
        0,
        0,
        2,
    )


def test_the_lead_changes_when_another_player_holds_it_alone():
    script = [["drop A1"], ["drop B1"], ["drop B1"], ["drop A1"], ["drop B1"]]
    seats = [{"hand": ["drop"] * 5, "script": script}, {"script": []}]
    robots = [*carrying([1, 1], 2), *carrying([8, 1], 3)]
    changes = [
        Seen(table(seats, at=robots, passing=True, rounds=rounds)).metrics["lead_changes"]
        for rounds in range(1, 6)
    ]
    assert changes == [0, 0, 1, 1, 1]


def test_a_plan_is_kept_if_the_card_runs_unchanged_from_the_square_expected():
    plan = "up1 A1, right1 A2, down2 A3"
    assert alone(plan).metrics["plans_kept"] == 1
    # The first runs as meant. The second is changed, and so the third starts from elsewhere.
    assert alone(f"{plan}, bug A2").metrics["plans_kept"] == pytest.approx(1 / 3)
    assert alone(f"{plan}, abort A2").metrics["plans_kept"] == pytest.approx(2 / 3)
    assert alone(f"{plan}, flush A").metrics["plans_kept"] == 0
    assert np.isnan(alone("").metrics["plans_kept"])


def test_corrections_are_cards_played_on_or_before_an_instruction():
    assert alone("up1 A1, up1 A2, firewall1 A1, dual_core").metrics["corrections"] == 0
    assert alone("up1 A3, up1 A1, glitch A3", fill="any_slot").metrics["corrections"] == 2
    assert alone("up1 A1, insert A1, down1 A1, flush A").metrics["corrections"] == 3


@pytest.mark.parametrize(
    ("players", "each", "robots"), [(3, 0.5, 2), (4, 0.5, 2), (2, 0.1, 1), (5, 0.6, 3), (6, 3, 18)]
)
def test_robots_are_rounded_up_and_everything_scattered_has_its_own_square(players, each, robots):
    match = match_of(players=players, skill=0, rules={"robots_per_player": each, "rounds": 1})
    story = match.retell(1, 1)
    start, zones = story.moments[0], [feature.at for feature in story.board.features]
    assert (len(start.robots), len(start.items), len(zones)) == (robots, 10, 4 * players)
    assert len({*start.robots, *start.items, *zones, *story.board.blocked}) == robots + 20 + len(
        zones
    )
    assert match.retell(1, 2).board.blocked != story.board.blocked


@pytest.mark.parametrize("players", range(2, 7))
def test_the_default_zones_mirror_left_to_right(players):
    zones = {feature.at for feature in match_of(players=players).board().features}
    assert {(11 - x, y) for x, y in zones} == zones
    assert ({(x, 11 - y) for x, y in zones} == zones) == (players % 2 == 0)


def test_a_map_fixes_the_board():
    rules = {"board": {"map": ".*X\n...\n"}, "zones": [[[1, 1]], [[3, 2]]], "rounds": 1}
    story = match_of(players=2, rules=rules).retell(1, 1)
    assert (story.board.width, story.board.height, story.board.blocked) == (3, 2, [(3, 1)])
    assert (story.moments[0].items, story.moments[-1].phase) == ({(2, 1): 1}, state.ENDED)
