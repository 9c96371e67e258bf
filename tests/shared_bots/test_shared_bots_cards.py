"""The nine special cards, and their combinations."""

import pytest
from shared_bots_tables import NO_DECK, Seen, alone, carrying, named, scripted, table

TWO = [[4, 4], [6, 6]]


@pytest.mark.parametrize("markers", [1, 2, 3])
def test_firewall_n_keeps_n_slots_for_its_player_and_the_others_pass(markers):
    slots = [f"A{slot}" for slot in range(1, markers + 1)]
    plays = ", ".join(f"left1 {slot}" for slot in slots)
    script = [f"firewall{markers} {' '.join(slots)}", *plays.split(", ")]
    seats = [
        {"hand": [f"firewall{markers}", *["left1"] * markers], "script": [script]},
        {"hand": ["down1"] * 5, "script": [[*["pass"] * markers, f"down1 A{markers + 1}"]]},
    ]
    # With a deck to draw from, the rival does not draw the Firewall that has just been played.
    game = Seen(table(seats, deck={**NO_DECK, "move1": 5}))
    assert game.program().split()[: markers + 1] == [*["left1"] * markers, "down1"]
    assert (game.metrics["refused"], game.metrics["firewall_plays"]) == (0, 1)


@pytest.mark.parametrize(
    "attack",
    ["glitch A1", "bug A1", "off_by_one A1 +1", "abort A1", "shift A1", "insert A1", "flush A"],
)
def test_a_firewall_keeps_out_other_players_specials_but_not_its_owners(attack):
    guarded = "dual_core, up1 A1, firewall1 A1"
    game = scripted(guarded, attack, passing=True)
    assert (game.program(), game.metrics["refused"]) == ("up1 noop noop noop", 1)
    assert alone(f"{guarded}, {attack}").metrics["refused"] == 0


def test_a_firewall_keeps_out_cards_and_firewalls_until_the_round_ends():
    assert scripted("firewall1 A1", "up1 A1", passing=True).program() == "noop noop noop noop"
    assert scripted("firewall1 A1", "firewall1 A1").metrics["refused"] == 1
    first = {"hand": ["firewall1"], "script": [["firewall1 A1"]]}
    second = {"hand": ["up1", "up1"], "script": [[], ["up1 A1"]]}
    assert Seen(table([first, second], passing=True, rounds=2)).at == (4, 3)


def test_no_card_is_shifted_into_a_firewall_and_a_flush_spares_what_it_guards():
    game = scripted("dual_core, up1 A1, firewall1 A2", "shift A1", passing=True)
    assert game.metrics["refused"] == 1
    game = scripted("dual_core, up1 A1, firewall1 A3", "shift A1", passing=True)
    assert game.program() == "noop up1 noop noop"
    game = scripted("up1 A1, dual_core, up2 A2, firewall1 A2", "pass, flush A", passing=True)
    assert game.program() == "noop up2 noop noop"


def test_off_by_one_can_make_a_move_0_or_5_but_no_less():
    assert alone("right4 A1, off_by_one A1 +1", at=[[2, 4]]).at == (7, 4)
    assert alone("right3 A1, off_by_one A1 -1").at == (6, 4)
    game = alone("right1 A1, down1 A2, off_by_one A1 -1, off_by_one A1 -1", blocked=[[5, 4]])
    assert (game.program(), game.at, game.metrics["refused"]) == (
        "right0 down1 noop noop",
        (4, 5),
        1,
    )
    assert alone("pickup A1, off_by_one A1 +1").metrics["refused"] == 1


def test_glitch_makes_a_noop_and_the_rest_still_runs():
    game = alone("up1 A1, left1 A2, glitch A1")
    assert (game.program(), game.at) == ("noop left1 noop noop", (3, 4))
    assert game.discarded() == ["glitch"]


@pytest.mark.parametrize("pair", [("up2", "down2"), ("left3", "right3"), ("pickup", "drop")])
def test_bug_makes_the_opposite_and_two_bugs_cancel(pair):
    for card, opposite in (pair, pair[::-1]):
        assert alone(f"{card} A1, bug A1").program().split()[0] == opposite
        assert alone(f"{card} A1, bug A1, bug A1").program().split()[0] == card


def test_a_bugged_pickup_scores():
    assert alone("pickup A1, bug A1", at=carrying([1, 1])).end.scores == [1, 0]


@pytest.mark.parametrize("special", ["glitch A1", "bug A1", "abort A1", "shift A1", "flush A"])
def test_a_special_needs_a_card_to_act_on(special):
    assert alone(special).metrics["refused"] == 1


def test_the_designers_example_shift_moves_1_and_2_to_2_and_3_and_the_next_player_fills_1():
    game = scripted("up1 A1, shift A1", "left1 A2, down2 A1")
    assert (game.program(), game.metrics["refused"]) == ("down2 up1 left1 noop", 0)


def test_a_card_shifted_past_the_last_slot_is_discarded():
    game = alone("up1 A1, up1 B1, left1 A2, shift A1", at=TWO, slots=2)
    assert (game.program(), game.discarded()) == ("noop up1", ["left1", "shift"])


def test_a_shifted_card_keeps_what_was_done_to_it():
    game = alone("up1 A1, left1 A2, bug A1, abort A1, insert A1, right1 A1")
    assert (game.program(), game.at) == ("right1 down1 left1 noop", (5, 5))


def test_shift_opens_only_a_stage_that_has_been_reached():
    script = "up1 A1, up1 A2, shift A1, shift A3"
    assert alone(script).metrics["refused"] == 1
    assert alone(script, fill="any_slot").program() == "noop up1 noop up1"


def test_insert_fills_the_slot_that_it_opens_in_the_same_turn_and_no_other():
    game = scripted("up1 A1, insert A1, down2 A1", "left1 A2, right1 A4")
    assert (game.program(), game.ready.turns) == ("down2 up1 left1 right1", 4)
    assert alone("up1 A1, insert A1, down2 B1", at=TWO).metrics["refused"] == 1


def test_insert_x_opens_only_slot_x_whatever_the_stage():
    assert alone("insert3 A3, up1 A3").program() == "noop noop up1 noop"
    assert alone("up1 A1, up2 A2, insert2 A2, left1 A2").program() == "up1 left1 up2 noop"
    assert alone("up1 A1, insert2 A1").metrics["refused"] == 1


def test_numbered_inserts_are_shared_out_among_the_slots():
    match = table(2, deck={**NO_DECK, "insert": 4}, insert="numbered", slots=3)
    assert named(Seen(match).moments[0].deck) == ["insert1", "insert1", "insert2", "insert3"]


def test_dual_core_gives_two_more_cards_and_two_of_them_give_three():
    game = scripted("dual_core, up1 A1, up2 A2", "left1 A3")
    assert (game.program(), game.metrics["refused"]) == ("up1 up2 left1 noop", 0)
    game = scripted("dual_core, dual_core, up1 A1, up2 A2, down1 A3", "left1 A4")
    assert (game.program(), game.ready.turns) == ("up1 up2 down1 left1", 2)
    assert scripted("dual_core, up1 A1, pass", "left1 A2").program() == "up1 left1 noop noop"


@pytest.mark.parametrize("fill", ["by_stage", "any_slot"])
@pytest.mark.parametrize("slot", ["A1", "A2", "B1"])
@pytest.mark.parametrize(
    "card", ["down2 {}", "pickup {}", "noop {}", "bug A3", "flush B", "dual_core, left2 {}, bug A3"]
)
def test_dual_core_and_shift_and_any_card_equal_insert_and_that_card(card, slot, fill):
    def game(opening):
        # The rival's last card shows whose turn it is afterwards.
        script = f"up1 A1, right1 A2, {opening} {slot}, {card.format(slot)}"
        script = script.replace("A3", "A3" if slot != "B1" else "A2")
        return scripted(script, "left1 B1, noop B2, glitch A2", at=TWO, slots=3, fill=fill)

    long, short = game("dual_core, shift"), game("insert")
    assert "Seat 1 cannot" not in long.text + short.text
    assert (long.ready.programs, long.ready.turns) == (short.ready.programs, short.ready.turns)
    assert long.end.robots == short.end.robots


@pytest.mark.parametrize(
    ("scope", "slots", "programs"),
    [
        ("robot", "reopen", ["down1 noop", "up1 noop"]),
        ("board", "reopen", ["down1 noop", "noop noop"]),
        ("robot", "noop", ["noop down1", "up1 noop"]),
        ("board", "noop", ["noop down1", "noop noop"]),
    ],
)
def test_each_kind_of_flush(scope, slots, programs):
    script = f"left1 A1, up1 B1, flush A, down1 {'A1' if slots == 'reopen' else 'A2'}"
    game = alone(script, at=TWO, slots=2, flush={"scope": scope, "slots": slots})
    assert [game.program(0), game.program(1)] == programs
    assert game.discarded() == ["flush", "left1", *["up1"] * (scope == "board")]


def test_abort_lets_its_instruction_run_and_none_after_it():
    game = alone("up1 A1, left1 A2, down3 A3, abort A2")
    assert (game.at, game.metrics["aborts"], game.metrics["abort_plays"]) == ((3, 3), 1, 1)


def test_an_insert_and_a_bogus_instruction_can_stand_in_for_abort():
    game = alone("up1 A1, left1 A2, down3 A3, insert A3, pickup A3", empty_pickup_aborts=True)
    assert (game.at, game.metrics["aborts"]) == ((3, 3), 1)
